//! One key in the table for a position and its mirror images, in a game with a
//! [whole](crate::Layout::whole) board. The rule on repetition never sees that key.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::premises::Premises;
use crate::game::board::Draw;
use crate::internal::{Diagram, Grid};
use crate::repetition::can_repeat;
use crate::{Board, Game, Key, Player, Symmetry};

/// How the solver sees a game's board.
pub(super) struct Eye<G> {
    pub(super) draw: Draw<G>,
    /// Fills in the cells, in rows of this length, and the counters: much sooner than a drawing.
    read: Option<fn(&G, usize, &mut Sketch)>,
}

impl<G> Eye<G> {
    pub(super) fn drawing(draw: Draw<G>) -> Self {
        Self { draw, read: None }
    }
}

impl<G: Board> Eye<G> {
    pub(super) fn of_board() -> Self {
        let read = |game: &G, columns, sketch: &mut Sketch| {
            for (row, cells) in sketch.cells.chunks_exact_mut(columns).enumerate() {
                for (column, cell) in cells.iter_mut().enumerate() {
                    *cell = game.cell(row, column);
                }
            }
            for (counter, value) in sketch.counters.iter_mut().zip(game.counters()) {
                *counter = value;
            }
        };
        Self { draw: Diagram::of, read: Some(read) }
    }
}

/// One thread's room for a board and its image.
#[derive(Default)]
pub(super) struct Sketch {
    cells: Vec<u8>,
    counters: Vec<i32>,
    image: Vec<u8>,
}

/// The symmetries that a search may use.
pub(super) struct Images {
    grid: Grid,
    /// For each player to move, those that lead to the first player's turn, if any do.
    by_mover: [Mirrors; 2],
}

/// A square has no more symmetries.
const LANES: usize = 8;

/// Some symmetries that all swap the sides, or all do not.
struct Mirrors {
    turn: Player,
    values: [u8; 256],
    counters: Vec<usize>,
    /// For each symmetry and cell of the image, the cell that it comes from.
    sources: Vec<Vec<u16>>,
    /// For each cell, and in 16 bits for each symmetry, a random number for the place to which it goes.
    weights: Vec<u128>,
}

impl Images {
    /// `None` if no symmetry holds on these premises.
    ///
    /// A game that is taken to have no cycles is watched for a return to the root, and a proof
    /// that has met none may have met the root's image. So there the root must be its own image.
    pub(super) fn of<G: Game>(root: &G, board: &Diagram, premises: &Premises) -> Option<Self> {
        // Without a key, nothing watches for draws that depend on the path.
        let grid = Some(board.grid()).filter(|grid| grid.is_whole && root.key().is_some())?;
        let watches_root = can_repeat(root) && !premises.cyclic;
        let mut symmetries = grid.symmetries();
        symmetries.retain(|&symmetry| !watches_root || board.image(symmetry) == *board);
        let (swapping, keeping): (Vec<_>, Vec<_>) =
            symmetries.iter().partition(|symmetry| symmetry.swaps_sides());
        let for_second = if swapping.is_empty() { &keeping } else { &swapping };
        (symmetries.len() > 1 && !premises.has_past()).then(|| Self {
            grid: grid.clone(),
            by_mover: [
                Mirrors::new(grid, &keeping, Player::FIRST),
                Mirrors::new(grid, for_second, Player::SECOND),
            ],
        })
    }

    /// `None` for a board that does not fit the root's.
    #[inline(never)]
    pub(super) fn key<G: Game>(&self, eye: &Eye<G>, game: &G, sketch: &mut Sketch) -> Option<Key> {
        sketch.cells.resize(self.grid.cells(), 0);
        sketch.counters.resize(self.grid.counters.len(), 0);
        let mut symbols = 0;
        if let Some(read) = eye.read {
            read(game, self.grid.columns, sketch);
        } else {
            let board = (eye.draw)(game).ok()?;
            self.grid.conflict(board.grid()).is_none().then_some(())?;
            sketch.cells.copy_from_slice(board.cells());
            sketch.counters.copy_from_slice(board.counters());
            // A game in Python numbers its pieces as they appear, anew in each call.
            let Grid { pieces, counters, .. } = board.grid();
            symbols = FixedState::default().hash_one((pieces, counters));
        }
        let turn = self.by_mover[game.to_move().index()].reflect(sketch);
        Some(Key::hash(&(&sketch.image, turn, self.grid.columns, symbols)))
    }
}

impl Mirrors {
    fn new(grid: &Grid, symmetries: &[Symmetry], mover: Player) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let of_places: Vec<_> = (0..grid.cells()).map(|_| random.u16(..)).collect();
        let lane = |cell, lane: usize| {
            of_places[grid.cell_image(symmetries[lane % symmetries.len()], cell)]
        };
        let sources = |&symmetry| {
            let mut sources: Vec<_> = (0..grid.cells() as u16).collect();
            sources.sort_by_key(|&cell| grid.cell_image(symmetry, cell.into()));
            sources
        };
        let any = symmetries[0];
        Self {
            turn: any.player(mover),
            values: std::array::from_fn(|value| grid.value_image(any, value as u8)),
            counters: (0..grid.counters.len()).map(|at| grid.counter_image(any, at)).collect(),
            sources: symmetries.iter().map(sources).collect(),
            weights: (0..grid.cells())
                .map(|cell| (0..LANES).map(|at| u128::from(lane(cell, at)) << (16 * at)).sum())
                .collect(),
        }
    }

    /// Writes the image with the least weighted sum, and returns whose turn it is there. Two sums are
    /// seldom so close that a carry decides, and then the images only fail to share.
    fn reflect(&self, Sketch { cells, counters, image }: &mut Sketch) -> Player {
        let mut sums = 0_u128;
        for (cell, weights) in cells.iter_mut().zip(&self.weights) {
            *cell = self.values[usize::from(*cell)];
            sums = sums.wrapping_add(weights.wrapping_mul((*cell).into()));
        }
        let sum = |lane| usize::from((sums >> (16 * lane)) as u16);
        let least = (0..LANES).map(|lane| sum(lane) * LANES + lane).min().unwrap_or(0) % LANES;
        let sources = &self.sources[least % self.sources.len()];
        image.clear();
        image.extend(sources.iter().map(|&source| cells[usize::from(source)]));
        for &source in &self.counters {
            image.extend(counters[source].to_le_bytes());
        }
        self.turn
    }
}
