//! Six Men's Morris, without flying.
//!
//! Each side places six men on two squares whose midpoints are joined, and then slides them. Three
//! in a line are a mill, which takes a man: one outside the mills, if there is any. A side that has
//! two men left, or no move, has lost.

use secateur::{Board, Game, Layout, Moves, Outcome, Player, Symmetry};

/// The points go clockwise from the top left: 0 to 7 on the outer square, 8 to 15 on the inner.
const MILLS: [u16; 8] = [0x0007, 0x001c, 0x0070, 0x00c1, 0x0700, 0x1c00, 0x7000, 0xc100];
const NO_POINT: u8 = 16;
const POINTS: [[u8; 5]; 5] = [
    [0, NO_POINT, 1, NO_POINT, 2],
    [NO_POINT, 8, 9, 10, NO_POINT],
    [7, 15, NO_POINT, 11, 3],
    [NO_POINT, 14, 13, 12, NO_POINT],
    [6, NO_POINT, 5, NO_POINT, 4],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Morris {
    /// For each side, a bit for each point.
    men: [u16; 2],
    in_hand: [u8; 2],
    turn: Player,
}

/// Each is one point's bit, or zero for a man from the hand or none taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    from: u16,
    to: u16,
    takes: u16,
}

fn each(mut points: u16) -> impl Iterator<Item = u16> {
    std::iter::from_fn(move || {
        let lowest = points & points.wrapping_neg();
        points ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

fn neighbours(points: u16) -> u16 {
    let around = points.to_le_bytes().map(|square| square.rotate_left(1) | square.rotate_right(1));
    u16::from_le_bytes(around) | (points & 0xaaaa).swap_bytes()
}

fn in_mills(men: u16) -> u16 {
    MILLS.into_iter().filter(|mill| men & mill == *mill).fold(0, |all, mill| all | mill)
}

impl Morris {
    /// The start, with so many `men` a side.
    pub fn new(men: u8) -> Self {
        Self { men: [0; 2], in_hand: [men; 2], turn: Player::FIRST }
    }

    fn empty(self) -> u16 {
        !(self.men[0] | self.men[1])
    }
}

impl Game for Morris {
    type Move = Move;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Move>) {
        let (own, other) = (self.men[self.turn.index()], self.men[self.turn.opponent().index()]);
        let mut add = |from: u16, to: u16| {
            if in_mills(own ^ from | to) & to == 0 || other == 0 {
                return out.push(Move { from, to, takes: 0 });
            }
            let loose = other & !in_mills(other);
            out.extend(each(if loose == 0 { other } else { loose }).map(|takes| Move {
                from,
                to,
                takes,
            }));
        };
        if self.in_hand[self.turn.index()] > 0 {
            each(self.empty()).for_each(|to| add(0, to));
        } else {
            for from in each(own) {
                each(neighbours(from) & self.empty()).for_each(|to| add(from, to));
            }
        }
    }

    fn play(&mut self, Move { from, to, takes }: Move) {
        self.in_hand[self.turn.index()] -= u8::from(from == 0);
        self.men[self.turn.index()] ^= from | to;
        self.turn = self.turn.opponent();
        self.men[self.turn.index()] ^= takes;
    }

    fn outcome(&self) -> Option<Outcome> {
        let (own, in_hand) = (self.men[self.turn.index()], self.in_hand[self.turn.index()]);
        let is_stuck = in_hand == 0 && neighbours(own) & self.empty() == 0;
        let is_lost = is_stuck || own.count_ones() + u32::from(in_hand) < 3;
        is_lost.then(|| Outcome::win(self.turn.opponent()))
    }
}

impl Board for Morris {
    fn layout(&self) -> Layout {
        Layout::grid(5, 5)
            .pieces("X", "O")
            .piece(" ", None)
            .counter("X in hand", Player::FIRST)
            .counter("O in hand", Player::SECOND)
            .symmetry(Symmetry::QUARTER_TURN)
            .symmetry(Symmetry::LEFT_RIGHT)
            .symmetry(Symmetry::IN_PLACE.swapping_sides())
            .whole()
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        match POINTS[row][column] {
            NO_POINT => 3,
            point => (self.men[0] >> point & 1) as u8 + 2 * (self.men[1] >> point & 1) as u8,
        }
    }

    fn counters(&self) -> impl IntoIterator<Item = i32> {
        self.in_hand.map(i32::from)
    }
}
