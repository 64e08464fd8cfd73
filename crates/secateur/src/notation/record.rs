//! A position and how it was reached.

use super::error::quoted;
use super::{Notation, NotationError};
use crate::{Game, Outcome};

/// A position with those before it, which the repetition rule and taking back a move need.
///
/// ```
/// use secateur::{Outcome, Player, Record};
///
/// let mut record = Record::new(secateur_games::TicTacToe::new()).play_list("1 4 2 5")?;
/// record.play(2);
/// assert_eq!(record.outcome(), Some(Outcome::win(Player::FIRST)));
/// assert_eq!(record.undo(), Some(2));
/// assert_eq!(record.history().len(), 4);
/// # Ok::<(), secateur::NotationError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    position: G,
    history: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> Record<G> {
    /// A position with no past.
    pub fn new(position: G) -> Self {
        Self { position, history: Vec::new(), moves: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The positions before this one, oldest first.
    pub fn history(&self) -> &[G] {
        &self.history
    }

    /// The move that was played in each position of the [history](Self::history).
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays a move, which must be legal.
    pub fn play(&mut self, mv: G::Move) {
        self.history.push(self.position.clone());
        self.position.play(mv.clone());
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.position = self.history.pop()?;
        self.moves.pop()
    }

    /// How the game ended, by its [own rules](Game::outcome) or by
    /// [repetition](crate::Properties::drawn_at_occurrence).
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome().or_else(|| self.drawn_by_repetition().then_some(Outcome::DRAW))
    }

    fn drawn_by_repetition(&self) -> bool {
        let properties = self.position.properties();
        let Some(key) = self.position.key().filter(|_| !properties.never_repeats) else {
            return false;
        };
        let same =
            |other: &&G| other.to_move() == self.position.to_move() && other.key() == Some(key);
        let occurrences = 1 + self.history.iter().filter(same).count();
        occurrences >= properties.drawn_at.unwrap_or(2) as usize
    }
}

impl<G: Notation> Record<G> {
    /// Plays a list of moves. Commas and spaces part them, and may be left out where the game
    /// can [tell them apart](Notation::first_move). The list may be numbered: `1. a b 2. c`.
    ///
    /// # Errors
    ///
    /// At the first move that is illegal or comes after the end of the game.
    pub fn play_list(mut self, text: &str) -> Result<Self, NotationError> {
        let mut rest = text.trim_start_matches(is_separator);
        // A game's own names come first, and `1.2` may be one.
        let is_numbered = after_number(rest, 1).is_some()
            && (self.has_ended() || self.position.parse_move(first_word(rest)).is_err());
        let (mut moves, mut numbers) = (0, 0);
        while !rest.is_empty() {
            if let Some(after) = after_number(rest, numbers + 1).filter(|_| is_numbered) {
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
            && let Some(implied) = self.position.implied_move()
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
            Some(self.position.first_move(word)).filter(|name| !name.is_empty()).unwrap_or(word);
        let mv = self.position.parse_move(name).map_err(|error| error.at(0..name.len()))?;
        Ok((mv, name.len()))
    }

    /// Real games go on past a draw that nobody claimed.
    fn has_ended(&self) -> bool {
        self.position.outcome().is_some() && !self.position.drawn_by_rule()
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
