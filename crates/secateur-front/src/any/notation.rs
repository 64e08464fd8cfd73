//! How any game is written and drawn: by its own [`Notation`], or else [plainly](plain).

use std::fmt;

use secateur::{Notation, NotationError, Player, Record, Score};

use super::eraser::Erasable;
use super::{AnyGame, AnyMove, Of, boards, plain};

/// A position with no past, and the moves from it.
type Line = (AnyGame, Vec<AnyMove>);

/// [`Notation`] has the meanings.
pub(super) trait Speaks: Send + Sync {
    fn move_name(&self, game: &AnyGame, mv: &AnyMove) -> String;
    fn parse_move(&self, game: &AnyGame, name: &str) -> Result<AnyMove, NotationError>;
    fn first_move<'a>(&self, game: &AnyGame, word: &'a str) -> &'a str;
    fn implied_move(&self, game: &AnyGame) -> Option<AnyMove>;
    fn parse_position(&self, game: &AnyGame, text: &str) -> Result<Line, NotationError>;
    fn strip_answer<'a>(&self, game: &AnyGame, line: &'a str) -> &'a str;
    fn position_lines(&self, game: &AnyGame, lines: &[&str]) -> Option<usize>;
    fn player_name(&self, game: &AnyGame, player: Player) -> String;
    fn spoken_score(&self, game: &AnyGame, score: Score) -> Score;
}

impl<G: Erasable + Notation> Speaks for Of<G> {
    fn move_name(&self, game: &AnyGame, mv: &AnyMove) -> String {
        game.typed::<G>().move_name(mv.typed())
    }

    fn parse_move(&self, game: &AnyGame, name: &str) -> Result<AnyMove, NotationError> {
        game.typed::<G>().parse_move(name).map(AnyMove::new)
    }

    fn first_move<'a>(&self, game: &AnyGame, word: &'a str) -> &'a str {
        game.typed::<G>().first_move(word)
    }

    fn implied_move(&self, game: &AnyGame) -> Option<AnyMove> {
        game.typed::<G>().implied_move().map(AnyMove::new)
    }

    fn parse_position(&self, game: &AnyGame, text: &str) -> Result<Line, NotationError> {
        let record = game.typed::<G>().parse_position(text)?;
        let first = record.history().first().unwrap_or(record.position());
        let moves = record.moves().iter().cloned().map(AnyMove::new);
        Ok((game.holding(Box::new(first.clone())), moves.collect()))
    }

    fn strip_answer<'a>(&self, game: &AnyGame, line: &'a str) -> &'a str {
        game.typed::<G>().strip_answer(line)
    }

    fn position_lines(&self, game: &AnyGame, lines: &[&str]) -> Option<usize> {
        game.typed::<G>().position_lines(lines)
    }

    fn player_name(&self, game: &AnyGame, player: Player) -> String {
        game.typed::<G>().player_name(player)
    }

    fn spoken_score(&self, game: &AnyGame, score: Score) -> Score {
        game.typed::<G>().spoken_score(score)
    }
}

impl AnyGame {
    /// Whether the game reads moves and positions by a notation of its own.
    pub fn has_notation(&self) -> bool {
        self.reader().is_some()
    }

    /// Whether a move may be given by its place in the list of legal moves, from 1.
    pub fn numbers_its_moves(&self) -> bool {
        !self.has_notation() && plain::Choices::of(self).are_numbered()
    }

    /// A position as the game itself reads it.
    pub(super) fn read_own(&self, text: &str) -> Result<Record<Self>, NotationError> {
        let Some(own) = self.reader() else { return plain::read_list(self, text) };
        let (first, moves) = own.parse_position(self, text)?;
        let mut record = Record::new(first);
        for mv in moves {
            record.play(mv);
        }
        Ok(record)
    }

    fn reader(&self) -> Option<&'static dyn Speaks> {
        self.kind.notation.filter(|_| self.kind.is_readable)
    }
}

impl Notation for AnyGame {
    fn move_name(&self, mv: &AnyMove) -> String {
        self.kind.notation.map_or_else(|| format!("{mv:?}"), |own| own.move_name(self, mv))
    }

    fn parse_move(&self, name: &str) -> Result<AnyMove, NotationError> {
        match self.reader() {
            Some(own) => own.parse_move(self, name),
            None => plain::Choices::of(self).only(name),
        }
    }

    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        self.reader().map_or(word, |own| own.first_move(self, word))
    }

    fn implied_move(&self) -> Option<AnyMove> {
        self.reader()?.implied_move(self)
    }

    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        self.read_own(text).or_else(|error| {
            let (position, moves) = boards::read(self, text)?.ok_or(error)?;
            let played = if self.has_notation() {
                Record::new(position).play_list(moves)
            } else {
                plain::read_list(&position, moves)
            };
            played.map_err(|error| error.offset(text.len() - moves.len()))
        })
    }

    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        self.reader().map_or(line, |own| own.strip_answer(self, line))
    }

    fn position_lines(&self, lines: &[&str]) -> Option<usize> {
        self.reader().map_or(Some(1), |own| own.position_lines(self, lines))
    }

    fn player_name(&self, player: Player) -> String {
        self.kind.notation.map_or_else(|| player.to_string(), |own| own.player_name(self, player))
    }

    fn spoken_score(&self, score: Score) -> Score {
        self.kind.notation.map_or(score, |own| own.spoken_score(self, score))
    }
}

/// Empty for a game that has no picture of any kind.
impl fmt::Display for AnyGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.picture.map_or(Ok(()), |draw| f.write_str(&draw(self)))
    }
}
