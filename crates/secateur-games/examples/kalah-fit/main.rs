//! Fits the weights of Kalah's evaluation, starting from nothing but the rules.
//!
//! The network plays itself, and learns in each position to expect what it expects after the best
//! move (temporal-difference learning). Every choice is seeded.

mod model;

// The evaluation is private to the game, and must be the very code that the weights are for.
#[path = "../../src/kalah/network.rs"]
#[allow(dead_code, reason = "the game uses more of this file than this tool does")]
mod network;

use std::process::ExitCode;

use fastrand::Rng;
use secateur::{Game, legal_moves};
use secateur_games::Kalah;
use secateur_games::kalah::Capture;

use model::{Model, Position};

/// The step of each round of games.
const RATES: [f32; 6] = [0.001, 0.000_7, 0.000_5, 0.000_3, 0.000_1, 0.000_03];
const GAMES: usize = 120_000;
/// A search tree is full of poor moves, so this share of the moves is played at random.
const CARELESSNESS: f32 = 0.4;
const SEED: u64 = 1;

fn main() -> ExitCode {
    let [_, path] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        eprintln!("usage: kalah-fit crates/secateur-games/src/kalah/weights.bin");
        return ExitCode::from(2);
    };
    let mut random = Rng::with_seed(SEED);
    let mut model = Model::new(&mut random);
    for rate in RATES {
        let (mut squares, mut positions) = (0.0, 0);
        for _ in 0..GAMES {
            for (position, margin) in play(&model, &mut random) {
                squares += f64::from(model.learn(&position, margin, rate).powi(2));
                positions += 1;
            }
        }
        let error = (squares / f64::from(positions)).sqrt();
        eprintln!("{positions} positions, error {error:.2} seeds");
    }
    if let Err(error) = std::fs::write(path, model.bytes()) {
        eprintln!("cannot write {}: {error}", path.display());
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

/// Mostly six pits, as people play; but never with four seeds, which is the benchmark.
fn start(random: &mut Rng) -> Position {
    let pits = match random.u32(..20) {
        0 => random.usize(1..=16),
        1..4 => random.usize(4..=8),
        _ => 6,
    };
    let seeds = [3, 3, 5, 5, 6, 7][random.usize(..6)];
    let captures_empty = random.bool();
    let capture = if captures_empty { Capture::Always } else { Capture::NotEmpty };
    let game = Kalah::new(pits, seeds).expect("the board is possible").with_capture(capture);
    Position { game, captures_empty }
}

/// The positions of one game, each with the margin expected after its best move.
fn play(model: &Model, random: &mut Rng) -> Vec<(Position, f32)> {
    let (mut position, mut line) = (start(random), Vec::new());
    loop {
        let try_move = |pit| {
            let mut child = position;
            child.game.play(pit);
            (child, model.margin(&child, position.game.to_move()))
        };
        let children: Vec<_> = legal_moves(&position.game).into_iter().map(try_move).collect();
        let Some(&(best, margin)) = children.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return line;
        };
        line.push((position, margin));
        let careless = random.f32() < CARELESSNESS;
        position = if careless { children[random.usize(..children.len())].0 } else { best };
    }
}
