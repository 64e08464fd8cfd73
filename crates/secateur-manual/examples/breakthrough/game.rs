//! Breakthrough, with the hooks in the order in which the guide adds them.

use std::fmt;

use secateur::{
    Board, Game, Key, Layout, Moves, Node, Notation, Outcome, Player, Probe, Properties, Pruning,
    Score, Symmetry,
};

const RANK_1: u64 = 0xff;
const RANK_2: u64 = RANK_1 << 8;
const RANK_7: u64 = RANK_1 << 48;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The board as the side to move sees it: its own pawns always go up.
#[derive(Clone, Copy, Hash)]
pub struct Breakthrough {
    mine: u64,
    theirs: u64,
    turn: Player,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    from: u8,
    to: u8,
}

impl Breakthrough {
    pub const START: Self = Self { mine: 0xffff, theirs: 0xffff << 48, turn: Player::FIRST };

    /// Every step that ends on one of `targets`.
    fn steps_to(&self, targets: u64, mut visit: impl FnMut(Step)) {
        let ahead = (self.mine << 8) & !self.theirs;
        let (left, right) = ((self.mine & !FILE_A) << 7, (self.mine & !FILE_H) << 9);
        for (mut squares, stride) in [(left, 7), (ahead, 8), (right, 9)] {
            squares &= targets & !self.mine;
            while squares != 0 {
                let to = squares.trailing_zeros() as u8;
                visit(Step { from: to - stride, to });
                squares &= squares - 1;
            }
        }
    }

    /// The same board, seen by the other side, and with that side to move.
    fn turned(&self) -> Self {
        let (mine, theirs) = (self.theirs.swap_bytes(), self.mine.swap_bytes());
        Self { mine, theirs, turn: self.turn.opponent() }
    }

    /// The squares that the side to move could capture on.
    fn attacks(&self) -> u64 {
        ((self.mine & !FILE_A) << 7) | ((self.mine & !FILE_H) << 9)
    }

    /// What the pawns of the side to move are worth: more far ahead, and more on guard at home.
    fn worth(&self) -> i32 {
        const BY_RANK: [i32; 8] = [130, 100, 102, 108, 120, 150, 200, 0];
        let ranks = self.mine.to_le_bytes().into_iter().zip(BY_RANK);
        ranks.map(|(pawns, worth)| pawns.count_ones() as i32 * worth).sum()
    }
}

impl Game for Breakthrough {
    type Move = Step;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Step>) {
        self.steps_to(u64::MAX, |step| out.push(step));
    }

    fn play(&mut self, step: Step) {
        self.mine ^= (1 << step.from) | (1 << step.to);
        self.theirs &= !(1 << step.to);
        *self = self.turned();
    }

    fn outcome(&self) -> Option<Outcome> {
        let lost = self.theirs & RANK_1 != 0 || self.mine == 0;
        lost.then(|| Outcome::win(self.turn.opponent()))
    }

    fn evaluate(&self) -> i32 {
        self.worth() - self.turned().worth()
    }

    fn key(&self) -> Option<Key> {
        Some(Key::hash(self))
    }

    fn properties(&self) -> Properties {
        Properties::new().never_repeats()
    }

    fn move_index(&self, step: &Step) -> Option<usize> {
        Some(usize::from(step.from) * 64 + usize::from(step.to))
    }

    fn noisy_moves(&self, out: &mut Moves<'_, Step>) {
        // The intruder nearest home is the most urgent.
        self.steps_to(self.theirs, |step| out.push_ranked(step, 8 - i32::from(step.to / 8)));
    }

    fn probe(&self, _: &Node) -> Probe<Step> {
        let runners = self.theirs & RANK_2;
        if let Some(outcome) = self.outcome() {
            Probe::over(outcome, self.turn)
        } else if self.mine & RANK_7 != 0 {
            Probe::open().exactly(Score::win_in(1))
        } else if runners.count_ones() > 1 || runners & !self.attacks() != 0 {
            Probe::open().exactly(Score::loss_in(2))
        } else {
            Probe::open()
        }
    }

    fn search_moves(&self, _: &Node, out: &mut Moves<'_, Step>) {
        let runners = self.theirs & RANK_2 & self.attacks();
        let must_capture = runners != 0 && self.mine & RANK_7 == 0;
        let targets = if must_capture { runners } else { u64::MAX };
        // A pawn that gets past the fifth rank is a threat, and the farther the greater.
        self.steps_to(targets, |step| out.push_ranked(step, i32::from((step.to / 8).max(4)) - 4));
    }

    fn threatened(&self) -> bool {
        self.theirs & RANK_2 != 0
    }

    fn null_move(&self) -> Option<Self> {
        (self.mine.count_ones() > 5).then(|| self.turned())
    }

    fn pruning(&self) -> Pruning {
        Pruning::new().futility(40).reverse_futility(50).late_moves(4)
    }
}

impl Board for Breakthrough {
    fn layout(&self) -> Layout {
        Layout::grid(8, 8)
            .pieces("X", "O")
            .symmetry(Symmetry::LEFT_RIGHT)
            .symmetry(Symmetry::TOP_BOTTOM.swapping_sides())
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let seen = if self.turn == Player::FIRST { *self } else { self.turned() };
        let square = 8 * (7 - row) + column;
        ((seen.mine >> square & 1) + 2 * (seen.theirs >> square & 1)) as u8
    }
}

impl Notation for Breakthrough {
    fn move_name(&self, step: &Step) -> String {
        let flip = if self.turn == Player::FIRST { 0 } else { 56 };
        let name = |square: u8| format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1);
        name(step.from ^ flip) + &name(step.to ^ flip)
    }
}

impl fmt::Display for Breakthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { mine, theirs, .. } =
            if self.turn == Player::FIRST { *self } else { self.turned() };
        for rank in (0..8).rev() {
            write!(f, "{}", rank + 1)?;
            for square in rank * 8..rank * 8 + 8 {
                f.write_str(
                    [" .", " X", " O"]
                        [((mine >> square & 1) + 2 * (theirs >> square & 1)) as usize],
                )?;
            }
            writeln!(f)?;
        }
        f.write_str("  a b c d e f g h")
    }
}
