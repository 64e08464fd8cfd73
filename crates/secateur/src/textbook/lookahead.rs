//! A game as a tree.

use super::{Contents, Tree};
use crate::game::company::require_duel;
use crate::{Error, Game, Player, Score, Value, after_move, legal_moves};

/// The searches recurse, and any thread's stack holds this many plies.
const LONGEST_LINE: u32 = 500;

/// A position of a [`Game`] as a [`Tree`], down to a depth limit.
///
/// MAX is the side to move at the root, so search it with `is_max` true. A finished game is a leaf
/// worth its outcome, and any other position at the limit is a leaf worth its
/// [evaluation](Game::evaluate). Only the rules count: repetitions are not noticed.
/// A line of more than 500 plies is an [error](Error::Endless).
///
/// ```
/// use secateur::textbook::{Lookahead, alphabeta};
/// use secateur::{Game, Moves, Outcome, Player, Value};
///
/// /// Take one or two sticks. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Sticks(u32, Player);
///
/// impl Game for Sticks {
///     type Move = u32;
///     fn to_move(&self) -> Player { self.1 }
///     fn moves(&self, out: &mut Moves<'_, u32>) { out.extend(1..=self.0.min(2)) }
///     fn play(&mut self, take: u32) { *self = Self(self.0 - take, self.1.opponent()) }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.0 == 0).then(|| Outcome::win(self.1.opponent()))
///     }
/// }
///
/// let root = Lookahead::new(Sticks(4, Player::FIRST), 6);
/// assert_eq!(alphabeta(root, Value::MIN, Value::MAX, true)?.win_in(), Some(3));
/// # Ok::<(), secateur::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lookahead<G: Game> {
    position: G,
    last_move: Option<G::Move>,
    extra_turn: bool,
    max: Player,
    ply: u32,
    depth: u32,
}

impl<G: Game> Lookahead<G> {
    /// The tree of the next `depth` moves from `position`. An extra turn counts as a move.
    pub fn new(position: G, depth: u32) -> Self {
        let max = position.to_move();
        Self { position, last_move: None, extra_turn: false, max, ply: 0, depth }
    }

    /// The position at this node.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The move that led here, or `None` at the root.
    pub fn last_move(&self) -> Option<&G::Move> {
        self.last_move.as_ref()
    }

    /// What the position is worth to MAX without looking further: its outcome or its evaluation.
    pub fn estimate(&self) -> Value {
        if let Some(outcome) = self.position.outcome() {
            return Value::decided(Score::of(outcome, self.max), self.ply);
        }
        let for_mover = Value::estimated(self.position.evaluate());
        if self.position.to_move() == self.max { for_mover } else { -for_mover }
    }

    fn after(&self, mv: G::Move) -> Self {
        let position = after_move(&self.position, mv.clone());
        let extra_turn = position.to_move() == self.position.to_move();
        Self { position, last_move: Some(mv), extra_turn, ply: self.ply + 1, ..*self }
    }
}

impl<G: Game> Tree for Lookahead<G> {
    type Value = Value;

    fn read(&self) -> Result<Contents<Value, impl Iterator<Item = Self>>, Error> {
        if self.ply == 0 {
            require_duel(&self.position, "`Lookahead`", "use the engine, or `explain`")?;
        }
        let contents = if self.ply == self.depth || self.position.outcome().is_some() {
            Ok(Contents::Leaf(self.estimate()))
        } else if self.ply == LONGEST_LINE {
            Err(Error::Endless { plies: LONGEST_LINE as usize })
        } else {
            let moves = legal_moves(&self.position);
            if moves.is_empty() {
                Err(Error::NoMoves { ply: self.ply as usize })
            } else {
                Ok(Contents::Children(moves.into_iter().map(|mv| self.after(mv))))
            }
        };
        // A game that has failed answers anything, so its failure comes first.
        self.position.failure().map_or(contents, |failure| Err(Error::Game(failure)))
    }

    fn is_extra_turn(&self) -> bool {
        self.extra_turn
    }
}
