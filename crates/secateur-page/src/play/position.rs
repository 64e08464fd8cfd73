//! All that the page shows of a position.

use secateur::{Game, Notation, Outcome, Record, Score};
use secateur_front::{AnyGame, words};
use serde::Serialize;

use super::board::{Board, Contents, diagram};
use super::moves::{self, Move};
use crate::fault::Result;

#[derive(Serialize)]
pub(super) struct Position {
    board: Option<Board>,
    picture: String,
    history: Vec<Played>,
    /// The seat whose turn it is, also while chance moves.
    mover: usize,
    chance: bool,
    /// A player's moves: none for chance, or once the game is over.
    legal: Vec<Move>,
    ending: Option<Ending>,
}

#[derive(Serialize)]
struct Played {
    name: String,
    seat: usize,
    chance: bool,
    /// Whether it need not be written, as a forced pass.
    implied: bool,
    /// The board on which it was played.
    before: Option<Contents>,
}

#[derive(Default, Serialize)]
struct Ending {
    winners: Vec<usize>,
    margin: Option<i32>,
    /// For each seat, unless the winners say it all.
    payoffs: Vec<String>,
}

impl Position {
    pub(super) fn of(record: &Record<AnyGame>, names: Vec<String>) -> Result<Self> {
        let game = record.position();
        let ending = record.outcome().map(|outcome| Ending::of(game, outcome));
        let chance = ending.is_none() && game.chance_to_move();
        let boards = diagram(game)?.zip(diagram(record.history().last().unwrap_or(game))?);
        let played = names.into_iter().zip(record.history().iter().zip(record.moves()));
        let history = played.map(|(name, (game, mv))| {
            Ok(Played {
                name,
                seat: game.seat_to_move(),
                chance: game.chance_to_move(),
                implied: game.implied_move().as_ref() == Some(mv),
                before: diagram(game)?.as_ref().map(Contents::of),
            })
        });
        Ok(Self {
            picture: if boards.is_none() { game.to_string() } else { String::new() },
            board: boards.map(|(now, before)| Board::new(&now, &before)),
            history: history.collect::<Result<_>>()?,
            mover: game.seat_to_move(),
            chance,
            legal: if ending.is_some() || chance { Vec::new() } else { moves::legal(game)? },
            ending,
        })
    }
}

impl Ending {
    fn of(game: &AnyGame, outcome: Outcome) -> Self {
        if !game.is_duel() {
            return Self::paid(
                (0..words::seats(game)).map(|seat| game.seat_payoff(seat)).collect(),
            );
        }
        let score = game.spoken_score(Score::of(outcome, game.to_move()));
        let has_margin = outcome.winner().is_some() && score.plies().is_none();
        Self {
            winners: outcome.winner().iter().map(|winner| winner.index()).collect(),
            margin: has_margin.then(|| score.points().abs()),
            ..Self::default()
        }
    }

    /// The best paid win, unless all get the same.
    fn paid(payoffs: Vec<f64>) -> Self {
        let best = payoffs.iter().copied().fold(f64::MIN, f64::max);
        let mut winners: Vec<_> = (0..payoffs.len()).filter(|&at| payoffs[at] >= best).collect();
        if winners.len() == payoffs.len() {
            winners.clear();
        }
        let mut payoffs: Vec<_> = payoffs.into_iter().map(|paid| words::payoff(paid, 4)).collect();
        let plain: &[&str] = if winners.is_empty() { &["0"] } else { &["+1", "-1"] };
        if payoffs.len() > 1 && payoffs.iter().all(|paid| plain.contains(&paid.as_str())) {
            payoffs.clear();
        }
        Self { winners, margin: None, payoffs }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn payoffs_are_told_unless_they_are_a_plain_win_or_draw() {
        let told = |payoffs: &[f64]| {
            let Ending { winners, payoffs, .. } = Ending::paid(payoffs.to_vec());
            (winners, payoffs.join(" "))
        };
        assert_eq!(told(&[1.0, -1.0, 1.0, -1.0]), (vec![0, 2], String::new()));
        assert_eq!(told(&[0.0, 0.0]), (vec![], String::new()));
        assert_eq!(told(&[2.0, 7.5, 0.0]), (vec![1], "+2 +7.5 0".to_owned()));
        assert_eq!(told(&[-1.0, -1.0]), (vec![], "-1 -1".to_owned()));
        assert_eq!(told(&[0.0]), (vec![], "0".to_owned()));
    }
}
