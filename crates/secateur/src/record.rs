//! A position and how it was reached.

use crate::repetition::Past;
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
        let is_drawn = || Past::of(&self.history).draws(&self.position);
        self.position.outcome().or_else(|| is_drawn().then_some(Outcome::DRAW))
    }
}
