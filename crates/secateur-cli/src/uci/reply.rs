//! What the engine tells the GUI.

use std::io::{self, Write};

use secateur::Value;
use secateur::engine::Analysis;
use secateur_games::chess::ChessMove;
use secateur_shell::internal::printable;

pub fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(format!("{text}\n").as_bytes())
}

pub fn inform(text: &str) -> io::Result<()> {
    say(&format!("info string {}", printable(text)))
}

/// One `info` line for each line of play.
pub fn info(analysis: &Analysis<ChessMove>) -> String {
    if analysis.lines().is_empty() {
        return format!("info depth 0 score {}", score(analysis.value()));
    }
    let (depth, deepest) = (analysis.depth(), analysis.deepest_ply());
    let (nodes, elapsed, full) = (analysis.nodes(), analysis.elapsed(), analysis.hash_permille());
    let (time, rate) =
        (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
    let lines = (1..).zip(analysis.lines()).map(|(number, line)| {
        let moves: Vec<_> = line.moves().iter().map(ChessMove::to_string).collect();
        let (score, moves) = (score(line.value()), moves.join(" "));
        format!(
            "info depth {depth} seldepth {deepest} multipv {number} score {score} \
             nodes {nodes} nps {rate} hashfull {full} time {time} pv {moves}"
        )
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// UCI counts a mate in the winner's moves.
fn score(value: Value) -> String {
    match value.win_in() {
        Some(plies) => format!("mate {}", plies / 2 + plies % 2),
        None => format!("cp {}", value.estimate().unwrap_or_default()),
    }
}
