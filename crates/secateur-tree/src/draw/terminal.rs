//! A tree in a terminal, a node on each line.

use super::sketch::{Figure, Shape, Sketch};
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
    out.push_str("\n▲ MAX   ▼ MIN   * best line   ╌ pruned\n");
    if let Some(note) = sketch.fold_note() {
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
    rows.push((format!("{branch}{}", node(figure)), remarks(sketch, figure)));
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

fn node(figure: &Figure<'_>) -> String {
    let Figure { name, value, .. } = figure;
    let text = match figure.shape {
        Shape::Max => format!("▲ {name} {value}"),
        Shape::Min => format!("▼ {name} {value}"),
        Shape::Leaf => format!("{name} = {value}"),
        Shape::Gap => format!("… {value}"),
    };
    format!("{}{}", text.trim_end(), if figure.is_best { " *" } else { "" })
}

fn remarks(sketch: &Sketch<'_>, figure: &Figure<'_>) -> String {
    let pruned = sketch.is_cut_off(figure).then(|| "pruned".to_owned());
    let folded = figure.folded.as_ref().map(|what| format!("folded: {what}"));
    let remarks = [pruned, figure.window_words(), figure.cutoff_words(), folded];
    remarks.into_iter().flatten().collect::<Vec<_>>().join("   ")
}
