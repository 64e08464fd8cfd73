//! A chess position as a drawing, and back.

use std::fmt;

use cozy_chess::{Color, File, Rank, Square};
use secateur::{NotationError, Record, Sketch};

use super::Chess;

/// The letters of the board's kinds of piece, from 1.
const LETTERS: &[u8] = b"PpNnBbRrQqKk";
const FIGURINES: [(&str, u8); 13] = [
    ("♙", 1),
    ("♟", 2),
    ("♘", 3),
    ("♞", 4),
    ("♗", 5),
    ("♝", 6),
    ("♖", 7),
    ("♜", 8),
    ("♕", 9),
    ("♛", 10),
    ("♔", 11),
    ("♚", 12),
    ("⭘", 0),
];

/// The game that begins with the drawing in `text`, if there is one.
pub(super) fn read(start: &Chess, text: &str) -> Result<Option<Record<Chess>>, NotationError> {
    let Some(sketch) = Sketch::read(start, text, &FIGURINES)? else { return Ok(None) };
    let pieces = placement(sketch.cells());
    let fen = match sketch.note("FEN") {
        Some(fen) if fen.split_whitespace().next() == Some(&pieces) => fen.to_owned(),
        Some(_) => return Err(NotationError::new("the drawing and its FEN differ: leave one out")),
        None => {
            let side = ["w", "b"][sketch.to_move()?.index()];
            let castling = match sketch.note("castling") {
                Some(rights) => rights,
                None if may_castle(sketch.cells()) => {
                    let cause = "the drawing does not tell who may castle: \
                                 add a line such as `Castling: KQkq` or `Castling: -` below it";
                    return Err(NotationError::new(cause));
                }
                None => "-",
            };
            format!("{pieces} {side} {castling} {}", sketch.note("en passant").unwrap_or("-"))
        }
    };
    let position = Chess::from_fen(&fen).map_err(|error| NotationError::new(error.cause()))?;
    sketch.play_from(position).map(Some)
}

/// The first field of a FEN.
fn placement(cells: &[u8]) -> String {
    let run = |run: &[u8]| match run[0] {
        0 => run.len().to_string(),
        piece => char::from(LETTERS[usize::from(piece) - 1]).to_string(),
    };
    let rank = |rank: &[u8]| rank.chunk_by(|a, b| *a == 0 && *b == 0).map(run).collect();
    cells.chunks(8).map(rank).collect::<Vec<String>>().join("/")
}

/// Whether a king and one of its rooks stand where they began.
fn may_castle(cells: &[u8]) -> bool {
    let at_home = |rank: &[u8], rook, king| rank[4] == king && [rank[0], rank[7]].contains(&rook);
    at_home(&cells[56..], 7, 11) || at_home(cells, 8, 12)
}

/// White's pieces are capitals, and White plays up the board. The FEN below holds all the rest.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in Rank::ALL.into_iter().rev() {
            write!(f, "{rank} ")?;
            for square in File::ALL.map(|file| Square::new(file, rank)) {
                let symbol = self.board.piece_on(square).map_or('.', char::from);
                let white = self.board.colors(Color::White).has(square);
                write!(f, " {}", if white { symbol.to_ascii_uppercase() } else { symbol })?;
            }
            writeln!(f)?;
        }
        write!(f, "   a b c d e f g h\nFEN: {}", self.fen())
    }
}
