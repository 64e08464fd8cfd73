//! The one place where the work on a built-in game is compiled for its type.

use std::any::Any;

use secateur::check::Checker;
use secateur::solver::Progress;
use secateur::{Error, Key, NotationError, Outcome, Player, Record, Score, Stop, legal_moves};
use secateur_arena::{Entrant, Searcher};
use secateur_games::catalog::{BuiltIn, Visitor};
use secateur_strategy::{DrawError, Drawing, Export, ExportError, Strategy};
use secateur_tree::{GameTree, Subject};

use crate::boxed::Boxed;
use crate::matches::Pace;
use crate::strategies::{Claimed, Finding};
use crate::{
    ByName, Checked, Engine, EngineSettings, Known, Searched, Searching, Solved, Solver, Solving,
    words,
};

/// A record of a built-in game. [`Position`](crate::Position) has the meanings.
pub trait Erased: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Erased>;
    fn is_same(&self, other: &dyn Any) -> bool;
    fn read(&self, text: &str) -> Result<Box<dyn Erased>, NotationError>;
    fn strip_answer<'a>(&self, line: &'a str) -> &'a str;
    fn plies(&self) -> usize;
    fn to_move(&self) -> Player;
    fn side(&self, player: Player) -> String;
    fn played(&self) -> Vec<String>;
    fn moves(&self) -> Vec<String>;
    fn implied_move(&self) -> Option<String>;
    fn undo(&mut self) -> bool;
    fn play(&mut self, name: &str) -> Result<String, NotationError>;
    fn outcome(&self) -> Option<Outcome>;
    fn board(&self) -> String;
    fn known(&self, lower: Score, upper: Score) -> Known;
    fn key(&self) -> Option<Key>;
    fn tree(&self, stop: &Stop) -> Box<dyn Subject>;
    fn check(&self, checker: &Checker) -> Checked;
    /// An [`Entrant`] for this game's type.
    fn entrant(&self, name: &str, settings: EngineSettings, pace: Pace) -> Box<dyn Any>;
    fn export(&self, solver: &mut Solver, export: Export<'_>) -> Result<Strategy, ExportError>;
    fn claimed(&self, strategy: &Strategy) -> Claimed;
    fn verify(&self, strategy: &Strategy) -> Finding;
    fn draw(&self, strategy: &Strategy, drawing: Drawing) -> Result<String, DrawError>;
    fn solve(
        &self,
        solver: &mut Solver,
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved, Error>;
    fn search(
        &self,
        engine: &mut Engine,
        asked: &Searching,
        on_progress: Option<&dyn Fn(&Searched)>,
    ) -> Result<Searched, Error>;
}

pub struct Erase;

impl Visitor for Erase {
    type Output = Box<dyn Erased>;

    fn visit<G: BuiltIn>(self, start: G) -> Box<dyn Erased> {
        Box::new(Record::new(start))
    }
}

impl<G: BuiltIn> Erased for Record<G> {
    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(self.clone())
    }

    fn is_same(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| self.position() == other.position())
    }

    fn read(&self, text: &str) -> Result<Box<dyn Erased>, NotationError> {
        Ok(Box::new(self.position().parse_position(text)?))
    }

    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        self.position().strip_answer(line)
    }

    fn plies(&self) -> usize {
        self.history().len()
    }

    fn to_move(&self) -> Player {
        self.position().to_move()
    }

    fn side(&self, player: Player) -> String {
        self.position().player_name(player)
    }

    fn played(&self) -> Vec<String> {
        words::moves_played(self)
    }

    fn implied_move(&self) -> Option<String> {
        self.position().implied_move().map(|mv| self.position().move_name(&mv))
    }

    fn undo(&mut self) -> bool {
        Record::undo(self).is_some()
    }

    fn moves(&self) -> Vec<String> {
        legal_moves(self.position()).iter().map(|mv| self.position().move_name(mv)).collect()
    }

    fn play(&mut self, name: &str) -> Result<String, NotationError> {
        let mv = self.position().parse_move(name)?;
        let name = self.position().move_name(&mv);
        Record::play(self, mv);
        Ok(name)
    }

    fn outcome(&self) -> Option<Outcome> {
        Record::outcome(self)
    }

    fn board(&self) -> String {
        words::board(self.position(), Record::outcome(self))
    }

    fn known(&self, lower: Score, upper: Score) -> Known {
        Known::new(self.position(), lower, upper)
    }

    fn key(&self) -> Option<Key> {
        let properties = self.position().properties();
        self.position().key().filter(|_| properties == properties.never_repeats())
    }

    fn tree(&self, stop: &Stop) -> Box<dyn Subject> {
        Box::new(GameTree::new(Boxed::new(self.position().clone(), stop)))
    }

    fn check(&self, checker: &Checker) -> Checked {
        Checked::new(self.position(), checker.run_with_notation(self.position()), &ByName)
    }

    fn entrant(&self, name: &str, settings: EngineSettings, pace: Pace) -> Box<dyn Any> {
        Box::new(Entrant::<G>::new(name, move || {
            let searcher = Searcher::new(settings.build()).overhead(pace.overhead);
            Ok(searcher.depth(pace.depth).nodes(pace.nodes).time(pace.time))
        }))
    }

    fn export(&self, solver: &mut Solver, export: Export<'_>) -> Result<Strategy, ExportError> {
        export.run(solver.for_game(), self.position(), G::move_name)
    }

    fn claimed(&self, strategy: &Strategy) -> Claimed {
        Claimed::new(self.position(), strategy)
    }

    fn verify(&self, strategy: &Strategy) -> Finding {
        strategy.verify(self.position(), G::move_name).into()
    }

    fn draw(&self, strategy: &Strategy, drawing: Drawing) -> Result<String, DrawError> {
        strategy.draw(self.position(), drawing)
    }

    fn solve(
        &self,
        solver: &mut Solver,
        asked: &Solving,
        on_progress: &mut dyn FnMut(&Progress),
    ) -> Result<Solved, Error> {
        if is_drawn_by_repetition(self) {
            return Ok(Solved::drawn(self.position(), asked));
        }
        solver.solve_game((self.position(), self.history()), asked, &ByName, on_progress)
    }

    fn search(
        &self,
        engine: &mut Engine,
        asked: &Searching,
        on_progress: Option<&dyn Fn(&Searched)>,
    ) -> Result<Searched, Error> {
        if is_drawn_by_repetition(self) {
            return Ok(Searched::drawn(self.position(), asked));
        }
        engine.search_game((self.position(), self.history()), asked, &ByName, on_progress.as_ref())
    }
}

/// The searches see repetitions only ahead of them, and would play on.
fn is_drawn_by_repetition<G: BuiltIn>(record: &Record<G>) -> bool {
    record.outcome().is_some() && record.position().outcome().is_none()
}
