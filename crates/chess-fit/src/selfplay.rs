//! Games of the engine against itself.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use secateur::engine::{Engine, Search};
use secateur::{Game, Player, Record};
use secateur_arena::random_openings;
use secateur_games::Chess;
use secateur_games::chess::fitting;

use crate::sample::Sample;

/// Play games from random openings, and print their quiet positions with an empty line after each game
#[derive(clap::Args)]
pub struct Play {
    /// How many openings to try
    #[arg(long)]
    games: usize,
    /// The nodes searched for each move
    #[arg(long)]
    nodes: u64,
    /// Chooses the openings; give each run its own
    #[arg(long)]
    seed: u64,
}

const OPENING_PLIES: usize = 8;
/// An opening with a larger lead would teach little.
const LOPSIDED: i32 = 250;
const MAX_PLIES: usize = 300;
/// A game is called won, or drawn late on, when the values stay this far from zero or this near.
const WON: i32 = 1000;
const DRAWN: i32 = 10;

impl Play {
    pub fn run(&self) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut engine = Engine::new().hash_mib(2).threads(1);
        for opening in random_openings(&Chess::new(), OPENING_PLIES, self.games, self.seed) {
            engine.clear();
            let first = engine.search(opening.position(), Search::new().nodes(self.nodes))?;
            if first.value().estimate().is_none_or(|value| value.abs() > LOPSIDED) {
                continue;
            }
            for sample in self.game(&mut engine, opening)? {
                writeln!(out, "{sample}")?;
            }
            writeln!(out)?;
        }
        Ok(out.flush()?)
    }

    fn game(&self, engine: &mut Engine<Chess>, mut record: Record<Chess>) -> Result<Vec<Sample>> {
        let (mut quiet, mut values) = (Vec::new(), Vec::new());
        let result = loop {
            if let Some(outcome) = record.outcome() {
                break outcome.winner().map_or(0.5, |winner| f32::from(winner == Player::FIRST));
            } else if let Some(result) = adjudicate(&values) {
                break result;
            }
            let position = record.position();
            let search = Search::new().nodes(self.nodes).history(record.history());
            let analysis = engine.search(position, search)?;
            let mv = *analysis.best_move().expect("the game goes on");
            let white = position.to_move() == Player::FIRST;
            let value = if white { analysis.value() } else { -analysis.value() };
            let estimate = value.estimate().filter(|estimate| estimate.abs() < 2 * WON);
            if let Some(estimate) = estimate
                && !position.threatened()
                && fitting::is_quiet(position, mv)
            {
                quiet.push((position.clone(), estimate));
            }
            values.push(
                value.estimate().unwrap_or_else(|| WON * value.win_in().map_or(0, i32::signum)),
            );
            record.play(mv);
        };
        Ok(quiet.into_iter().map(|(position, value)| Sample { position, value, result }).collect())
    }
}

/// White's points, once the values so far leave little doubt.
fn adjudicate(values: &[i32]) -> Option<f32> {
    let last = |plies: usize, test: fn(&i32) -> bool| {
        values.len() >= plies && values.iter().rev().take(plies).all(test)
    };
    if last(4, |value| *value >= WON) {
        Some(1.0)
    } else if last(4, |value| *value <= -WON) {
        Some(0.0)
    } else {
        let idle = values.len() > 80 && last(12, |value| value.abs() <= DRAWN);
        (idle || values.len() >= MAX_PLIES).then_some(0.5)
    }
}
