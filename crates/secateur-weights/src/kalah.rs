//! Kalah's network, in seeds.

use fastrand::Rng;
use secateur_games::Kalah;
use secateur_games::fitting::{Table, UNITS};
use secateur_games::kalah::Capture;
use secateur_games::kalah::fitting::{self, INPUTS};
use secateur_learn::internal::{Manner, Weights};

use crate::network::{self, Row};
use crate::subject::{Recipe, Subject};

pub struct Network(Table<INPUTS>);

impl Subject<UNITS> for Network {
    type Game = Kalah;

    const NAME: &str = "kalah";
    const INPUTS: &str = "pits and captures";
    const RECIPE: Recipe =
        Recipe { games: 1_500_000, rounds: 2_000, kept: 0.0, passes: 1, batch: 256, rate: 0.015 };

    fn untaught(random: &mut Rng) -> Vec<Row> {
        network::untaught(INPUTS, 0.25, random)
    }

    fn round(rows: &[Row]) -> Vec<u8> {
        network::round(rows)
    }

    fn unround(body: &[u8]) -> Vec<Row> {
        network::unround(&Self::load(body).0)
    }

    fn load(body: &[u8]) -> Self {
        Self(Table::read(body))
    }

    #[inline(always)]
    fn evaluate(&self, game: &Kalah) -> i32 {
        fitting::evaluate(&self.0, game)
    }

    fn value(evaluation: i32) -> f32 {
        network::value(evaluation)
    }

    #[inline(always)]
    fn study(weights: &mut Weights<UNITS>, game: &Kalah, target: f32) -> f32 {
        let (mut inputs, lead) = (Vec::new(), f32::from(fitting::lead(game)));
        fitting::inputs(game, |input| inputs.push(input));
        lead + network::study(weights, &inputs, |to_come| lead + to_come - target)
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
        (game, Manner { opening: 0, whim: 0.3, most_plies: 1_000, hindsight: 0.7, patience: 1.0 })
    }
}
