//! What the rules say of a position, told in boards so that it can be mirrored.

use super::Pen;
use crate::check::mistake::Flaw;
use crate::internal::Diagram;
use crate::{Game, Outcome, Symmetry, after_move, legal_moves};

/// A position's outcome, and where each of its moves leads.
pub(super) struct Prospect<G: Game> {
    outcome: Option<Outcome>,
    pub(super) children: Vec<Child<G>>,
}

pub(super) struct Child<G: Game> {
    pub(super) mv: G::Move,
    pub(super) board: Diagram,
    outcome: Option<Outcome>,
}

/// How a position and its image differ.
pub(super) enum Difference<'a, M> {
    Outcome(Option<Outcome>, Option<Outcome>),
    /// The position has this move, and the image none like it.
    Lacks(&'a M),
    /// The image has this move, and the position none like it.
    Adds(&'a M),
    /// This move and its image end the game differently.
    Ends(&'a M, Option<Outcome>, Option<Outcome>),
}

impl<G: Game> Prospect<G> {
    pub(super) fn of(game: &G, pen: Pen<G>) -> Result<Self, Flaw> {
        let child = |mv: G::Move| {
            let child = after_move(game, mv.clone());
            // A board need not show the count behind a draw by rule.
            let outcome = child.outcome().filter(|_| !child.drawn_by_rule());
            Ok(Child { mv, board: pen.draw(&child)?, outcome })
        };
        let children = legal_moves(game).into_iter().map(child).collect::<Result<_, Flaw>>()?;
        Ok(Self { outcome: game.outcome(), children })
    }

    /// The first way in which `other` is not this prospect's image.
    pub(super) fn difference<'a>(
        &'a self,
        symmetry: Symmetry,
        other: &'a Self,
    ) -> Option<Difference<'a, G::Move>> {
        if image(self.outcome, symmetry) != other.outcome {
            return Some(Difference::Outcome(self.outcome, other.outcome));
        }
        let boards: Vec<_> = self.children.iter().map(|own| own.board.image(symmetry)).collect();
        for (own, board) in self.children.iter().zip(&boards) {
            let mut twins = other.children.iter().filter(|twin| twin.board == *board).peekable();
            let Some(first) = twins.peek().copied() else {
                return Some(Difference::Lacks(&own.mv));
            };
            if twins.all(|twin| twin.outcome != image(own.outcome, symmetry)) {
                return Some(Difference::Ends(&own.mv, own.outcome, first.outcome));
            }
        }
        let extra = other.children.iter().find(|twin| !boards.contains(&twin.board));
        extra.map(|twin| Difference::Adds(&twin.mv))
    }
}

impl<M> Difference<'_, M> {
    /// Says what is wrong, given where the image lies and the names of moves here and there.
    pub(super) fn tell(
        &self,
        symmetry: Symmetry,
        place: &str,
        here: impl Fn(&M) -> String,
        there: impl Fn(&M) -> String,
    ) -> String {
        let result = |outcome: &Option<Outcome>| {
            outcome.map_or_else(|| "play goes on".to_owned(), |outcome| outcome.to_string())
        };
        let difference = match self {
            Self::Outcome(own, other) => {
                format!("the result is `{}` here and `{}` there", result(own), result(other))
            }
            Self::Lacks(mv) => format!("no move there is the image of {}", here(mv)),
            Self::Adds(mv) => format!("{} there is the image of no move here", there(mv)),
            Self::Ends(mv, own, other) => {
                format!("{} gives `{}`, and its image `{}`", here(mv), result(own), result(other))
            }
        };
        if symmetry == Symmetry::IN_PLACE {
            return format!(
                "the board is declared whole, and is the same {place}, but {difference}"
            );
        }
        format!(
            "the rules lack the symmetry {symmetry:?}: the board {place} is the image of this one, \
             but {difference}"
        )
    }
}

fn image(outcome: Option<Outcome>, symmetry: Symmetry) -> Option<Outcome> {
    let outcome = outcome?;
    let Some(winner) = outcome.winner().map(|winner| symmetry.player(winner)) else {
        return Some(outcome);
    };
    let by = |margin: u32| Outcome::margin(winner, margin as i32);
    Some(outcome.winning_margin().map_or(Outcome::win(winner), by))
}
