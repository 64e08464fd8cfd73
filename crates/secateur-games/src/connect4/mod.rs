//! Connect Four, on boards from 4x4 to 9x7.

mod bits;
mod board;
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting;
mod key;
mod knowledge;
mod network;
mod notation;
mod order;
mod play;
mod ranking;
mod tactics;

use std::ops::RangeInclusive;

use secateur::{Game, Key, Moves, Node, Outcome, Player, Probe, Properties, Pruning};

use bits::Bits;
pub(crate) use notation::parse_size;

/// A position of Connect Four on a board up to eight columns wide. A move is a column, from 0.
///
/// The winner's margin is the number of discs that it had left before the winning one, so that
/// the solver's score is the usual one: 22 less the winner's discs, on the standard board.
///
/// ```
/// use secateur::{Notation, Score};
/// use secateur_games::Connect4;
///
/// let record = Connect4::new().parse_position("4455")?;
/// let solution = secateur::solve(record.position())?;
/// assert_eq!(solution.score(), Some(Score::by(18)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connect4<B = u64> {
    /// The discs of the side to move.
    mine: B,
    theirs: B,
    empty: B,
    /// The empty cells that would give the side to move four in a line.
    my_threats: B,
    their_threats: B,
    width: u8,
    height: u8,
    turn: Player,
    /// Whether the last move won.
    lost: bool,
}

/// [`Connect4`] with room for nine columns, which is slower.
pub type WideConnect4 = Connect4<u128>;

/// There is no board of this size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no {width}x{height} board: the width is {} to {widest} and the height {} to {}",
    WIDTHS.start(), HEIGHTS.start(), HEIGHTS.end()
)]
pub struct SizeError {
    width: u32,
    height: u32,
    widest: u32,
}

const WIDTHS: RangeInclusive<u32> = 4..=9;
const HEIGHTS: RangeInclusive<u32> = 4..=7;

impl Connect4 {
    /// The empty standard board, seven wide and six high.
    pub fn new() -> Self {
        Self::empty_board(7, 6)
    }

    /// An empty board of another size.
    ///
    /// ```
    /// let small = secateur_games::Connect4::with_size(5, 4)?;
    /// assert_eq!(secateur::perft(&small, 1), 5);
    /// # Ok::<(), secateur_games::connect4::SizeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless the width is 4 to 8 and the height 4 to 7. Nine columns need [`wide`](Self::wide).
    pub fn with_size(width: u32, height: u32) -> Result<Self, SizeError> {
        Self::sized(width, height)
    }
}

impl WideConnect4 {
    /// An empty board of up to nine columns.
    ///
    /// # Errors
    ///
    /// Unless the width is 4 to 9 and the height 4 to 7.
    pub fn wide(width: u32, height: u32) -> Result<Self, SizeError> {
        Self::sized(width, height)
    }
}

impl Default for Connect4 {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Bits> Connect4<B> {
    fn sized(width: u32, height: u32) -> Result<Self, SizeError> {
        let widest = u32::from(B::COLUMNS).min(*WIDTHS.end());
        if WIDTHS.contains(&width) && width <= widest && HEIGHTS.contains(&height) {
            Ok(Self::empty_board(width as u8, height as u8))
        } else {
            Err(SizeError { width, height, widest })
        }
    }

    fn empty_board(width: u8, height: u8) -> Self {
        let empty = B::rows((1 << height) - 1) >> (8 * u32::from(B::COLUMNS - width));
        let (none, turn) = (B::NONE, Player::FIRST);
        Self {
            mine: none,
            theirs: none,
            empty,
            my_threats: none,
            their_threats: none,
            width,
            height,
            turn,
            lost: false,
        }
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// Whose disc is in a cell, counting from 0 at the bottom left.
    pub fn disc(&self, column: u8, row: u8) -> Option<Player> {
        if column >= self.width || row >= self.height {
            return None;
        }
        let cell = B::column(column) & B::rows(1 << row);
        let owners = [(self.mine, self.turn), (self.theirs, self.turn.opponent())];
        owners.into_iter().find(|(discs, _)| (*discs & cell).any()).map(|(_, owner)| owner)
    }

    /// The lowest empty cell of each column.
    #[inline(always)]
    fn playable(&self) -> B {
        ((self.mine | self.theirs) + B::rows(1)) & self.empty
    }

    /// The margin of a win by the disc that is played `plies` from now.
    #[inline(always)]
    fn margin_after(&self, plies: i32) -> i32 {
        (self.empty.count() + 2 - plies).max(0) >> 1
    }
}

impl<B: Bits> Game for Connect4<B> {
    type Move = u8;

    #[inline(always)]
    fn to_move(&self) -> Player {
        self.turn
    }

    #[inline(always)]
    fn moves(&self, out: &mut Moves<'_, u8>) {
        out.extend((0..self.width).filter(|&column| (self.empty & B::column(column)).any()));
    }

    #[inline(always)]
    fn play(&mut self, column: u8) {
        let cell = self.playable() & B::column(column);
        let (played, empty) = (self.mine | cell, self.empty ^ cell);
        *self = Self {
            mine: self.theirs,
            theirs: played,
            empty,
            my_threats: self.their_threats & empty,
            their_threats: played.completions() & empty,
            turn: self.turn.opponent(),
            lost: (self.my_threats & cell).any(),
            ..*self
        };
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.lost {
            Some(Outcome::margin(self.turn.opponent(), self.margin_after(0)))
        } else {
            (!self.empty.any()).then_some(Outcome::DRAW)
        }
    }

    #[inline(always)]
    fn key(&self) -> Option<Key> {
        Some(self.exact_key())
    }

    #[inline(always)]
    fn probe(&self, node: &Node) -> Probe<u8> {
        match (self.outcome(), node.target()) {
            (Some(outcome), _) => Probe::over(outcome, self.turn),
            (None, Some(target)) => self.what_is_known(target),
            (None, None) => self.what_the_engine_needs(),
        }
    }

    #[inline(always)]
    fn search_moves(&self, node: &Node, out: &mut Moves<'_, u8>) {
        match node.target() {
            Some(target) => self.list_for_the_solver(target, out),
            None => self.list_for_the_engine(out),
        }
    }

    #[inline(always)]
    fn rank(&self, node: &Node) -> i32 {
        match node.target() {
            Some(target) => self.pressure(target),
            None => 0,
        }
    }

    #[inline(always)]
    fn evaluate(&self) -> i32 {
        self.estimate()
    }

    #[inline(always)]
    fn move_index(&self, column: &u8) -> Option<usize> {
        Some((self.playable() & B::column(*column)).first() as usize)
    }

    #[inline(always)]
    fn families(&self) -> impl IntoIterator<Item = u64> {
        self.kinship()
    }

    fn pruning(&self) -> Pruning {
        Pruning::new().futility(100).reverse_futility(150)
    }

    #[inline(always)]
    fn properties(&self) -> Properties {
        // The first player can win with its fourth disc at the soonest.
        let max_margin = (u32::from(self.width) * u32::from(self.height) - 5) / 2;
        let size = u64::from(self.width) << 8 | u64::from(self.height);
        Properties::new()
            .margins_up_to(max_margin)
            .never_repeats()
            .rank_correction(ranking::MOST_CORRECTION)
            .variant(size)
    }
}

/// The column of the lowest of some cells.
#[inline(always)]
fn column_of<B: Bits>(cells: B) -> u8 {
    (cells.first() / 8) as u8
}
