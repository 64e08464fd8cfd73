//! Reads FEN and EPD, and says why a position is impossible.

use cozy_chess::{
    BoardBuilder, BoardBuilderError, Color, File, Piece, Rank, Square, get_king_moves,
};
use secateur::NotationError;

use super::{Chess, FIFTY_MOVES};

type Result<T> = std::result::Result<T, NotationError>;

impl Chess {
    /// Reads a position in FEN, with or without its move counters, or in EPD.
    ///
    /// # Errors
    ///
    /// If `text` is neither, or the position is impossible.
    pub fn from_fen(text: &str) -> Result<Self> {
        match read(text)? {
            (position, end) if text[end..].trim().is_empty() => Ok(position),
            (_, end) => {
                let cause = format!("`{}` follows the position", text[end..].trim());
                Err(NotationError::new(cause).at(end..text.len()))
            }
        }
    }

    /// The position in FEN.
    pub fn fen(&self) -> String {
        self.board.to_string()
    }
}

/// Reads the position that `text` begins with, and tells where it ends.
pub(super) fn read(text: &str) -> Result<(Chess, usize)> {
    let mut fields = Fields { text, at: 0 };
    let mut builder = read_fields(&mut fields)?;
    if is_operations(fields.rest()) {
        read_operations(fields.rest(), &mut builder)?;
        fields.at = text.len();
    }
    Ok((build(&builder).map_err(NotationError::new)?, fields.at))
}

/// The line without its EPD operations, unless one of them sets the fifty-move clock.
pub(super) fn strip_operations(line: &str) -> &str {
    let mut fields = Fields { text: line, at: 0 };
    let idle = |rest: &str| is_operations(rest) && !rest.contains("hmvc");
    if read_fields(&mut fields).is_ok() && idle(fields.rest()) { &line[..fields.at] } else { line }
}

/// The words of a FEN, which end at the first semicolon.
struct Fields<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Fields<'a> {
    fn rest(&self) -> &'a str {
        self.text[self.at..].trim_start()
    }

    fn peek(&self) -> &'a str {
        self.rest().split(|c: char| c == ';' || c.is_whitespace()).next().unwrap_or_default()
    }

    /// Hands the next field, which is empty if there is none, to `read`.
    fn take<T>(&mut self, read: impl FnOnce(&str) -> std::result::Result<T, String>) -> Result<T> {
        let (field, start) = (self.peek(), self.text.len() - self.rest().len());
        if !field.is_empty() {
            self.at = start + field.len();
        }
        read(field).map_err(|cause| NotationError::new(cause).at(start..start + field.len()))
    }

    /// Whether the next field is meant as a counter, and not as in `1. e4` or as an operation.
    fn has_counter(&self) -> bool {
        let field = self.peek();
        field.starts_with(|c: char| c == '-' || c.is_ascii_digit()) && !field.contains('.')
    }
}

type Reading<T = ()> = std::result::Result<T, String>;

fn read_fields(fields: &mut Fields<'_>) -> Result<BoardBuilder> {
    let mut builder = BoardBuilder::empty();
    fields.take(|field| read_pieces(field, &mut builder))?;
    builder.side_to_move = fields.take(read_side)?;
    fields.take(|field| read_castling(field, &mut builder))?;
    builder.en_passant = fields.take(read_en_passant)?;
    if fields.has_counter() {
        builder.halfmove_clock = fields.take(read_clock)?;
    }
    if fields.has_counter() {
        builder.fullmove_number = fields.take(read_move_number)?;
    }
    Ok(builder)
}

fn read_pieces(field: &str, builder: &mut BoardBuilder) -> Reading {
    let rows: Vec<_> = field.split('/').collect();
    if rows.len() == 1 {
        return Err("a FEN must follow, with 8 ranks parted by `/`".into());
    } else if rows.len() != Rank::NUM {
        return Err(format!("the board has {} ranks, not 8", rows.len()));
    }
    for (row, rank) in rows.into_iter().rev().zip(Rank::ALL) {
        let mut squares = 0;
        for symbol in row.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece = Piece::try_from(symbol.to_ascii_lowercase())
                .map_err(|_| format!("`{symbol}` on rank {rank} is not a piece"))?;
            let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
            if let Some(file) = File::try_index(squares) {
                *builder.square_mut(Square::new(file, rank)) = Some((piece, color));
            }
            squares += 1;
        }
        if squares != File::NUM {
            return Err(format!("rank {rank} has {squares} squares, not 8"));
        }
    }
    Ok(())
}

fn read_side(field: &str) -> Reading<Color> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        "" => Err("the side to move, `w` or `b`, is missing after the board".into()),
        _ => Err(format!("the side to move is `w` or `b`, not `{field}`")),
    }
}

/// A word processor turns a hyphen into a dash.
fn is_none(field: &str) -> bool {
    matches!(field, "" | "-" | "–" | "—" | "−")
}

fn read_castling(field: &str, builder: &mut BoardBuilder) -> Reading {
    const RIGHTS: [(char, Color, File); 4] = [
        ('K', Color::White, File::H),
        ('Q', Color::White, File::A),
        ('k', Color::Black, File::H),
        ('q', Color::Black, File::A),
    ];
    if !is_none(field) && !field.chars().all(|letter| "KQkq".contains(letter)) {
        return Err(format!("castling rights are `-` or letters of `KQkq`, not `{field}`"));
    }
    for (letter, color, file) in RIGHTS {
        let [king, rook] =
            [File::E, file].map(|file| Square::new(file, Rank::First.relative_to(color)));
        let at_home = builder.square(king) == Some((Piece::King, color))
            && builder.square(rook) == Some((Piece::Rook, color));
        if at_home && field.is_empty() {
            return Err("the castling rights, such as `KQkq` or `-`, are missing".into());
        } else if field.contains(letter) {
            if !at_home {
                return Err(format!(
                    "castling right `{letter}` needs {color:?}'s king on {king} and a rook on {rook}"
                ));
            }
            let rights = builder.castle_rights_mut(color);
            *(if file == File::H { &mut rights.short } else { &mut rights.long }) = Some(file);
        }
    }
    Ok(())
}

fn read_en_passant(field: &str) -> Reading<Option<Square>> {
    if is_none(field) {
        return Ok(None);
    }
    let square = field.to_ascii_lowercase().parse().map(Some);
    square.map_err(|_| format!("the en passant field is `-` or a square, not `{field}`"))
}

/// Games go on past an unclaimed draw, but the clock need not.
fn read_clock(field: &str) -> Reading<u8> {
    Ok(read_counter(field, "fifty-move clock")?.min(FIFTY_MOVES.into()) as u8)
}

/// Some programs count the moves from 0.
fn read_move_number(field: &str) -> Reading<u16> {
    Ok(read_counter(field, "move number")?.max(1))
}

fn read_counter(field: &str, name: &str) -> Reading<u16> {
    let count = if field == "-" { Ok(0) } else { field.parse() };
    count.map_err(|_| format!("the {name} is a number from 0 to 65535, not `{field}`"))
}

/// People leave out the last semicolon, and with it the only one.
fn is_operations(rest: &str) -> bool {
    const COMMON: [&str; 9] = ["am", "bm", "c0", "ce", "dm", "fmvn", "hmvc", "id", "pv"];
    let opcode = rest.split_whitespace().next().unwrap_or_default();
    opcode != "moves" && (rest.contains(';') || COMMON.contains(&opcode))
}

/// Only the counters matter to the position; the other operations are answers and remarks.
fn read_operations(operations: &str, builder: &mut BoardBuilder) -> Result<()> {
    let unquoted: String = operations.split('"').step_by(2).collect();
    for operation in unquoted.split(';') {
        let mut words = operation.split_whitespace();
        match (words.next(), words.next().unwrap_or_default()) {
            (Some("hmvc"), count) => {
                builder.halfmove_clock = read_clock(count).map_err(NotationError::new)?;
            }
            (Some("fmvn"), count) => {
                builder.fullmove_number = read_move_number(count).map_err(NotationError::new)?;
            }
            _ => {}
        }
    }
    Ok(())
}

fn build(builder: &BoardBuilder) -> Reading<Chess> {
    for color in Color::ALL {
        check_army(builder, color)?;
    }
    let (mover, waiter) = (builder.side_to_move, !builder.side_to_move);
    let board = builder.build().map_err(|error| match (error, builder.en_passant) {
        (BoardBuilderError::InvalidEnPassant, Some(square)) => {
            format!("{waiter:?} cannot just have moved a pawn past the en passant square {square}")
        }
        // Everything else that the builder tests has been tested above.
        _ => format!("{waiter:?} is in check, but it is {mover:?}'s turn"),
    })?;
    if get_king_moves(board.king(mover)).has(board.king(waiter)) {
        return Err("the kings stand next to each other".into());
    }
    match board.checkers().len() {
        checks @ 3.. => Err(format!("{mover:?} is in check from {checks} pieces at once")),
        _ => Ok(Chess { board }),
    }
}

fn check_army(builder: &BoardBuilder, color: Color) -> Reading {
    let squares = |piece| {
        Square::ALL
            .into_iter()
            .filter(move |square| builder.square(*square) == Some((piece, color)))
    };
    let counts = Piece::ALL.map(|piece| squares(piece).count());
    let ([pawns, .., kings], men) = (counts, counts.iter().sum::<usize>());
    let stranded = squares(Piece::Pawn).find(|square| super::moves::LAST_RANKS.has(*square));
    match stranded {
        _ if kings == 0 => Err(format!("{color:?} has no king")),
        _ if kings > 1 => Err(format!("{color:?} has {kings} kings")),
        _ if pawns > 8 => Err(format!("{color:?} has {pawns} pawns")),
        _ if men > 16 => Err(format!("{color:?} has {men} pieces")),
        Some(square) => Err(format!("a pawn cannot stand on {square}")),
        None => Ok(()),
    }
}
