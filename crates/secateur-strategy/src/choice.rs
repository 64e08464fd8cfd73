//! Which of the good moves keeps a strategy small.

use secateur::{Game, after_move, legal_moves};

use crate::Claim;

/// What a position that needs more than one further move is taken to cost, in positions.
const OPEN_POSITION: usize = 8;

/// Judges moves by how many new positions they bring.
pub(crate) struct Thrift<'a, G> {
    pub(crate) claim: Claim,
    /// Whether the strategy can go to a position without growing.
    pub(crate) is_covered: &'a dyn Fn(&G) -> bool,
}

impl<G: Game> Thrift<'_, G> {
    /// A move that ends the game as claimed, or else leads back into the strategy.
    pub(crate) fn free_move(&self, game: &G) -> Option<G::Move> {
        let mut covered = None;
        for mv in legal_moves(game) {
            let child = after_move(game, mv.clone());
            match child.outcome() {
                Some(outcome) if self.claim.is_kept_by(outcome) => return Some(mv),
                None if covered.is_none() && (self.is_covered)(&child) => covered = Some(mv),
                _ => {}
            }
        }
        covered
    }

    /// The one of `moves` whose replies leave the least open.
    pub(crate) fn cheapest(&self, game: &G, mut moves: Vec<G::Move>) -> Option<G::Move> {
        if moves.len() < 2 {
            return moves.pop();
        }
        moves.into_iter().min_by_key(|mv| {
            let child = after_move(game, mv.clone());
            let replies = legal_moves(&child).into_iter();
            replies.map(|reply| self.cost(&after_move(&child, reply))).sum::<usize>()
        })
    }

    fn cost(&self, game: &G) -> usize {
        if game.outcome().is_some() || (self.is_covered)(game) {
            0
        } else if game.to_move() == self.claim.player && self.free_move(game).is_some() {
            1
        } else {
            OPEN_POSITION
        }
    }
}
