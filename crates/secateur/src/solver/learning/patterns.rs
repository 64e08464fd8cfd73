//! Knows a move by the cells that it changes, and by what stands around them.
//!
//! A pattern is the same wherever it is on the board, so what is learned in one corner serves in
//! all. Where a move acts is remembered, so that it need not be made to be judged.

use crate::internal::Grid;
use crate::solver::eye::Sketch;
use crate::solver::worker::{Frame, Worker};
use crate::{Game, Player};

/// The nodes at stake for each move from which patterns are read, and from which its site is
/// looked at again.
const STAKE_FOR_PATTERNS: f32 = 0.5;
const STAKE_FOR_SITES: f32 = 100.;

/// A window has two bits for each of 8 by 8 cells, and its site is this far from the top and left.
const REACH: usize = 3;
const SIDE: usize = 8;
const OUTSIDE: u8 = 3;

/// The places of a move's scores.
pub(super) type Patterns = [u16; SHAPES.len()];

/// For each pattern, the window that it is cut from, and its cells there.
const SHAPES: [(usize, u128); 14] = [
    (0, square(0, 0)),
    (1, square(0, 0)),
    (0, line(0, 1)),
    (0, line(1, 0)),
    (0, line(1, 1)),
    (0, line(1, -1)),
    (0, square(-1, -1)),
    (0, square(-1, 1)),
    (0, square(1, -1)),
    (0, square(1, 1)),
    (0, square(0, -1)),
    (0, square(0, 1)),
    (0, square(1, 0)),
    (0, square(-1, 0)),
];

const fn cell(down: isize, right: isize) -> u128 {
    let (row, column) = ((REACH as isize + down) as usize, (REACH as isize + right) as usize);
    3 << (row / 4 * 64 + column * 8 + row % 4 * 2)
}

/// Three by three, around this cell.
const fn square(down: isize, right: isize) -> u128 {
    let (mut mask, mut at) = (0, 0);
    while at < 9 {
        mask |= cell(down + at / 3 - 1, right + at % 3 - 1);
        at += 1;
    }
    mask
}

/// Through the site, in this direction.
const fn line(down: isize, right: isize) -> u128 {
    let (mut mask, mut step) = (0, -(REACH as isize));
    while step <= REACH as isize {
        mask |= cell(down * step, right * step);
        step += 1;
    }
    mask
}

/// One thread's picture of the position at hand, and what it has seen the moves do.
pub(super) struct Surroundings {
    before: Sketch,
    after: Sketch,
    seats: [Seat; 2],
    /// The board in a frame, in rows of `stride`.
    framed: Vec<u8>,
    /// Each of those cells with the three below it, so that two words hold a window.
    stacks: Vec<u8>,
    stride: usize,
    /// For each move's name and mover, the windows on the cell that it fills and on another.
    sites: Vec<Option<[u16; 2]>>,
}

/// How one player sees the board. Where a symmetry swaps the sides, the second sees it as the first
/// would, so that each learns from the other.
struct Seat {
    /// For each cell, where the window on it begins.
    sites: Vec<u16>,
    /// Two bits for each value of a cell.
    shades: [u8; 256],
    player: Player,
}

impl Seat {
    fn new(grid: &Grid, player: Player) -> Self {
        let symmetries = grid.symmetries();
        let to_first = symmetries.iter().find(|each| each.player(player) == Player::FIRST);
        let symmetry = *to_first.unwrap_or(&symmetries[0]);
        let site = |cell| (cell + cell / grid.columns * REACH) as u16;
        let shade = |value| match grid.piece(value).and_then(|piece| piece.owner) {
            Some(owner) => 1 + owner.index() as u8,
            None => value.checked_sub(1).map_or(0, |kind| OUTSIDE - kind % 3),
        };
        Self {
            sites: (0..grid.cells()).map(|cell| site(grid.cell_image(symmetry, cell))).collect(),
            shades: std::array::from_fn(|value| shade(grid.value_image(symmetry, value as u8))),
            player: symmetry.player(player),
        }
    }
}

impl Surroundings {
    pub(super) fn new(grid: &Grid) -> Self {
        let stride = grid.columns + REACH;
        Self {
            before: Sketch::default(),
            after: Sketch::default(),
            seats: [Player::FIRST, Player::SECOND].map(|player| Seat::new(grid, player)),
            framed: vec![OUTSIDE; (grid.rows + SIDE) * stride + SIDE],
            stacks: vec![0; (grid.rows + SIDE - 3) * stride + SIDE],
            stride,
            sites: Vec::new(),
        }
    }

    fn frame(&mut self, side: usize) {
        let (stride, framed) = (self.stride, &mut self.framed);
        let Seat { sites, shades, .. } = &self.seats[side];
        for (&site, &cell) in sites.iter().zip(&self.before.cells) {
            framed[usize::from(site) + REACH * (stride + 1)] = shades[usize::from(cell)];
        }
        let [first, second, third, fourth] =
            [0, 1, 2, 3].map(|down| &framed[down * stride..][..self.stacks.len()]);
        for (at, stack) in self.stacks.iter_mut().enumerate() {
            *stack = first[at] | second[at] << 2 | third[at] << 4 | fourth[at] << 6;
        }
    }

    fn site(&mut self, name: usize) -> &mut Option<[u16; 2]> {
        if self.sites.len() <= name {
            self.sites.resize(name + 1, None);
        }
        &mut self.sites[name]
    }

    /// Where the two sketches differ: by preference at a cell that is filled and one that is emptied.
    fn changes(&self, side: usize) -> [u16; 2] {
        let cells = self.before.cells.iter().zip(&self.after.cells).zip(&self.seats[side].sites);
        let changes = cells.filter(|((before, after), _)| before != after);
        let ranked = changes.map(|((&before, &after), &site)| (before != 0, after == 0, site));
        [ranked.clone().min(), ranked.max()].map(|change| change.map_or(0, |(.., site)| site))
    }

    #[inline(always)]
    fn patterns(&self, sites: [u16; 2], side: usize) -> Patterns {
        let word =
            |at: usize| self.stacks[at..].first_chunk().map_or(0, |&it| u64::from_le_bytes(it));
        let windows = sites.map(usize::from).map(|at| [word(at), word(at + 4 * self.stride)]);
        let kind = u64::from(sites[1].wrapping_sub(sites[0])) << 1
            | self.seats[side].player.index() as u64;
        std::array::from_fn(|nth| {
            let (window, mask) = SHAPES[nth];
            let [top, bottom] = windows[window];
            let cells = (top & mask as u64).wrapping_mul(0xe703_7ed1_a0b4_28db)
                ^ (bottom & (mask >> 64) as u64);
            let salt = (kind << 4 | nth as u64).wrapping_mul(0xa076_1d64_78bd_642f);
            ((cells ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u16
        })
    }
}

impl<G: Game> Worker<'_, G> {
    /// Adds to the merit of each of the node's moves what its patterns are worth.
    #[inline(never)]
    pub(super) fn read_patterns(&mut self, game: &mut G, ply: u32, frame: Frame) -> Option<()> {
        let (pupil, view) = self.pupil.as_deref_mut().zip(self.view)?;
        let listed = &self.moves[frame.moves..];
        let stake = pupil.stakes.of_cutoff(ply) / listed.len() as f32;
        (stake > STAKE_FOR_PATTERNS && listed.len() > 1).then_some(())?;
        let around = pupil.surroundings.get_or_insert_with(|| Surroundings::new(view.grid));
        view.read(game, &mut around.before)?;
        let side = game.to_move().index();
        around.frame(side);
        for (trial, listed) in pupil.trials[frame.trials..].iter_mut().zip(listed) {
            let name = usize::from(trial.name) * 2 + side;
            let sites = match *around.site(name) {
                Some(sites) if stake < STAKE_FOR_SITES => sites,
                _ => {
                    game.with_move(listed.mv.clone(), |child| view.read(child, &mut around.after))?;
                    let sites = around.changes(side);
                    *around.site(name).insert(sites)
                }
            };
            let patterns = around.patterns(sites, side);
            pupil.habits.add_patterns(trial, &patterns, pupil.patterns.len());
            pupil.patterns.push(patterns);
        }
        Some(())
    }
}
