//! Counts lines of play, to test and time a game's rules.

use crate::game::Ranked;
use crate::{Game, Moves};

/// Counts the lines of exactly `depth` moves. A game that ends sooner counts nothing, except that
/// play goes on past a [draw by rule](Game::drawn_by_rule).
///
/// ```
/// # use secateur::{Game, Moves, Outcome, Player};
/// # #[derive(Clone)]
/// # struct Nim { stones: u8, turn: Player }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     fn to_move(&self) -> Player { self.turn }
/// #     fn moves(&self, out: &mut Moves<'_, u8>) { out.extend(1..=self.stones.min(3)) }
/// #     fn play(&mut self, take: u8) { self.stones -= take; self.turn = self.turn.opponent() }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
/// #     }
/// # }
/// // Taking one to three of three stones, twice: 1 1, 1 2 and 2 1.
/// assert_eq!(secateur::perft(&Nim { stones: 3, turn: Player::FIRST }, 2), 3);
/// ```
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    count(&mut game.clone(), depth, &mut Vec::new())
}

fn count<G: Game>(game: &mut G, depth: u32, stack: &mut Vec<Ranked<G::Move>>) -> u64 {
    if depth == 0 {
        return 1;
    }
    if game.outcome().is_some() && !game.drawn_by_rule() {
        return 0;
    }
    let start = stack.len();
    game.moves(&mut Moves::onto(stack));
    let moves = start..stack.len();
    let lines = if depth == 1 {
        moves.len() as u64
    } else {
        let after = |at: usize| {
            game.with_move(stack[at].mv.clone(), |child| count(child, depth - 1, stack))
        };
        moves.map(after).sum()
    };
    stack.truncate(start);
    lines
}
