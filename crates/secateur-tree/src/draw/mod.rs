//! Pictures and tables.
//!
//! A [`Sketch`] settles what to show of an explanation, folding a large tree. The terminal, SVG and
//! DOT each draw a sketch.

mod canvas;
mod dot;
mod figure;
mod layout;
#[cfg(feature = "page")]
mod scene;
mod sketch;
mod svg;
mod table;
mod terminal;

pub use canvas::{Canvas, Font, INK, Pen, Point, palette};
#[cfg(feature = "page")]
pub use scene::Scene;
pub use table::{Table, markdown_text};

use crate::{Error, Explanation, Format, Rules, Side, Subject, Tree};
use sketch::{Room, Sketch};

pub fn terminal(explanation: &Explanation) -> String {
    terminal::draw(&Sketch::solved(explanation, Room::PAGE))
}

pub fn svg(explanation: &Explanation) -> String {
    svg::draw(&Sketch::solved(explanation, Room::SLIDE))
}

pub fn dot(explanation: &Explanation) -> String {
    dot::draw(&Sketch::solved(explanation, Room::SLIDE))
}

/// One line of JSON.
pub fn json(value: &impl serde::Serialize) -> String {
    // Nothing here has a map with keys other than strings, which is all that could fail.
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

impl Tree {
    /// The tree as a question: a picture with no answers in it.
    ///
    /// # Errors
    /// For a format other than SVG and DOT.
    pub fn draw(&self, root: Side, format: Format) -> Result<String, Error> {
        let explanation = self.explain(&Rules::new().root(root))?;
        match format {
            Format::Svg => Ok(svg::draw(&Sketch::unsolved(&explanation))),
            Format::Dot => Ok(dot::draw(&Sketch::unsolved(&explanation))),
            _ => Err(Error::refused(format!(
                "without its key a tree is drawn as svg or dot, not {format}"
            ))),
        }
    }
}
