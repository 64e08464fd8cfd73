//! Makes an [`AnyGame`] of a game, with whichever abilities its type has.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::marker::PhantomData;
use std::sync::Arc;

use secateur::internal::Diagram;
use secateur::solver::Solver;
use secateur::{Board, Game, Notation, Numbered};
use secateur_learn::internal::Sight;
use secateur_tree::Number;

use super::searches::{self, Aid, Exact};
use super::{AnyGame, Draw, Kind, Of, databases};

/// Erases a game, with all that its type is known to implement where this is written.
///
/// ```
/// use secateur::Notation;
///
/// let game = secateur_front::erase!(secateur_games::TicTacToe::new());
/// assert_eq!(game.player_name(secateur::Player::FIRST), "X");
/// ```
#[macro_export]
macro_rules! erase {
    ($start:expr) => {{
        #[allow(unused_imports)]
        use $crate::Lacking as _;
        // Of the pictures, the last one that the game has is used.
        $crate::Eraser::new($start)
            .solver()
            .equality()
            .debug()
            .display()
            .board()
            .notation()
            .hashed()
            .mirrored()
            .numbered()
            .erase()
    }};
}

/// A game that threads can share.
pub trait Erasable: Game<Move: Send + Sync> + Send + Sync + 'static {}

impl<G: Game<Move: Send + Sync> + Send + Sync + 'static> Erasable for G {}

/// Erases a game, with the abilities that are named one by one.
#[must_use]
pub struct Eraser<G> {
    start: G,
    kind: Kind,
}

impl<G: Erasable> Eraser<G> {
    /// The game with its hooks and the engine.
    pub fn new(start: G) -> Self {
        let kind = Kind {
            engine: searches::engine::<G>,
            exact: None,
            notation: None,
            is_readable: false,
            picture: None,
            board: None,
            sight: None,
            aid: None,
            judge: None,
            equality: None,
            reach: Vec::new(),
            number: None,
            label: None,
            estimate: Number::from,
            has_open_margins: false,
            recast: None,
            most_threads: usize::MAX,
            stop: None,
        };
        Self { start, kind }
    }

    /// Compiles the solver, perft and self-play for it too.
    pub fn solver(mut self) -> Self {
        self.kind.exact = Some(Exact::of::<G>());
        self
    }

    /// Shows each [evaluation](Game::evaluate) as the number that it stands for. `estimate` must
    /// keep their order and their sign.
    pub fn estimates(mut self, estimate: fn(i32) -> Number) -> Self {
        self.kind.estimate = estimate;
        self
    }

    /// Gives it a board, and draws a position by that.
    pub fn board_by(mut self, draw: Draw) -> Self {
        self.kind.board = Some(draw);
        self.kind.picture = Some(|game| match game.board() {
            Some(Ok(board)) => board.to_string(),
            Some(Err(error)) => format!("The board cannot be drawn: {error}."),
            None => String::new(),
        });
        self
    }

    /// Lets models see it.
    pub fn sight(mut self, sight: Sight<G>) -> Self {
        self.kind.sight = Some(Arc::new(sight));
        self
    }

    /// Says how a solver gets its board.
    pub fn solving_by(mut self, aid: Aid<G>) -> Self {
        self.kind.aid = Some(Arc::new(aid));
        self
    }

    /// Gives a database a way to tell positions apart, which is tried before the earlier ones.
    pub fn reaching_by(mut self, reach: databases::Reach) -> Self {
        self.kind.reach.push(reach);
        self
    }

    /// Says what a database calls it.
    pub fn labelled(mut self, label: fn(&AnyGame) -> String) -> Self {
        self.kind.label = Some(label);
        self
    }

    /// Says that it may end with a margin although it declares none, so that a bound which is
    /// still open must leave room for any.
    pub fn open_margins(mut self) -> Self {
        self.kind.has_open_margins = true;
        self
    }

    /// Says that it may [fail](secateur::Game::failure) by showing that it is no duel. `recast`
    /// then makes it what it has shown, and returns `true`, and the search begins again.
    pub fn recasting(mut self, recast: fn(&AnyGame) -> bool) -> Self {
        self.kind.recast = Some(recast);
        self
    }

    /// Keeps all work on the game on the calling thread.
    pub fn one_thread(mut self) -> Self {
        self.kind.most_threads = 1;
        self
    }

    /// The erased game.
    pub fn erase(self) -> AnyGame {
        AnyGame { position: Box::new(self.start), kind: Arc::new(self.kind) }
    }
}

impl<G: Erasable + Notation> Eraser<G> {
    /// Writes, reads and draws the game by its notation.
    pub fn notation(mut self) -> Self {
        self.kind.is_readable = true;
        self.names()
    }

    /// Only writes and draws it so, for names that may hold spaces and commas. They are read as
    /// those of a game without a notation are.
    pub fn names(mut self) -> Self {
        self.kind.notation = Some(&Of::<G>(PhantomData));
        self.display()
    }
}

impl<G: Erasable + Board> Eraser<G> {
    /// Gives it its board, for pictures, models and the solver.
    pub fn board(self) -> Self {
        self.drawn().sight(Sight::of_board()).solving_by(Solver::board)
    }

    /// Lets a database go by its board, if that is whole.
    pub fn mirrored(self) -> Self {
        self.reaching_by(databases::by_board::<G>)
    }

    /// Gives it its board for pictures alone, which makes a smaller program.
    pub fn drawn(self) -> Self {
        self.board_by(|game| Diagram::of(game.typed::<G>()))
    }
}

impl<G: Erasable + Display> Eraser<G> {
    /// Draws a position by `Display`.
    pub fn display(mut self) -> Self {
        self.kind.picture = Some(|game| game.typed::<G>().to_string());
        self
    }
}

impl<G: Erasable + Debug> Eraser<G> {
    /// Draws a position by `Debug`.
    pub fn debug(mut self) -> Self {
        self.kind.picture = Some(|game| format!("{:?}", game.typed::<G>()));
        self
    }
}

impl<G: Erasable + Eq + Hash> Eraser<G> {
    /// Compares positions, as strategies must.
    pub fn equality(mut self) -> Self {
        self.kind.equality = Some(&Of::<G>(PhantomData));
        self
    }
}

impl<G: Erasable + Hash> Eraser<G> {
    /// Lets a database go by its hash.
    pub fn hashed(self) -> Self {
        self.reaching_by(databases::by_hash::<G>)
    }
}

impl<G: Erasable + Numbered> Eraser<G> {
    /// Lets a database go by its numbers.
    pub fn numbered(mut self) -> Self {
        self.kind.number = Some(databases::by_numbers::<G>);
        self
    }
}

/// Stands in for the methods of [`Eraser`] whose bounds a game does not meet. A type's own method
/// comes before a trait's, so [`erase!`] gets the real one wherever it exists.
#[expect(missing_docs, clippy::return_self_not_must_use, reason = "each does nothing")]
pub trait Lacking: Sized {
    fn notation(self) -> Self {
        self
    }

    fn board(self) -> Self {
        self
    }

    fn display(self) -> Self {
        self
    }

    fn debug(self) -> Self {
        self
    }

    fn equality(self) -> Self {
        self
    }

    fn hashed(self) -> Self {
        self
    }

    fn mirrored(self) -> Self {
        self
    }

    fn numbered(self) -> Self {
        self
    }
}

impl<G> Lacking for Eraser<G> {}
