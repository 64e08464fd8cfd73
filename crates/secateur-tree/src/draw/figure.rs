//! One node in a picture: its shape, its text, and the room that they take.

use super::canvas::palette::{BEST, CHANCE, CUT, DEEP, FAINT, MAX, MIN, PLAYERS, QUIET};
use super::canvas::{Canvas, Font, INK, Pen, Point};
use super::layout::Reach;
use super::sketch::{Figure, Shape};
use crate::Cutoff;

/// Half the width and half the height of a triangle.
pub const HALF: Point = (27.0, 23.0);
const LEAF_HEIGHT: f64 = 34.0;
/// Room at a node's left for the tie of a deep cutoff.
const LANE: f64 = 16.0;

pub const VALUE: Font = Font::new(19.0, INK).bold();
pub const NAME: Font = Font::new(15.0, INK);
pub const SMALL: Font = Font::new(12.5, QUIET);

pub const PLAIN: Pen = Pen::new(INK, 1.5);
pub const PRUNED: Pen = Pen::new(FAINT, 1.3).dashed("5 5");

pub fn outline(figure: &Figure<'_>) -> Pen {
    match (figure.is_pruned, figure.is_best) {
        (true, _) => PRUNED,
        (_, true) => Pen::new(BEST, 3.0),
        _ => PLAIN,
    }
}

pub fn name_fits_inside(figure: &Figure<'_>) -> bool {
    NAME.width(&figure.name) <= 24.0
}

pub fn leaf_width(figure: &Figure<'_>) -> f64 {
    (VALUE.width(&figure.value) + 8.0).max(LEAF_HEIGHT)
}

/// The lines at a node's right, under its value.
fn remarks(figure: &Figure<'_>) -> impl Iterator<Item = (String, Font)> {
    let is_deep = figure.cutoff.is_some_and(Cutoff::is_deep);
    let cutoff = figure
        .cutoff_words()
        .map(|words| (words, SMALL.coloured(if is_deep { DEEP } else { CUT })));
    figure.window_words().map(|words| (words, SMALL)).into_iter().chain(cutoff)
}

/// The width of the text at an inner node's right.
pub fn text_width(figure: &Figure<'_>) -> f64 {
    let widths = remarks(figure).map(|(words, font)| font.width(&words));
    widths.fold(VALUE.width(&figure.value), f64::max).max(figure.room)
}

pub fn reach(figure: &Figure<'_>, has_lane: bool) -> Reach {
    let centred = |width: f64| Reach { left: width / 2.0, right: width / 2.0 };
    let weight = figure.probability().map_or(0.0, |words| SMALL.width(&words) * 1.4);
    match figure.shape {
        Shape::Leaf => centred(leaf_width(figure).max(SMALL.width(&figure.name)).max(weight)),
        Shape::Gap => centred(SMALL.width(&figure.value)),
        _ => {
            let Reach { left, right } = inner_reach(figure, text_width(figure) + 6.0);
            Reach { left: left + if has_lane { LANE } else { 0.0 }, right }
        }
    }
}

/// The reach of an inner node with text of this width at its right.
pub fn inner_reach(figure: &Figure<'_>, text: f64) -> Reach {
    let name = if name_fits_inside(figure) { 0.0 } else { NAME.width(&figure.name) + 4.0 };
    let below = figure.folded.as_ref().map_or(0.0, |words| SMALL.width(words) / 2.0);
    Reach { left: (HALF.0 + name).max(below), right: (HALF.0 + 4.0 + text).max(below) }
}

pub fn node(canvas: &mut Canvas, figure: &Figure<'_>, (x, y): Point) {
    let ink = if figure.is_pruned { FAINT } else { INK };
    let top = y - HALF.1;
    match figure.shape {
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
        _ => inner(canvas, figure, (x, y), NAME.coloured(ink)),
    }
}

fn inner(canvas: &mut Canvas, figure: &Figure<'_>, (x, y): Point, name_font: Font) {
    let fill = if figure.is_pruned { "white" } else { fill(figure) };
    body(canvas, figure.shape, (x, y), HALF, fill, outline(figure));
    if name_fits_inside(figure) {
        let down = match figure.shape {
            Shape::Max => 16.0,
            Shape::Min => -5.0,
            _ => 5.0,
        };
        canvas.text((x, y + down), &figure.name, name_font.centred());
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

pub fn fill(figure: &Figure<'_>) -> &'static str {
    match figure.shape {
        Shape::Max => MAX,
        Shape::Min => MIN,
        Shape::Chance => CHANCE,
        Shape::Player => PLAYERS[figure.node.player() % PLAYERS.len()],
        Shape::Leaf | Shape::Gap => "white",
    }
}

/// MAX points up and MIN points down. Chance is round, and any other player a diamond.
pub fn body(
    canvas: &mut Canvas,
    shape: Shape,
    (x, y): Point,
    (across, down): Point,
    fill: &'static str,
    pen: Pen,
) {
    let corners: &[Point] = match shape {
        Shape::Chance => return canvas.circle((x, y), down, fill, pen),
        Shape::Max => &[(x, y - down), (x + across, y + down), (x - across, y + down)],
        Shape::Min => &[(x, y + down), (x + across, y - down), (x - across, y - down)],
        _ => &[(x, y - down), (x + across, y), (x, y + down), (x - across, y)],
    };
    canvas.polygon(corners, fill, pen);
}
