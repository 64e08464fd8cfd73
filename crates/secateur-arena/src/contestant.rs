//! Who plays.

use std::fmt;
use std::time::Duration;

use secateur::engine::Clock;
use secateur::{Game, Record, Stop, Value, legal_moves};

use crate::Clocks;

/// What a player reports when it cannot go on.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// The failure of a contestant that relays another's moves, when this text is no legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move {0} is illegal")]
pub struct IllegalMove(pub(crate) String);

impl IllegalMove {
    /// The failure to play the move with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// Something that chooses moves. If it fails, panics or chooses an illegal move, it loses the
/// game, and its [`Entrant`] makes a new one for the next.
///
/// ```
/// use secateur::{Game, legal_moves};
/// use secateur_arena::{Contestant, Failure, Turn};
///
/// struct FirstMove;
///
/// impl<G: Game> Contestant<G> for FirstMove {
///     fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
///         Ok(legal_moves(turn.position()).remove(0))
///     }
/// }
/// ```
pub trait Contestant<G: Game> {
    /// Gets ready for a game, off the clock.
    ///
    /// # Errors
    /// Any error loses that game.
    fn new_game(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    /// Chooses a move in a position that has at least one.
    ///
    /// # Errors
    /// Any error loses the game.
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure>;

    /// What the move just chosen is worth to this player, if it has an opinion. A match records
    /// it, and may [end the game early](crate::Match::call_win) when both players agree.
    fn value(&self) -> Option<Value> {
        None
    }

    /// How many plies deep the move just chosen was searched, if this player says.
    fn depth_reached(&self) -> Option<u32> {
        None
    }
}

/// What a player knows when it is to move.
#[derive(Debug)]
pub struct Turn<'a, G: Game> {
    pub(crate) record: &'a Record<G>,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) seed: u64,
    pub(crate) stop: &'a Stop,
}

impl<'a, G: Game> Turn<'a, G> {
    /// The position to move in.
    pub fn position(&self) -> &'a G {
        self.record.position()
    }

    /// The game so far, with its opening.
    pub fn record(&self) -> &'a Record<G> {
        self.record
    }

    /// The clocks, if the match has them.
    pub fn clocks(&self) -> Option<Clocks> {
        self.clocks
    }

    /// A seed for this move's random choices. It depends on the match's seed, the game's number
    /// and the ply alone, so a match repeats itself on any number of threads.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The clock of the side to move, as the engine takes it.
    #[doc(hidden)]
    pub fn engine_clock(&self, overhead: Option<Duration>) -> Option<Clock> {
        let (clocks, mover) = (self.clocks?, self.position().to_move());
        let clock = Clock::new(clocks.remaining(mover));
        let clock = clocks.moves_to_go(mover).into_iter().fold(clock, Clock::moves_to_go);
        Some(overhead.into_iter().fold(clock.increment(clocks.increment()), Clock::overhead))
    }

    /// What ends the match.
    #[doc(hidden)]
    pub fn stop(&self) -> &'a Stop {
        self.stop
    }
}

type Factory<G> = dyn Fn() -> Result<Box<dyn Contestant<G>>, Failure> + Send + Sync;

/// One side of a match: a name, and a way to make a [`Contestant`] for each thread.
///
/// ```
/// use secateur::engine::Engine;
/// use secateur_arena::{Entrant, Match, Searcher, random_openings};
/// use secateur_games::TicTacToe;
///
/// let engine = Entrant::new("engine", || Ok(Searcher::new(Engine::new()).depth(9)));
/// let contest = Match::new(random_openings(&TicTacToe::new(), 1, 2, 0));
/// assert_eq!(contest.play(&engine, &Entrant::random())?.losses(), 0);
/// # Ok::<(), secateur_arena::Error>(())
/// ```
pub struct Entrant<G> {
    name: String,
    factory: Box<Factory<G>>,
}

impl<G: Game> Entrant<G> {
    /// An entrant whose contestants come from `make`.
    pub fn new<C: Contestant<G> + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> Result<C, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), factory: Box::new(move || Ok(Box::new(make()?))) }
    }

    /// An entrant that is just a function from a turn to a move.
    pub fn from_fn(
        name: impl Into<String>,
        choose: impl FnMut(&Turn<'_, G>) -> G::Move + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, move || Ok(FromFn(choose.clone())))
    }

    /// An entrant that plays any legal move.
    pub fn random() -> Self {
        Self::from_fn("random", |turn| {
            let mut moves = legal_moves(turn.position());
            moves.swap_remove(fastrand::Rng::with_seed(turn.seed()).usize(..moves.len()))
        })
    }

    /// The same entrant under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The entrant's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn make(&self) -> Result<Box<dyn Contestant<G>>, Failure> {
        (self.factory)()
    }
}

impl<G> fmt::Debug for Entrant<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant").field("name", &self.name).finish_non_exhaustive()
    }
}

struct FromFn<F>(F);

impl<G: Game, F: FnMut(&Turn<'_, G>) -> G::Move> Contestant<G> for FromFn<F> {
    fn choose(&mut self, turn: &Turn<'_, G>) -> Result<G::Move, Failure> {
        Ok(self.0(turn))
    }
}
