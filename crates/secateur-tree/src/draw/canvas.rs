//! Writing SVG. It uses only attributes, which slide programs keep, and no style sheet.

use unicode_width::UnicodeWidthChar;

use crate::text::put;

pub const INK: &str = "#1f2933";

/// Colour only repeats what shape, dashes or weight already say.
pub mod palette {
    pub const MAX: &str = "#cfe3f7";
    pub const MIN: &str = "#fde8c8";
    pub const BEST: &str = "#0b6e4f";
    pub const CUT: &str = "#b3261e";
    pub const DEEP: &str = "#6a2c91";
    pub const QUIET: &str = "#52606d";
    pub const FAINT: &str = "#717c88";
    pub const GRID: &str = "#dde1e6";
}

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub struct Pen {
    colour: &'static str,
    width: f64,
    dashes: &'static str,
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

    fn attributes(self) -> String {
        let Self { colour, width, dashes } = self;
        let dashes = if dashes.is_empty() {
            String::new()
        } else {
            format!(r#" stroke-dasharray="{dashes}""#)
        };
        format!(r#"stroke="{colour}" stroke-width="{width}"{dashes}"#)
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    size: f64,
    colour: &'static str,
    is_bold: bool,
    anchor: &'static str,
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

#[derive(Default)]
pub struct Canvas {
    body: String,
}

impl Canvas {
    pub fn line(&mut self, points: &[Point], pen: Pen) {
        put!(
            self.body,
            "<polyline points=\"{}\" fill=\"none\" {}/>\n",
            list(points),
            pen.attributes()
        );
    }

    pub fn polygon(&mut self, points: &[Point], fill: &str, pen: Pen) {
        put!(
            self.body,
            "<polygon points=\"{}\" fill=\"{fill}\" {}/>\n",
            list(points),
            pen.attributes()
        );
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, fill: &str, pen: Pen) {
        let frame = format!(r#"x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
        put!(self.body, "<rect {frame} rx=\"3\" fill=\"{fill}\" {}/>\n", pen.attributes());
    }

    /// Writes `text` with its baseline at `y`.
    pub fn text(&mut self, (x, y): Point, text: &str, font: Font) {
        let Font { size, colour, is_bold, anchor } = font;
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        let look = format!(r#"font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}"#);
        if !text.is_empty() {
            put!(self.body, "<text x=\"{x:.1}\" y=\"{y:.1}\" {look}>{}</text>\n", escape(text));
        }
    }

    /// Groups what `draw` draws under the path of its node, by which a page can find it.
    pub fn node(&mut self, path: &str, draw: impl FnOnce(&mut Self)) {
        put!(self.body, "<g data-node=\"{}\">\n", if path.is_empty() { "/" } else { path });
        draw(self);
        self.body.push_str("</g>\n");
    }

    pub fn finish(self, (width, height): Point, title: &str) -> String {
        let (width, height, title, body) = (width.ceil(), height.ceil(), escape(title), self.body);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linejoin=\"round\" \
             stroke-linecap=\"round\" font-family=\"Helvetica, Arial, sans-serif\">\n\
             <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n\
             {body}</svg>\n"
        )
    }
}

fn list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
