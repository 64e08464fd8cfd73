//! A tree for slides.
//!
//! Nodes and their text keep to rows, and edges to the space between the rows, so they never meet.

use std::collections::HashSet;

use super::canvas::palette::{BEST, CUT, DEEP, HIGHLIGHT, QUIET};
use super::canvas::{Canvas, Drawing, Font, INK, Pen, Point};
use super::figure::{HALF, NAME, PLAIN, PRUNED, SMALL, body, fill, node, outline, reach};
use super::layout::{self, Reach};
use super::sketch::{Figure, Sketch};
use crate::Role;
use crate::text::{counted, shorten};

const MARGIN: f64 = 24.0;
/// The least room at the left for the names of the players.
const GUTTER: f64 = 56.0;
const NARROWEST: f64 = 640.0;
const LINE: f64 = 20.0;
/// The proofs listed under the tree.
const PROOFS: usize = 15;
/// The players in the legend.
const ROLES: usize = 5;

const TITLE: Font = Font::new(20.0, INK).bold();
const CAPTION: Font = Font::new(14.0, INK);

const BEST_LINE: Pen = Pen::new(BEST, 5.0);
const TIE: Pen = Pen::new(DEEP, 3.0).dashed("0.1 6");

pub fn draw(sketch: &Sketch<'_>) -> Drawing {
    let ties: Vec<Vec<usize>> =
        (0..sketch.figures.len()).filter_map(|place| sketch.tie(place)).collect();
    let has_lane = |place| match &sketch.moment {
        Some(moment) => moment.lanes.contains(&place),
        None => ties.iter().any(|tie| tie.contains(&place)),
    };
    let gutter = sketch
        .roles()
        .iter()
        .map(|(name, _)| CAPTION.bold().width(name) + 8.0)
        .fold(GUTTER, f64::max);
    let reaches: Vec<Reach> =
        (0..).zip(&sketch.figures).map(|(place, figure)| reach(figure, has_lane(place))).collect();
    let (centres, tree_width) = layout::place(sketch, &reaches);
    let room = (gutter + tree_width).max(NARROWEST).max(TITLE.width(&sketch.title()));

    let mut picture = Picture {
        sketch,
        canvas: Canvas::default(),
        centres: Vec::new(),
        stems: Vec::new(),
        room,
        y: MARGIN,
    };
    picture.heading();
    // A small tree spreads out into the room that the text takes anyway.
    let stretch = ((room - gutter) / tree_width).min(2.0);
    let across: Vec<f64> = centres.iter().map(|x| (x - tree_width / 2.0) * stretch).collect();
    picture.stack(&across, MARGIN + f64::midpoint(gutter, room));
    picture.ring();
    picture.rows();
    picture.ties(&ties, &reaches);
    picture.edges();
    picture.probabilities();
    for (figure, &centre) in sketch.figures.iter().zip(&picture.centres) {
        picture.canvas.node(&figure.path, |canvas| node(canvas, figure, centre));
    }
    picture.legend((0..sketch.figures.len()).any(has_lane));
    picture.captions();
    picture.canvas.finish((room + 2.0 * MARGIN, picture.y + MARGIN), &sketch.title())
}

struct Picture<'a> {
    sketch: &'a Sketch<'a>,
    canvas: Canvas,
    centres: Vec<Point>,
    /// For each row, how far edges go straight down, to pass the notes under folded nodes.
    stems: Vec<f64>,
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

    /// Lists `texts` in as many columns as fit.
    fn columns(&mut self, texts: &[String]) {
        let width = texts.iter().map(|text| CAPTION.width(text)).fold(0.0, f64::max) + 16.0;
        let length = texts.len().div_ceil(((self.room / width) as usize).max(1)).max(3);
        let (top, mut bottom) = (self.y, self.y);
        for (column, texts) in texts.chunks(length).enumerate() {
            self.y = top;
            for line in texts.iter().flat_map(|text| CAPTION.wrap(text, self.room)) {
                self.y += LINE;
                self.canvas.text((MARGIN + width * column as f64, self.y), &line, CAPTION);
            }
            bottom = bottom.max(self.y);
        }
        self.y = bottom;
    }

    fn heading(&mut self) {
        self.paragraph(&self.sketch.title(), TITLE);
        self.y += 4.0;
        if self.sketch.answers.is_some() || self.sketch.variant.is_some() {
            self.paragraph(&self.sketch.explanation.rules().to_string(), SMALL);
        }
    }

    /// Sets the rows one under another, further apart where edges would lie too flat to follow.
    fn stack(&mut self, across: &[f64], middle: f64) {
        let figures: Vec<(&Figure<'_>, &f64)> = self.sketch.figures.iter().zip(across).collect();
        for row in figures.chunk_by(|(a, _), (b, _)| a.depth == b.depth) {
            let spans =
                row.iter().filter_map(|(figure, x)| Some((across[figure.parent?] - **x).abs()));
            let above = spans.reduce(f64::max).map_or(24.0, |span| (span / 5.0).clamp(64.0, 150.0));
            let y = self.y + above + HALF.1;
            self.centres.extend(row.iter().map(|(_, x)| (middle + **x, y)));

            let stem =
                if row.iter().any(|(figure, _)| figure.folded.is_some()) { 20.0 } else { 0.0 };
            self.stems.push(stem);
            self.y = y + HALF.1 + stem;
        }
        self.y += 32.0;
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
            if row.iter().all(|(figure, _)| figure.node.role() == first.node.role()) {
                let player = first.node.role().to_string();
                self.canvas.text((MARGIN, y + 5.0), &player, CAPTION.bold().coloured(QUIET));
                continue;
            }
            // The shapes of numbered players are all alike.
            for (figure, (x, y)) in row {
                if let Role::Player(number) = figure.node.role() {
                    self.canvas.text(
                        (x - 12.0, y - HALF.1 + 6.0),
                        &format!("P{number}"),
                        SMALL.flush_right(),
                    );
                }
            }
        }
    }

    /// Marks the node at which the search stands.
    fn ring(&mut self) {
        if let Some(place) = self.sketch.moment.as_ref().and_then(|moment| moment.current) {
            self.canvas.circle(
                self.centres[place],
                HALF.1 + 12.0,
                HIGHLIGHT,
                Pen::new(HIGHLIGHT, 1.0),
            );
        }
    }

    /// Writes each probability on its edge.
    fn probabilities(&mut self) {
        for (figure, &(x, y)) in self.sketch.figures.iter().zip(&self.centres) {
            let Some((words, parent)) = figure.probability().zip(figure.parent) else { continue };
            let (from, to) = (self.centres[parent], (x, y - HALF.1));
            let along = |from: f64, to: f64| from + (to - from) * 0.8;
            let (x, y, width) =
                (along(from.0, to.0), along(from.1 + HALF.1, to.1), SMALL.width(&words));
            self.canvas.rectangle(
                (x - width / 2.0, y - 7.0),
                (width, 13.0),
                "white",
                Pen::new("white", 1.0),
            );
            self.canvas.text((x, y + 4.0), &words, SMALL.coloured(INK).centred());
        }
    }

    fn edges(&mut self) {
        let mut ends: Vec<_> = self.sketch.figures.iter().zip(&self.centres).collect();
        // The best line lies on top.
        ends.sort_by_key(|(figure, _)| (figure.is_best, !figure.is_pruned));
        for (figure, &(x, y)) in ends {
            let Some((parent_x, parent_y)) = figure.parent.map(|parent| self.centres[parent])
            else {
                continue;
            };
            let (foot, stem) = (parent_y + HALF.1, self.stems[figure.depth - 1]);
            let (from, to) = ((parent_x, foot + stem), (x, y - HALF.1));
            let pen = if figure.is_best { BEST_LINE } else { outline(figure) };
            self.canvas.line(&[(parent_x, foot), from, to][usize::from(stem == 0.0)..], pen);
            if self.sketch.is_cut_off(figure) {
                // A probability takes the lower end.
                let along = if figure.probability().is_some() { 0.45 } else { 0.62 };
                cut_mark(&mut self.canvas, from, to, along);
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
                    lane(pair[1], HALF.1 + 8.0 + self.stems[self.sketch.figures[pair[1]].depth]),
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
        let entries: [(bool, &str, Sample); 3] = [
            (solved, "best line", |canvas, (x, y)| {
                canvas.line(&[(x, y), (x + 26.0, y)], BEST_LINE);
            }),
            (solved, "pruned", |canvas, (x, y)| canvas.line(&[(x, y), (x + 26.0, y)], PRUNED)),
            (has_ties, "cause of a deep cutoff", |canvas, (x, y)| {
                canvas.line(&[(x, y), (x + 18.0, y)], TIE);
                arrowhead(canvas, (x + 28.0, y));
            }),
        ];
        let mut x = MARGIN - 8.0;
        self.y += 12.0;
        for (words, figure) in self.sketch.roles().into_iter().take(ROLES) {
            body(
                &mut self.canvas,
                figure.shape,
                (x + 18.0, self.y - 4.0),
                (9.0, 8.0),
                fill(figure),
                PLAIN,
            );
            self.canvas.text((x + 35.0, self.y), &words, SMALL);
            x += 52.0 + SMALL.width(&words);
        }
        for (_, words, sample) in entries.into_iter().filter(|(is_used, ..)| *is_used) {
            if x + SMALL.width(words) > self.room {
                (x, self.y) = (MARGIN - 8.0, self.y + LINE);
            }
            sample(&mut self.canvas, (x, self.y - 4.0));
            self.canvas.text((x + 35.0, self.y), words, SMALL);
            x += 52.0 + SMALL.width(words);
        }
        self.y += 8.0;
    }

    /// Lines for a student to write on.
    fn blanks(&mut self) {
        let rules = self.sketch.explanation.rules();
        let prunes = rules.has_window() || rules.sum.is_some();
        let asked = ["Name", "Value", "Best move", "Pruned"];
        for words in asked
            .into_iter()
            .take(3 + usize::from(prunes))
            .filter(|_| self.sketch.variant.is_some())
        {
            self.y += 32.0;
            self.canvas.text((MARGIN, self.y), words, CAPTION);
            self.canvas.line(
                &[(MARGIN + 84.0, self.y), (MARGIN + self.room, self.y)],
                Pen::new(QUIET, 0.7),
            );
        }
    }

    fn captions(&mut self) {
        for note in self.sketch.fold_note().into_iter().chain(self.sketch.key_note()) {
            self.paragraph(note, CAPTION);
        }
        if let Some(moment) = &self.sketch.moment {
            // One line more than the longest takes, since words break differently.
            let end = self.y + LINE * (NAME.wrap(&moment.longest, self.room).len() + 1) as f64;
            self.paragraph(&moment.says, NAME);
            self.y = self.y.max(end);
            return;
        }
        let Some(answers) = self.sketch.answers else { return self.blanks() };
        let mut cutoffs: Vec<_> =
            self.sketch.figures.iter().filter_map(|figure| figure.cutoff).collect();
        cutoffs.sort_by_key(|cutoff| cutoff.number);
        let proofs = cutoffs.iter().take(PROOFS).map(|cutoff| {
            let words: Vec<String> =
                cutoff.proof().split(' ').map(|word| shorten(word, 40)).collect();
            format!("Cutoff {}: {}.", cutoff.number, words.join(" "))
        });
        self.columns(&proofs.collect::<Vec<_>>());
        let more = answers.cutoffs().len() - cutoffs.len().min(PROOFS);
        if more > 0 {
            self.paragraph(
                &format!("Not listed: {}.", counted(more as u64, "cutoff", "cutoffs")),
                SMALL,
            );
        }
    }
}

/// Two strokes across an edge.
fn cut_mark(canvas: &mut Canvas, from: Point, to: Point, along: f64) {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy);
    let (across_x, across_y) = (8.0 * dy / length, -8.0 * dx / length);
    for along in [along - 3.0 / length, along + 3.0 / length] {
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
