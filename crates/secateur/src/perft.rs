//! Counts lines of play, to test and time a game's rules.

use crate::game::Ranked;
use crate::{Game, Moves, stack};

/// Counts the lines of exactly `depth` moves. A game that ends sooner counts nothing, except that
/// play goes on past a [draw by rule](Game::drawn_by_rule).
///
/// ```
/// let start = secateur_games::TicTacToe::new();
/// assert_eq!(secateur::perft(&start, 2), 9 * 8);
/// ```
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    count(&mut game.clone(), depth, &mut Vec::new())
}

fn count<G: Game>(game: &mut G, depth: u32, listed: &mut Vec<Ranked<G::Move>>) -> u64 {
    if depth == 0 {
        return 1;
    }
    if game.outcome().is_some() && !game.drawn_by_rule() {
        return 0;
    }
    let start = listed.len();
    game.moves(&mut Moves::onto(listed));
    let moves = start..listed.len();
    let lines = if depth == 1 {
        moves.len() as u64
    } else {
        let after = |at: usize| {
            game.with_move(listed[at].mv.clone(), |child| {
                if stack::is_checkpoint::<G>(depth, depth - 1) {
                    stack::with_room::<G, _>(|| count(child, depth - 1, listed))
                } else {
                    count(child, depth - 1, listed)
                }
            })
        };
        moves.map(after).sum()
    };
    listed.truncate(start);
    lines
}
