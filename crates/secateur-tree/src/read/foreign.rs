//! Notations that are not read. Each is refused by name, with one that is.

use super::{Fault, Span};
use crate::text::head;

const LINES: &str = "`A -> B, C`, `B -> 3, 5` and `C -> 2, 9`, each on a line";
const LIST: &str = "[A, [B, 3, 5], [C, 2, 9]]";

/// A notation's name, the sign of it at the start of a text, and what to write instead.
type Form = (&'static str, fn(&str) -> bool, &'static str);

const FORMS: [Form; 9] = [
    ("Graphviz", is_graphviz, LINES),
    ("Mermaid", |text| starts(text, &["graph T", "graph LR", "flowchart "]), LINES),
    ("a LaTeX tree", |text| has(text, &["\\begin{", "\\node", "\\Tree", "\\documentclass"]), LIST),
    ("a list of Prolog facts", is_prolog, LINES),
    ("XML", |text| text.starts_with('<') && text.contains("</"), LIST),
    ("a game in strategic form", |text| text.starts_with("NFG "), "it as Gambit's .efg"),
    ("a program that links nodes one by one", links_nodes, "Node(children=[Node(3), Node(5)])"),
    ("a list of edges as pairs", has_edge_pairs, LINES),
    ("a tree drawn with slashes", has_slashes, LIST),
];

/// The fault of a text that could not be read, if it is in a notation that is known.
pub fn fault(span: Span<'_>) -> Option<Fault> {
    let text = span.text.trim_start();
    let (form, _, instead) = FORMS.into_iter().find(|(_, is_form, _)| is_form(head(text, 4000)))?;
    let cause = format!("this looks like {form}, which is not read: write {instead}");
    Some(Fault::new(span.of(text).start, cause))
}

fn starts(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.starts_with(sign))
}

fn has(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

fn is_graphviz(text: &str) -> bool {
    let heading = text.split_once('{').map_or("", |(heading, _)| heading);
    starts(heading, &["digraph", "graph", "strict "]) && !heading.contains(['=', ':'])
}

fn is_prolog(text: &str) -> bool {
    let is_fact =
        |line: &str| line.starts_with(char::is_lowercase) && line.trim_end().ends_with(").");
    text.lines().any(is_fact) && text.matches(").").count() > 1
}

fn links_nodes(text: &str) -> bool {
    has(text, &[".left", ".children", ".add_child(", ".addChild("])
}

fn has_slashes(text: &str) -> bool {
    let is_drawn = |line: &str| line.chars().all(|c| "/\\| _\r".contains(c));
    text.lines().any(|line| line.contains('/') && line.contains('\\') && is_drawn(line))
}

/// Whether the second name of one pair is the first of another, as in `(A, B), (B, 3)`.
fn has_edge_pairs(text: &str) -> bool {
    let is_name = |word: &str| word.trim_matches(['\'', '"']).starts_with(char::is_alphabetic);
    let pairs: Vec<(&str, &str)> = text
        .split(['(', '['])
        .filter_map(|piece| piece.split_once([')', ']'])?.0.split_once(','))
        .map(|(parent, child)| (parent.trim(), child.trim()))
        .collect();
    pairs.iter().any(|(_, child)| is_name(child) && pairs.iter().any(|(parent, _)| parent == child))
}
