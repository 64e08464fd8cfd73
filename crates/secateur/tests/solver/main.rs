//! The solver against plain minimax, and against the ways in which searches go wrong.

mod chance;
mod extremes;
mod faulty_games;
mod limits;
mod maze;
mod minimax;
mod morris;
mod nim;
mod plain;
mod ranked;
mod repetition;
mod stress;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use maze::Endings;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

fn endings() -> impl Strategy<Value = Endings> {
    use Endings::{DeclaredMargins, Margins, Mixed, Wins};
    prop::sample::select(vec![Wins, Margins, DeclaredMargins, Mixed])
}
