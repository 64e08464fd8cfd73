//! Pictures and tables.
//!
//! A [`Sketch`] settles what to show of an explanation, folding a large tree. The terminal, SVG and
//! DOT each draw a sketch.

mod canvas;
mod dot;
pub mod figure;
pub mod layout;
pub mod sketch;
mod svg;
mod table;
mod terminal;

pub use canvas::{Canvas, Font, INK, Pen, Point, palette};
pub use table::{Table, markdown_text};

use crate::Explanation;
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

pub fn svg_question(explanation: &Explanation) -> String {
    svg::draw(&Sketch::unsolved(explanation))
}

pub fn dot_question(explanation: &Explanation) -> String {
    dot::draw(&Sketch::unsolved(explanation))
}
