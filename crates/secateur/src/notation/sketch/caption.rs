//! What stands around a board: notes, whose turn it is, and moves.

use super::Legend;
use crate::notation::error::quoted;
use crate::{NotationError, Player};

const TURNS: [&str; 2] = [" to move", " to play"];
const ENDINGS: [&str; 2] = [" has won", "the game is "];
/// The notes that name the side to move.
const TURN_NOTES: [&str; 6] = ["turn", "to move", "to play", "side", "side to move", "next"];

/// A text, taken apart.
#[derive(Default)]
pub(super) struct Parts<'a> {
    /// The lines of the board itself.
    pub drawing: Vec<&'a str>,
    pub notes: Vec<(&'a str, &'a str)>,
    /// Each name that is given to the side to move.
    pub movers: Vec<&'a str>,
    pub is_over: bool,
    /// The end of the text.
    pub moves: &'a str,
}

/// Words such as `X to move`, with what stands before and after them.
pub(super) struct Caption<'a> {
    pub before: &'a str,
    /// `None` once the game is over.
    mover: Option<&'a str>,
    after: &'a str,
}

impl Legend<'_> {
    pub(super) fn parts<'a>(&self, text: &'a str) -> Parts<'a> {
        let (mut parts, mut board) = (Parts::default(), text);
        if let Some(Caption { before, mover, after }) = self.caption(text) {
            (parts.movers, parts.is_over) = (Vec::from_iter(mover), mover.is_none());
            (board, parts.moves) =
                if before.trim().is_empty() { (after, "") } else { (before, after) };
        }
        if parts.moves.is_empty() {
            let is_last = text.ends_with(board);
            (board, parts.moves) = split_moves(board).filter(|_| is_last).unwrap_or((board, ""));
        } else if let Some(("", moves)) = split_moves(parts.moves.trim_start()) {
            parts.moves = moves;
        }
        for line in board.split(['\n', '\r']).map(|line| self.uncommented(line)) {
            if let Some((name, value)) = self.note(line) {
                parts.notes.push((name, value));
                if TURN_NOTES.contains(&&*name.to_ascii_lowercase()) && !self.is_counter(name) {
                    parts.movers.push(value);
                }
            } else if !parts.drawing.is_empty() && self.is_side_alone(line) {
                parts.movers.push(line.trim());
            } else if !line.trim().is_empty() && !self.is_tally(line) {
                parts.drawing.push(line);
            }
        }
        parts
    }

    pub(super) fn caption<'a>(&self, text: &'a str) -> Option<Caption<'a>> {
        let lower = text.to_ascii_lowercase();
        let find = |phrase: &str| Some((lower.find(phrase)?, phrase.len()));
        let turn = TURNS.into_iter().find_map(find);
        let turn = turn.filter(|(at, length)| !text[at + length..].starts_with(':'));
        let (at, length) = turn.or_else(|| ENDINGS.into_iter().find_map(find))?;
        let line = text[..at].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        // A name may have several words, and may follow the cells on their line.
        let words = text[line..at].rmatch_indices([' ', '\t']).map(|(gap, _)| line + gap + 1);
        let starts: Vec<_> = words.take(4).chain([line]).collect();
        let named = starts.into_iter().rev().find(|&start| self.side(&text[start..at]).is_some());
        let (start, after) = (named.unwrap_or(line), &text[at + length..]);
        Some(Caption {
            before: &text[..start],
            mover: turn.map(|_| text[start..at].trim()),
            after: if turn.is_some() { after.trim_start_matches(['.', '!']) } else { "" },
        })
    }

    /// The player of this name, or with this one kind of piece.
    fn side(&self, name: &str) -> Option<Player> {
        let (name, pieces) = (name.trim().to_lowercase(), &self.start.grid().pieces);
        let named = |side: &Player| {
            [self.sides[side.index()].to_lowercase(), side.to_string()].contains(&name)
        };
        let by_piece = || {
            let piece = self.start.grid().piece(self.symbol(&name)?)?;
            piece.owner.filter(|_| pieces.len() == 2)
        };
        [Player::FIRST, Player::SECOND].into_iter().find(named).or_else(by_piece)
    }

    /// The side that `names` stand for. Chance is none.
    pub(super) fn mover(&self, names: &[&str]) -> Result<Option<Player>, NotationError> {
        let ([first, second], mut mover) = (&self.sides, None);
        for name in names.iter().filter(|name| !name.eq_ignore_ascii_case("chance")) {
            let side = self.side(name).ok_or_else(|| {
                let name = quoted(name);
                NotationError::new(format!(
                    "the side to move is `{first}` or `{second}`, not {name}"
                ))
            })?;
            if *mover.get_or_insert(side) != side {
                return Err(NotationError::new("both sides are said to be to move"));
            }
        }
        Ok(mover)
    }

    fn is_counter(&self, name: &str) -> bool {
        self.start.grid().counters.iter().any(|counter| counter.text.eq_ignore_ascii_case(name))
    }

    pub(super) fn is_side_alone(&self, line: &str) -> bool {
        self.start.grid().columns > 1 && self.side(line).is_some()
    }

    /// A line `name: value`.
    pub(super) fn note<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (name, value) =
            line.rsplit_once(':').map(|(name, value)| (name.trim(), value.trim()))?;
        let is_plain = name.len() > 1 && name.chars().all(|c| c.is_alphabetic() || c == ' ');
        (is_plain || self.is_counter(name)).then_some((name, value))
    }

    /// A line such as `Black (X) 4, White (O) 1`, which tells nothing new.
    pub(super) fn is_tally(&self, line: &str) -> bool {
        line.split_once(" (").is_some_and(|(name, _)| name.len() > 1 && self.side(name).is_some())
    }

    pub(super) fn uncommented<'a>(&self, line: &'a str) -> &'a str {
        line.split_once('#').filter(|_| self.symbol("#").is_none()).map_or(line, |(kept, _)| kept)
    }
}

/// What stands before and after the word `moves`.
pub(super) fn split_moves(text: &str) -> Option<(&str, &str)> {
    text.split_once("moves").filter(|(_, after)| after.starts_with(char::is_whitespace))
}
