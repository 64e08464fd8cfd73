//! Checks how a board treats the two sides, by the cells that their moves change.

use std::collections::HashSet;

use crate::check::mistake::{Flaw, require};
use crate::internal::Diagram;
use crate::{Player, Symmetry};

/// Fewer moves than this prove nothing.
const ENOUGH_MOVES: usize = 100;
/// More moves than this add nothing.
const PLENTY_OF_MOVES: usize = 2_000;

/// The boards before and after each move.
fn moves(games: &[Vec<Diagram>]) -> impl Iterator<Item = (&Diagram, &Diagram)> {
    games.iter().flat_map(|boards| boards.iter().zip(&boards[1..]))
}

/// A board that is drawn as the mover sees it changes all over with the turn, and far less once
/// it is turned back.
pub(super) fn check_seat(games: &[Vec<Diagram>]) -> Result<(), Flaw> {
    let turns = moves(games).filter(|(before, after)| before.to_move() != after.to_move());
    let turns: Vec<_> = turns.take(PLENTY_OF_MOVES).collect();
    if turns.len() < ENOUGH_MOVES {
        return Ok(());
    }
    let changed = |view: Symmetry| -> usize {
        turns.iter().map(|(before, after)| before.changes(&after.image(view)).count()).sum()
    };
    let seats = [
        Symmetry::IN_PLACE,
        Symmetry::TOP_BOTTOM,
        Symmetry::LEFT_RIGHT,
        Symmetry::HALF_TURN,
        Symmetry::DIAGONAL,
        Symmetry::ANTIDIAGONAL,
    ];
    let views = seats.into_iter().flat_map(|seat| [seat, seat.swapping_sides()]);
    let best = (views.filter(|&view| turns[0].0.grid().allows(view)))
        .map(|view| (changed(view), view))
        .min_by_key(|(changed, _)| *changed);
    let (Some((least, view)), as_drawn) = (best, changed(Symmetry::IN_PLACE)) else {
        return Ok(());
    };
    let mean = |cells: usize| cells as f64 / turns.len() as f64;
    require!(
        2 * least < turns.len() || 3 * least >= 2 * as_drawn,
        Board,
        "the board seems to be drawn as the side to move sees it: a move changes {:.1} cells on \
         average, but only {:.1} under {view:?}. Draw it from one seat, whoever is to move",
        mean(as_drawn),
        mean(least)
    );
    Ok(())
}

/// Play may never reach a position together with its image with the sides swapped. But if they
/// start with like pieces, some move of one side has the shape of a move of the other's image.
pub(super) fn check_swaps(games: &[Vec<Diagram>]) -> Result<(), Flaw> {
    let Some(start) = games.iter().flatten().next() else { return Ok(()) };
    let sorted = |board: &Diagram| {
        let mut values = board.cells().to_vec();
        values.sort_unstable();
        values
    };
    let has_pieces = start.grid().pieces.iter().any(|piece| piece.owner.is_some());
    let by = |side| moves(games).filter(move |(before, _)| before.to_move() == side);
    if !has_pieces || by(Player::FIRST).zip(by(Player::SECOND)).count() < ENOUGH_MOVES {
        return Ok(());
    }
    let shapes = |side, view| -> HashSet<_> {
        (by(side).take(PLENTY_OF_MOVES))
            .filter_map(|(before, after)| shape(&before.image(view), &after.image(view)))
            .collect()
    };
    let seconds = shapes(Player::SECOND, Symmetry::IN_PLACE);
    for symmetry in start.grid().symmetries() {
        if symmetry.swaps_sides() && sorted(start) == sorted(&start.image(symmetry)) {
            let images = shapes(Player::FIRST, symmetry);
            require!(
                images.is_empty() || seconds.is_empty() || !images.is_disjoint(&seconds),
                Symmetry,
                "the rules lack the symmetry {symmetry:?}: it turns no move of the first player's \
                 into one like the second player's"
            );
        }
    }
    Ok(())
}

/// What a move does, wherever on the board: each change, placed from the first.
fn shape(before: &Diagram, after: &Diagram) -> Option<Vec<([usize; 2], [u8; 2])>> {
    let columns = before.grid().columns;
    let first = before.changes(after).next()?.cell;
    let offset = |cell: usize| {
        [cell / columns - first / columns, (cell % columns).wrapping_sub(first % columns)]
    };
    let changes = before.changes(after);
    Some(changes.map(|change| (offset(change.cell), [change.before, change.after])).collect())
}
