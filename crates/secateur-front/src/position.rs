//! A position of any built-in game.

use std::fmt;

use secateur::check::Checker;
use secateur::{Key, NotationError, Outcome, Player, Score, Stop};
use secateur_arena::Entrant;
use secateur_games::catalog::{self, BuiltIn, NameError};
use secateur_strategy::{DrawError, Drawing, Strategy};
use secateur_tree::Subject;

use crate::erased::{Erase, Erased};
use crate::matches::Pace;
use crate::strategies::{Claimed, Finding};
use crate::{Checked, EngineSettings, Known};

/// A position of any built-in game, with those before it. Moves go by their names. It displays as
/// the board, with whose turn it is or how the game ended.
pub struct Position {
    pub(crate) record: Box<dyn Erased>,
}

impl Position {
    /// The start of the game called `name`.
    ///
    /// # Errors
    /// As for [`catalog::visit`].
    pub fn start(name: &str) -> Result<Self, NameError> {
        Ok(Self { record: catalog::visit(name, Erase)? })
    }

    /// Reads a position of the game that `self` starts.
    ///
    /// # Errors
    /// If `text` is no position of this game.
    pub fn read(&self, text: &str) -> Result<Self, NotationError> {
        Ok(Self { record: self.record.read(text)? })
    }

    /// The position in a line of a file, without the answer that test sets put after it.
    pub fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        self.record.strip_answer(line)
    }

    /// How many of the moves that led here are known.
    pub fn plies(&self) -> usize {
        self.record.plies()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.record.to_move()
    }

    /// What a side is called in this game.
    pub fn side(&self, player: Player) -> String {
        self.record.side(player)
    }

    /// The moves that led here, as far as they are known.
    pub fn played(&self) -> Vec<String> {
        self.record.played()
    }

    /// The move that need not be written here, such as a forced pass.
    pub fn implied_move(&self) -> Option<String> {
        self.record.implied_move()
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.record.undo()
    }

    /// The legal moves: none once the game is over.
    pub fn moves(&self) -> Vec<String> {
        if self.outcome().is_some() { Vec::new() } else { self.record.moves() }
    }

    /// Plays a move, and gives its usual name.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, name: &str) -> Result<String, NotationError> {
        if self.outcome().is_some() {
            return Err(NotationError::new(format!("`{name}` comes after the end of the game")));
        }
        self.record.play(name)
    }

    /// How the game ended, by its rules or by repetition. The searches then give no move.
    ///
    /// ```
    /// use secateur_front::{Engine, Position, Solver};
    ///
    /// // Qg7 would mate, but the position stands for the third time.
    /// let moves = "Qg2 Kh7 Qg1 Kh8 ".repeat(2);
    /// let position = Position::start("chess")?.read(&format!("7k/8/5K2/8/8/8/8/6Q1 w - - {moves}"))?;
    /// assert_eq!(position.outcome(), Some(secateur::Outcome::DRAW));
    ///
    /// let solved = Solver::new(1, 1).solve(&position, &Default::default(), &mut |_| {})?;
    /// assert_eq!((solved.known.score, solved.best_move), (Some(0), None));
    /// let searched = Engine::new(Default::default()).search(&position, &Default::default(), None)?;
    /// assert_eq!((searched.best.words.as_str(), searched.best.best_move), ("draw", None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    /// What bounds on the position's score tell.
    pub fn known(&self, lower: Score, upper: Score) -> Known {
        self.record.known(lower, upper)
    }

    /// The game's key, unless positions can repeat and so depend on their past.
    pub fn key(&self) -> Option<Key> {
        self.record.key()
    }

    /// The tree of play from here. Its searches fail once `stop` is stopped.
    pub fn tree(&self, stop: &Stop) -> Box<dyn Subject> {
        self.record.tree(stop)
    }

    /// Tests the game and its notation from here.
    pub fn check(&self, checker: &Checker) -> Checked {
        self.record.check(checker)
    }

    /// The engine as a player of this game, so that a match needs no second copy of the search.
    ///
    /// # Panics
    /// If `G` is not this game's type.
    pub fn entrant<G: BuiltIn>(
        &self,
        name: &str,
        settings: EngineSettings,
        pace: Pace,
    ) -> Entrant<G> {
        *self.record.entrant(name, settings, pace).downcast().expect("the game is of type G")
    }

    /// What a strategy for this game claims.
    pub fn claimed(&self, strategy: &Strategy) -> Claimed {
        self.record.claimed(strategy)
    }

    /// Verifies a strategy that starts here.
    pub fn verify(&self, strategy: &Strategy) -> Finding {
        self.record.verify(strategy)
    }

    /// Draws a strategy that starts here.
    ///
    /// # Errors
    /// As for [`Strategy::draw`].
    pub fn draw(&self, strategy: &Strategy, drawing: Drawing) -> Result<String, DrawError> {
        self.record.draw(strategy, drawing)
    }
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { record: self.record.duplicate() }
    }
}

/// How a position was reached does not count.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.record.is_same(&*other.record)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.record.board())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Position").field("plies", &self.plies()).finish_non_exhaustive()
    }
}
