//! Writes the weights as the Rust file that the evaluation reads.

use secateur_games::chess::fitting::TERMS;

use crate::model::Weights;

const HEAD: &str = "\
//! Written by `chess-fit`, which fits these weights to the engine's games against itself.

use super::terms::COUNT;

/// Each weight in the middlegame and in the endgame, in hundredths of a pawn.
#[rustfmt::skip]
pub const WEIGHTS: [[i16; 2]; COUNT] = [";

pub fn render(weights: &Weights) -> String {
    let pair = |weight: &[f32; 2]| format!("{:?},", weight.map(|phase| phase.round() as i16));
    let mut lines = vec![HEAD.to_owned()];
    for term in TERMS {
        lines.push(format!("    // {}", term.name));
        let table = &weights[term.start..][..term.rows * term.columns];
        for row in table.chunks(term.columns.min(8)) {
            lines.push(format!("    {}", row.iter().map(pair).collect::<Vec<_>>().join(" ")));
        }
    }
    lines.join("\n") + "\n];\n"
}
