//! Finds an order of moves that leads to a board, or the reason why there is none.

use std::collections::HashSet;

use super::notation::DISCS;

/// The most steps of a search. Any board of up to 7x6 needs fewer.
const MOST_STEPS: usize = 1_000_000;
const QUICK_STEPS: usize = 2_000;

/// The owners of each column's discs, 0 or 1, from the bottom.
type Stacks = Vec<Vec<u8>>;

/// The columns to play for a board of these `cells`, in reading order.
pub(super) fn moves_to(cells: &[u8], width: usize) -> Result<Vec<u8>, String> {
    let mut stacks = stacked(cells, width)?;
    let discs = |side| stacks.iter().flatten().filter(|&&owner| owner == side).count();
    let (first, second) = (discs(0), discs(1));
    if first != second && first != second + 1 {
        return Err(format!(
            "X has {first} discs and O has {second}, but X moves first and has as many or one more"
        ));
    }
    let last = u8::from(first == second);
    let [mover, waiter] = [1 - last, last].map(|side| DISCS[usize::from(side)]);
    if has_four(&stacks, 1 - last) {
        return Err(format!("{mover} has four in a line, so {waiter} cannot have moved after it"));
    } else if !has_four(&stacks, last) {
        return order(&stacks);
    }
    let mut fault = format!("{waiter} had four in a line before its last move, whichever that was");
    for column in 0..width {
        if stacks[column].pop_if(|top| *top == last).is_none() {
            continue;
        }
        if !has_four(&stacks, last) {
            match order(&stacks) {
                Ok(earlier) => return Ok([earlier, vec![column as u8]].concat()),
                Err(cause) => fault = cause,
            }
        }
        stacks[column].push(last);
    }
    Err(fault)
}

fn stacked(cells: &[u8], width: usize) -> Result<Stacks, String> {
    let from_top = |column: usize| cells[column..].iter().step_by(width).copied();
    let stack = |column| {
        if from_top(column).is_sorted_by_key(|cell| cell != 0) {
            return Ok(from_top(column).rev().filter_map(|cell| cell.checked_sub(1)).collect());
        }
        let hangs = (0..width).all(|column| from_top(column).is_sorted_by_key(|cell| cell == 0));
        let hint = if hangs { "; the top row comes first" } else { "" };
        Err(format!("a disc in column {} floats above an empty cell{hint}", column + 1))
    };
    (0..width).map(stack).collect()
}

fn has_four(stacks: &Stacks, side: u8) -> bool {
    let owns = |column: usize, row: isize| {
        stacks.get(column).and_then(|stack| stack.get(usize::try_from(row).ok()?)) == Some(&side)
    };
    let begins_four = |column: usize, row: isize| {
        let line = |(across, up): (usize, isize)| {
            (0..4).all(|n| owns(column + n * across, row + n as isize * up))
        };
        [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter().any(line)
    };
    (0..stacks.len()).any(|at| (0..stacks[at].len()).any(|row| begins_four(at, row as isize)))
}

/// No part of a board without a line has one, so any order that takes turns will do. A search
/// soon meets an obstacle at its own end of the game, so both ends are tried.
fn order(stacks: &Stacks) -> Result<Vec<u8>, String> {
    let discs: usize = stacks.iter().map(Vec::len).sum();
    let from_top: Stacks =
        stacks.iter().map(|stack| stack.iter().rev().copied().collect()).collect();
    for (steps, is_forwards) in
        [QUICK_STEPS, MOST_STEPS].into_iter().flat_map(|n| [(n, true), (n, false)])
    {
        let (stacks, side) =
            if is_forwards { (&from_top, 0) } else { (stacks, u8::from(discs.is_multiple_of(2))) };
        let mut search = Search { stacks: stacks.clone(), seen: HashSet::new(), steps };
        match search.take_all(side, discs) {
            Some(mut moves) => {
                if is_forwards {
                    moves.reverse();
                }
                return Ok(moves);
            }
            None if search.seen.len() < steps => {
                return Err(
                    "no order of moves puts the discs there, with the sides taking turns".into()
                );
            }
            None => {}
        }
    }
    Err(format!("no order of moves for this board was found in {MOST_STEPS} steps: give the moves"))
}

struct Search {
    stacks: Stacks,
    /// The heights of the stacks, three bits each.
    seen: HashSet<u32>,
    steps: usize,
}

impl Search {
    /// Takes the `left` discs off the ends of the stacks by turns. Gives the columns, last first.
    fn take_all(&mut self, side: u8, left: usize) -> Option<Vec<u8>> {
        let heights = self.stacks.iter().fold(0, |bits, stack| bits << 3 | stack.len() as u32);
        if left == 0 {
            return Some(Vec::new());
        } else if self.seen.len() >= self.steps || !self.seen.insert(heights) {
            return None;
        }
        for column in 0..self.stacks.len() {
            if self.stacks[column].pop_if(|disc| *disc == side).is_some() {
                if let Some(mut moves) = self.take_all(1 - side, left - 1) {
                    moves.push(column as u8);
                    return Some(moves);
                }
                self.stacks[column].push(side);
            }
        }
        None
    }
}
