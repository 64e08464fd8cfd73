//! The [`Game`] trait in a form that can stand behind a pointer.

use std::any::Any;
use std::error::Error;
use std::mem;

use secateur::internal::{self, map_moves, map_probe};
use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

use super::eraser::Erasable;
use super::{AnyMove, ONE_GAME};

/// More [families](Game::families) than any game may have, so that the checker sees too many.
const FAMILIES: usize = 16;

/// Which of a game's lists of moves.
#[derive(Clone, Copy)]
pub(super) enum List<'a> {
    Legal,
    Searched(&'a Node),
    Noisy,
}

/// Takes a position, and gives it back.
type Visit<'a> = &'a mut dyn FnMut(Box<dyn Rules>) -> Box<dyn Rules>;

/// [`Game`] has the meanings.
pub(super) trait Rules: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Rules>;
    fn to_move(&self) -> Player;
    fn list(&self, list: List<'_>, out: &mut Moves<'_, AnyMove>);
    fn play(&mut self, mv: &AnyMove);
    fn outcome(&self) -> Option<Outcome>;
    fn evaluate(&self) -> i32;
    fn has_evaluation(&self) -> bool;
    fn chance_to_move(&self) -> bool;
    fn chance_weight(&self, mv: &AnyMove) -> f64;
    fn seat_to_move(&self) -> usize;
    fn seat_payoff(&self, seat: usize) -> f64;
    fn seat_estimate(&self, seat: usize) -> f64;
    fn is_duel(&self) -> bool;
    fn key(&self) -> Option<Key>;
    fn probe(&self, node: &Node) -> Probe<AnyMove>;
    fn rank(&self, node: &Node) -> i32;
    fn with_move(&mut self, mv: &AnyMove, visit: Visit<'_>);
    fn threatened(&self) -> bool;
    fn extends(&self) -> bool;
    fn null_move(&self) -> Option<Box<dyn Rules>>;
    fn move_index(&self, mv: &AnyMove) -> Option<usize>;
    fn families(&self) -> Vec<u64>;
    fn pruning(&self) -> Pruning;
    fn settle(&self, node: &Node) -> Probe<AnyMove>;
    fn scouting(&self) -> u32;
    fn properties(&self) -> Properties;
    fn drawn_by_rule(&self) -> bool;
    fn may_still_win(&self, player: Player) -> bool;
    fn plies_left(&self) -> Option<u32>;
    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>>;
}

impl<G: Erasable> Rules for G {
    fn duplicate(&self) -> Box<dyn Rules> {
        Box::new(self.clone())
    }

    fn to_move(&self) -> Player {
        Game::to_move(self)
    }

    fn list(&self, list: List<'_>, out: &mut Moves<'_, AnyMove>) {
        map_moves(out, AnyMove::new, |out| match list {
            List::Legal => self.moves(out),
            List::Searched(node) => self.search_moves(node, out),
            List::Noisy => self.noisy_moves(out),
        });
    }

    fn play(&mut self, mv: &AnyMove) {
        Game::play(self, mv.typed::<G::Move>().clone());
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn evaluate(&self) -> i32 {
        internal::evaluate(self)
    }

    fn has_evaluation(&self) -> bool {
        Game::has_evaluation(self)
    }

    fn chance_to_move(&self) -> bool {
        Game::chance_to_move(self)
    }

    fn chance_weight(&self, mv: &AnyMove) -> f64 {
        Game::chance_weight(self, mv.typed())
    }

    fn seat_to_move(&self) -> usize {
        Game::seat_to_move(self)
    }

    fn seat_payoff(&self, seat: usize) -> f64 {
        Game::seat_payoff(self, seat)
    }

    fn seat_estimate(&self, seat: usize) -> f64 {
        Game::seat_estimate(self, seat)
    }

    fn is_duel(&self) -> bool {
        Game::is_duel(self)
    }

    fn key(&self) -> Option<Key> {
        Game::key(self)
    }

    fn probe(&self, node: &Node) -> Probe<AnyMove> {
        map_probe(Game::probe(self, node), AnyMove::new)
    }

    fn rank(&self, node: &Node) -> i32 {
        Game::rank(self, node)
    }

    /// The game only lends its child, and a box must own it. So a copy holds the child's place
    /// meanwhile, and the very position that was visited is the one that the game undoes.
    fn with_move(&mut self, mv: &AnyMove, visit: Visit<'_>) {
        Game::with_move(self, mv.typed::<G::Move>().clone(), |child| {
            let stand_in = child.clone();
            let visited: Box<dyn Any> = visit(Box::new(mem::replace(child, stand_in)));
            *child = *visited.downcast().expect(ONE_GAME);
        });
    }

    fn threatened(&self) -> bool {
        Game::threatened(self)
    }

    fn extends(&self) -> bool {
        Game::extends(self)
    }

    fn null_move(&self) -> Option<Box<dyn Rules>> {
        Some(Box::new(Game::null_move(self)?))
    }

    fn move_index(&self, mv: &AnyMove) -> Option<usize> {
        Game::move_index(self, mv.typed())
    }

    fn families(&self) -> Vec<u64> {
        Game::families(self).into_iter().take(FAMILIES).collect()
    }

    fn pruning(&self) -> Pruning {
        Game::pruning(self)
    }

    fn settle(&self, node: &Node) -> Probe<AnyMove> {
        map_probe(Game::settle(self, node), AnyMove::new)
    }

    fn scouting(&self) -> u32 {
        Game::scouting(self)
    }

    fn properties(&self) -> Properties {
        Game::properties(self)
    }

    fn drawn_by_rule(&self) -> bool {
        Game::drawn_by_rule(self)
    }

    fn may_still_win(&self, player: Player) -> bool {
        Game::may_still_win(self, player)
    }

    fn plies_left(&self) -> Option<u32> {
        Game::plies_left(self)
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        Game::failure(self)
    }
}
