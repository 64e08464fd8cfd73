//! Four games as an ordinary programmer would write them: arrays, the four rules, a hash and a
//! board. None has an evaluation.

use std::fmt::Debug;
use std::marker::PhantomData;

use secateur::{Board, Game, Key, Layout, Moves, Outcome, Player, Properties, Symmetry};

/// A row, from the top, and a column.
pub type Cell = (u8, u8);

/// The most rows or columns.
const SIDE: usize = 8;

/// What tells the games apart. All are played on a grid, by turns.
pub trait Rules: Clone + Send + Sync + 'static {
    type Move: Copy + Eq + Debug + Send + Sync;
    /// The rows and the columns.
    const SIZE: Cell;
    /// Adds the symmetries.
    fn layout(plain: Layout) -> Layout;
    /// Who has a piece on a cell at the start.
    fn start(_: Cell) -> Option<Player> {
        None
    }
    fn moves(grid: &Grid, add: impl FnMut(Self::Move));
    /// Returns whether the move wins.
    fn play(grid: &mut Grid, mv: Self::Move) -> bool;
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    cells: [[Option<Player>; SIDE]; SIDE],
    turn: Player,
    end: Option<Outcome>,
}

impl Grid {
    fn at(&self, (row, column): Cell) -> Option<Player> {
        self.cells[usize::from(row)][usize::from(column)]
    }

    fn at_mut(&mut self, (row, column): Cell) -> &mut Option<Player> {
        &mut self.cells[usize::from(row)][usize::from(column)]
    }
}

fn cells((rows, columns): Cell) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

fn step((row, column): Cell, (down, right): (i8, i8), size: Cell) -> Option<Cell> {
    let to = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
    (to.0 < size.0 && to.1 < size.1).then_some(to)
}

/// A position of the game with these rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Plain<R>(Grid, PhantomData<R>);

impl<R: Rules> Plain<R> {
    #[must_use]
    pub fn start() -> Self {
        let mut grid = Grid::default();
        for at in cells(R::SIZE) {
            *grid.at_mut(at) = R::start(at);
        }
        Self(grid, PhantomData)
    }
}

impl<R: Rules> Game for Plain<R> {
    type Move = R::Move;

    fn to_move(&self) -> Player {
        self.0.turn
    }

    fn moves(&self, out: &mut Moves<'_, R::Move>) {
        R::moves(&self.0, |mv| out.push(mv));
    }

    fn play(&mut self, mv: R::Move) {
        if R::play(&mut self.0, mv) {
            self.0.end = Some(Outcome::win(self.0.turn));
        }
        self.0.turn = self.0.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.end
    }

    fn key(&self) -> Option<Key> {
        let cells = self.0.cells.map(|row| row.map(piece));
        Some(Key::hash(&(cells.as_flattened(), self.0.turn)))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }
}

fn piece(owner: Option<Player>) -> u8 {
    owner.map_or(0, |owner| 1 + u8::from(owner == Player::SECOND))
}

impl<R: Rules> Board for Plain<R> {
    fn layout(&self) -> Layout {
        R::layout(Layout::grid(R::SIZE.0.into(), R::SIZE.1.into()).pieces("X", "O"))
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        piece(self.0.cells[row][column])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFour;

impl Rules for ConnectFour {
    type Move = u8;
    const SIZE: Cell = (6, 7);

    fn layout(plain: Layout) -> Layout {
        plain.symmetry(Symmetry::LEFT_RIGHT).symmetry(Symmetry::IN_PLACE.swapping_sides())
    }

    fn moves(grid: &Grid, add: impl FnMut(u8)) {
        (0..7).filter(|&column| grid.at((0, column)).is_none()).for_each(add);
    }

    fn play(grid: &mut Grid, column: u8) -> bool {
        let row = (0..6).rev().find(|&row| grid.at((row, column)).is_none()).unwrap_or(0);
        *grid.at_mut((row, column)) = Some(grid.turn);
        if (0..7).all(|column| grid.at((0, column)).is_some()) {
            grid.end = Some(Outcome::DRAW);
        }
        let run = |way| {
            let line = std::iter::successors(Some((row, column)), |&at| step(at, way, Self::SIZE));
            line.take_while(|&at| grid.at(at) == Some(grid.turn)).count()
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|&(a, b)| run((a, b)) + run((-a, -b)) > 4)
    }
}

/// On `N` by `N`, from 5 to 8. The first player starts at the bottom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Breakthrough<const N: u8>;

impl<const N: u8> Rules for Breakthrough<N> {
    type Move = (Cell, Cell);
    const SIZE: Cell = {
        assert!(5 <= N && N as usize <= SIDE);
        (N, N)
    };

    fn layout(plain: Layout) -> Layout {
        plain.symmetry(Symmetry::LEFT_RIGHT).symmetry(Symmetry::TOP_BOTTOM.swapping_sides())
    }

    fn start((row, _): Cell) -> Option<Player> {
        (row < 2).then_some(Player::SECOND).or((row >= N - 2).then_some(Player::FIRST))
    }

    fn moves(grid: &Grid, mut add: impl FnMut((Cell, Cell))) {
        let (own, forward) = (Some(grid.turn), [-1, 1][grid.turn.index()]);
        for from in cells(Self::SIZE).filter(|&from| grid.at(from) == own) {
            for to in (-1..=1).filter_map(|aside| step(from, (forward, aside), Self::SIZE)) {
                if grid.at(to).is_none() || to.1 != from.1 && grid.at(to) != own {
                    add((from, to));
                }
            }
        }
    }

    fn play(grid: &mut Grid, (from, to): (Cell, Cell)) -> bool {
        *grid.at_mut(to) = grid.at_mut(from).take();
        to.0 == [0, N - 1][grid.turn.index()]
            || !cells(Self::SIZE).any(|at| grid.at(at) == Some(grid.turn.opponent()))
    }
}

/// On 7x7. The first player joins the top to the bottom.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hex;

impl Rules for Hex {
    type Move = Cell;
    const SIZE: Cell = (7, 7);

    fn layout(plain: Layout) -> Layout {
        let turned = plain.hexagonal().symmetry(Symmetry::HALF_TURN);
        turned.symmetry(Symmetry::DIAGONAL.swapping_sides())
    }

    fn moves(grid: &Grid, add: impl FnMut(Cell)) {
        cells(Self::SIZE).filter(|&at| grid.at(at).is_none()).for_each(add);
    }

    fn play(grid: &mut Grid, at: Cell) -> bool {
        *grid.at_mut(at) = Some(grid.turn);
        let (mut unseen, mut waiting, mut lines) = (grid.clone(), vec![at], [false; 7]);
        while let Some(at) = waiting.pop() {
            if unseen.at_mut(at).take() == Some(grid.turn) {
                lines[usize::from([at.0, at.1][grid.turn.index()])] = true;
                let ways = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)];
                waiting.extend(ways.into_iter().filter_map(|way| step(at, way, Self::SIZE)));
            }
        }
        lines[0] && lines[6]
    }
}

/// On 5x6.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clobber;

impl Rules for Clobber {
    type Move = (Cell, Cell);
    const SIZE: Cell = (5, 6);

    fn layout(plain: Layout) -> Layout {
        let mirrored = plain.symmetry(Symmetry::LEFT_RIGHT).symmetry(Symmetry::TOP_BOTTOM);
        mirrored.symmetry(Symmetry::IN_PLACE.swapping_sides())
    }

    fn start((row, column): Cell) -> Option<Player> {
        Some([Player::FIRST, Player::SECOND][usize::from(row + column) % 2])
    }

    fn moves(grid: &Grid, mut add: impl FnMut((Cell, Cell))) {
        for from in cells(Self::SIZE).filter(|&from| grid.at(from) == Some(grid.turn)) {
            let near = [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|way| step(from, way, Self::SIZE));
            for to in near.into_iter().flatten() {
                if grid.at(to) == Some(grid.turn.opponent()) {
                    add((from, to));
                }
            }
        }
    }

    /// Each side has a move just when the other has.
    fn play(grid: &mut Grid, (from, to): (Cell, Cell)) -> bool {
        *grid.at_mut(to) = grid.at_mut(from).take();
        let mut has_move = false;
        Self::moves(grid, |_| has_move = true);
        !has_move
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<R: Rules>() {
        let checker = secateur::check::Checker::new().positions(500);
        assert!(checker.run_with_board(&Plain::<R>::start()).unwrap().images > 0);
    }

    #[test]
    fn the_boards_and_their_symmetries_fit_the_rules() {
        check::<ConnectFour>();
        check::<Breakthrough<6>>();
        check::<Breakthrough<8>>();
        check::<Hex>();
        check::<Clobber>();
    }
}
