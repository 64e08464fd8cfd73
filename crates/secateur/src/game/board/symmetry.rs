//! The ways to mirror or turn a board.

use std::fmt;

use crate::Player;

/// A way to mirror or turn the board that changes nothing in the rules: the image of any position
/// plays as the position does.
///
/// ```
/// use secateur::{Layout, Symmetry};
///
/// let hex = Layout::grid(7, 7)
///     .hexagonal()
///     .pieces("X", "O")
///     .symmetry(Symmetry::HALF_TURN)
///     .symmetry(Symmetry::DIAGONAL.swapping_sides());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[must_use]
pub struct Symmetry(u8);

// What a symmetry does, in this order.
const TRANSPOSES: u8 = 1;
const FLIPS_ROWS: u8 = 2;
const FLIPS_COLUMNS: u8 = 4;
const SWAPS_SIDES: u8 = 8;

impl Symmetry {
    /// Every cell stays where it is. This says something only when
    /// [swapping sides](Self::swapping_sides).
    pub const IN_PLACE: Self = Self(0);
    /// The mirror in which left and right change places.
    pub const LEFT_RIGHT: Self = Self(FLIPS_COLUMNS);
    /// The mirror in which top and bottom change places.
    pub const TOP_BOTTOM: Self = Self(FLIPS_ROWS);
    /// A turn by 180°.
    pub const HALF_TURN: Self = Self(FLIPS_ROWS | FLIPS_COLUMNS);
    /// A turn by 90° clockwise, of a square grid.
    pub const QUARTER_TURN: Self = Self(TRANSPOSES | FLIPS_COLUMNS);
    /// The mirror along the diagonal from the top left of a square grid: rows become columns.
    pub const DIAGONAL: Self = Self(TRANSPOSES);
    /// The mirror along the diagonal from the top right of a square grid.
    pub const ANTIDIAGONAL: Self = Self(TRANSPOSES | FLIPS_ROWS | FLIPS_COLUMNS);

    /// The same, while the two sides exchange their pieces, their counters and the turn. Each
    /// side's first kind of piece becomes the other's first, and so on.
    pub const fn swapping_sides(self) -> Self {
        Self(self.0 | SWAPS_SIDES)
    }

    #[doc(hidden)]
    pub const fn swaps_sides(self) -> bool {
        self.0 & SWAPS_SIDES != 0
    }

    /// Who takes the part of `player` in the image.
    #[doc(hidden)]
    pub fn player(self, player: Player) -> Player {
        let is_side = player == Player::FIRST || player == Player::SECOND;
        if is_side && self.swaps_sides() { player.opponent() } else { player }
    }

    pub(crate) const fn transposes(self) -> bool {
        self.0 & TRANSPOSES != 0
    }

    /// Where a cell goes on a grid of this size.
    #[inline(always)]
    pub(super) fn place(
        self,
        [row, column]: [usize; 2],
        [rows, columns]: [usize; 2],
    ) -> [usize; 2] {
        let [row, column] = if self.transposes() { [column, row] } else { [row, column] };
        [
            if self.0 & FLIPS_ROWS == 0 { row } else { rows - 1 - row },
            if self.0 & FLIPS_COLUMNS == 0 { column } else { columns - 1 - column },
        ]
    }

    fn then(self, next: Self) -> Self {
        // A transposition makes an earlier flip of the rows one of the columns.
        let flips = self.0 & Self::HALF_TURN.0;
        let turns_flip = next.transposes() && matches!(flips, FLIPS_ROWS | FLIPS_COLUMNS);
        Self(self.0 ^ next.0 ^ if turns_flip { Self::HALF_TURN.0 } else { 0 })
    }

    /// All that follow from `given`: doing nothing first, and then `given` itself.
    #[doc(hidden)]
    pub fn group(given: &[Self]) -> Vec<Self> {
        let mut group = vec![Self::IN_PLACE];
        let mut done = 0;
        while let Some(&known) = group.get(done) {
            for new in given.iter().map(|&next| known.then(next)) {
                if !group.contains(&new) {
                    group.push(new);
                }
            }
            done += 1;
        }
        group
    }
}

/// As it is written in a layout.
impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match Self(self.0 & !SWAPS_SIDES) {
            Self::IN_PLACE => "IN_PLACE",
            Self::LEFT_RIGHT => "LEFT_RIGHT",
            Self::TOP_BOTTOM => "TOP_BOTTOM",
            Self::HALF_TURN => "HALF_TURN",
            Self::QUARTER_TURN => "QUARTER_TURN",
            Self::DIAGONAL => "DIAGONAL",
            Self::ANTIDIAGONAL => "ANTIDIAGONAL",
            _ => "QUARTER_TURN (anticlockwise)",
        })?;
        f.write_str(if self.swaps_sides() { ".swapping_sides()" } else { "" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_symmetries_in_a_row_move_a_cell_as_their_product_does() {
        let place = |symmetry: Symmetry, cell| symmetry.place(cell, [5, 5]);
        for (a, b) in (0..16).flat_map(|a| (0..16).map(move |b| (Symmetry(a), Symmetry(b)))) {
            assert_eq!(place(a.then(b), [0, 1]), place(b, place(a, [0, 1])), "{a:?}, {b:?}");
            assert_eq!(a.then(b).swaps_sides(), a.swaps_sides() != b.swaps_sides());
        }
    }

    #[test]
    fn a_turn_and_a_mirror_give_the_eight_of_a_square() {
        assert_eq!(Symmetry::group(&[Symmetry::QUARTER_TURN]).len(), 4);
        assert_eq!(Symmetry::group(&[Symmetry::QUARTER_TURN, Symmetry::LEFT_RIGHT]).len(), 8);
    }
}
