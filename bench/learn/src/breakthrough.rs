//! The manual's Breakthrough without its knowledge, against the same with all of it.

#[path = "../../../crates/secateur-manual/examples/breakthrough/game.rs"]
mod manual;

use std::time::Duration;

use anyhow::Result;
use secateur::engine::{Engine, Search};
use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player, Properties};
use secateur_arena::{Contestant, Entrant, Failure, Match, Searcher, Turn, random_openings};

use crate::Options;
use crate::fairy::Fairy;
use manual::{Breakthrough, Step};

/// The rules, the key and the board.
#[derive(Clone)]
struct Bare(Breakthrough);

impl Game for Bare {
    type Move = Step;

    fn to_move(&self) -> Player {
        self.0.to_move()
    }

    fn moves(&self, out: &mut Moves<'_, Step>) {
        self.0.moves(out);
    }

    fn play(&mut self, step: Step) {
        self.0.play(step);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn key(&self) -> Option<Key> {
        self.0.key()
    }

    fn properties(&self) -> Properties {
        self.0.properties()
    }
}

impl Board for Bare {
    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.0.cell(row, column)
    }
}

struct Learned(Engine<Bare>, Duration);

impl Contestant<Breakthrough> for Learned {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.0.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, Breakthrough>) -> Result<Step, Failure> {
        let analysis = self.0.search(&Bare(*turn.position()), Search::new().time(self.1))?;
        Ok(*analysis.best_move().ok_or("the game is over")?)
    }
}

pub fn run(options: &Options) -> Result<()> {
    let model = options.model("breakthrough", &Bare(Breakthrough::START))?;
    let time = Duration::from_millis(options.millis);
    let learned = Entrant::new("model", move || Ok(Learned(Engine::new().model(&model), time)));
    let rivals = [
        Entrant::new("the manual's engine", move || Ok(Searcher::new(Engine::new()).time(time))),
        Entrant::new("Fairy-Stockfish", move || Fairy::start("breakthrough", time)),
    ];
    let openings = random_openings(&Breakthrough::START, 2, options.games / 2, 0);
    let games = Match::new(openings).games(options.games).threads(2);
    for rival in &rivals {
        let standing = games.play(&learned, rival)?;
        println!("| {} | {standing} | forfeits {:?} |", rival.name(), standing.forfeits());
    }
    Ok(())
}
