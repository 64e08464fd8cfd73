//! The games' boards, which the first release does not know.

use secateur::{Board, Layout, Player, Symmetry};

use crate::{Breakthrough, Clobber, ConnectFour, Domineering, DotsAndBoxes, Hex};

impl Board for ConnectFour {
    fn layout(&self) -> Layout {
        let mirrored = Layout::grid(6, 7).pieces("X", "O").symmetry(Symmetry::LEFT_RIGHT);
        mirrored.symmetry(Symmetry::IN_PLACE.swapping_sides()).whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row][column]
    }
}

impl<const N: usize> Board for Domineering<N> {
    fn layout(&self) -> Layout {
        let mirrored = Layout::grid(N, N).piece("#", None).symmetry(Symmetry::LEFT_RIGHT);
        mirrored.symmetry(Symmetry::DIAGONAL.swapping_sides()).whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.covered[row][column].into()
    }
}

impl<const N: usize> Board for Hex<N> {
    fn layout(&self) -> Layout {
        let turned = Layout::grid(N, N).hexagonal().pieces("X", "O").symmetry(Symmetry::HALF_TURN);
        turned.symmetry(Symmetry::DIAGONAL.swapping_sides()).whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row][column]
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Board for Breakthrough<ROWS, COLUMNS> {
    fn layout(&self) -> Layout {
        let mirrored = Layout::grid(ROWS, COLUMNS).pieces("X", "O").symmetry(Symmetry::LEFT_RIGHT);
        mirrored.symmetry(Symmetry::TOP_BOTTOM.swapping_sides()).whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row][column]
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Board for Clobber<ROWS, COLUMNS> {
    fn layout(&self) -> Layout {
        every_symmetry(Layout::grid(ROWS, COLUMNS).pieces("X", "O"), ROWS == COLUMNS)
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.cells[row][column]
    }
}

impl<const ROWS: usize, const COLUMNS: usize> Board for DotsAndBoxes<ROWS, COLUMNS> {
    fn layout(&self) -> Layout {
        let lines = Layout::grid(ROWS, COLUMNS).piece("+", None);
        let scored = lines.counter("First", Player::FIRST).counter("Second", Player::SECOND);
        every_symmetry(scored, ROWS == COLUMNS)
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        self.drawn[row][column].into()
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        self.boxes.map(i32::from)
    }
}

fn every_symmetry(layout: Layout, is_square: bool) -> Layout {
    let mirror = if is_square { Symmetry::DIAGONAL } else { Symmetry::TOP_BOTTOM };
    let mirrored = layout.symmetry(Symmetry::LEFT_RIGHT).symmetry(mirror);
    mirrored.symmetry(Symmetry::IN_PLACE.swapping_sides()).whole()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<G: Board + Default>() {
        let checker = secateur::check::Checker::new().positions(500);
        assert!(checker.run_with_board(&G::default()).unwrap().images > 0);
    }

    #[test]
    fn the_boards_and_their_symmetries_fit_the_rules() {
        check::<ConnectFour>();
        check::<Domineering<6>>();
        check::<Hex<5>>();
        check::<Breakthrough<5, 4>>();
        check::<Clobber<4, 5>>();
        check::<DotsAndBoxes<5, 9>>();
    }
}
