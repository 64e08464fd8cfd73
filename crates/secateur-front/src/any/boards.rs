//! Reads the board of a game that has no way to set one up, by finding play that leads to it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use secateur::internal::{Diagram, Legend, moves_after};
use secateur::{Game, NotationError, Player, Record, Sketch, after_move, legal_moves};

use super::{AnyGame, AnyMove};
use crate::words;

/// The most positions that each of the two searches looks at.
const MOST_POSITIONS: usize = 50_000;

impl AnyGame {
    /// What the game's boards are written with, if it has any.
    pub fn legend(&self) -> Option<Legend<'static>> {
        // A game in Python declares its pieces as they appear.
        if self.diagram()?.grid().pieces.len() < 2 {
            let next = |game: &Self| Some(after_move(game, legal_moves(game).into_iter().next()?));
            std::iter::successors(next(self), next).take(2).for_each(|game| drop(game.board()));
        }
        Some(Legend::new(self, self.diagram()?, &[]))
    }

    /// Moves that lead from here to the board of `later`.
    ///
    /// # Errors
    /// If none are found.
    pub fn moves_to(&self, later: &Self) -> Result<Vec<AnyMove>, NotationError> {
        let board = later.diagram().filter(|board| board.grid().is_whole && self.is_duel());
        let board = board.ok_or_else(|| NotationError::new("give the moves from the start"))?;
        let (cells, counters) = (board.cells(), board.counters());
        Goal { cells, counters, to_move: Some(later.to_move()) }.line_from(self)
    }

    fn diagram(&self) -> Option<Diagram> {
        self.board()?.ok()
    }
}

/// The position that `text` draws, and the text of the moves after it.
pub(super) fn read<'a>(
    start: &AnyGame,
    text: &'a str,
) -> Result<Option<(AnyGame, &'a str)>, NotationError> {
    let legend = text.contains(['\n', '/', '[', '|', '.']).then(|| start.legend()).flatten();
    let Some(legend) = legend.filter(|legend| !reads_boards(start, legend)) else {
        return Ok(None);
    };
    let Some(sketch) = legend.read(text)? else { return Ok(None) };
    if !start.is_duel() || !legend.start().grid().is_whole {
        return Err(NotationError::new(
            "give the moves: a board is read only in a game of two players without chance that \
             declares its board whole",
        ));
    }
    let position = set_up(start, &sketch)?;
    let moves = moves_after(&sketch, &position)?;
    Ok(Some((position, moves)))
}

/// A game that reads its own drawings has had the last word on this one.
fn reads_boards(start: &AnyGame, legend: &Legend<'_>) -> bool {
    let diagram = format!("{}\n{} to move", legend.start(), words::mover(start));
    [words::board(start, None), diagram].iter().any(|text| start.read_own(text).is_ok())
}

fn set_up(start: &AnyGame, sketch: &Sketch<'_>) -> Result<AnyGame, NotationError> {
    let (cells, counters) = (sketch.cells(), sketch.counters());
    let mut record = Record::new(start.clone());
    let mut are_placings = true;
    for mv in (Goal { cells, counters, to_move: sketch.to_move().ok() }).line_from(start)? {
        let before = record.position().diagram();
        record.play(mv);
        are_placings &=
            before.zip(record.position().diagram()).is_some_and(|(a, b)| is_placing(&a, &b));
    }
    // Pieces that are placed by turns, and stay, tell whose turn it is.
    if (!are_placings || record.moves().is_empty()) && record.outcome().is_none() {
        sketch.to_move()?;
    }
    Ok(record.position().clone())
}

/// Whether the mover put pieces of its own on empty cells, and passed the turn.
fn is_placing(before: &Diagram, after: &Diagram) -> bool {
    let owner = |value| before.grid().piece(value).and_then(|piece| piece.owner);
    let mut changes = before.changes(after).peekable();
    before.to_move() != after.to_move()
        && changes.peek().is_some()
        && changes.all(|change| change.before == 0 && owner(change.after) == Some(before.to_move()))
}

struct Goal<'a> {
    cells: &'a [u8],
    counters: &'a [i32],
    to_move: Option<Player>,
}

/// A position that the search has met.
struct Step {
    /// `None` once its moves have been tried.
    game: Option<AnyGame>,
    /// The step before, and the move from there.
    from: Option<(usize, AnyMove)>,
}

enum Finding {
    Line(Vec<AnyMove>),
    Nothing,
    TooMany,
}

impl Goal<'_> {
    /// Moves that each bring the board nearer are enough where pieces stay, and are tried first.
    fn line_from(&self, start: &AnyGame) -> Result<Vec<AnyMove>, NotationError> {
        if let Finding::Line(line) = self.search(start, false) {
            return Ok(line);
        }
        match self.search(start, true) {
            Finding::Line(line) => Ok(line),
            Finding::Nothing => {
                Err(NotationError::new("no play from the start leads to this board"))
            }
            Finding::TooMany => Err(NotationError::new(format!(
                "no play that leads to this board was found in {MOST_POSITIONS} positions: give the moves"
            ))),
        }
    }

    /// How many cells and counters differ.
    fn distance(&self, board: &Diagram) -> usize {
        let cells = self.cells.iter().zip(board.cells()).filter(|(a, b)| a != b);
        cells.count() + self.counters.iter().zip(board.counters()).filter(|(a, b)| a != b).count()
    }

    /// Goes on from the nearest board that it has met.
    fn search(&self, start: &AnyGame, may_stray: bool) -> Finding {
        let Some(board) = start.diagram() else { return Finding::Nothing };
        let mut nearest = BinaryHeap::from([(Reverse(self.distance(&board)), 0)]);
        let mut steps = vec![Step { game: Some(start.clone()), from: None }];
        let (mut seen, mut looked_at) = (HashSet::from([fingerprint(&board)]), 0);
        while let Some((Reverse(distance), at)) = nearest.pop() {
            let Some(game) = steps[at].game.take() else { continue };
            if distance == 0 && self.to_move.is_none_or(|side| side == game.to_move()) {
                return Finding::Line(line_to(&steps, at));
            }
            for mv in legal_moves(&game) {
                looked_at += 1;
                if looked_at > MOST_POSITIONS {
                    return Finding::TooMany;
                }
                let child = after_move(&game, mv.clone());
                let Some(board) = child.diagram() else { return Finding::TooMany };
                let left = self.distance(&board);
                if (may_stray || left < distance) && seen.insert(fingerprint(&board)) {
                    nearest.push((Reverse(left), steps.len()));
                    steps.push(Step { game: Some(child), from: Some((at, mv)) });
                }
            }
        }
        Finding::Nothing
    }
}

/// A board without its grid, which is the larger part.
fn fingerprint(board: &Diagram) -> Vec<u8> {
    let counters = board.counters().iter().flat_map(|counter| counter.to_le_bytes());
    board.cells().iter().copied().chain(counters).chain([board.to_move().index() as u8]).collect()
}

fn line_to(steps: &[Step], last: usize) -> Vec<AnyMove> {
    let back = std::iter::successors(steps[last].from.as_ref(), |(at, _)| steps[*at].from.as_ref());
    let mut line: Vec<_> = back.map(|(_, mv)| mv.clone()).collect();
    line.reverse();
    line
}
