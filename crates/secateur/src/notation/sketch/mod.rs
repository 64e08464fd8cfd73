//! A board as people draw or list it.

mod caption;
mod cells;
mod extent;
mod words;

use super::{Notation, NotationError};
use crate::game::board::Diagram;
use crate::{Board, Game, Player, Record};

/// A board that was read from text. A game makes a position of it in
/// [`parse_position`](Notation::parse_position).
///
/// The rows stand on lines of their own, between slashes or in nested lists, or all cells are one
/// list. Bars, rulings and coordinates may come with them. Below may stand counters and notes, as
/// `name: value`, then a caption such as `X to move`, and then moves. So it reads what
/// [`draw_board`](crate::draw_board) draws.
///
/// ```
/// use secateur::{Player, Sketch};
///
/// let start = secateur_games::TicTacToe::new();
/// let sketch = Sketch::read(&start, "X.. / .O. / ..? X to move", &[("?", 0)])?.unwrap();
/// assert_eq!(sketch.cells(), [1, 0, 0, 0, 2, 0, 0, 0, 0]);
/// assert_eq!(sketch.to_move()?, Player::FIRST);
/// assert!(Sketch::read(&start, "1 5", &[])?.is_none());
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sketch<'a> {
    cells: Vec<u8>,
    counters: Vec<i32>,
    is_list: bool,
    notes: Vec<(&'a str, &'a str)>,
    to_move: Option<Player>,
    is_over: bool,
    sides: [String; 2],
    moves: &'a str,
    moves_at: usize,
}

impl<'a> Sketch<'a> {
    /// Reads a board of the game that `start` begins, or gives `None` if `text` looks like none.
    /// Try a move list first, since some look like boards.
    ///
    /// A cell holds a piece's symbol, or `.`, `_`, `-`, `b` or nothing if it is empty. With only
    /// two kinds of piece, 0, 1 and 2 or -1 will do. `symbols` are further ones, with their values.
    ///
    /// # Errors
    ///
    /// If the board has another size or an unknown symbol, or lacks a counter.
    pub fn read<G: Board + Notation>(
        start: &G,
        text: &'a str,
        symbols: &[(&str, u8)],
    ) -> Result<Option<Self>, NotationError> {
        let Ok(board) = Diagram::of(start) else { return Ok(None) };
        Legend::new(start, board, symbols).read(text)
    }

    /// The cells' [values](Board::cell), in reading order.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// The [counters](Board::counters). In a [list](Self::is_list) of counts they follow the cells.
    pub fn counters(&self) -> &[i32] {
        &self.counters
    }

    /// Whether the cells were one list, with nothing to show where a row ends.
    pub fn is_list(&self) -> bool {
        self.is_list
    }

    /// The value in a line `name: value`, in any letter case.
    pub fn note(&self, name: &str) -> Option<&'a str> {
        self.notes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// Who the text says is to move.
    ///
    /// # Errors
    ///
    /// If it does not say, with the way to say it.
    pub fn to_move(&self) -> Result<Player, NotationError> {
        self.to_move.ok_or_else(|| {
            let [first, second] = &self.sides;
            NotationError::new(format!(
                "the board does not tell whose turn it is: add `{first} to move` or `{second} to move`"
            ))
        })
    }

    /// Plays the moves that follow the board, from the `position` that the game has made of it.
    ///
    /// # Errors
    ///
    /// If the position belies the caption, or a move is illegal.
    pub fn play_from<G: Notation>(&self, position: G) -> Result<Record<G>, NotationError> {
        let moves = moves_after(self, &position)?;
        Record::new(position).play_list(moves).map_err(|error| error.offset(self.moves_at))
    }

    fn check_caption(&self, to_move: Player, is_over: bool) -> Result<(), NotationError> {
        match self.to_move {
            Some(said) if said != to_move => Err(NotationError::new(format!(
                "on this board {} is to move, not {}",
                self.sides[to_move.index()],
                self.sides[said.index()]
            ))),
            _ if self.is_over && !is_over => Err(NotationError::new(
                "the game is said to be over, but its board does not show that: give the moves",
            )),
            _ => Ok(()),
        }
    }
}

/// What a game's boards are written with. It owes nothing to the game's type.
#[derive(Clone, Debug)]
pub struct Legend<'s> {
    start: Diagram,
    sides: [String; 2],
    symbols: &'s [(&'s str, u8)],
    /// The game's own drawing of the start.
    picture: String,
}

impl<'s> Legend<'s> {
    /// For the game that `start` begins, which has this `board`.
    pub fn new<G: Notation>(start: &G, board: Diagram, symbols: &'s [(&'s str, u8)]) -> Self {
        let sides = [Player::FIRST, Player::SECOND].map(|side| start.player_name(side));
        Self { start: board, sides, symbols, picture: start.to_string() }
    }

    /// The board of the start.
    pub fn start(&self) -> &Diagram {
        &self.start
    }

    /// See [`Sketch::read`].
    ///
    /// # Errors
    ///
    /// As there.
    pub fn read<'a>(&self, text: &'a str) -> Result<Option<Sketch<'a>>, NotationError> {
        let parts = self.parts(text);
        let rows = self.rows(&parts.drawing);
        let (cells, listed) = match self.cells(&rows) {
            Ok(found) => found,
            Err(cause) if self.resembles(&rows) => return Err(NotationError::new(cause)),
            Err(_) => return Ok(None),
        };
        let to_move = self.mover(&parts.movers)?;
        let mut sketch = Sketch {
            cells,
            counters: Vec::new(),
            is_list: rows.len() == 1,
            notes: parts.notes,
            to_move,
            is_over: parts.is_over,
            sides: self.sides.clone(),
            moves: parts.moves,
            moves_at: text.len() - parts.moves.len(),
        };
        sketch.counters = if listed.is_empty() { self.counters(&sketch)? } else { listed };
        Ok(Some(sketch))
    }

    fn counters(&self, sketch: &Sketch<'_>) -> Result<Vec<i32>, NotationError> {
        let value = |name: &str| {
            sketch.note(name).and_then(|value| value.parse().ok()).ok_or_else(|| {
                NotationError::new(format!("the board needs a line such as `{name}: 0`"))
            })
        };
        self.start.grid().counters.iter().map(|counter| value(&counter.text)).collect()
    }
}

/// The text of the moves that follow a board, for a game that reads them in a way of its own.
///
/// # Errors
///
/// If the `position` that it has made of the board belies the caption.
pub fn moves_after<'a>(
    sketch: &Sketch<'a>,
    position: &impl Game,
) -> Result<&'a str, NotationError> {
    sketch.check_caption(position.to_move(), position.outcome().is_some())?;
    Ok(sketch.moves)
}
