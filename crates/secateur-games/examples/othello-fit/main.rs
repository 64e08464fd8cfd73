//! Fits the weights of Othello's evaluation, starting from nothing but the rules.
//!
//! Positions come from self-play. Those near the end are solved, and each earlier band is labelled
//! by a short search that ends in the band after it, on weights fitted to that band alone. The
//! weights that ship are then fitted to all the bands at once. Every choice is seeded.

mod fit;
mod play;

// The evaluation is private to the game, and must be the very code that the weights are for.
#[path = "../../src/othello"]
#[allow(dead_code, reason = "the game uses more of these files than this tool does")]
mod othello {
    pub(crate) mod board;
    pub(crate) mod cpu;
    pub(crate) mod endgame;
    pub(crate) mod evaluation;
    pub(crate) mod patterns;
    pub(crate) mod square;
    pub(crate) mod stability;
}

use std::process::ExitCode;

use fastrand::Rng;

use fit::{Model, Sample};
use othello::evaluation::{DISC, Weights};
use play::Position;

/// How many numbers of empty squares make a band, and so how deep its labels look.
const BAND: i32 = 4;
/// Positions with fewer empty squares than this are solved.
const SOLVED: i32 = 12;
/// The games played for a band of the endgame. Bands before it get a fifth of that.
const GAMES: usize = 600_000;
const ENDGAME: i32 = 28;
const SEED: u64 = 1;

fn main() -> ExitCode {
    let [_, path] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        eprintln!("usage: othello-fit crates/secateur-games/src/othello/weights.bin");
        return ExitCode::from(2);
    };
    let (mut random, mut novice, mut model) = (Rng::with_seed(SEED), Model::new(), Model::new());
    // The first round only has to teach the players of the second.
    novice.fit(&mut labelled(&novice.weights(), GAMES / 20, &mut random), &mut random);
    let mut samples = labelled(&novice.weights(), GAMES, &mut random);
    eprintln!("all bands: error {:.2} discs", model.fit(&mut samples, &mut Rng::with_seed(SEED)));
    if let Err(error) = std::fs::write(path, model.bytes()) {
        eprintln!("cannot write {}: {error}", path.display());
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}

/// Labelled positions from `games` games of `player` against itself.
fn labelled(player: &Weights, games: usize, random: &mut Rng) -> Vec<Sample> {
    let mut bands = vec![Vec::new(); 60 / BAND as usize];
    for game in 0..games {
        let line = play::game(player, random);
        for (band, boards) in bands.iter_mut().enumerate() {
            let empties = band as i32 * BAND + random.i32(0..BAND);
            if game % 5 == 0 || (BAND..ENDGAME).contains(&empties) {
                boards.extend(line.get(60 - empties as usize));
            }
        }
    }
    let (mut teacher, mut all) = (Model::new(), Vec::new());
    for (fewest, boards) in (0..).step_by(BAND as usize).zip(bands) {
        let weights = teacher.weights();
        let label = |board| {
            let margin = match fewest {
                ..SOLVED => play::solve(&weights, board) * DISC,
                _ => Position::of(board).search(&weights, BAND, -64 * DISC, 64 * DISC),
            };
            Sample { board, margin: margin as f32 / DISC as f32 }
        };
        let mut samples: Vec<_> = boards.into_iter().map(label).collect();
        let error = teacher.fit(&mut samples, random);
        eprintln!("{fewest:2} empty or a few more: {} positions, error {error:.2}", samples.len());
        all.extend(samples);
    }
    all
}
