//! Self-play, and the searches that label its positions.

use fastrand::Rng;

use crate::othello::board::Board;
use crate::othello::cpu::Portable;
use crate::othello::endgame::Endgame;
use crate::othello::evaluation::{DISC, View, Weights};
use crate::othello::patterns::Patterns;
use crate::othello::square::Squares;

#[derive(Clone, Copy)]
pub struct Position {
    board: Board,
    patterns: Patterns,
}

impl Position {
    pub fn of(board: Board) -> Self {
        Self { board, patterns: Patterns::of(board) }
    }

    pub fn view(&self) -> View<'_> {
        let (moves, replies) = (self.board.moves(), self.board.passed().moves());
        View { board: self.board, patterns: &self.patterns, moves, replies }
    }

    fn after(&self, square: u32) -> Self {
        let flips = self.board.flips(square);
        Self {
            board: self.board.after(square, flips),
            patterns: self.patterns.after(square, flips),
        }
    }

    fn passed(&self) -> Self {
        Self { board: self.board.passed(), patterns: self.patterns.passed() }
    }

    /// Alpha-beta until `depth` more discs are down.
    pub fn search(&self, weights: &Weights, depth: i32, mut alpha: i32, beta: i32) -> i32 {
        let view = self.view();
        if view.moves | view.replies == 0 {
            return self.board.final_margin() * DISC;
        } else if depth == 0 {
            return weights.estimate(&view);
        } else if view.moves == 0 {
            return -self.passed().search(weights, depth, -beta, -alpha);
        }
        let mut squares = [0; 64];
        let squares = &mut squares[..view.moves.count_ones() as usize];
        for (slot, square) in squares.iter_mut().zip(Squares(view.moves)) {
            let order = if depth > 1 { weights.estimate(&self.after(square).view()) } else { 0 };
            *slot = order << 6 | square as i32;
        }
        squares.sort_unstable();
        for square in squares {
            let child = self.after(*square as u32 % 64);
            alpha = alpha.max(-child.search(weights, depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}

/// The board before each disc of one game is placed.
///
/// A search tree is full of poor moves, so each side plays a share of its moves at random, and
/// everyone opens at random.
pub fn game(weights: &Weights, random: &mut Rng) -> Vec<Board> {
    let mut carelessness = [0; 2].map(|_| random.f32().powi(2));
    let (mut position, mut line) = (Position::of(Board::START), Vec::with_capacity(60));
    loop {
        if position.board.moves() == 0 {
            // Either the board that must pass or the next may stand for this many discs.
            let stuck = position.board;
            position = position.passed();
            carelessness.reverse();
            line.push(if random.bool() { stuck } else { position.board });
        } else {
            line.push(position.board);
        }
        let mut squares = Squares(position.board.moves());
        let chosen = if line.len() <= 8 || random.f32() < carelessness[0] {
            squares.nth(random.usize(..squares.0.count_ones().max(1) as usize))
        } else {
            squares.min_by_key(|&square| weights.estimate(&position.after(square).view()))
        };
        let Some(square) = chosen else { return line };
        position = position.after(square);
        carelessness.reverse();
    }
}

/// The exact margin, found by null windows that start from the estimate.
pub fn solve(weights: &Weights, board: Board) -> i32 {
    let (mut lower, mut upper) = (-64, 64);
    let mut guess = weights.estimate(&Position::of(board).view()) / DISC;
    while lower < upper {
        let target = guess.clamp(lower + 1, upper);
        guess = Endgame::settle(Portable, board, target).0;
        *if guess >= target { &mut lower } else { &mut upper } = guess;
    }
    lower
}
