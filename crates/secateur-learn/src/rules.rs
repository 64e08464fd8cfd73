//! Tells a game from others: by its name, its board, and how a few games from its start go.
//!
//! Those games are chosen by their boards alone, so that neither the moves' order nor their type,
//! nor a key, bears on them.

use crc32fast::Hasher;
use secateur::internal::{Company, Diagram, misfit};
use secateur::{Error, Game, LayoutError, Player, Score, after_move, legal_moves};
use serde::{Deserialize, Serialize};

use crate::Model;
use crate::sight::Sight;

const MOST_GAMES: u32 = 100;
const MIXER: u32 = 0x9E37_79B1;
const MOST_PLIES: usize = 200;
/// No further game is begun once so many boards have been drawn.
const ENOUGH_BOARDS: usize = 2_000;
/// Here the game at hand is broken off too.
const MOST_BOARDS: usize = 8_000;

/// Checksums of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    start: u32,
    games: u32,
}

impl Rules {
    pub(crate) fn of<G: Game>(start: &G, sight: Sight<G>) -> Result<Self, LayoutError> {
        let (mut sum, mut boards) = (Hasher::new(), 0);
        for seed in 0..MOST_GAMES {
            if boards > ENOUGH_BOARDS {
                break;
            }
            let mut game = start.clone();
            for _ in 0..MOST_PLIES {
                let mut children = Vec::new();
                for mv in legal_moves(&game) {
                    let child = after_move(&game, mv);
                    children.push((checksum(&child, sight)?, child));
                }
                boards += children.len();
                let all = children.iter().fold(0_u32, |all, (each, _)| all.wrapping_add(*each));
                sum.update(&all.to_le_bytes());
                let lot = |each: u32| (each ^ all ^ seed.wrapping_mul(MIXER)).wrapping_mul(MIXER);
                let Some((chosen, child)) = children.iter().min_by_key(|(each, _)| lot(*each))
                else {
                    break;
                };
                // Two moves to one board may differ in what it leaves out.
                if child.outcome().is_some()
                    || boards > MOST_BOARDS
                    || children.iter().filter(|(each, _)| each == chosen).count() > 1
                {
                    break;
                }
                game = child.clone();
            }
        }
        Ok(Self { start: checksum(start, sight)?, games: sum.finalize() })
    }
}

fn checksum<G: Game>(game: &G, sight: Sight<G>) -> Result<u32, LayoutError> {
    let (diagram, mut bytes) = ((sight.diagram)(game)?, Vec::new());
    for &value in diagram.cells() {
        // The numbers of kinds that appear in play depend on the order in which they did.
        match diagram.grid().piece(value) {
            Some(piece) => bytes.extend(piece.text.bytes()),
            None => bytes.push(value),
        }
    }
    let end = game.outcome().map(|outcome| Score::of(outcome, Player::FIRST).points());
    let facts = [end.unwrap_or(i32::MAX), end.map_or(game.to_move().index() as i32, |_| 0)];
    bytes.extend(diagram.counters().iter().chain(&facts).flat_map(|number| number.to_le_bytes()));
    Ok(crc32fast::hash(&bytes))
}

impl Model {
    /// Refuses a game other than the model's own. From the position at which it was learned, the
    /// rules decide; from any other, the name must do.
    #[doc(hidden)]
    pub fn admit<G: Game>(&self, earliest: &G, sight: Sight<G>) -> Result<(), Error> {
        let objection = self.objection(earliest, sight);
        if let Some(failure) = earliest.failure() {
            return Err(Error::Game(failure));
        }
        match objection {
            Ok(None) => Ok(()),
            Ok(Some(objection)) => {
                Err(misfit(format!("the model is for {}{objection}", self.game())))
            }
            Err(error) => Err(misfit(format!("the model cannot read the board: {error}"))),
        }
    }

    /// The same for the position at which the game is known to begin. A model that was learned
    /// from another is for another variant.
    #[doc(hidden)]
    pub fn admit_at_start<G: Game>(&self, start: &G, sight: Sight<G>) -> Result<(), Error> {
        self.admit(start, sight)?;
        let reason = || format!("the model is for {} with another starting position", self.game());
        (checksum(start, sight) == Ok(self.about().rules.start))
            .then_some(())
            .ok_or_else(|| misfit(reason()))
    }

    /// The quick part of [`admit`](Self::admit), for a later position of a game that has passed it.
    pub(crate) fn admit_again<G: Game>(&self, game: &G, sight: Sight<G>) -> Result<(), Error> {
        let fits = |board: Diagram| {
            self.about().shape.difference(board.grid(), sight.is_interpreted).is_none()
        };
        if self.has_cast_of(game) && (sight.diagram)(game).is_ok_and(fits) {
            Ok(())
        } else {
            self.admit(game, sight)
        }
    }

    fn has_cast_of<G: Game>(&self, game: &G) -> bool {
        let company = Company::of(game).ok().filter(|_| !game.is_duel());
        let own = self.about().cast.map(|cast| (cast.seats, cast.has_one_value));
        own == company.map(|company| (company.seats, company.has_one_value))
    }

    fn objection<G: Game>(&self, game: &G, sight: Sight<G>) -> Result<Option<String>, LayoutError> {
        let (about, name) = (self.about(), (sight.name)(game));
        let board = about.shape.difference((sight.diagram)(game)?.grid(), sight.is_interpreted);
        let is_start = board.is_none() && checksum(game, sight)? == about.rules.start;
        Ok(if self.has_cast_of(game) && is_start && Rules::of(game, sight)? == about.rules {
            None
        } else if name != about.game {
            Some(format!(", and not for {name}"))
        } else if !self.has_cast_of(game) {
            Some(" under other rules: its chance or its players differ".into())
        } else if is_start {
            Some(" under other rules: the same moves lead elsewhere or end otherwise now".into())
        } else {
            board.map(|board| format!(" with {board}"))
        })
    }
}
