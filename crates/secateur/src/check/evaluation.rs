//! Checks that the evaluation is for the side to move.
//!
//! No single position can show that an estimate is wrong. But if, game after game, a player's
//! last evaluation is the higher the worse the game ends, then its sign is.

use super::hunt::{Hunt, Inspector, Subject, guarded};
use super::mistake::{Flaw, require};
use crate::{Game, Player, Score};

/// How many standard errors the correlation must lie below zero. Chance does that about once in
/// three million checks.
const SIGNIFICANCE: f64 = 5.0;

pub(super) struct Evaluation {
    backwards: Option<Player>,
}

impl Evaluation {
    pub(super) fn survey<G: Game>(hunt: &Hunt<'_, G>) -> Self {
        let is_backwards = |&player: &Player| {
            let games = hunt.games().iter().filter_map(|line| sample(&hunt.subject, line, player));
            let pairs: Vec<_> = games
                .map(|sample| [sample.evaluation, sample.result].map(|x| f64::from(x.signum())))
                .collect();
            correlation(&pairs) * (pairs.len() as f64).sqrt() < -SIGNIFICANCE
        };
        Self {
            backwards: guarded(|| [Player::FIRST, Player::SECOND].into_iter().find(is_backwards))
                .unwrap_or(None),
        }
    }
}

/// Points at a game in which the backwards player's evaluation shows.
impl<G: Game> Inspector<G> for Evaluation {
    fn inspect(
        &mut self,
        subject: &Subject<'_, G>,
        line: &[G::Move],
        ply: &mut usize,
    ) -> Result<(), Flaw> {
        let Some(player) = self.backwards else { return Ok(()) };
        let Some(Sample { ply: at, evaluation, result }) = sample(subject, line, player) else {
            return Ok(());
        };
        *ply = at;
        require!(
            evaluation.signum() * result.signum() >= 0,
            Evaluation,
            "`evaluate` is {} zero for the {player}, who goes on to {}, and it is that way round \
             in far more games than chance allows: it must be for the side to move",
            if evaluation > 0 { "above" } else { "below" },
            if result > 0 { "win" } else { "lose" }
        );
        Ok(())
    }
}

/// A player's last turn of a finished game.
struct Sample {
    ply: usize,
    evaluation: i32,
    result: i32,
}

fn sample<G: Game>(subject: &Subject<'_, G>, line: &[G::Move], player: Player) -> Option<Sample> {
    let mut positions: Vec<G> = subject.positions(line).collect();
    let result = Score::of(positions.pop()?.outcome()?, player).points();
    let ply = positions.iter().rposition(|game| game.to_move() == player)?;
    Some(Sample { ply, evaluation: positions[ply].evaluate(), result })
}

/// Pearson's coefficient. It is NaN, and so not below anything, if either side never varies.
fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let mean = |side: usize| pairs.iter().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64;
    let means = [mean(0), mean(1)];
    let spread = |a: usize, b: usize| {
        pairs.iter().map(|pair| (pair[a] - means[a]) * (pair[b] - means[b])).sum::<f64>()
    };
    spread(0, 1) / (spread(0, 0) * spread(1, 1)).sqrt()
}
