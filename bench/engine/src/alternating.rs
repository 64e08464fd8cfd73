//! A game as the peer needs it: the players alternate, so an extra turn is a pass by the other.
//! Both libraries' traits are implemented over the same code, so that their trees are the same.

use std::hash::BuildHasher;
use std::marker::PhantomData;

use foldhash::quality::FixedState;
use minimax::{Evaluation, Winner};
use secateur::{Game, Key, Moves, Outcome, Player, Properties};

use crate::games::Subject;

/// Well below the values that the peer takes for wins.
const MAX_EVALUATION: i32 = 30_000;
const MOST_MOVES: usize = 64;

#[derive(Clone, Copy)]
pub struct Alternating<G> {
    game: G,
    to_move: Player,
}

impl<G: Subject> Alternating<G> {
    pub fn new(game: G) -> Self {
        Self { game, to_move: game.to_move() }
    }

    fn must_pass(&self) -> bool {
        self.to_move != self.game.to_move()
    }

    /// Lists the moves, best first, into an empty `moves`. `None` is the pass.
    #[inline(always)]
    fn list(&self, moves: &mut Vec<Option<G::Move>>) {
        if self.must_pass() {
            return moves.push(None);
        }
        let mut orders = [0; MOST_MOVES];
        G::with_list(|list| {
            for (mv, _) in list.fill(|out| self.game.moves(out)) {
                let (order, mut at) = (self.game.order(mv), moves.len());
                moves.push(None);
                while at > 0 && orders[at - 1] > order {
                    (orders[at], moves[at]) = (orders[at - 1], moves[at - 1]);
                    at -= 1;
                }
                (orders[at], moves[at]) = (order, Some(mv));
            }
        });
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        FixedState::default().hash_one((self.game, self.to_move))
    }
}

impl<G: Subject> Game for Alternating<G> {
    type Move = Option<G::Move>;

    #[inline(always)]
    fn to_move(&self) -> Player {
        self.to_move
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<'_, Self::Move>) {
        if self.must_pass() {
            return out.push(None);
        }
        G::with_list(|list| {
            for (mv, _) in list.fill(|out| self.game.moves(out)) {
                out.push_ranked(Some(mv), -i32::from(self.game.order(mv)));
            }
        });
    }

    #[inline(always)]
    fn play(&mut self, mv: Self::Move) {
        if let Some(mv) = mv {
            self.game.play(mv);
        }
        self.to_move = self.to_move.opponent();
    }

    /// The peer knows no margins.
    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        Some(self.game.outcome()?.winner().map_or(Outcome::DRAW, Outcome::win))
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        let evaluation = self.game.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION);
        if self.must_pass() { -evaluation } else { evaluation }
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(Key::prehashed(self.hash()))
    }

    #[inline(always)]
    fn move_index(&self, mv: &Self::Move) -> Option<usize> {
        Some(<Self as minimax::Game>::table_index(*mv).into())
    }

    #[inline(always)]
    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}

impl<G: Subject> minimax::Game for Alternating<G> {
    type S = Self;
    type M = Option<G::Move>;

    #[inline(always)]
    fn generate_moves(state: &Self, moves: &mut Vec<Self::M>) -> Option<Winner> {
        let winner = Self::get_winner(state);
        if winner.is_none() {
            state.list(moves);
        }
        winner
    }

    #[inline(always)]
    fn apply(state: &mut Self, mv: Self::M) -> Option<Self> {
        let mut next = *state;
        next.play(mv);
        Some(next)
    }

    #[inline(always)]
    fn get_winner(state: &Self) -> Option<Winner> {
        Some(match state.outcome()?.winner() {
            None => Winner::Draw,
            Some(winner) if winner == state.to_move => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
        })
    }

    #[inline(always)]
    fn zobrist_hash(state: &Self) -> u64 {
        state.hash()
    }

    /// Never played: the peer makes its countermove table only for a game that has one.
    fn null_move(_: &Self) -> Option<Self::M> {
        Some(None)
    }

    #[inline(always)]
    fn table_index(mv: Self::M) -> u16 {
        mv.map_or(G::INDICES, G::index)
    }

    fn max_table_index() -> u16 {
        G::INDICES
    }
}

pub struct Evaluator<G>(pub PhantomData<G>);

impl<G: Subject> minimax::Evaluator for Evaluator<G> {
    type G = Alternating<G>;

    #[inline(always)]
    fn evaluate(&self, state: &Self::G) -> Evaluation {
        state.evaluate() as Evaluation
    }
}
