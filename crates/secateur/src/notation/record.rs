//! A position and how it was reached.

use super::{Notation, NotationError};
use crate::{Game, Outcome};

/// A position with those before it, which the repetition rule and taking back a move need.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    position: G,
    earlier: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> Record<G> {
    /// A position with no past.
    pub fn new(position: G) -> Self {
        Self { position, earlier: Vec::new(), moves: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The positions before this one, oldest first.
    pub fn earlier(&self) -> &[G] {
        &self.earlier
    }

    /// The move that was played in each [earlier](Self::earlier) position.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move) {
        self.earlier.push(self.position.clone());
        self.position.play(mv.clone());
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.position = self.earlier.pop()?;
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
        let occurrences = 1 + self.earlier.iter().filter(same).count();
        occurrences >= properties.drawn_at.unwrap_or(2) as usize
    }
}

impl<G: Notation> Record<G> {
    /// Plays a list of moves. Commas and spaces part them, and may be left out where the game
    /// can [tell them apart](Notation::first_move).
    ///
    /// # Errors
    ///
    /// At the first move that is illegal or comes after the end of the game.
    pub fn play_list(mut self, text: &str) -> Result<Self, NotationError> {
        let is_separator = |c: char| c == ',' || c.is_whitespace();
        let mut rest = text.trim_start_matches(is_separator);
        let mut number = 1;
        while let Some(word) = rest.split(is_separator).next().filter(|word| !word.is_empty()) {
            let start = text.len() - rest.len();
            let length =
                self.play_first(word).map_err(|error| error.offset(start).in_move(number))?;
            rest = rest[length..].trim_start_matches(is_separator);
            number += 1;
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
            let cause = format!("`{word}` comes after the end of the game");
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
