//! A tree for slides.
//!
//! Nodes and their text keep to rows, and edges to the space between the rows, so they never meet.

use std::collections::HashSet;

use super::canvas::palette::{BEST, CUT, DEEP, FAINT, MAX, MIN, QUIET};
use super::canvas::{Canvas, Font, INK, Pen, Point};
use super::layout::{self, Reach};
use super::sketch::{Figure, Shape, Sketch};
use crate::text::{counted, shorten};

const MARGIN: f64 = 24.0;
/// Room at the left for the words MAX and MIN.
const GUTTER: f64 = 56.0;
const NARROWEST: f64 = 640.0;
const ROW: f64 = 116.0;
/// Half the width and half the height of a triangle.
const HALF: Point = (27.0, 23.0);
const LEAF_HEIGHT: f64 = 34.0;
/// Room at a node's left for the tie of a deep cutoff.
const LANE: f64 = 16.0;
const LINE: f64 = 20.0;
/// The proofs listed under the tree.
const PROOFS: usize = 14;

const TITLE: Font = Font::new(20.0, INK).bold();
const VALUE: Font = Font::new(19.0, INK).bold();
const NAME: Font = Font::new(15.0, INK);
const SMALL: Font = Font::new(12.5, QUIET);
const CAPTION: Font = Font::new(14.0, INK);

const PLAIN: Pen = Pen::new(INK, 1.5);
const BEST_LINE: Pen = Pen::new(BEST, 5.0);
const PRUNED: Pen = Pen::new(FAINT, 1.3).dashed("5 5");
const TIE: Pen = Pen::new(DEEP, 3.0).dashed("0.1 6");

pub fn draw(sketch: &Sketch<'_>) -> String {
    let ties: Vec<Vec<usize>> =
        (0..sketch.figures.len()).filter_map(|place| sketch.tie(place)).collect();
    let has_lane = |place| ties.iter().any(|tie| tie.contains(&place));
    let reaches: Vec<Reach> =
        (0..).zip(&sketch.figures).map(|(place, figure)| reach(figure, has_lane(place))).collect();
    let (centres, tree_width) = layout::place(sketch, &reaches);
    let room = (GUTTER + tree_width).max(NARROWEST).max(TITLE.width(&sketch.title()));

    let mut picture =
        Picture { sketch, canvas: Canvas::default(), centres: Vec::new(), room, y: MARGIN };
    picture.heading();
    let (left, top) = (MARGIN + (GUTTER + room - tree_width) / 2.0, picture.y + 24.0 + HALF.1);
    let centre = |(x, figure): (f64, &Figure<'_>)| (left + x, top + ROW * figure.depth as f64);
    picture.centres = centres.into_iter().zip(&sketch.figures).map(centre).collect();
    picture.y = picture.centres[picture.centres.len() - 1].1 + HALF.1 + 32.0;

    picture.rows();
    picture.edges();
    picture.ties(&ties, &reaches);
    for (figure, &centre) in sketch.figures.iter().zip(&picture.centres) {
        picture.canvas.node(&figure.path, |canvas| node(canvas, figure, centre));
    }
    picture.legend(!ties.is_empty());
    picture.captions();
    picture.canvas.finish((room + 2.0 * MARGIN, picture.y + MARGIN), &sketch.title())
}

struct Picture<'a> {
    sketch: &'a Sketch<'a>,
    canvas: Canvas,
    centres: Vec<Point>,
    /// The width between the margins.
    room: f64,
    /// How far down the page is filled.
    y: f64,
}

impl Picture<'_> {
    fn paragraph(&mut self, text: &str, font: Font) {
        for line in font.wrap(text, self.room) {
            self.y += LINE;
            self.canvas.text((MARGIN, self.y), &line, font);
        }
    }

    fn heading(&mut self) {
        self.paragraph(&self.sketch.title(), TITLE);
        self.y += 4.0;
        if let Some(answers) = self.sketch.answers {
            self.paragraph(&answers.rules().to_string(), SMALL);
        }
    }

    /// Names the player of each row, unless extra turns have mixed them.
    fn rows(&mut self) {
        let inner: Vec<_> = self
            .sketch
            .figures
            .iter()
            .zip(&self.centres)
            .filter(|(figure, _)| figure.is_inner())
            .collect();
        for row in inner.chunk_by(|(a, _), (b, _)| a.depth == b.depth) {
            let (first, &(_, y)) = row[0];
            if row.iter().all(|(figure, _)| figure.shape == first.shape) {
                let player = crate::text::player(first.shape == Shape::Max);
                self.canvas.text((MARGIN, y + 5.0), player, CAPTION.bold().coloured(QUIET));
            }
        }
    }

    fn edges(&mut self) {
        for (figure, &(x, y)) in self.sketch.figures.iter().zip(&self.centres) {
            let Some((parent_x, parent_y)) = figure.parent.map(|parent| self.centres[parent])
            else {
                continue;
            };
            let (from, to) = ((parent_x, parent_y + HALF.1), (x, y - HALF.1));
            let pen = if figure.is_best { BEST_LINE } else { outline(figure) };
            self.canvas.line(&[from, to], pen);
            if self.sketch.is_cut_off(figure) {
                cut_mark(&mut self.canvas, from, to);
            }
        }
    }

    /// Each tie climbs beside the path from a deep cutoff to its ancestor.
    fn ties(&mut self, ties: &[Vec<usize>], reaches: &[Reach]) {
        let lane = |place: usize, down: f64| {
            let (x, y) = self.centres[place];
            (x - reaches[place].left + 2.0, y + down)
        };
        let mut drawn = HashSet::new();
        for tie in ties {
            let (start, end) = (lane(tie[0], 0.0), lane(tie[tie.len() - 1], 0.0));
            self.canvas.line(&[(start.0 + 12.0, start.1), start], TIE);
            for pair in tie.windows(2).filter(|pair| drawn.insert(pair[0])) {
                let turns = [
                    lane(pair[0], 0.0),
                    lane(pair[0], -HALF.1 - 6.0),
                    lane(pair[1], HALF.1 + 8.0),
                    lane(pair[1], 0.0),
                ];
                self.canvas.line(&turns, TIE);
            }
            arrowhead(&mut self.canvas, (end.0 + 13.0, end.1));
        }
    }

    fn legend(&mut self, has_ties: bool) {
        type Sample = fn(&mut Canvas, Point);
        let solved = self.sketch.answers.is_some();
        let entries: [(bool, &str, Sample); 5] = [
            (true, "MAX", |canvas, (x, y)| {
                triangle(canvas, (x + 18.0, y), (9.0, 8.0), true, PLAIN)
            }),
            (true, "MIN", |canvas, (x, y)| {
                triangle(canvas, (x + 18.0, y), (9.0, 8.0), false, PLAIN)
            }),
            (solved, "best line", |canvas, (x, y)| {
                canvas.line(&[(x, y), (x + 26.0, y)], BEST_LINE)
            }),
            (solved, "pruned", |canvas, (x, y)| canvas.line(&[(x, y), (x + 26.0, y)], PRUNED)),
            (has_ties, "cause of a deep cutoff", |canvas, (x, y)| {
                canvas.line(&[(x, y), (x + 18.0, y)], TIE);
                arrowhead(canvas, (x + 28.0, y));
            }),
        ];
        let mut x = MARGIN - 8.0;
        self.y += 12.0;
        for (_, words, sample) in entries.into_iter().filter(|(is_used, ..)| *is_used) {
            sample(&mut self.canvas, (x, self.y - 4.0));
            self.canvas.text((x + 35.0, self.y), words, SMALL);
            x += 52.0 + SMALL.width(words);
        }
        self.y += 8.0;
    }

    fn captions(&mut self) {
        if let Some(note) = self.sketch.fold_note() {
            self.paragraph(note, CAPTION);
        }
        let Some(answers) = self.sketch.answers else { return };
        let mut cutoffs: Vec<_> =
            self.sketch.figures.iter().filter_map(|figure| figure.cutoff).collect();
        cutoffs.sort_by_key(|&(number, _)| number);
        for (number, cutoff) in cutoffs.iter().take(PROOFS) {
            let words: Vec<String> =
                answers.proof(cutoff).split(' ').map(|word| shorten(word, 40)).collect();
            self.paragraph(&format!("Cutoff {number}: {}.", words.join(" ")), CAPTION);
        }
        let more = answers.cutoffs().len() - cutoffs.len().min(PROOFS);
        if more > 0 {
            self.paragraph(
                &format!("Not listed: {}.", counted(more as u64, "cutoff", "cutoffs")),
                SMALL,
            );
        }
    }
}

fn outline(figure: &Figure<'_>) -> Pen {
    match (figure.is_pruned, figure.is_best) {
        (true, _) => PRUNED,
        (_, true) => Pen::new(BEST, 3.0),
        _ => PLAIN,
    }
}

fn name_fits_inside(figure: &Figure<'_>) -> bool {
    NAME.width(&figure.name) <= 24.0
}

fn leaf_width(figure: &Figure<'_>) -> f64 {
    (VALUE.width(&figure.value) + 8.0).max(LEAF_HEIGHT)
}

/// The lines at a node's right, under its value.
fn remarks(figure: &Figure<'_>) -> impl Iterator<Item = (String, Font)> {
    let is_deep = figure.cutoff.is_some_and(|(_, cutoff)| cutoff.deep);
    let cutoff = figure
        .cutoff_words()
        .map(|words| (words, SMALL.coloured(if is_deep { DEEP } else { CUT })));
    figure.window_words().map(|words| (words, SMALL)).into_iter().chain(cutoff)
}

fn reach(figure: &Figure<'_>, has_lane: bool) -> Reach {
    let centred = |width: f64| Reach { left: width / 2.0, right: width / 2.0 };
    match figure.shape {
        Shape::Leaf => centred(leaf_width(figure).max(SMALL.width(&figure.name))),
        Shape::Gap => centred(SMALL.width(&figure.value)),
        Shape::Max | Shape::Min => {
            let name = if name_fits_inside(figure) { 0.0 } else { NAME.width(&figure.name) + 4.0 };
            let text = remarks(figure)
                .map(|(words, font)| font.width(&words))
                .fold(VALUE.width(&figure.value), f64::max);
            let below = figure.folded.as_ref().map_or(0.0, |words| SMALL.width(words) / 2.0);
            let lane = if has_lane { LANE } else { 0.0 };
            Reach {
                left: (HALF.0 + name).max(below) + lane,
                right: (HALF.0 + 4.0 + text).max(below),
            }
        }
    }
}

fn node(canvas: &mut Canvas, figure: &Figure<'_>, (x, y): Point) {
    let ink = if figure.is_pruned { FAINT } else { INK };
    let top = y - HALF.1;
    match figure.shape {
        Shape::Max | Shape::Min => inner(canvas, figure, (x, y), NAME.coloured(ink)),
        Shape::Gap => canvas.text((x, top + 16.0), &figure.value, SMALL.centred()),
        Shape::Leaf => {
            let width = leaf_width(figure);
            canvas.rectangle(
                (x - width / 2.0, top),
                (width, LEAF_HEIGHT),
                "white",
                outline(figure),
            );
            let font = if figure.is_pruned { Font::new(19.0, ink) } else { VALUE };
            canvas.text((x, top + 24.0), &figure.value, font.centred());
            canvas.text((x, top + LEAF_HEIGHT + 16.0), &figure.name, SMALL.centred());
        }
    }
}

fn inner(canvas: &mut Canvas, figure: &Figure<'_>, (x, y): Point, name_font: Font) {
    let is_max = figure.shape == Shape::Max;
    if figure.is_pruned {
        canvas.polygon(&corners((x, y), HALF, is_max), "white", PRUNED);
    } else {
        triangle(canvas, (x, y), HALF, is_max, outline(figure));
    }
    if name_fits_inside(figure) {
        canvas.text(
            (x, if is_max { y + 16.0 } else { y - 5.0 }),
            &figure.name,
            name_font.centred(),
        );
    } else {
        canvas.text((x - HALF.0 - 3.0, y + 5.0), &figure.name, name_font.flush_right());
    }

    let right = x + HALF.0 + 4.0;
    let mut baseline = y + 7.0 - 7.5 * remarks(figure).count() as f64;
    canvas.text((right, baseline), &figure.value, VALUE);
    for (words, font) in remarks(figure) {
        baseline += 14.5;
        canvas.text((right, baseline), &words, font);
    }
    canvas.text(
        (x, y + HALF.1 + 16.0),
        figure.folded.as_deref().unwrap_or_default(),
        SMALL.centred(),
    );
}

/// MAX points up and MIN points down.
fn corners((x, y): Point, (across, down): Point, is_max: bool) -> [Point; 3] {
    let down = if is_max { down } else { -down };
    [(x, y - down), (x + across, y + down), (x - across, y + down)]
}

fn triangle(canvas: &mut Canvas, centre: Point, half: Point, is_max: bool, pen: Pen) {
    canvas.polygon(&corners(centre, half, is_max), if is_max { MAX } else { MIN }, pen);
}

/// Two strokes across an edge.
fn cut_mark(canvas: &mut Canvas, from: Point, to: Point) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let (across_x, across_y) = (8.0 * dy / length, -8.0 * dx / length);
    for along in [0.62 - 3.0 / length, 0.62 + 3.0 / length] {
        let (x, y) = (from.0 + dx * along, from.1 + dy * along);
        canvas.line(
            &[(x - across_x, y - across_y), (x + across_x, y + across_y)],
            Pen::new(CUT, 2.4),
        );
    }
}

/// It points to the right.
fn arrowhead(canvas: &mut Canvas, (x, y): Point) {
    canvas.polygon(&[(x, y), (x - 11.0, y - 5.0), (x - 11.0, y + 5.0)], DEEP, Pen::new(DEEP, 1.0));
}
