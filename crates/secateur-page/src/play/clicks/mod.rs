//! Works out where a person would click for each move, from the cells that it changes.
//!
//! Moves may end up with the same clicks, or with none. The page then offers buttons, so every move
//! can be made whatever is guessed here.

use std::collections::HashMap;
use std::hash::Hash;

use secateur::internal::{Change, Diagram};

/// For each click in turn, the cells that will do, the usual one first.
pub(super) type Clicks = Vec<Vec<usize>>;

/// A shape of up to this many cells, such as a domino, is placed by clicking each.
const LARGEST_SHAPE: usize = 4;

/// The clicks that lead from `board` to each of its `children`.
pub(super) fn clicks(board: &Diagram, children: &[Diagram]) -> Vec<Clicks> {
    let changes: Vec<Vec<_>> = children.iter().map(|to| board.changes(to).collect()).collect();
    let has_pieces = !board.grid().pieces.is_empty();
    let gestures: Vec<_> = if has_pieces {
        changes.iter().map(|changes| Gesture::of_pieces(board, changes)).collect()
    } else {
        Gesture::of_counts(board, &changes)
    };
    let sizes = tally(gestures.iter().map(|gesture| gesture.to.len()).filter(|&size| size > 0));
    let places_shapes = has_pieces && sizes.len() == 1;
    let uses = tally(gestures.iter().flat_map(Gesture::ways));
    let mut all: Vec<_> =
        gestures.iter().map(|gesture| gesture.clicks(&uses, places_shapes)).collect();
    break_ties(&mut all, &changes);
    if has_pieces && has_gravity(board) {
        widen_to_columns(&mut all, board);
    }
    all
}

/// The cells that a move is about, without those that it only captures or flips.
struct Gesture {
    /// Where a piece may be picked up, if one is.
    from: Vec<usize>,
    /// Where the move may be said to happen. Empty only if it changes no cell.
    to: Vec<usize>,
}

/// A cell to pick up from, if any, and one to end on.
type Way = (Option<usize>, usize);

impl Gesture {
    fn of_pieces(board: &Diagram, changes: &[Change]) -> Self {
        let owner = |value| board.grid().piece(value).and_then(|piece| piece.owner);
        let is_own = |value| owner(value) == Some(board.to_move());
        let lands = |value| changes.iter().any(|change| change.after == value);
        let from = first_found(
            changes,
            &[&|change| is_own(change.before) && !is_own(change.after), &|change| {
                change.after == 0 && owner(change.before).is_none() && lands(change.before)
            }],
        );
        let elsewhere = changes.iter().filter(|change| !from.contains(&change.cell));
        let to = first_found(
            &elsewhere.copied().collect::<Vec<_>>(),
            &[
                &|change| is_own(change.after) && change.before == 0,
                &|change| is_own(change.after),
                &|change| change.before == 0,
                &|_| true,
            ],
        );
        if to.is_empty() { Self { from: to, to: from } } else { Self { from, to } }
    }

    /// A move is where it takes from. If every move takes from one row, that is the mover's, and
    /// what is taken elsewhere is captured.
    fn of_counts(board: &Diagram, moves: &[Vec<Change>]) -> Vec<Self> {
        let takes = |change: &Change| change.after < change.before;
        let row = |change: &Change| change.cell / board.grid().columns;
        let is_home = |home: usize| {
            let mut moves = moves.iter().filter(|changes| !changes.is_empty());
            moves.all(|changes| changes.iter().any(|change| takes(change) && row(change) == home))
        };
        let homes: Vec<_> = (0..board.grid().rows).map(is_home).collect();
        let at_home = |change: &Change| takes(change) && homes[row(change)];
        let gesture = |changes: &Vec<Change>| Self {
            from: Vec::new(),
            to: first_found(changes, &[&at_home, &takes, &|_| true]),
        };
        moves.iter().map(gesture).collect()
    }

    fn ways(&self) -> Vec<Way> {
        let sources = self.from.iter().copied().map(Some);
        let sources = sources.chain(self.from.is_empty().then_some(None));
        sources.flat_map(|from| self.to.iter().map(move |&to| (from, to))).collect()
    }

    /// Of several ways, those that the fewest moves share: the king's in castling, or the corner
    /// of a bite in Chomp.
    fn clicks(&self, uses: &HashMap<Way, usize>, places_shapes: bool) -> Clicks {
        if places_shapes && self.from.is_empty() && self.to.len() <= LARGEST_SHAPE {
            let starting = |at| [&self.to[at..], &self.to[..at]].concat();
            return (0..self.to.len()).map(starting).collect();
        }
        let mut ways = self.ways();
        let fewest = ways.iter().map(|way| uses[way]).min();
        ways.retain(|way| Some(uses[way]) == fewest);
        match ways[..] {
            [] => Clicks::new(),
            [(Some(from), to), ..] => vec![vec![from], vec![to]],
            _ => vec![ways.iter().map(|&(_, to)| to).collect()],
        }
    }
}

/// The cells that pass the first of `tests` which any passes.
fn first_found(changes: &[Change], tests: &[&dyn Fn(&Change) -> bool]) -> Vec<usize> {
    let Some(test) = tests.iter().find(|test| changes.iter().any(test)) else { return Vec::new() };
    changes.iter().filter(|change| test(change)).map(|change| change.cell).collect()
}

/// Of moves with the same clicks, each gets one more on a cell that it alone changes: the arrow in
/// Amazons, or the man that a mill removes.
fn break_ties(all: &mut [Clicks], changes: &[Vec<Change>]) {
    let begun = all.to_vec();
    let alike = tally(&begun);
    let cells = |at: usize| changes[at].iter().map(|change| change.cell);
    let begun_at = |at: usize| &begun[at];
    let uses = tally((0..all.len()).flat_map(|at| cells(at).map(move |cell| (begun_at(at), cell))));
    for (at, clicks) in all.iter_mut().enumerate().filter(|(at, _)| alike[&begun[*at]] > 1) {
        let own: Vec<_> = cells(at).filter(|&cell| uses[&(&begun[at], cell)] == 1).collect();
        clicks.extend((!own.is_empty()).then_some(own));
    }
}

/// Whether no piece has an empty cell under it.
fn has_gravity(board: &Diagram) -> bool {
    let cells = board.cells();
    cells.iter().zip(&cells[board.grid().columns..]).all(|(&above, &below)| above == 0 || below > 0)
}

/// If every move drops a piece into a column of its own, a click anywhere above will do.
fn widen_to_columns(all: &mut [Clicks], board: &Diagram) {
    let (cells, columns) = (board.cells(), board.grid().columns);
    let landing = |clicks: &Clicks| match clicks.concat()[..] {
        [cell] if cells[cell] == 0 && cells.get(cell + columns) != Some(&0) => Some(cell),
        _ => None,
    };
    if all.iter().all(|clicks| clicks.is_empty() || landing(clicks).is_some()) {
        for click in all.iter_mut().flatten() {
            *click = (0..=click[0]).rev().step_by(columns).collect();
        }
    }
}

fn tally<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts
}

#[cfg(test)]
mod tests;
