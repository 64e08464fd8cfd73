//! Reads a list of moves.

use super::error::quoted;
use super::{Notation, NotationError};
use crate::Record;

impl<G: Notation> Record<G> {
    /// Plays a list of moves. Commas and spaces part them, and may be left out where the game
    /// can [tell them apart](Notation::first_move). The list may be numbered, as
    /// `1. a b 2. c`, or stand in brackets, as `["a", "b"]`.
    ///
    /// # Errors
    ///
    /// At the first move that is illegal or comes after the end of the game.
    pub fn play_list(self, text: &str) -> Result<Self, NotationError> {
        // A game's own names come first, and `[1]` may be one.
        let list = text.trim_start();
        let is_bracketed = list.strip_prefix('[').is_some_and(|rest| !rest.contains('['))
            && list.matches(']').count() == 1
            && self.read_first(first_word(list)).is_err();
        if is_bracketed {
            self.play_bare_list(&text.replace(['[', ']', '"', '\''], " "))
        } else {
            self.play_bare_list(text)
        }
    }

    fn play_bare_list(mut self, text: &str) -> Result<Self, NotationError> {
        let mut rest = text.trim_start_matches(is_separator);
        // A game's own names come first, and `1.2` may be one.
        let is_numbered = after_number(rest, 1).is_some()
            && (self.has_ended() || self.position().parse_move(first_word(rest)).is_err());
        let (mut moves, mut numbers) = (0, 0);
        while !rest.is_empty() {
            if is_numbered && let Some(after) = after_number(rest, numbers + 1) {
                (rest, numbers) = (after, numbers + 1);
            }
            moves += 1;
            let place = |error: NotationError| error.offset(text.len() - rest.len()).in_move(moves);
            let length = self.play_first(first_word(rest)).map_err(place)?;
            rest = rest[length..].trim_start_matches(is_separator);
        }
        Ok(self)
    }

    /// Plays the move that `word` begins with, and gives the length of its name.
    fn play_first(&mut self, word: &str) -> Result<usize, NotationError> {
        let mut read = self.read_first(word);
        if read.is_err()
            && !self.has_ended()
            && let Some(implied) = self.position().implied_move()
        {
            self.play(implied);
            read = self.read_first(word);
        }
        let (mv, length) = read?;
        self.play(mv);
        Ok(length)
    }

    fn read_first(&self, word: &str) -> Result<(G::Move, usize), NotationError> {
        if self.has_ended() {
            let cause = format!("{} comes after the end of the game", quoted(word));
            return Err(NotationError::new(cause).at(0..word.len()));
        }
        let name =
            Some(self.position().first_move(word)).filter(|name| !name.is_empty()).unwrap_or(word);
        let mv = self.position().parse_move(name).map_err(|error| error.at(0..name.len()))?;
        Ok((mv, name.len()))
    }

    /// Real games go on past a draw that nobody claimed.
    fn has_ended(&self) -> bool {
        self.position().outcome().is_some() && !self.position().drawn_by_rule()
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn first_word(text: &str) -> &str {
    text.split(is_separator).next().unwrap_or(text)
}

/// The moves after `number` and its full stop, if `text` begins so. A decimal does not count.
fn after_number(text: &str, number: usize) -> Option<&str> {
    let after = text.strip_prefix(&format!("{number}."))?;
    let is_decimal = first_word(after).parse::<u64>().is_ok();
    Some(after.trim_start_matches(is_separator)).filter(|moves| !moves.is_empty() && !is_decimal)
}
