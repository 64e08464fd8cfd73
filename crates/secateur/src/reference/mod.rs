//! How a database reaches the searches.
//!
//! It speaks of positions without a past. A draw by repetition or by a rule's count can only take
//! a win away, so its draws hold after any past, and so do its wins as bounds. A win itself holds
//! if it comes in time, and if no closed position is better for the winner: best play passes only
//! through positions that are.

mod known;

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

pub use known::Known;

use crate::game::Bounds;
use crate::{Error, Game, Player, Properties, Score, Value, after_move, legal_moves};

/// What a search can look positions up in: a `Database` from the crate `secateur-database`. It is
/// not for other crates to implement.
pub trait Reference<G> {
    #[doc(hidden)]
    fn source(&self) -> Source<G>;
}

/// Finds positions.
pub trait Lookup<G> {
    /// What is known of a game that goes on, if it has an entry.
    fn find(&self, game: &G) -> Option<Known>;
}

/// A search's database. As in a [`Bench`](crate::judge::Bench), only a function names the game.
pub struct Source<G> {
    /// What `lookup` is given.
    pub data: Arc<dyn Any + Send + Sync + RefUnwindSafe>,
    /// The data as its own type.
    pub lookup: for<'a> fn(&'a dyn Any) -> &'a dyn Lookup<G>,
    /// How far its entries can be trusted.
    pub terms: Terms,
}

/// What a database's entries rest on.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The game that it was opened for.
    pub properties: Properties,
    /// Whether play among its positions can go round in circles, if that is known.
    pub has_cycles: Option<bool>,
    /// Whether it holds every position to which one of its own can lead.
    pub is_closed: bool,
    /// Whether an entry is for one count of [plies left](Game::plies_left). If not, the entries
    /// know nothing of that rule.
    pub is_counted: bool,
    /// Whether positions are told apart by a hash.
    pub is_hashed: bool,
}

impl<G> Clone for Source<G> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), ..*self }
    }
}

impl<G> Reference<G> for Source<G> {
    fn source(&self) -> Self {
        self.clone()
    }
}

/// The most that each player can get from a closed position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hazards([Value; 2]);

impl Hazards {
    pub(crate) const NONE: Self = Self([Value(0); 2]);

    /// For where a position stands for one with the sides exchanged too.
    pub(crate) fn for_both(self) -> Self {
        Self([self.0[0].max(self.0[1]); 2])
    }
}

/// A database, as it holds after some past.
pub(crate) struct Consultant<'a, G> {
    lookup: &'a dyn Lookup<G>,
    pub(crate) terms: Terms,
    pub(crate) hazards: Hazards,
}

impl<G: Game> Source<G> {
    pub(crate) fn consultant(&self, hazards: Hazards) -> Consultant<'_, G> {
        Consultant { lookup: (self.lookup)(&*self.data), terms: self.terms, hazards }
    }

    /// The `hazards`, with one more position closed. `None` stands for one that is not at hand.
    pub(crate) fn heed(&self, hazards: Hazards, closed: Option<&G>) -> Hazards {
        let found = closed.and_then(|game| self.consultant(hazards).lookup.find(game));
        let is_out_of_reach = closed.is_some() && found.is_none() && self.terms.is_closed;
        if is_out_of_reach || self.terms.has_cycles == Some(false) {
            return hazards;
        }
        let known = found.unwrap_or_else(Known::open);
        let known = if closed.is_some_and(|game| game.to_move() == Player::SECOND) {
            -known
        } else {
            known
        };
        let Hazards([first, second]) = hazards;
        Hazards([first.max(known.upper), second.max(-known.lower)])
    }

    /// Refuses a game of another variant. The `first` time, it also follows a line from `game`, to
    /// see that the entries agree with the rules.
    #[inline(never)]
    pub(crate) fn admit(&self, game: &G, is_first: bool) -> Result<(), Error> {
        const PLIES: usize = 24;
        let refuse = |reason: &str| Err(Error::Database { reason: reason.into() });
        if game.properties().variant != self.terms.properties.variant {
            return refuse("the database is for another variant of the game");
        }
        let (consultant, mut game) = (self.consultant(Hazards::NONE), game.clone());
        for ply in 0..if is_first { PLIES } else { 0 } {
            let moves = consultant.judge_moves(&game, &|_| false);
            let (Some(own), false) = (consultant.find(&game), moves.is_empty()) else { break };
            let (own, all) = (own.bounds(), moves.iter().map(|(_, known)| known.bounds()));
            let best = all.fold(Bounds::exactly(Score::MIN), Bounds::or);
            if (own.lower > best.upper || own.upper < best.lower) && game.failure().is_none() {
                return refuse("the database contradicts the rules: it is for other ones");
            }
            game.play(moves[ply % moves.len()].0.clone());
        }
        Ok(())
    }
}

impl<G: Game> Consultant<'_, G> {
    /// What the database says, whatever the past.
    #[inline(always)]
    pub(crate) fn find_untempered(&self, game: &G) -> Option<Known> {
        self.lookup.find(game)
    }

    /// What holds of a game that goes on and is not closed.
    #[inline(always)]
    pub(crate) fn find(&self, game: &G) -> Option<Known> {
        Some(self.temper(game, self.lookup.find(game)?))
    }

    /// A win that may be spoilt still secures the draw.
    #[inline(always)]
    pub(crate) fn temper(&self, game: &G, known: Known) -> Known {
        let left = game.plies_left().filter(|_| !self.terms.is_counted);
        let secured = |least: Value, player: Player| {
            let is_late =
                || least.win_in().zip(left).is_some_and(|(plies, left)| plies as u32 > left);
            let is_spoilt = least.0 > 0 && (least < self.hazards.0[player.index()] || is_late());
            if is_spoilt { Value(0) } else { least }
        };
        let mover = game.to_move();
        Known {
            lower: secured(known.lower, mover),
            upper: -secured(-known.upper, mover.opponent()),
        }
    }

    /// What each legal move gets, where a position that `is_closed` is a draw.
    #[inline(never)]
    pub(crate) fn judge_moves(
        &self,
        game: &G,
        is_closed: &dyn Fn(&G) -> bool,
    ) -> Vec<(G::Move, Known)> {
        let judge = |mv: G::Move| {
            let child = after_move(game, mv.clone());
            let known = Known::of_the_end(&child)
                .or_else(|| is_closed(&child).then_some(Known::exactly(Value(0))))
                .or_else(|| self.find(&child))
                .unwrap_or_else(Known::open);
            (mv, if child.to_move() == game.to_move() { known } else { -known }.earlier(1))
        };
        legal_moves(game).into_iter().map(judge).collect()
    }
}
