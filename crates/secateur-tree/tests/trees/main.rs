//! Tests of reading, searching and drawing trees, through the public API.

mod answers;
mod cases;
mod drawing;
mod exercises;
mod figures;
mod games;
mod limits;
mod oracle;
mod reading;
mod reserved;
mod theory;

use secateur_tree::{Explanation, Rules, Subject, Tree};

fn explain(text: &str, rules: Rules) -> Explanation {
    Tree::read(text).unwrap().explain(&rules).unwrap()
}

fn json(explanation: &Explanation) -> serde_json::Value {
    serde_json::to_value(explanation).unwrap()
}

fn leaves_read(explanation: &Explanation) -> Vec<usize> {
    explanation.leaves_read().map(|leaf| leaf.leaf_number().unwrap()).collect()
}
