//! A set of positions that a game lists itself.

use super::Game;

/// A game that can number sets of its positions, such as its endings with certain pieces.
///
/// A database of them, from the crate `secateur-database`, takes two bytes a position, and can
/// hold positions that no one start leads to. If the game has margins, it must
/// [declare](crate::Properties::margins_up_to) them.
pub trait Numbered: Game {
    /// Numbers one set.
    type Numbering: Numbering<Self>;

    /// The set that people call `material`, under this position's rules. It may be empty.
    ///
    /// # Errors
    ///
    /// If there is no such set, with a message that says what to write.
    fn numbering(&self, material: &str) -> Result<Self::Numbering, String>;

    /// The points by which the side to move already leads, if the numbers leave those out. That
    /// needs a game of margins that [never repeats](crate::Properties::never_repeats).
    #[inline(always)]
    fn lead(&self) -> i32 {
        0
    }
}

/// Gives positions numbers from zero. Each move from one of them leads to another, or ends the
/// game. Positions that are the same game for their side to move may share a number, as mirror
/// images are. A count of [plies left](Game::plies_left) stays out of it.
pub trait Numbering<G>: Send + Sync + 'static {
    /// How many numbers there are. Some may stand for no position.
    fn count(&self) -> u64;

    /// The number of a position, or `None` if it is not in the set.
    fn number(&self, game: &G) -> Option<u64>;

    /// The position with this number. One whose own number is another counts as `None`.
    fn position(&self, number: u64) -> Option<G>;

    /// Divides the numbers into parts, each with its name and its count, so that no move leads to
    /// a later part. They are solved and reported one by one. The last one's name is the
    /// [material](Numbered::numbering) of the whole.
    fn parts(&self) -> Vec<(String, u64)> {
        Vec::new()
    }
}
