//! Lets a position and its mirror images share what is proved, in a game with a
//! [whole](crate::Layout::whole) board.
//!
//! Drawing a board costs several nodes. So a position that promises to be costly gets a second
//! entry in the table, under the least of its images, and the others go without. The rule on
//! repetition never sees that key.

use super::entry::TableKey;
use super::premises::Premises;
use super::worker::Worker;
use crate::game::board::Draw;
use crate::internal::{Diagram, Grid};
use crate::repetition::can_repeat;
use crate::{Game, Key, Symmetry};

/// The nodes that a position must tend to take.
const COSTLY: f32 = 32.;

/// The symmetries that a search may use.
pub(super) struct Images(Vec<Mirror>);

struct Mirror {
    symmetry: Symmetry,
    /// For each cell of the image, the cell that it comes from.
    sources: Vec<u16>,
}

impl Images {
    /// `None` if no symmetry holds on these premises.
    ///
    /// A game that is taken to have no cycles is watched for a return to the root, and a proof
    /// that has met none may have met the root's image. So there the root must be its own image.
    pub(super) fn of<G: Game>(root: &G, board: &Diagram, premises: &Premises) -> Option<Self> {
        let (grid, watches_root) = (board.grid(), can_repeat(root) && !premises.cyclic);
        let mut symmetries = grid.symmetries();
        symmetries.retain(|&symmetry| !watches_root || board.image(symmetry) == *board);
        // Without a key, nothing watches for draws that depend on the path.
        let holds =
            root.key().is_some() && grid.is_whole && symmetries.len() > 1 && !premises.has_past();
        holds.then(|| Self(symmetries.into_iter().map(|each| Mirror::new(grid, each)).collect()))
    }

    /// One key for a board and all its images.
    fn key(&self, board: &Diagram) -> Option<Key> {
        let grid = board.grid();
        let mut least = self.0.first().filter(|first| first.sources.len() == grid.cells())?;
        let ends = |mirror: &Mirror| {
            let counters = (0..grid.counters.len())
                .map(|at| board.counters()[grid.counter_image(mirror.symmetry, at)]);
            (mirror.symmetry.player(board.to_move()), counters.collect::<Vec<_>>())
        };
        for mirror in &self.0[1..] {
            let by_cells = || mirror.cells(board).cmp(least.cells(board));
            if ends(mirror).cmp(&ends(least)).then_with(by_cells).is_lt() {
                least = mirror;
            }
        }
        // A game in Python numbers its pieces as they appear, so a number needs its symbol.
        let cells: Vec<u8> = least.cells(board).collect();
        Some(Key::hash(&(ends(least), grid.columns, cells, &grid.pieces, &grid.counters)))
    }
}

impl Mirror {
    fn new(grid: &Grid, symmetry: Symmetry) -> Self {
        let mut sources = vec![0; grid.cells()];
        for cell in 0..grid.cells() {
            sources[grid.cell_image(symmetry, cell)] = cell as u16;
        }
        Self { symmetry, sources }
    }

    fn cells(&self, board: &Diagram) -> impl Iterator<Item = u8> {
        let value = |&source: &u16| board.cells()[usize::from(source)];
        self.sources.iter().map(value).map(|value| board.grid().value_image(self.symmetry, value))
    }
}

impl<G: Game> Worker<'_, G> {
    /// The key of the position's images, if it is worth finding.
    #[inline(always)]
    pub(super) fn image_key(&mut self, game: &G, ply: u32) -> Option<TableKey> {
        let (images, draw) = self.images.zip(self.draw)?;
        let is_costly = self.pupil.as_ref()?.costs_more(ply, COSTLY);
        let key = is_costly.then(|| key_by(images, draw, game))??;
        self.exact_keys = false;
        Some(TableKey::shared(key, game.properties()))
    }
}

#[inline(never)]
fn key_by<G>(images: &Images, draw: Draw<G>, game: &G) -> Option<Key> {
    images.key(&draw(game).ok()?)
}
