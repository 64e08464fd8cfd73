//! Hexapawn: a board, make and undo, and structs as moves, but no notation.

use std::error::Error;

use secateur::{Board, Game, Layout, Moves, Outcome, Player, Symmetry};

/// Three pawns a side on nine squares. Reaching the far row wins, and having no move loses.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hexapawn {
    /// In reading order, so the first player goes towards square 0.
    squares: [Option<Player>; 9],
    turn: Player,
    fault: Option<Fault>,
}

/// A mistake that is made on purpose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fault {
    /// Undoing forgets a captured pawn.
    Undo,
    /// The board shows a piece that the layout lacks.
    Board,
    /// The wrong side wins.
    Ending,
    /// The game reports a failure once it has a pawn in the middle.
    Failure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    from: usize,
    to: usize,
}

impl Hexapawn {
    pub fn new(fault: Option<Fault>) -> Self {
        let rows = [Some(Player::SECOND), None, Some(Player::FIRST)];
        Self { squares: std::array::from_fn(|at| rows[at / 3]), turn: Player::FIRST, fault }
    }

    fn steps(&self) -> impl Iterator<Item = Step> {
        let is_legal = |&Step { from, to }: &Step| {
            let (back, front) = if self.turn == Player::FIRST { (to, from) } else { (from, to) };
            let fits = match (from % 3).abs_diff(to % 3) {
                0 => self.squares[to].is_none(),
                sideways => sideways == 1 && self.squares[to] == Some(self.turn.opponent()),
            };
            self.squares[from] == Some(self.turn) && back / 3 + 1 == front / 3 && fits
        };
        (0..81).map(|pair| Step { from: pair / 9, to: pair % 9 }).filter(is_legal)
    }
}

impl Game for Hexapawn {
    type Move = Step;

    fn to_move(&self) -> Player {
        self.turn
    }

    fn moves(&self, out: &mut Moves<'_, Step>) {
        out.extend(self.steps());
    }

    fn play(&mut self, Step { from, to }: Step) {
        self.squares[to] = self.squares[from].take();
        self.turn = self.turn.opponent();
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_arrived = self.squares[..3].contains(&Some(Player::FIRST))
            || self.squares[6..].contains(&Some(Player::SECOND));
        let winner =
            if self.fault == Some(Fault::Ending) { self.turn } else { self.turn.opponent() };
        (has_arrived || self.steps().next().is_none()).then(|| Outcome::win(winner))
    }

    fn with_move<R>(&mut self, step: Step, visit: impl FnOnce(&mut Self) -> R) -> R {
        let captured = self.squares[step.to].filter(|_| self.fault != Some(Fault::Undo));
        self.play(step);
        let result = visit(self);
        self.squares[step.from] = std::mem::replace(&mut self.squares[step.to], captured);
        self.turn = self.turn.opponent();
        result
    }

    fn failure(&self) -> Option<Box<dyn Error + Send + Sync>> {
        let fails = self.fault == Some(Fault::Failure) && self.squares[4].is_some();
        fails.then(|| "the middle square is out of order".into())
    }
}

impl Board for Hexapawn {
    fn layout(&self) -> Layout {
        Layout::grid(3, 3).pieces("W", "B").symmetry(Symmetry::LEFT_RIGHT)
    }

    fn cell(&self, row: usize, column: usize) -> u8 {
        let first = if self.fault == Some(Fault::Board) { 2 } else { 1 };
        self.squares[3 * row + column].map_or(0, |owner| first + owner.index() as u8)
    }
}
