//! What each hook gains. All budgets are nodes, so every run prints the same table.

use secateur::Record;
use secateur::engine::{Engine, Search};
use secateur_arena::{Contestant, Entrant, Failure, Match, Turn, random_openings};

use crate::game::{Breakthrough, Step};
use crate::stage::{Hook, Stage};

const NODES_A_MOVE: u64 = 3_000;
const GAMES: usize = 400;
const POSITIONS: usize = 20;
const DEPTH: u32 = 8;
/// The solver's positions are won within this many plies.
const WIN_IN: i32 = 5;

pub fn print_table() -> Result<(), Failure> {
    let openings = random_openings(&Breakthrough::START, 4, GAMES / 2, 1);
    let games: Vec<_> =
        openings.iter().take(POSITIONS).map(play_until_won).collect::<Result<_, _>>()?;
    let (middles, endings): (Vec<_>, Vec<_>) =
        games.iter().map(|game| (game.history()[20], *game.position())).unzip();

    println!(
        "| Added | Against the row above | Nodes to depth {DEPTH} | Nodes to solve |\n|---|---|--:|--:|"
    );
    let mut previous = Entrant::random();
    for last in Hook::ALL {
        let entrant = Entrant::new(last.name(), move || Ok(Staged::new(last)));
        let standing = Match::new(openings.clone()).games(GAMES).play(&entrant, &previous)?;
        let search = |stage| Ok(Engine::new().search(&stage, Search::new().depth(DEPTH))?.nodes());
        let solve = |stage| Ok(secateur::solve(&stage)?.nodes());
        let (searched, solved) = (mean(&middles, last, search)?, mean(&endings, last, solve)?);
        println!("| {} | {standing} | {searched} | {solved} |", last.name());
        previous = entrant;
    }
    Ok(())
}

fn mean(
    positions: &[Breakthrough],
    last: Hook,
    nodes: impl Fn(Stage) -> Result<u64, Failure>,
) -> Result<u64, Failure> {
    let total: Result<u64, _> = positions.iter().map(|&game| nodes(Stage { game, last })).sum();
    Ok(total? / positions.len() as u64)
}

fn play_until_won(opening: &Record<Breakthrough>) -> Result<Record<Breakthrough>, Failure> {
    let (mut record, mut engine) = (opening.clone(), Engine::new());
    loop {
        let analysis = engine.search(record.position(), Search::new().nodes(10 * NODES_A_MOVE))?;
        if analysis.value().win_in().is_some_and(|plies| (1..=WIN_IN).contains(&plies)) {
            return Ok(record);
        }
        record.play(*analysis.best_move().ok_or("the game ended unforeseen")?);
    }
}

/// An engine that knows only the hooks up to `last`.
struct Staged {
    engine: Engine<Stage>,
    last: Hook,
}

impl Staged {
    fn new(last: Hook) -> Self {
        Self { engine: Engine::new().seed(1), last }
    }
}

impl Contestant<Breakthrough> for Staged {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Breakthrough>) -> Result<Step, Failure> {
        let stage = Stage { game: *turn.position(), last: self.last };
        let analysis = self.engine.search(&stage, Search::new().nodes(NODES_A_MOVE))?;
        Ok(*analysis.best_move().ok_or("the game is over")?)
    }
}
