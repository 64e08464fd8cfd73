//! Pictures and tables.
//!
//! A [`Sketch`] settles what to show of an explanation, folding a large tree. The terminal and
//! DOT each draw a sketch. A [`picture`] of one is a [`Drawing`], which is written as SVG or `TikZ`.

mod canvas;
mod dot;
pub mod figure;
pub mod layout;
mod moment;
mod picture;
pub mod sketch;
mod svg;
mod table;
mod terminal;
mod tikz;

pub use canvas::{Canvas, Drawing, Font, INK, Pen, Point, palette};
pub use table::{Table, markdown_text};

use crate::{Error, Explanation, Format};
use sketch::{Room, Sketch};

pub fn terminal(explanation: &Explanation) -> String {
    terminal::draw(&Sketch::solved(explanation, Room::PAGE))
}

/// Pictures of the sketches, which as `TikZ` may be set for paper.
pub fn sketches(
    sketches: &[Sketch<'_>],
    format: Format,
    is_for_paper: bool,
) -> Result<String, Error> {
    let drawings = || sketches.iter().map(picture::draw).collect::<Vec<_>>();
    Ok(match format {
        Format::Svg => svg::write(&drawings()),
        Format::Tikz => tikz::write(&drawings(), is_for_paper),
        Format::Dot => sketches.iter().map(dot::draw).collect(),
        _ => return Err(Error::refused(format!("a picture is svg, tikz or dot, not {format}"))),
    })
}

/// The search after its first `steps`, or at its end.
pub fn search(
    explanation: &Explanation,
    steps: Option<usize>,
    format: Format,
) -> Result<String, Error> {
    let mut sketch =
        Sketch::solved(explanation, if format == Format::Text { Room::PAGE } else { Room::SLIDE });
    if let Some(count) = steps {
        sketch.rewind(count)?;
    }
    if let (Format::Text, Some(moment)) = (format, &sketch.moment) {
        return Ok(format!("{}\n\n{}\n{}\n", sketch.title(), terminal::draw(&sketch), moment.says));
    }
    sketches(&[sketch], format, false)
}

impl Drawing {
    pub fn svg(self) -> String {
        svg::write(&[self])
    }

    pub fn tikz(self) -> String {
        tikz::write(&[self], false)
    }
}
