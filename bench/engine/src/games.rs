//! The games compared, and what the peer is told about each.

use std::cell::RefCell;
use std::hash::Hash;

use secateur::{Game, MoveList};
use secateur_games::{Connect4, Kalah, Othello, othello};

use crate::players::Setting::{self, Countermoves, DoubleStep, Mtdf, ReplaceShallower, Singular};

pub trait Subject: Game<Move: Copy + Send + Sync> + Copy + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// The peer's options that the sweep found best.
    const BEST_SETTINGS: &[Setting];
    /// The random plies of an opening.
    const OPENING_PLIES: usize;
    /// The depth that the searches are timed to.
    const DEPTH: u8;
    /// More than any [`Self::index`].
    const INDICES: u16;

    fn start() -> Self;

    /// The move's place in the peer's history and countermove tables.
    fn index(mv: Self::Move) -> u16;

    /// The peer searches moves in the order listed, so it gets them best first by a cheap rule.
    fn order(&self, mv: Self::Move) -> u8;

    /// Lends this thread's buffer, so that listing moves allocates nothing.
    fn with_list(visit: impl FnOnce(&mut MoveList<Self::Move>));
}

thread_local! {
    static NUMBERS: RefCell<MoveList<u8>> = const { RefCell::new(MoveList::new()) };
    static SQUARES: RefCell<MoveList<othello::Move>> = const { RefCell::new(MoveList::new()) };
}

impl Subject for Connect4 {
    const NAME: &str = "connect4";
    const BEST_SETTINGS: &[Setting] = &[Mtdf, ReplaceShallower, DoubleStep];
    const OPENING_PLIES: usize = 4;
    const DEPTH: u8 = 12;
    const INDICES: u16 = 7;

    fn start() -> Self {
        Self::new()
    }

    fn with_list(visit: impl FnOnce(&mut MoveList<u8>)) {
        NUMBERS.with_borrow_mut(visit);
    }

    fn index(column: u8) -> u16 {
        column.into()
    }

    fn order(&self, column: u8) -> u8 {
        column.abs_diff(3)
    }
}

impl Subject for Kalah {
    const NAME: &str = "kalah:6,4";
    const BEST_SETTINGS: &[Setting] = &[Mtdf, ReplaceShallower];
    const OPENING_PLIES: usize = 6;
    const DEPTH: u8 = 16;
    const INDICES: u16 = 6;

    fn start() -> Self {
        Self::new(6, 4).expect("the usual size")
    }

    fn with_list(visit: impl FnOnce(&mut MoveList<u8>)) {
        NUMBERS.with_borrow_mut(visit);
    }

    fn index(pit: u8) -> u16 {
        pit.into()
    }

    /// Extra turns first, then the pits nearest the store.
    fn order(&self, pit: u8) -> u8 {
        let extra_turn = self.pits(self.to_move()).nth(pit.into()) == Some(6 - pit);
        6 - pit + if extra_turn { 0 } else { 6 }
    }
}

impl Subject for Othello {
    const NAME: &str = "othello";
    const BEST_SETTINGS: &[Setting] = &[Countermoves, Mtdf, ReplaceShallower, Singular];
    const OPENING_PLIES: usize = 8;
    const DEPTH: u8 = 8;
    const INDICES: u16 = 65;

    fn start() -> Self {
        Self::new()
    }

    fn with_list(visit: impl FnOnce(&mut MoveList<othello::Move>)) {
        SQUARES.with_borrow_mut(visit);
    }

    fn index(mv: othello::Move) -> u16 {
        mv.square().unwrap_or(64) as u16
    }

    /// Corners first, and the squares beside them last.
    fn order(&self, mv: othello::Move) -> u8 {
        const QUARTER: [[u8; 4]; 4] = [[0, 4, 1, 2], [4, 5, 3, 3], [1, 3, 1, 2], [2, 3, 2, 2]];
        let fold = |line: u32| line.min(7 - line) as usize;
        mv.square().map_or(0, |square| QUARTER[fold(square / 8)][fold(square % 8)])
    }
}
