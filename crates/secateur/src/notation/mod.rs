//! How people write a game's moves and positions.

mod error;
mod list;
pub(crate) mod sketch;

use std::fmt::Display;

pub use error::NotationError;
pub use sketch::Sketch;

use crate::{Game, Player, Record, Score, legal_moves};

/// How people write a game's moves and positions. The searches need none of it.
///
/// Only [`move_name`](Self::move_name) is required, and [`Display`] draws the board, without a
/// final newline.
///
/// ```
/// use secateur::{Game, Moves, Notation, Outcome, Player};
///
/// # #[derive(Clone)]
/// # struct Nim { stones: u8, turn: Player }
/// # impl Game for Nim {
/// #     type Move = u8;
/// #     fn to_move(&self) -> Player { self.turn }
/// #     fn moves(&self, out: &mut Moves<'_, u8>) { out.extend(1..=self.stones.min(3)) }
/// #     fn play(&mut self, take: u8) { self.stones -= take; self.turn = self.turn.opponent() }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         (self.stones == 0).then(|| Outcome::win(self.turn.opponent()))
/// #     }
/// # }
/// impl std::fmt::Display for Nim {
///     fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
///         write!(f, "{} stones", self.stones)
///     }
/// }
///
/// impl Notation for Nim {
///     fn move_name(&self, take: &u8) -> String {
///         take.to_string()
///     }
/// }
///
/// let start = Nim { stones: 10, turn: Player::FIRST };
/// assert_eq!(start.parse_position("3, 21")?.position().to_string(), "4 stones");
/// # Ok::<(), secateur::NotationError>(())
/// ```
pub trait Notation: Game + Display {
    /// The name of a move that is legal here. It has no space or comma in it.
    fn move_name(&self, mv: &Self::Move) -> String;

    /// Reads one move. Asked only while the game goes on. The default looks among the names of
    /// the legal moves, in any letter case unless that tells two apart.
    ///
    /// # Errors
    ///
    /// If `name` is not a legal move here.
    fn parse_move(&self, name: &str) -> Result<Self::Move, NotationError> {
        let mut named: Vec<_> =
            legal_moves(self).into_iter().map(|mv| (self.move_name(&mv), mv)).collect();
        let lower = name.to_lowercase();
        let place = (named.iter().position(|(own, _)| own == name))
            .or_else(|| named.iter().position(|(own, _)| own.to_lowercase() == lower));
        Ok(named.swap_remove(place.ok_or_else(|| NotationError::illegal_move(self, name))?).1)
    }

    /// The first of the moves that `word` runs together, as `4` is of `4453`. The default cuts
    /// where all legal moves have names of one length, and otherwise gives the whole word.
    fn first_move<'a>(&self, word: &'a str) -> &'a str {
        let moves = legal_moves(self);
        let mut lengths = moves.iter().map(|mv| self.move_name(mv).chars().count());
        let common = lengths.next().filter(|&first| lengths.all(|length| length == first));
        let Some(length) = common else { return word };
        let Some((end, _)) = word.char_indices().nth(length) else { return word };
        // A longer name, whether another spelling or an illegal move, must stay in one piece.
        let is_run =
            self.parse_move(&word[..end]).is_ok() || word.chars().count().is_multiple_of(length);
        if is_run && self.parse_move(word).is_err() { &word[..end] } else { word }
    }

    /// The legal move here that a move list may leave out, such as a forced pass.
    fn implied_move(&self) -> Option<Self::Move> {
        None
    }

    /// Reads a position of the game that `self` starts. The default reads a
    /// [move list](Record::play_list), so that an empty text is the start. A
    /// [`Sketch`] reads a board.
    ///
    /// # Errors
    ///
    /// If `text` is no position of this game.
    fn parse_position(&self, text: &str) -> Result<Record<Self>, NotationError> {
        Record::new(self.clone()).play_list(text)
    }

    /// The position in one line of a file, without the answer that test sets put after it.
    /// The line comes trimmed and without its comment.
    fn strip_answer<'a>(&self, line: &'a str) -> &'a str {
        line
    }

    /// How many of these lines of a file the first position takes, or `None` if it may go on past
    /// them. A game with a [`Board`](crate::Board) need not count the lines of its drawings.
    fn position_lines(&self, _lines: &[&str]) -> Option<usize> {
        Some(1)
    }

    /// What a side is called, such as `X` or `White`.
    fn player_name(&self, player: Player) -> String {
        player.to_string()
    }

    /// This position's `score` as people say it. A game whose margin stands for how soon it is
    /// won gives [the plies to the win](Score::win_in) here.
    fn spoken_score(&self, score: Score) -> Score {
        score
    }

    /// The names of legal moves played one after another from here.
    fn line_names(&self, line: &[Self::Move]) -> Vec<String> {
        let mut position = self.clone();
        let name_and_play = |mv: &Self::Move| {
            let name = position.move_name(mv);
            position.play(mv.clone());
            name
        };
        line.iter().map(name_and_play).collect()
    }
}
