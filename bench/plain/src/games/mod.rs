//! Each game has an array, the four rules, `Key::hash` and `never_repeats`, and nothing else.

mod breakthrough;
mod clobber;
mod connect_four;
mod domineering;
mod dots_and_boxes;
mod hex;

pub use breakthrough::Breakthrough;
pub use clobber::Clobber;
pub use connect_four::ConnectFour;
pub use domineering::Domineering;
pub use dots_and_boxes::DotsAndBoxes;
pub use hex::Hex;

use secateur::Player;

/// A row, from the top, and a column.
pub type Cell = (usize, usize);

/// What stands in a cell for a player. An empty cell holds 0.
fn piece(player: Player) -> u8 {
    1 + player.index() as u8
}

/// The cell that lies one step away, if the grid has it.
fn step((row, column): Cell, (down, right): (isize, isize), (rows, columns): Cell) -> Option<Cell> {
    let to = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (to.0 < rows && to.1 < columns).then_some(to)
}

/// The length of the longest straight line of like pieces through a cell.
fn in_a_row<const ROWS: usize, const COLUMNS: usize>(
    cells: &[[u8; COLUMNS]; ROWS],
    (row, column): Cell,
) -> usize {
    let mut longest = 0;
    for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        let mut length = 1;
        for way in [(down, right), (-down, -right)] {
            let mut at = (row, column);
            while let Some(next) = step(at, way, (ROWS, COLUMNS))
                && cells[next.0][next.1] == cells[row][column]
            {
                (at, length) = (next, length + 1);
            }
        }
        longest = longest.max(length);
    }
    longest
}
