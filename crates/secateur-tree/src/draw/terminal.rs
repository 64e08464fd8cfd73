//! A tree in a terminal, a node on each line.

use super::sketch::{Figure, Shape, Sketch};
use crate::Role;
use crate::text::{put, width};

pub fn draw(sketch: &Sketch<'_>) -> String {
    let mut rows = Vec::new();
    add_rows(sketch, 0, "", "", &mut rows);
    let column = rows.iter().map(|(node, _)| width(node)).max().unwrap_or_default();
    let mut out = String::new();
    for (node, remarks) in rows {
        let line = format!("{node}{}   {remarks}", " ".repeat(column - width(&node)));
        put!(out, "{}\n", line.trim_end());
    }
    let mut signs: Vec<String> =
        sketch.roles().iter().map(|(role, figure)| format!("{} {role}", sign(figure))).collect();
    signs.push("* best line   ╌ pruned".to_owned());
    put!(out, "\n{}\n", signs.join("   "));
    for note in sketch.fold_note().into_iter().chain(sketch.key_note()) {
        put!(out, "{note}\n");
    }
    out
}

/// Adds the rows of a subtree: its root after `branch`, and the rest after `margin`.
fn add_rows(
    sketch: &Sketch<'_>,
    place: usize,
    branch: &str,
    margin: &str,
    rows: &mut Vec<(String, String)>,
) {
    let figure = &sketch.figures[place];
    let weight = figure.probability().map(|p| p + ": ").unwrap_or_default();
    let is_current = sketch.moment.as_ref().is_some_and(|moment| moment.current == Some(place));
    let pointer = if is_current { " ◀" } else { "" };
    rows.push((format!("{branch}{weight}{}{pointer}", node(figure)), remarks(sketch, figure)));
    for &child in &figure.children {
        let (fork, rail) =
            if figure.children.last() == Some(&child) { ('└', ' ') } else { ('├', '│') };
        let line = if sketch.figures[child].is_pruned { "╌╌" } else { "──" };
        add_rows(
            sketch,
            child,
            &format!("{margin}{fork}{line} "),
            &format!("{margin}{rail}   "),
            rows,
        );
    }
}

fn sign(figure: &Figure<'_>) -> String {
    let sign = match figure.shape {
        Shape::Max => '▲',
        Shape::Min => '▼',
        Shape::Chance => '●',
        _ => '◆',
    };
    if let Role::Player(number) = figure.node.role() {
        format!("{sign}{number}")
    } else {
        sign.into()
    }
}

fn node(figure: &Figure<'_>) -> String {
    let Figure { name, value, .. } = figure;
    let text = match figure.shape {
        Shape::Leaf => format!("{name} = {value}"),
        Shape::Gap => format!("… {value}"),
        _ => format!("{} {name} {value}", sign(figure)),
    };
    format!("{}{}", text.trim_end(), if figure.is_best { " *" } else { "" })
}

fn remarks(sketch: &Sketch<'_>, figure: &Figure<'_>) -> String {
    let pruned = sketch.is_cut_off(figure).then(|| "pruned".to_owned());
    let folded = figure.folded.as_ref().map(|what| format!("folded: {what}"));
    let remarks = [pruned, figure.window_words(), figure.cutoff_words(), folded];
    remarks.into_iter().flatten().collect::<Vec<_>>().join("   ")
}
