//! Tests of reading, searching and drawing trees, through the public API.

mod answers;
mod cases;
mod chance;
mod drawing;
mod exercises;
mod figures;
mod games;
mod homework;
mod kit;
mod limits;
mod oracle;
mod reading;

mod theory;

use secateur_tree::{Algorithm, Explanation, Rules, Subject, Tree};

/// The algorithms that differ on a tree of MAX and MIN alone.
fn plain_algorithms() -> &'static [Algorithm] {
    &Algorithm::ALL[..6]
}

fn explain(text: &str, rules: Rules) -> Explanation {
    Tree::read(text).unwrap().explain(&rules).unwrap()
}

fn json(explanation: &Explanation) -> serde_json::Value {
    serde_json::to_value(explanation).unwrap()
}

fn leaves_read(explanation: &Explanation) -> Vec<usize> {
    explanation.leaves_read().map(|leaf| leaf.leaf_number().unwrap()).collect()
}
