//! Othello's moves and positions in writing, and its board as text.

use std::fmt;

use secateur::{Game, Notation, NotationError, Player, Record, Sketch};

use super::{Move, Othello, ggf};

/// The value of a square that a drawing marks as a legal move.
const LEGAL: u8 = 3;
const SYMBOLS: [(&str, u8); 9] = [
    ("+", LEGAL),
    ("*", 1),
    ("B", 1),
    ("W", 2),
    ("●", 1),
    ("○", 2),
    ("⚫", 1),
    ("⚪", 2),
    ("🟩", 0),
];

impl Othello {
    /// A move list, which may follow a game in GGF or an OBF line.
    fn read_line(self, text: &str) -> Result<Record<Self>, NotationError> {
        let text = self.strip_answer(text);
        let (record, end) = match text {
            _ if ggf::begins(text) => ggf::read(text)?,
            _ if is_board(text) => {
                read_board(text).map(|(board, end)| (Record::new(board), end))?
            }
            _ => (Record::new(self), 0),
        };
        record.play_list(&without_punctuation(&text[end..])).map_err(|error| error.offset(end))
    }

    /// Where a drawing does not say whose turn it is, the moves that it marks may.
    fn set_up(sketch: &Sketch<'_>) -> Result<Self, NotationError> {
        let [black, white, legal] = [1, 2, LEGAL].map(|value| {
            sketch.cells().iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell == value))
        });
        let with = |side| {
            Self::from_discs(black, white, side)
                .map_err(|error| NotationError::new(error.to_string()))
        };
        let both = [with(Player::FIRST)?, with(Player::SECOND)?];
        let side = sketch.to_move().or_else(|error| {
            match both.map(|game| game.board.moves() == legal) {
                _ if both[0].outcome().is_some() => Ok(Player::FIRST),
                [true, false] if legal != 0 => Ok(Player::FIRST),
                [false, true] if legal != 0 => Ok(Player::SECOND),
                _ => Err(error),
            }
        })?;
        Ok(both[side.index()])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.square() {
            Some(_) => f.pad(&format!("{}{}", char::from(b'a' + self.0 % 8), self.0 / 8 + 1)),
            None => f.pad("pass"),
        }
    }
}

impl Notation for Othello {
    fn move_name(&self, mv: &Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, name: &str) -> Result<Move, NotationError> {
        let mv = match *name.to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'h', row @ b'1'..=b'8'] => Move(8 * (row - b'1') + (column - b'a')),
            [b'p', b'a' | b's'] | [b'p', b'a', b's', b's'] | [b'-', b'-'] => Move::PASS,
            _ => {
                let cause =
                    format!("`{name}` is not a move: write a square from a1 to h8, or pass");
                return Err(NotationError::new(cause));
            }
        };
        let legal = secateur::legal_moves(self);
        let fault = match mv.square() {
            _ if legal.contains(&mv) => return Ok(mv),
            None => "there is a move to play".to_owned(),
            Some(square) if self.board.empty() >> square & 1 == 0 => format!("{mv} is taken"),
            Some(_) => format!("{mv} flips no disc"),
        };
        let (player, legal) = (self.player_name(self.to_move), legal.iter().map(Move::to_string));
        let legal = legal.collect::<Vec<_>>().join(" ");
        Err(NotationError::new(format!(
            "`{name}` is illegal, as {fault}; {player} can play {legal}"
        )))
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        let pass = word.get(..4).filter(|start| start.eq_ignore_ascii_case("pass"));
        // A third character that is a digit belongs to a mistyped square, such as `a10`.
        let cut = !word.as_bytes().get(2).is_some_and(u8::is_ascii_digit);
        pass.or(word.get(..2).filter(|_| cut)).unwrap_or(word)
    }

    fn implied_move(&self) -> Option<Move> {
        (self.board.moves() == 0 && self.outcome().is_none()).then_some(Move::PASS)
    }

    /// A move list, a game in GGF, an OBF line or a drawing. Moves may follow each.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        self.read_line(text).or_else(|error| {
            let is_drawing = text.trim().contains(['\n', '[']) && !ggf::begins(text);
            match Sketch::read(self, text, &SYMBOLS) {
                Ok(Some(sketch)) if is_drawing || sketch.to_move().is_ok() => {
                    sketch.play_from(Self::set_up(&sketch)?)
                }
                Err(fault) if is_drawing => Err(fault),
                _ => Err(error),
            }
        })
    }

    fn position_lines(&self, lines: &[&str]) -> Option<usize> {
        if !ggf::begins(lines.first()?) {
            return Some(1);
        }
        // A game that is cut short must not take the next with it.
        let end = |(at, line): (usize, &&str)| {
            (at > 0 && ggf::begins(line)).then_some(at).or(line.contains(";)").then_some(at + 1))
        };
        lines.iter().enumerate().find_map(end)
    }

    /// A board ends at its semicolon. Semicolons may part the moves of a list, which goes on until
    /// an answer such as `C3:+0`. A comment begins with `%`.
    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        if ggf::begins(line) {
            return line;
        }
        let before = line.split_once('%').map(|(before, _)| before);
        let line = before.filter(|before| !before.trim().is_empty()).unwrap_or(line);
        let end = match line.split_once(';') {
            Some((first, _)) if is_board(first) => Some(first.len()),
            _ => line.find(':').and_then(|colon| line[..colon].rfind(';')),
        };
        line[..end.unwrap_or(line.len())].trim_end()
    }

    fn player_name(&self, player: Player) -> String {
        ["Black", "White"][player.index()].to_owned()
    }
}

/// Every move has a digit, and only a pass or a dash between moves can look like a square.
fn is_board(text: &str) -> bool {
    let marks = text.chars().filter(|&mark| square_of(mark).is_some()).count();
    marks >= 8 && marks > text.chars().filter(char::is_ascii_digit).count()
}

/// Blanks out move numbers such as `12.`, semicolons and a dash between two moves. The rest stays
/// in its place, for the messages.
fn without_punctuation(list: &str) -> String {
    let (mut plain, mut digits) = (String::with_capacity(list.len()), 0);
    for (at, c) in list.char_indices() {
        let blanks = match c {
            ';' => 1,
            '-' if digits > 0 && list[at + 1..].starts_with(char::is_alphabetic) => 1,
            '.' if digits > 0 && !list[..at - digits].ends_with(char::is_alphabetic) => digits + 1,
            _ => 0,
        };
        digits = if c.is_ascii_digit() { digits + 1 } else { 0 };
        plain.push(c);
        plain.replace_range(plain.len() - blanks.., &" ".repeat(blanks));
    }
    plain
}

/// The side that `text` begins with by its colour, as `Black` or `B`, and the length of that word.
fn colour(text: &str) -> Option<(Player, usize)> {
    let word = text.split(|c: char| !c.is_alphanumeric()).next()?;
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Some((Player::FIRST, word.len())),
        "w" | "white" => Some((Player::SECOND, word.len())),
        _ => None,
    }
}

/// What a character of an OBF line stands for.
#[derive(Clone, Copy)]
enum Mark {
    Empty,
    Disc(Player),
}

fn square_of(mark: char) -> Option<Mark> {
    match mark {
        '-' | '.' => Some(Mark::Empty),
        'X' | 'x' | '*' => Some(Mark::Disc(Player::FIRST)),
        'O' | 'o' => Some(Mark::Disc(Player::SECOND)),
        _ => None,
    }
}

/// Reads the squares and the side to move, and tells where they end.
pub(super) fn read_board(text: &str) -> Result<(Othello, usize), NotationError> {
    let is_gap = |c: char| c.is_whitespace() || c == '/' || c == ',';
    let mut marks = Vec::new();
    let mut end = 0;
    for (at, c) in text.char_indices().filter(|&(_, c)| !is_gap(c)) {
        if marks.len() == 64
            && let Some((side, length)) = colour(&text[at..])
        {
            marks.push(Mark::Disc(side));
            end = at + length;
            break;
        }
        match (square_of(c), Move::on(marks.len() as u32)) {
            (Some(mark), _) => marks.push(mark),
            (None, _) if marks.len() > 64 => break,
            (None, square) => {
                let cause = match square {
                    Some(square) => format!("square {square} is `{c}`, but must be X, O or -"),
                    None => format!("the side to move is `{c}`, but must be X or O"),
                };
                return Err(NotationError::new(cause).at(at..at + c.len_utf8()));
            }
        }
        end = at + c.len_utf8();
    }
    let Some(&[Mark::Disc(to_move)]) = marks.get(64..) else {
        return Err(NotationError::new(miscount(&text[..end], marks.len())));
    };
    let mut discs = [0; 2];
    for (square, mark) in marks[..64].iter().enumerate() {
        if let Mark::Disc(player) = mark {
            discs[player.index()] |= 1 << square;
        }
    }
    let position = Othello::from_discs(discs[0], discs[1], to_move);
    Ok((position.map_err(|error| NotationError::new(error.to_string()))?, end))
}

/// Why a `board` of this many `marks` is not 64 squares and a side.
fn miscount(board: &str, marks: usize) -> String {
    let has_side = board.rsplit(char::is_whitespace).next().is_some_and(|last| last.len() == 1);
    match marks - usize::from(has_side) {
        64 => "the side to move, X or O, must follow the 64 squares".to_owned(),
        squares => format!("the board has {squares} squares, but needs 64 and the side to move"),
    }
}

impl fmt::Display for Othello {
    /// Black is `X` and White `O`; a `+` marks each legal move.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (black, white) = (self.discs(Player::FIRST), self.discs(Player::SECOND));
        let layers = [(black, 'X'), (white, 'O'), (self.board.moves(), '+')];
        writeln!(f, "  a b c d e f g h")?;
        for row in 0..8 {
            write!(f, "{}", row + 1)?;
            for square in 8 * row..8 * row + 8 {
                let layer = layers.iter().find(|(squares, _)| squares >> square & 1 == 1);
                write!(f, " {}", layer.map_or('.', |&(_, mark)| mark))?;
            }
            writeln!(f)?;
        }
        write!(f, "Black (X) {}, White (O) {}", black.count_ones(), white.count_ones())
    }
}
