//! Writing SVG. It uses only attributes, which slide programs keep, and no style sheet.

use super::canvas::{Drawing, Font, Mark, Pen, Point};
use crate::text::put;

/// The drawings, one under another.
pub fn write(drawings: &[Drawing]) -> String {
    let width = drawings.iter().map(|drawing| drawing.size.0).fold(0.0, f64::max);
    let height: f64 = drawings.iter().map(|drawing| drawing.size.1).sum();
    let title = escape(drawings.first().map_or("", |first| &first.title));
    let mut out = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linejoin=\"round\" \
         stroke-linecap=\"round\" font-family=\"Helvetica, Arial, sans-serif\">\n\
         <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n"
    );
    let mut top = 0.0;
    for drawing in drawings {
        if top > 0.0 {
            put!(out, "<g transform=\"translate(0 {top})\">\n");
        }
        marks(&mut out, &drawing.marks);
        out.push_str(if top > 0.0 { "</g>\n" } else { "" });
        top += drawing.size.1;
    }
    out + "</svg>\n"
}

fn marks(out: &mut String, all: &[Mark]) {
    for mark in all {
        match mark {
            Mark::Line(points, pen) => {
                put!(out, "<polyline points=\"{}\" {}/>\n", list(points), look("none", *pen));
            }
            Mark::Polygon(points, fill, pen) => {
                put!(out, "<polygon points=\"{}\" {}/>\n", list(points), look(fill, *pen));
            }
            Mark::Rectangle((x, y), (width, height), fill, pen) => {
                put!(out, r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}""#);
                put!(out, " rx=\"3\" {}/>\n", look(fill, *pen));
            }
            Mark::Circle((x, y), radius, fill, pen) => {
                put!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}""#);
                put!(out, " {}/>\n", look(fill, *pen));
            }
            Mark::Text((x, y), text, Font { size, colour, is_bold, anchor }) => {
                let weight = if *is_bold { r#" font-weight="bold""# } else { "" };
                put!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size}" fill="{colour}""#);
                put!(out, " text-anchor=\"{anchor}\"{weight}>{}</text>\n", escape(text));
            }
            Mark::Node(path, inside) => {
                put!(out, "<g data-node=\"{path}\">\n");
                marks(out, inside);
                out.push_str("</g>\n");
            }
        }
    }
}

fn look(fill: &str, Pen { colour, width, dashes }: Pen) -> String {
    let dashes =
        if dashes.is_empty() { String::new() } else { format!(r#" stroke-dasharray="{dashes}""#) };
    format!(r#"fill="{fill}" stroke="{colour}" stroke-width="{width}"{dashes}"#)
}

fn list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
