//! Tells a game from others, by how some of its positions are known and where their moves lead.
//!
//! Neither the order of the moves nor their type bears on it. Files depend on all that is here.

use secateur::{Game, Score, after_move, legal_moves};

use crate::error::{Result, unless_failed};
use crate::names::name_of;
use crate::positions::{Index, Positions, to_bits};

/// So many moves are played.
const EFFORT: usize = 4_000;
const LONGEST_GAME: u64 = 200;
const NUMBERS: u64 = 512;

pub(crate) fn checksum<G: Game>(positions: &Positions<G>) -> Result<u32> {
    let sum = match &positions.index {
        Index::Described(describe) => of_games(&positions.start, &**describe),
        Index::Numbered(ledger) => {
            let parts = ledger.parts();
            let count = parts.iter().map(|(_, count)| count).sum::<u64>().max(1);
            let sample = (0..NUMBERS).filter_map(|lot| ledger.position(name_of(&lot) % count));
            let name = |game: &G| name_of(&ledger.place(game).unwrap_or((u64::MAX, 0)));
            let mut sum = parts.iter().fold(0, |sum, (_, count)| name_of(&(sum, count)));
            for game in sample {
                sum = name_of(&(sum, mark(&game, &name), sum_of(&children(&game, &name))));
            }
            sum
        }
    };
    unless_failed(&positions.start, Ok(name_of(&(sum, positions.variant)) as u32))
}

/// Plays games in which the names choose the moves.
fn of_games<G: Game>(start: &G, name: &dyn Fn(&G) -> u64) -> u64 {
    let (mut sum, mut effort) = (mark(start, name), 0);
    while effort < EFFORT {
        let mut game = start.clone();
        for _ in 0..LONGEST_GAME {
            let children = children(&game, name);
            (sum, effort) = (name_of(&(sum, sum_of(&children))), effort + 1 + children.len());
            match children.into_iter().min_by_key(|(mark, _)| name_of(&(sum, mark))) {
                Some((_, child)) if effort < EFFORT => game = child,
                _ => break,
            }
        }
    }
    sum
}

/// Each with its mark, and whether the turn has passed.
fn children<G: Game>(game: &G, name: &dyn Fn(&G) -> u64) -> Vec<(u64, G)> {
    let child = |mv| {
        let child = after_move(game, mv);
        (name_of(&(mark(&child, name), child.to_move() == game.to_move())), child)
    };
    legal_moves(game).into_iter().map(child).collect()
}

fn sum_of<G>(children: &[(u64, G)]) -> u64 {
    children.iter().fold(0, |sum, (mark, _)| sum.wrapping_add(*mark))
}

/// A position's name, how it has ended, and how many plies it has left.
fn mark<G: Game>(game: &G, name: &dyn Fn(&G) -> u64) -> u64 {
    let end = game.outcome().map(|outcome| to_bits(Score::of(outcome, game.to_move())));
    let left = game.plies_left().filter(|_| end.is_none());
    name_of(&(name(game), end.unwrap_or(i16::MIN), left.unwrap_or(u32::MAX)))
}
