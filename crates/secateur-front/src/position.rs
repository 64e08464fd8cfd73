//! A game in progress.

use std::fmt;

use secateur::check::Checker;
use secateur::internal::check_board;
use secateur::{
    Error, Game, Key, Notation, NotationError, Outcome, Player, Record, Score, Stop, legal_moves,
};
use secateur_learn::Model;
use secateur_tree::GameTree;
use secateur_tree::internal::show_estimates;

use crate::{AnyGame, Checked, Known, words};

/// A position of any game, with those before it. Moves go by their names. It displays as the
/// board, with whose turn it is or how the game ended.
#[derive(Clone, Debug)]
pub struct Position {
    record: Record<AnyGame>,
}

impl Position {
    /// A position with no past.
    pub fn new(game: AnyGame) -> Self {
        Self { record: Record::new(game) }
    }

    /// The position now.
    pub fn game(&self) -> &AnyGame {
        self.record.position()
    }

    /// The position with its past.
    pub fn record(&self) -> &Record<AnyGame> {
        &self.record
    }

    /// Reads a position of the game that `self` starts, with or without a terminal's colours.
    ///
    /// # Errors
    /// If `text` is no position of this game.
    pub fn read(&self, text: &str) -> Result<Self, NotationError> {
        Ok(Self { record: self.game().parse_position(&words::uncoloured(text))? })
    }

    /// The position in a line of a file, without the answer that test sets put after it.
    pub fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        self.game().strip_answer(line)
    }

    /// The first of the moves that `word` runs together.
    pub fn first_move<'a>(&self, word: &'a str) -> &'a str {
        if self.outcome().is_some() { word } else { self.game().first_move(word) }
    }

    /// How many of the moves that led here are known.
    pub fn plies(&self) -> usize {
        self.record.history().len()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        self.game().to_move()
    }

    /// What a side is called in this game.
    pub fn side(&self, player: Player) -> String {
        self.game().player_name(player)
    }

    /// Makes chance's move for a `random` number from 0 to 1, and gives its name. `None` unless
    /// chance is to move.
    ///
    /// # Errors
    /// If the game's weights are faulty.
    pub fn roll(&mut self, random: f64) -> Result<Option<String>, Error> {
        let rolled = self.game().unless_failed(secateur::chance_move(self.game(), random))??;
        let name = rolled.as_ref().map(|mv| self.game().move_name(mv));
        if let Some(mv) = rolled {
            self.record.play(mv);
        }
        Ok(name)
    }

    /// The moves that led here, as far as they are known.
    pub fn played(&self) -> Vec<String> {
        words::moves_played(&self.record)
    }

    /// The move that need not be written here, such as a forced pass.
    pub fn implied_move(&self) -> Option<String> {
        self.game().implied_move().map(|mv| self.game().move_name(&mv))
    }

    /// Takes back the last move, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.record.undo().is_some()
    }

    /// The legal moves: none once the game is over.
    pub fn moves(&self) -> Vec<String> {
        let legal = if self.outcome().is_some() { Vec::new() } else { legal_moves(self.game()) };
        legal.iter().map(|mv| self.game().move_name(mv)).collect()
    }

    /// Plays a move, and gives its usual name.
    ///
    /// # Errors
    /// If it is not legal.
    pub fn play(&mut self, name: &str) -> Result<String, NotationError> {
        if self.outcome().is_some() {
            return Err(NotationError::new(format!("`{name}` comes after the end of the game")));
        }
        let mv = self.game().parse_move(name)?;
        let name = self.game().move_name(&mv);
        self.record.play(mv);
        Ok(name)
    }

    /// How the game ended, by its rules or by repetition. The searches then give no move.
    ///
    /// ```
    /// use secateur_front::{Engine, Position, Solver, erase};
    ///
    /// // Qg7 would mate, but the position stands for the third time.
    /// let moves = "Qg2 Kh7 Qg1 Kh8 ".repeat(2);
    /// let start = Position::new(erase!(secateur_games::Chess::new()));
    /// let position = start.read(&format!("7k/8/5K2/8/8/8/8/6Q1 w - - {moves}"))?;
    /// assert_eq!(position.outcome(), Some(secateur::Outcome::DRAW));
    ///
    /// let solved = Solver::new(1, 1).solve(&position, &Default::default(), &mut |_| {})?;
    /// assert_eq!((solved.known.score, solved.best_move), (Some(0.into()), None));
    /// let searched = Engine::new(Default::default()).search(&position, &Default::default(), None)?;
    /// assert_eq!((searched.best.words.as_str(), searched.best.best_move), ("draw", None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome()
    }

    /// The searches see repetitions only ahead of them, and would play on.
    pub(crate) fn is_drawn_by_repetition(&self) -> bool {
        self.outcome().is_some() && self.game().outcome().is_none()
    }

    /// What bounds on the position's score tell.
    pub fn known(&self, lower: Score, upper: Score) -> Known {
        Known::new(self.game(), lower, upper)
    }

    /// The game's key, unless positions can repeat and so depend on their past.
    pub fn key(&self) -> Option<Key> {
        let properties = self.game().properties();
        self.game().key().filter(|_| properties == properties.never_repeats())
    }

    /// The same game, [judged by](AnyGame::judged_by) a model if there is one.
    ///
    /// # Errors
    /// If the model is for another game.
    pub fn judged_by(&self, model: Option<&Model>) -> Result<Self, Error> {
        let Some(model) = model else { return Ok(self.clone()) };
        let earliest = self.record.history().first().unwrap_or(self.game());
        earliest.admit(model)?;
        let mut record = Record::new(earliest.clone().judged_by(model)?);
        for mv in self.record.moves() {
            record.play(mv.clone());
        }
        Ok(Self { record })
    }

    /// The tree of play from here. Its searches fail once `stop` is stopped.
    pub fn tree(&self, stop: &Stop) -> GameTree<AnyGame> {
        let game = self.game();
        show_estimates(GameTree::new(game.clone().failing_at(stop)), game.estimates())
    }

    /// Tests the game from here, with its notation and its board if it has them.
    pub fn check(&self, checker: &Checker) -> Checked {
        let game = self.game();
        let result =
            if game.has_notation() { checker.run_with_notation(game) } else { checker.run(game) };
        let result = result.and_then(|mut coverage| {
            if let Some(draw) = game.draws() {
                coverage.images = check_board(checker, game, AnyGame::move_name, draw)?;
            }
            Ok(coverage)
        });
        Checked::new(result, |moves| game.line_names(moves))
    }
}

impl From<Record<AnyGame>> for Position {
    fn from(record: Record<AnyGame>) -> Self {
        Self { record }
    }
}

/// How a position was reached does not count.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.game() == other.game()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&words::board(self.game(), self.outcome()))
    }
}
