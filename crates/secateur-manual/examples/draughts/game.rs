//! The rules of English draughts, and what the searches are told about them.

use secateur::{Game, Key, Moves, Outcome, Player, Properties};

/// A position. Bit `n` of each set stands for the dark square numbered `n + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draughts {
    /// Black's pieces, then White's. Black moves first, down the board.
    pub pieces: [u32; 2],
    pub kings: u32,
    pub turn: Player,
}

/// A step, or a whole chain of jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The squares that the piece stands on. The board has room for nine jumps.
    squares: [u8; 10],
    hops: u8,
    pub taken: u32,
}

impl Move {
    fn starting_at(square: u8) -> Self {
        Self { squares: [square; 10], hops: 0, taken: 0 }
    }

    fn then(mut self, square: u8, taken: u32) -> Self {
        self.hops += 1;
        self.squares[usize::from(self.hops)] = square;
        self.taken |= taken;
        self
    }

    pub fn path(&self) -> &[u8] {
        &self.squares[..=usize::from(self.hops)]
    }

    pub fn start(&self) -> u8 {
        self.squares[0]
    }

    pub fn end(&self) -> u8 {
        self.squares[usize::from(self.hops)]
    }
}

/// Where each side's men are crowned.
pub const FAR_ROW: [u32; 2] = [0xF000_0000, 0x0000_000F];

/// Rows down and columns across. Black's men use the first two, and White's the last two.
const DIRECTIONS: [(i8, i8); 4] = [(1, -1), (1, 1), (-1, -1), (-1, 1)];

fn neighbour(square: u8, (down, across): (i8, i8)) -> Option<u8> {
    let row = square / 4;
    let column = square % 4 * 2 + 1 - row % 2;
    let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(across)?);
    (row < 8 && column < 8).then(|| row * 4 + column / 2)
}

fn squares(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        square
    })
}

impl Draughts {
    pub const START: Self = Self { pieces: [0xFFF, 0xFFF << 20], kings: 0, turn: Player::FIRST };

    fn of(&self, player: Player) -> u32 {
        self.pieces[player.index()]
    }

    fn empty(&self) -> u32 {
        !(self.pieces[0] | self.pieces[1])
    }

    fn directions(&self, square: u8) -> &'static [(i8, i8)] {
        let is_king = self.kings & (1 << square) != 0;
        if is_king { &DIRECTIONS } else { &DIRECTIONS[2 * self.turn.index()..][..2] }
    }

    fn steps(&self) -> impl Iterator<Item = Move> {
        squares(self.of(self.turn)).flat_map(move |from| {
            let around = self.directions(from).iter().filter_map(move |&way| neighbour(from, way));
            let free = around.filter(move |to| self.empty() & (1 << to) != 0);
            free.map(move |to| Move::starting_at(from).then(to, 0))
        })
    }

    /// `chain` with one more jump, in every possible way. A man that reaches the far row has none.
    fn longer(&self, chain: Move) -> impl Iterator<Item = Move> {
        let prey = self.of(self.turn.opponent()) & !chain.taken;
        let free = self.empty() | (1 << chain.start());
        self.directions(chain.start()).iter().filter_map(move |&way| {
            let over = neighbour(chain.end(), way).filter(|over| prey & (1 << over) != 0)?;
            let to = neighbour(over, way).filter(|to| free & (1 << to) != 0)?;
            Some(chain.then(to, 1 << over))
        })
    }

    fn first_jumps(&self) -> impl Iterator<Item = Move> {
        squares(self.of(self.turn)).flat_map(|from| self.longer(Move::starting_at(from)))
    }

    /// Lists the ways to finish `chain`, since a piece must jump on for as long as it can.
    fn finish(&self, chain: Move, out: &mut Moves<'_, Move>) {
        let mut longer = self.longer(chain).peekable();
        if longer.peek().is_none() {
            out.push_ranked(chain, chain.hops.into());
        }
        longer.for_each(|chain| self.finish(chain, out));
    }

    fn worth(&self, player: Player) -> i32 {
        let home = FAR_ROW[player.opponent().index()];
        let count = |set: u32| (self.of(player) & set).count_ones() as i32;
        100 * count(u32::MAX) + 40 * count(self.kings) + 10 * count(home & !self.kings)
    }
}

impl Game for Draughts {
    type Move = Move;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        self.first_jumps().for_each(|jump| self.finish(jump, out));
        if out.is_empty() {
            out.extend(self.steps());
        }
    }

    fn play(&mut self, mv: Move) {
        let (mover, from, to) = (self.turn.index(), 1 << mv.start(), 1 << mv.end());
        let is_king = self.kings & from != 0 || FAR_ROW[mover] & to != 0;
        // A king may jump round a circle and end where it began.
        self.pieces[mover] = self.pieces[mover] & !from | to;
        self.pieces[1 - mover] &= !mv.taken;
        self.kings = self.kings & !(from | mv.taken) | if is_king { to } else { 0 };
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let stuck = self.steps().chain(self.first_jumps()).next().is_none();
        stuck.then(|| Outcome::win(self.turn.opponent()))
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().drawn_at_occurrence(3)
    }

    fn evaluate(&self) -> i32 {
        self.worth(self.turn) - self.worth(self.turn.opponent())
    }

    fn noisy_moves(&self, out: &mut Moves<'_, Move>) {
        self.first_jumps().for_each(|jump| self.finish(jump, out));
    }

    /// A player who must jump cannot stand on the evaluation.
    fn threatened(&self) -> bool {
        self.first_jumps().next().is_some()
    }

    fn move_index(&self, mv: &Move) -> Option<usize> {
        Some(usize::from(mv.start()) * 32 + usize::from(mv.end()))
    }
}
