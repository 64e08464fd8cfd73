//! Tests a game for mistakes, by playing it at random.
//!
//! A search trusts its game. A wrong undo, key or bound does not crash it, but makes it give wrong
//! answers with confidence. The checker holds every optional hook against the four rule methods,
//! and looks for the shortest move list that shows what it finds. See [`Kind`] for what it knows.
//!
//! Passing is evidence, not proof. Bounds and dropped moves in particular are checked only where
//! a small plain search can refute them: near the end of the game, and against short wins.

pub(crate) mod board;
mod company;
mod evaluation;
mod hunt;
mod images;
mod keys;
mod knowledge;
mod mistake;
mod names;
mod oracle;
mod rules;

pub use mistake::{Kind, Mistake};

use crate::{Game, Notation, Stop};
use hunt::Hunt;

/// Tests `start` and the positions that follow it, with the default [`Checker`].
///
/// ```
/// use secateur::check::Kind;
/// use secateur::{Game, Moves, Outcome, Player};
///
/// #[derive(Clone)]
/// struct Nim { stones: u8, turn: Player }
///
/// impl Game for Nim {
///     type Move = u8;
///     fn to_move(&self) -> Player { self.turn }
///     // Wrong: the last stone can never be taken.
///     fn moves(&self, out: &mut Moves<'_, u8>) { out.extend(1..self.stones.min(4)) }
///     fn play(&mut self, take: u8) { self.stones -= take; self.turn = self.turn.opponent() }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
///     }
/// }
///
/// let mistake = secateur::check(&Nim { stones: 10, turn: Player::FIRST }).unwrap_err();
/// assert_eq!(mistake.kind(), Kind::Moves);
/// assert_eq!(mistake.moves(), [3, 3, 3]);
/// ```
///
/// # Errors
///
/// The first mistake found.
pub fn check<G: Game>(start: &G) -> Result<Coverage, Mistake<G::Move>> {
    Checker::new().run(start)
}

/// How much to test, and with which random games.
///
/// ```
/// use secateur::check::Checker;
///
/// let checker = Checker::new().positions(500).seed(7);
/// let coverage = checker.run_with_notation(&secateur_games::TicTacToe::new())?;
/// assert!(coverage.positions >= 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Checker {
    positions: usize,
    longest_game: usize,
    seed: u64,
    stop: Stop,
}

impl Default for Checker {
    fn default() -> Self {
        Self { positions: 10_000, longest_game: 2_000, seed: 0, stop: Stop::new() }
    }
}

impl Checker {
    /// A checker that tests about 10,000 positions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays whole games until they hold this many positions.
    pub fn positions(self, positions: usize) -> Self {
        Self { positions, ..self }
    }

    /// A duel that lasts more plies than this counts as endless, and any other game is broken off. The default is 2,000.
    pub fn longest_game(self, plies: usize) -> Self {
        Self { longest_game: plies, ..self }
    }

    /// Chooses the random games. One seed always gives the same result.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives up when `stop` says so. Finding no mistake then means nothing.
    pub fn stop(self, stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Tests `start` and the positions that follow it. Messages give moves in their `Debug` form.
    ///
    /// # Errors
    ///
    /// The first mistake found. A panic in the game is one too, where panics unwind.
    pub fn run<G: Game>(&self, start: &G) -> Result<Coverage, Mistake<G::Move>> {
        let mut hunt = Hunt::new(start, |_, mv| format!("{mv:?}"), self);
        self.check_game(&mut hunt)
    }

    /// Like [`run`](Self::run), but tests the game's notation too, and names moves by it.
    ///
    /// # Errors
    ///
    /// The first mistake found.
    pub fn run_with_notation<G: Notation>(&self, start: &G) -> Result<Coverage, Mistake<G::Move>> {
        let mut hunt = Hunt::new(start, G::move_name, self);
        let coverage = self.check_game(&mut hunt)?;
        hunt.run(&mut names::Names)?;
        Ok(coverage)
    }

    fn check_game<G: Game>(&self, hunt: &mut Hunt<'_, G>) -> Result<Coverage, Mistake<G::Move>> {
        match self.check_hooks(hunt) {
            // Such a game has spoilt its start, or answers anything.
            Err(mistake) if matches!(mistake.kind(), Kind::Copy | Kind::Failure) => Err(mistake),
            checked => hunt.find_chance(self).map_or(checked, Err),
        }
    }

    /// The rules come first, because every later step relies on them.
    fn check_hooks<G: Game>(&self, hunt: &mut Hunt<'_, G>) -> Result<Coverage, Mistake<G::Move>> {
        let (mut keys, mut knowledge) = (keys::Keys::new(), knowledge::Knowledge::default());
        let mut rules = rules::Rules { longest_game: self.longest_game };
        // If clones share their state, the first random game would change the start itself.
        hunt.run(&mut rules)?;
        hunt.play(self);
        hunt.run(&mut rules)?;
        hunt.run(&mut keys)?;
        hunt.run(&mut images::Images::survey(hunt))?;
        if hunt.subject.start.is_duel() {
            hunt.run(&mut knowledge)?;
        }
        if hunt.subject.start.properties().seats.is_none() {
            hunt.run(&mut evaluation::Evaluation::survey(hunt))?;
        }
        Ok(Coverage {
            games: hunt.games().len(),
            positions: hunt.games().iter().map(|game| game.len() + 1).sum(),
            shared_keys: keys.compared,
            solved: knowledge.solved,
            images: 0,
        })
    }
}

/// What a check that found nothing has looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The random games played.
    pub games: usize,
    /// The positions in them.
    pub positions: usize,
    /// How often two lines of play led to one key, and their positions were compared.
    pub shared_keys: usize,
    /// The positions where the game gave a bound or dropped a move, and the exact score was found
    /// to hold that against.
    pub solved: usize,
    /// How often a position was compared with its image under one of the board's symmetries.
    pub images: usize,
}
