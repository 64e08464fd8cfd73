//! Writing a LaTeX document. It needs only `TikZ` and `geometry`, and LaTeX's own fonts.

use super::canvas::{Drawing, Font, Mark, Pen, Point};
use crate::text::put;

/// Points to a pixel.
const SCALE: f64 = 0.6;
/// TeX's lengths end at 16,383 pt.
const LARGEST: Point = (5000.0, 5000.0);
/// What both A4 and US letter leave inside the margins.
const PRINTED: Point = (505.0, 700.0);

/// One drawing on a page of its own size, or several on paper.
pub fn write(drawings: &[Drawing], is_for_paper: bool) -> String {
    let (width, height) = if is_for_paper { PRINTED } else { LARGEST };
    let scale = |drawing: &Drawing| SCALE.min(width / drawing.size.0).min(height / drawing.size.1);
    let page = match drawings {
        [only] if !is_for_paper => {
            let [width, height] = [only.size.0, only.size.1].map(|side| side * scale(only) + 1.0);
            format!("paperwidth={width:.1}pt,paperheight={height:.1}pt,margin=0pt")
        }
        _ => "a4paper,margin=15mm".to_owned(),
    };
    let mut out = format!(
        "\\documentclass{{article}}\n\\usepackage[{page}]{{geometry}}\n\\usepackage{{tikz}}\n\
         \\pagestyle{{empty}}\n\\setlength{{\\parindent}}{{0pt}}\n\\begin{{document}}\n"
    );
    for drawing in drawings {
        out.push_str(
            "\\begin{tikzpicture}[x=1pt,y=-1pt,line cap=round,line join=round,inner sep=0pt,\
             font=\\fontsize{10}{12}\\sffamily]\n",
        );
        let mut picture = Picture { out: &mut out, scale: scale(drawing) };
        let corner = picture.point(drawing.size);
        put!(picture.out, "\\useasboundingbox (0,0) rectangle {corner};\n");
        picture.marks(&drawing.marks);
        out.push_str("\\end{tikzpicture}\\par\n");
    }
    out + "\\end{document}\n"
}

struct Picture<'a> {
    out: &'a mut String,
    scale: f64,
}

impl Picture<'_> {
    fn point(&self, (x, y): Point) -> String {
        format!("({:.2},{:.2})", x * self.scale, y * self.scale)
    }

    fn path(&self, points: &[Point]) -> String {
        points.iter().map(|&point| self.point(point)).collect::<Vec<_>>().join(" -- ")
    }

    fn marks(&mut self, all: &[Mark]) {
        for mark in all {
            match mark {
                Mark::Line(points, pen) => self.draw(&self.path(points), None, *pen),
                Mark::Polygon(points, fill, pen) => {
                    self.draw(&(self.path(points) + " -- cycle"), Some(fill), *pen);
                }
                Mark::Rectangle(corner, size, fill, pen) => {
                    let path = format!("{} rectangle +{}", self.point(*corner), self.point(*size));
                    self.draw(&path, Some(fill), *pen);
                }
                Mark::Circle(centre, radius, fill, pen) => {
                    let path =
                        format!("{} circle ({:.2}pt)", self.point(*centre), radius * self.scale);
                    self.draw(&path, Some(fill), *pen);
                }
                Mark::Text(place, text, font) => self.text(*place, text, *font),
                Mark::Node(_, inside) => self.marks(inside),
            }
        }
    }

    fn draw(&mut self, path: &str, fill: Option<&str>, pen: Pen) {
        let length = |pixels: f64| format!("{:.2}pt", (pixels * self.scale).max(0.01));
        let mut look = format!("draw={},line width={}", colour(pen.colour), length(pen.width));
        if let Some(fill) = fill.filter(|&fill| fill != "none") {
            put!(look, ",fill={}", colour(fill));
        }
        if !pen.dashes.is_empty() {
            let lengths = pen.dashes.split(' ').filter_map(|each| each.parse().ok());
            let steps = ["on", "off"].iter().cycle().zip(lengths);
            let steps: Vec<_> =
                steps.map(|(state, pixels)| format!("{state} {}", length(pixels))).collect();
            put!(look, ",dash pattern={}", steps.join(" "));
        }
        put!(self.out, "\\path[{look}] {path};\n");
    }

    /// One size of one font is scaled, since LaTeX's own come in few.
    fn text(&mut self, place: Point, text: &str, font: Font) {
        let anchor = match font.anchor {
            "start" => "base west",
            "end" => "base east",
            _ => "base",
        };
        let (scale, colour) = (font.size * self.scale / 10.0, colour(font.colour));
        // Without a group of its own, bold type breaks the node.
        let [open, close] = if font.is_bold { ["{\\bfseries\\boldmath ", "}"] } else { ["", ""] };
        let (place, text) = (self.point(place), escape(text));
        put!(
            self.out,
            "\\node[anchor={anchor},scale={scale:.3},text={colour}] at {place} {{{open}{text}{close}}};\n"
        );
    }
}

/// From `#rrggbb` or a name.
fn colour(css: &str) -> String {
    let Some(rgb) = css.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok()) else {
        return css.to_owned();
    };
    let [_, red, green, blue] = rgb.to_be_bytes();
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

const GREEK: &str = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi \
    mathit{o} pi rho varsigma sigma tau upsilon varphi chi psi omega";

/// `text` with nothing that TeX would take for a command or join into another sign.
fn escape(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        let symbol = match c {
            'α'..='ω' => GREEK.split(' ').nth(c as usize - 'α' as usize),
            _ => math_symbol(c),
        };
        if let Some(symbol) = symbol {
            put!(safe, "$\\{symbol}$");
            continue;
        }
        match c {
            '−' => safe.push_str("$-$"),
            '<' | '>' | '|' => put!(safe, "${c}$"),
            '#' | '%' | '&' | '$' => put!(safe, "{{\\char{}}}", c as u32),
            '\\' | '{' | '}' | '_' | '^' | '~' | '"' => {
                put!(safe, "{{\\ttfamily\\mdseries\\char{}}}", c as u32);
            }
            '-' | '`' | '\'' => put!(safe, "{{{c}}}{{}}"),
            '…' => safe.push_str("\\ldots{}"),
            ' '..='~' => safe.push(c),
            // LaTeX builds these letters from its basic fonts.
            'À'..='ž' if !"ÐÞðþ÷ĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(c) => {
                safe.push(c);
            }
            _ => put!(safe, "{{\\tiny[U+{:04X}]}}", c as u32),
        }
    }
    safe
}

fn math_symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '≥' => "geq",
        '≤' => "leq",
        '≈' => "approx",
        '∞' => "infty",
        '×' => "times",
        '·' => "cdot",
        '→' => "rightarrow",
        '←' => "leftarrow",
        _ => return None,
    })
}
