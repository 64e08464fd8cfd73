//! What a position looks like: cells on a grid, and a few counters.

mod diagram;
mod grid;
mod layout;
mod symmetry;
mod text;

pub use diagram::{Change, Diagram};
pub use grid::{Grid, Label};
pub use layout::{Layout, LayoutError};
pub use symmetry::Symmetry;

use super::Game;

/// Gives a position's board.
pub type Draw<G> = fn(&G) -> Result<Diagram, LayoutError>;

/// What a position looks like, so that Secateur can draw a game that it has never seen.
///
/// A board is drawn from one fixed seat, whoever is to move. It need not hold every detail:
/// chess leaves out the right to castle. [`run_with_board`](crate::check::Checker::run_with_board)
/// holds it against the rules.
///
/// ```
/// use secateur::{Board, Game, Layout, Moves, Outcome, Player, Symmetry};
///
/// /// Mark a cell that is next to no mark. Whoever cannot has lost.
/// #[derive(Clone, Default)]
/// struct Seats { cells: [u8; 5], turn: Player }
///
/// impl Board for Seats {
///     fn layout(&self) -> Layout {
///         Layout::grid(1, 5).pieces("X", "O").symmetry(Symmetry::LEFT_RIGHT)
///     }
///
///     fn cell(&self, _row: usize, column: usize) -> u8 {
///         self.cells[column]
///     }
/// }
/// # impl Seats {
/// #     fn free(&self) -> impl Iterator<Item = usize> {
/// #         (0..5_usize).filter(|&at| (0..5).all(|by| at.abs_diff(by) > 1 || self.cells[by] == 0))
/// #     }
/// # }
/// # impl Game for Seats {
/// #     type Move = usize;
/// #     fn to_move(&self) -> Player { self.turn }
/// #     fn moves(&self, out: &mut Moves<'_, usize>) { out.extend(self.free()) }
/// #     fn play(&mut self, at: usize) {
/// #         (self.cells[at], self.turn) = (1 + self.turn.index() as u8, self.turn.opponent());
/// #     }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         self.free().next().is_none().then(|| Outcome::win(self.turn.opponent()))
/// #     }
/// # }
///
/// let game = secateur::after_move(&Seats::default(), 1);
/// assert_eq!(secateur::draw_board(&game)?, "1  . X . . .\n   a b c d e");
/// secateur::check::Checker::new().positions(100).run_with_board(&Seats::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Board: Game {
    /// The grid, its pieces, counters and symmetries: the same in all positions of a game.
    fn layout(&self) -> Layout;

    /// What is in a cell, counting from 0 at the top left: 0 for nothing, and from 1 the layout's
    /// [pieces](Layout::pieces). In a layout without pieces it is a count, as of seeds in a pit.
    fn cell(&self, row: usize, column: usize) -> u8;

    /// The value of each of the layout's [counters](Layout::counter), in their order.
    fn counters(&self) -> impl IntoIterator<Item = i32> {
        []
    }
}

/// Fills in a position's cells, in rows of this length, and its counters. It checks nothing.
pub fn read_board<G: Board>(game: &G, columns: usize, cells: &mut [u8], counters: &mut [i32]) {
    for (row, cells) in cells.chunks_exact_mut(columns).enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            *cell = game.cell(row, column);
        }
    }
    for (counter, value) in counters.iter_mut().zip(game.counters()) {
        *counter = value;
    }
}

/// A position's board as text, with its coordinates and counters, and without a final newline.
///
/// ```
/// let board = secateur::draw_board(&secateur::after_move(&secateur_games::TicTacToe::new(), 4))?;
/// assert_eq!(board, "3  . . .\n2  . X .\n1  . . .\n   a b c");
/// # Ok::<(), secateur::LayoutError>(())
/// ```
///
/// # Errors
///
/// If the layout is past a limit, or the cells or counters do not fit it.
pub fn draw_board<G: Board>(game: &G) -> Result<String, LayoutError> {
    Diagram::of(game).map(|diagram| diagram.to_string())
}
