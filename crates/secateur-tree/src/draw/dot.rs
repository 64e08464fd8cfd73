//! A tree for Graphviz.

use super::canvas::INK;
use super::canvas::palette::{BEST, CUT, DEEP, FAINT, HIGHLIGHT};
use super::figure::fill;
use super::sketch::{Figure, Shape, Sketch};
use super::svg::escape;
use crate::Role;
use crate::text::put;

pub fn draw(sketch: &Sketch<'_>) -> String {
    let rules = sketch.answers.map(|answers| answers.rules().to_string());
    let says = sketch.moment.as_ref().map(|moment| moment.says.clone());
    let [folded, key] = [sketch.fold_note(), sketch.key_note()].map(|note| note.map(str::to_owned));
    let heading = [Some(sketch.title()), rules, folded, key, says];
    let heading: Vec<String> = heading.iter().flatten().map(|line| text(line)).collect();

    let mut out = String::from("digraph search {\n");
    put!(
        out,
        "  graph [label=\"{}\", labelloc=t, fontname=Helvetica, ordering=out];\n",
        heading.join("\\n") + "\\n "
    );
    put!(out, "  node [fontname=Helvetica, style=filled, fillcolor=white, color=\"{INK}\"];\n");
    put!(out, "  edge [fontname=Helvetica, fontsize=11, arrowhead=none, color=\"{INK}\"];\n");
    for (place, figure) in sketch.figures.iter().enumerate() {
        let is_current = sketch.moment.as_ref().is_some_and(|moment| moment.current == Some(place));
        put!(out, "  n{place} [label=\"{}\", {}];\n", label(figure), look(figure, is_current));
    }
    for (place, figure) in sketch.figures.iter().enumerate() {
        if let Some(parent) = figure.parent {
            let weight =
                figure.probability().map(|p| format!("label=\" {p}\" ")).unwrap_or_default();
            put!(out, "  n{parent} -> n{place} [{weight}{}];\n", edge(sketch, figure));
        }
    }
    for place in 0..sketch.figures.len() {
        if let Some([.., ancestor]) = sketch.tie(place).as_deref() {
            let look = format!("style=dotted, penwidth=2, arrowhead=normal, color=\"{DEEP}\"");
            put!(out, "  n{place} -> n{ancestor} [constraint=false, {look}];\n");
        }
    }
    out + "}\n"
}

/// Graphviz gives a meaning to backslashes and to HTML entities.
fn text(text: &str) -> String {
    escape(text).replace('\\', "\\\\")
}

fn label(figure: &Figure<'_>) -> String {
    let Figure { name, value, .. } = figure;
    let lines = match figure.shape {
        Shape::Leaf => vec![Some(name.clone()), Some(value.clone())],
        Shape::Gap => vec![Some(value.clone())],
        _ => {
            let heading = format!("{name} {value}").trim_end().to_owned();
            let player = Some(figure.node.role()).filter(|role| matches!(role, Role::Player(_)));
            let player = player.map(|role| role.to_string());
            vec![
                Some(heading),
                player,
                figure.window_words(),
                figure.cutoff_words(),
                figure.folded.clone(),
            ]
        }
    };
    lines.iter().flatten().map(|line| text(line)).collect::<Vec<_>>().join("\\n")
}

/// Trapezia point as the usual triangles do, and hold text far better.
fn look(figure: &Figure<'_>, is_current: bool) -> String {
    let shape = match figure.shape {
        Shape::Max => "trapezium",
        Shape::Min => "invtrapezium",
        Shape::Chance => "ellipse",
        Shape::Player => "hexagon",
        Shape::Leaf => "box, width=0.5",
        Shape::Gap => "plaintext",
    };
    let fill = if is_current { HIGHLIGHT } else { fill(figure) };
    let style = match (figure.is_pruned, figure.is_best) {
        (true, _) => format!("style=dashed, color=\"{FAINT}\", fontcolor=\"{FAINT}\""),
        (_, true) => format!("fillcolor=\"{fill}\", penwidth=3, color=\"{BEST}\""),
        _ => format!("fillcolor=\"{fill}\""),
    };
    format!("shape={shape}, margin=0.02, {style}")
}

fn edge(sketch: &Sketch<'_>, figure: &Figure<'_>) -> String {
    match (figure.is_pruned, figure.is_best) {
        (true, _) => format!(
            "style=dashed, color=\"{}\"",
            if sketch.is_cut_off(figure) { CUT } else { FAINT }
        ),
        (_, true) => format!("penwidth=4, color=\"{BEST}\""),
        _ => String::new(),
    }
}
