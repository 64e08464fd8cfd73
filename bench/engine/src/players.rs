//! The two sides of a match.

use std::fmt;
use std::marker::PhantomData;

use clap::ValueEnum;
use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy};
use secateur::Game;
use secateur::engine::{Engine, Search};
use secateur::solver::{Request, Solver};
use secateur_arena::{Contestant, Entrant, Failure, Turn};

use crate::alternating::{Alternating, Evaluator};
use crate::games::Subject;
use crate::stopwatch::Stopwatch;

pub const TABLE_MIB: usize = 16;

/// A change to the peer's default options. Its null move and quiescence are left out, since none
/// of these games can skip a turn or has noisy moves, and so is its reordering, which does nothing
/// in 0.6.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Setting {
    Countermoves,
    History,
    NoNullWindows,
    Aspiration10,
    Aspiration50,
    Aspiration200,
    Mtdf,
    ReplaceAlways,
    ReplaceShallower,
    DoubleStep,
    Singular,
}

impl Setting {
    /// Whether the move at each depth, and the depths searched, stay the same.
    pub fn changes_only_speed(self) -> bool {
        !matches!(self, Self::DoubleStep | Self::Singular)
    }

    fn apply(options: IterativeOptions, setting: &Self) -> IterativeOptions {
        match setting {
            Self::Countermoves => options.with_countermoves(),
            Self::History => options.with_countermove_history(),
            Self::NoNullWindows => options.with_null_window_search(false),
            Self::Aspiration10 => options.with_aspiration_window(10),
            Self::Aspiration50 => options.with_aspiration_window(50),
            Self::Aspiration200 => options.with_aspiration_window(200),
            Self::Mtdf => options.with_mtdf(),
            Self::ReplaceAlways => options.with_replacement_strategy(Replacement::Always),
            Self::ReplaceShallower => {
                options.with_replacement_strategy(Replacement::DepthPreferred)
            }
            Self::DoubleStep => options.with_double_step_increment(),
            Self::Singular => options.with_singular_extension(),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

pub fn peer_search<G: Subject>(settings: &[Setting]) -> IterativeSearch<Evaluator<G>> {
    let options = IterativeOptions::new().with_table_byte_size(TABLE_MIB << 20);
    IterativeSearch::new(Evaluator(PhantomData), settings.iter().fold(options, Setting::apply))
}

struct Peer<G: Subject> {
    search: IterativeSearch<Evaluator<G>>,
    settings: Vec<Setting>,
    watch: Stopwatch,
}

pub fn peer<G: Subject>(settings: &[Setting], watch: &Stopwatch) -> Entrant<G> {
    let (settings, watch) = (settings.to_vec(), watch.clone());
    let make = move || {
        Ok(Peer {
            search: peer_search(&settings),
            settings: settings.clone(),
            watch: watch.clone(),
        })
    };
    Entrant::new("minimax", make)
}

impl<G: Subject> Contestant<G> for Peer<G> {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.search = peer_search(&self.settings);
        self.search.set_timeout(self.watch.allowed);
        Ok(())
    }

    /// The peer has no move if its time ends before its first depth. It then gets more time.
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        let position = Alternating::new(*turn.position());
        let mv = (0..10).find_map(|_| self.watch.time(|| self.search.choose_move(&position))?);
        Ok(mv.ok_or("no move")?)
    }
}

/// Our engine, which searches a `view` of the game.
struct Ours<G: Game, V: Game> {
    engine: Engine<V>,
    watch: Stopwatch,
    view: fn(G) -> V,
    real_move: fn(V::Move) -> Option<G::Move>,
}

pub fn ours<G: Subject, V: Game + 'static>(
    name: &str,
    watch: &Stopwatch,
    view: fn(G) -> V,
    real_move: fn(V::Move) -> Option<G::Move>,
) -> Entrant<G> {
    let (engine, watch) = (|| Engine::new().hash_mib(TABLE_MIB), watch.clone());
    Entrant::new(name, move || Ok(Ours { engine: engine(), watch: watch.clone(), view, real_move }))
}

impl<G: Subject, V: Game> Contestant<G> for Ours<G, V> {
    fn new_game(&mut self) -> Result<(), Failure> {
        self.engine.clear();
        Ok(())
    }

    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        let position = (self.view)(*turn.position());
        let search = Search::new().time(self.watch.allowed);
        let analysis = self.watch.time(|| self.engine.search(&position, search))?;
        Ok(analysis.best_move().cloned().and_then(self.real_move).ok_or("no move")?)
    }
}

struct Perfect<G: Game> {
    solver: Solver<G>,
    watch: Stopwatch,
}

pub fn perfect<G: Subject>(watch: &Stopwatch) -> Entrant<G> {
    let watch = watch.clone();
    let make = move || Ok(Perfect { solver: Solver::new().hash_mib(256), watch: watch.clone() });
    Entrant::new("perfect play", make)
}

impl<G: Subject> Contestant<G> for Perfect<G> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        let request = Request::new().best_line(false);
        let solution = self.watch.time(|| self.solver.solve_with(turn.position(), request))?;
        Ok(*solution.best_move().ok_or("no move")?)
    }
}
