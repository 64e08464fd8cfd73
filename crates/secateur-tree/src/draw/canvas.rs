//! A drawing, as the marks that it is made of.

use unicode_width::UnicodeWidthChar;

use crate::text::put;

pub const INK: &str = "#1f2933";

/// Colour only repeats what shape, dashes or weight already say.
pub mod palette {
    pub const MAX: &str = "#cfe3f7";
    pub const MIN: &str = "#fde8c8";
    pub const CHANCE: &str = "#e9e1f5";
    pub const PLAYERS: [&str; 4] = [MAX, MIN, "#d7efdc", "#f8dbe3"];
    pub const BEST: &str = "#0b6e4f";
    pub const CUT: &str = "#b3261e";
    pub const DEEP: &str = "#6a2c91";
    pub const QUIET: &str = "#52606d";
    pub const FAINT: &str = "#717c88";
    pub const HIGHLIGHT: &str = "#ffe98a";
    pub const GRID: &str = "#dde1e6";
}

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Pen {
    pub(super) colour: &'static str,
    pub(super) width: f64,
    /// Lengths on and off, parted by spaces.
    pub(super) dashes: &'static str,
}

impl Pen {
    pub const fn new(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashes: "" }
    }

    pub const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes, ..self }
    }

    pub const fn colour(self) -> &'static str {
        self.colour
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub(super) size: f64,
    pub(super) colour: &'static str,
    pub(super) is_bold: bool,
    /// `start`, `middle` or `end`.
    pub(super) anchor: &'static str,
}

impl Font {
    pub const fn new(size: f64, colour: &'static str) -> Self {
        Self { size, colour, is_bold: false, anchor: "start" }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub const fn flush_right(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// Enough room for `text` in the widest of the usual fonts, since the viewer picks the font.
    pub fn width(self, text: &str) -> f64 {
        let ems = |c: char| match c {
            ' ' | '.' | ',' | ':' | ';' | '-' | 'i' | 'j' | 'l' | 'I' | 't' | 'f' | '(' | ')'
            | '[' | ']' => 0.38,
            'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 1.0,
            '0'..='9' | 'a'..='z' | 'α' | 'β' => 0.64,
            'A'..='Z' => 0.78,
            _ => [0.0, 0.86, 1.1][c.width().unwrap_or(1).min(2)],
        };
        text.chars().map(ems).sum::<f64>() * self.size * if self.is_bold { 1.12 } else { 1.0 }
    }

    /// `text` in lines no wider than `room`, but for words that are.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= room => {
                    put!(line, " {word}");
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

pub enum Mark {
    Line(Vec<Point>, Pen),
    Polygon(Vec<Point>, &'static str, Pen),
    /// With its top left corner, and its size.
    Rectangle(Point, Point, &'static str, Pen),
    Circle(Point, f64, &'static str, Pen),
    Text(Point, String, Font),
    /// The marks of one node, under the path by which a page can find it.
    Node(String, Vec<Mark>),
}

#[derive(Default)]
pub struct Canvas {
    marks: Vec<Mark>,
}

/// A finished canvas. Distances are in pixels, from the top left.
pub struct Drawing {
    pub(super) marks: Vec<Mark>,
    pub(super) size: Point,
    pub(super) title: String,
}

impl Canvas {
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        self.marks.push(Mark::Line(points.to_vec(), pen));
    }

    pub fn polygon(&mut self, points: &[Point], fill: &'static str, pen: Pen) {
        self.marks.push(Mark::Polygon(points.to_vec(), fill, pen));
    }

    pub fn rectangle(&mut self, corner: Point, size: Point, fill: &'static str, pen: Pen) {
        self.marks.push(Mark::Rectangle(corner, size, fill, pen));
    }

    pub fn circle(&mut self, centre: Point, radius: f64, fill: &'static str, pen: Pen) {
        self.marks.push(Mark::Circle(centre, radius, fill, pen));
    }

    /// Writes `text` with its baseline at the height of `place`.
    pub fn text(&mut self, place: Point, text: &str, font: Font) {
        if !text.is_empty() {
            self.marks.push(Mark::Text(place, text.to_owned(), font));
        }
    }

    /// Groups what `draw` draws under the path of its node.
    pub fn node(&mut self, path: &str, draw: impl FnOnce(&mut Self)) {
        let mut group = Self::default();
        draw(&mut group);
        self.marks
            .push(Mark::Node(if path.is_empty() { "/" } else { path }.to_owned(), group.marks));
    }

    pub fn finish(self, (width, height): Point, title: &str) -> Drawing {
        Drawing { marks: self.marks, size: (width.ceil(), height.ceil()), title: title.to_owned() }
    }
}
