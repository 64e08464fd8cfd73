//! One key in the table for a position and its mirror images, in a game with a
//! [whole](crate::Layout::whole) board. The rule on repetition never sees that key.

use super::eye::{Sketch, View};
use super::premises::Premises;
use crate::internal::{Diagram, Grid};
use crate::repetition::can_repeat;
use crate::{Game, Key, Player, Symmetry};

/// One thread's room for an image.
#[derive(Default)]
pub(super) struct Canvas {
    cells: Vec<[u16; AT_ONCE]>,
    image: Vec<u8>,
}

/// The symmetries that a search may use.
pub(super) struct Images {
    /// For each player to move, those that lead to the first player's turn, if any do.
    by_mover: [Mirrors; 2],
}

/// Some symmetries that all swap the sides, or all do not.
struct Mirrors {
    turn: Player,
    values: [u8; 256],
    counters: Vec<usize>,
    each: Vec<Mirror>,
}

struct Mirror {
    /// For each cell of the image, the cell that it comes from.
    sources: Vec<u16>,
    /// For each cell, a random number for the place to which it goes.
    weights: Vec<[u16; AT_ONCE]>,
}

/// So many cells are weighed by one instruction.
const AT_ONCE: usize = 8;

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
            by_mover: [
                Mirrors::new(grid, &keeping, Player::FIRST),
                Mirrors::new(grid, for_second, Player::SECOND),
            ],
        })
    }

    /// `None` for a board that does not fit the root's.
    #[inline(never)]
    pub(super) fn key<G: Game>(
        &self,
        view: &View<'_, G>,
        game: &G,
        (sketch, canvas): &mut (Sketch, Canvas),
    ) -> Option<Key> {
        view.read(game, sketch)?;
        let turn = self.by_mover[game.to_move().index()].reflect(sketch, canvas);
        Some(Key::hash(&(&canvas.image, turn, view.grid.columns, sketch.symbols)))
    }
}

impl Mirrors {
    fn new(grid: &Grid, symmetries: &[Symmetry], mover: Player) -> Self {
        let any = symmetries[0];
        Self {
            turn: any.player(mover),
            values: std::array::from_fn(|value| grid.value_image(any, value as u8)),
            counters: (0..grid.counters.len()).map(|at| grid.counter_image(any, at)).collect(),
            each: symmetries.iter().map(|&symmetry| Mirror::new(grid, symmetry)).collect(),
        }
    }

    /// Writes the image that weighs least, and returns whose turn it is there. Two images seldom
    /// weigh the same, and then they only fail to share.
    fn reflect(&self, sketch: &Sketch, Canvas { cells, image }: &mut Canvas) -> Player {
        cells.resize(sketch.cells.len().div_ceil(AT_ONCE), [0; AT_ONCE]);
        for (cell, &value) in cells.as_flattened_mut().iter_mut().zip(&sketch.cells) {
            *cell = self.values[usize::from(value)].into();
        }
        let lightest = self.each.iter().min_by_key(|mirror| mirror.weigh(cells));
        let sources = lightest.map_or(&[][..], |mirror| &mirror.sources);
        image.clear();
        image.extend(sources.iter().map(|&source| cells.as_flattened()[usize::from(source)] as u8));
        for &source in &self.counters {
            image.extend(sketch.counters[source].to_le_bytes());
        }
        self.turn
    }
}

impl Mirror {
    fn new(grid: &Grid, symmetry: Symmetry) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let mut sources: Vec<_> = (0..grid.cells() as u16).collect();
        sources.sort_by_key(|&cell| grid.cell_image(symmetry, cell.into()));
        let mut weights = vec![[0; AT_ONCE]; grid.cells().div_ceil(AT_ONCE)];
        for &source in &sources {
            weights.as_flattened_mut()[usize::from(source)] = random.u16(..);
        }
        Self { sources, weights }
    }

    fn weigh(&self, cells: &[[u16; AT_ONCE]]) -> u16 {
        let mut sums = [0_u16; AT_ONCE];
        for (cells, weights) in cells.iter().zip(&self.weights) {
            sums = std::array::from_fn(|at| {
                sums[at].wrapping_add(cells[at].wrapping_mul(weights[at]))
            });
        }
        sums.into_iter().fold(0, u16::wrapping_add)
    }
}
