//! Strategies against plain play-outs, and their files against damage.

mod export;
mod files;
mod forgeries;
mod maze;

use std::hash::Hash;

use secateur::solver::Solver;
use secateur::{Game, Notation, Outcome, legal_moves};
use secateur_strategy::{Export, Strategy};

/// Written by the first release, so it must never change.
const SAMPLE: &str = include_str!("tictactoe-v1.strategy");

fn export<G: Notation + Eq + Hash>(game: &G, exact: bool) -> Strategy {
    Export::new("test")
        .exact(exact)
        .run(&mut Solver::new().hash_mib(1), game, G::move_name)
        .unwrap()
}

/// Follows a strategy against every line of play, sharing nothing. Gives how each game ends and
/// after how many plies, or `None` where the strategy has no legal move.
fn play_out<G: Notation>(
    strategy: &Strategy,
    game: &G,
    line: &mut Vec<String>,
) -> Vec<Option<(Outcome, usize)>> {
    if let Some(outcome) = game.outcome() {
        return vec![Some((outcome, line.len()))];
    }
    let mut moves = legal_moves(game);
    if game.to_move() == strategy.claim().player() {
        moves.retain(|mv| Some(game.move_name(mv).as_str()) == strategy.move_after(line));
    }
    let mut endings = if moves.is_empty() { vec![None] } else { Vec::new() };
    for mv in moves {
        line.push(game.move_name(&mv));
        let mut child = game.clone();
        child.play(mv);
        endings.extend(play_out(strategy, &child, line));
        line.pop();
    }
    endings
}

/// `text` with a checksum that fits it, as a forger would give it.
fn with_checksum(text: &str) -> String {
    let body = text.split("crc32 ").next().unwrap();
    format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()))
}

fn debug_name<G: Game>(_: &G, mv: &G::Move) -> String {
    format!("{mv:?}")
}
