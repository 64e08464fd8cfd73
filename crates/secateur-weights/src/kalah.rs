//! Kalah's network, in seeds. It learns to expect what it expects after the best move.

use fastrand::Rng;
use secateur_games::Kalah;
use secateur_games::kalah::Capture;
use secateur_games::kalah::fitting::{self, INPUTS, SEED, Table, UNITS};
use secateur_learn::internal::{Manner, Weights};

use crate::subject::{Recipe, Subject, add};

pub struct Network(Table<INPUTS>);

impl Subject<UNITS> for Network {
    type Game = Kalah;

    const NAME: &str = "kalah";
    const INPUTS: &str = "pits and captures";
    const RECIPE: Recipe =
        Recipe { games: 720_000, rounds: 2_000, kept: 0.0, passes: 1, batch: 256, rate: 0.01 };

    fn untaught(random: &mut Rng) -> Vec<[f32; UNITS]> {
        (0..INPUTS).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) / 4.0)).collect()
    }

    fn round(rows: &[[f32; UNITS]]) -> Vec<u8> {
        let bytes = |weight: &f32| ((weight * SEED as f32).round() as i16).to_le_bytes();
        rows.as_flattened().iter().flat_map(bytes).collect()
    }

    fn unround(body: &[u8]) -> Vec<[f32; UNITS]> {
        Self::load(body).0.0.iter().map(|row| row.map(|at| Self::value(at.into()))).collect()
    }

    fn load(body: &[u8]) -> Self {
        Self(Table::read(body))
    }

    #[inline(always)]
    fn evaluate(&self, game: &Kalah) -> i32 {
        fitting::evaluate(&self.0, game)
    }

    fn value(evaluation: i32) -> f32 {
        evaluation as f32 / SEED as f32
    }

    #[inline(always)]
    fn study(weights: &mut Weights<UNITS>, game: &Kalah, target: f32) -> f32 {
        let mut sums = [0.0; UNITS];
        fitting::inputs(
            game,
            #[inline(always)]
            |input| add(&mut sums, &weights.rows[input], 1.0),
        );
        let sign = |unit| if unit < UNITS / 2 { 1.0 } else { -1.0 };
        let slopes = std::array::from_fn(|unit| sign(unit) * f32::from(sums[unit] > 0.0));
        let to_come: f32 = sums.iter().zip(&slopes).map(|(sum, slope)| sum * slope).sum();
        let value = f32::from(fitting::lead(game)) + to_come;
        fitting::inputs(
            game,
            #[inline(always)]
            |input| weights.blame(input, &slopes, value - target),
        );
        value
    }

    /// Mostly six pits, as people play; but never with four seeds, which is the benchmark. A search
    /// tree is full of poor moves, so many are random.
    fn start(random: &mut Rng) -> (Kalah, Manner) {
        let pits = match random.u32(..20) {
            0 => random.usize(1..=16),
            1..4 => random.usize(4..=8),
            _ => 6,
        };
        let seeds = [3, 3, 5, 5, 6, 7][random.usize(..6)];
        let capture = if random.bool() { Capture::Always } else { Capture::NotEmpty };
        let game = Kalah::new(pits, seeds).expect("the board is possible").with_capture(capture);
        (game, Manner { opening: 0, whim: 0.4, most_plies: 1_000, hindsight: 0.0, patience: 1.0 })
    }
}
