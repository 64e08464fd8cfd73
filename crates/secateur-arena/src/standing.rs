//! The score of a match, and what it says about strength.

use std::fmt;

use secateur::Game;

use crate::Played;

/// How a match stands, for the first of its two entrants.
///
/// The two games of a pair share an opening and so are not independent. The statistics therefore
/// take a pair as one trial with five results, from no points to two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Losses, draws and wins.
    games: [u32; 3],
    pairs: [u32; 5],
    forfeits: [u32; 2],
}

impl Standing {
    pub(crate) fn add<G: Game>(&mut self, pair: &[Played<G>; 2]) {
        for game in pair {
            self.games[game.half_points()] += 1;
            let is_forfeit = game.ending.is_forfeit() && game.outcome.winner().is_some();
            self.forfeits[game.half_points() / 2] += u32::from(is_forfeit);
        }
        self.pairs[pair[0].half_points() + pair[1].half_points()] += 1;
    }

    /// The games played.
    pub fn games(&self) -> u32 {
        self.games.iter().sum()
    }

    /// The games won.
    pub fn wins(&self) -> u32 {
        self.games[2]
    }

    /// The games drawn.
    pub fn draws(&self) -> u32 {
        self.games[1]
    }

    /// The games lost.
    pub fn losses(&self) -> u32 {
        self.games[0]
    }

    /// How many pairs gave 0, ½, 1, 1½ and 2 points.
    pub fn pairs(&self) -> [u32; 5] {
        self.pairs
    }

    /// How many games the first and the second entrant [forfeited](crate::Ending::is_forfeit).
    pub fn forfeits(&self) -> [u32; 2] {
        self.forfeits
    }

    /// The share of the points, from 0 to 1; one half before the first game.
    pub fn score(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { mean_and_variance(self.pairs.map(f64::from)).0 }
    }

    /// The difference in strength that the score suggests.
    pub fn elo(&self) -> Elo {
        const STANDARD_ERRORS: f64 = 1.959_964;
        let (score, pairs) = (self.score(), f64::from(self.games() / 2));
        let error = STANDARD_ERRORS * (self.variance() / pairs).sqrt();
        Elo { difference: elo(score), low: elo(score - error), high: elo(score + error) }
    }

    /// The variance of one pair's share of the points. An imagined pair, spread over the five
    /// results, keeps a few identical pairs from looking like certainty.
    pub(crate) fn variance(&self) -> f64 {
        mean_and_variance(self.pairs.map(|count| f64::from(count) + 0.2)).1
    }
}

fn mean_and_variance(pairs: [f64; 5]) -> (f64, f64) {
    const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
    let expected = |of: &dyn Fn(f64) -> f64| {
        let sum: f64 = SHARES.iter().zip(pairs).map(|(share, count)| of(*share) * count).sum();
        sum / pairs.iter().sum::<f64>()
    };
    let mean = expected(&|share| share);
    (mean, expected(&|share| (share - mean).powi(2)))
}

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(f, "+{wins} ={draws} -{losses}, {:.1}%, {}", 100.0 * self.score(), self.elo())
    }
}

/// A difference in strength on the logistic Elo scale, where 400 stands for odds of ten to one.
/// A score of nothing or everything gives an infinite one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The best estimate.
    pub difference: f64,
    /// The lower end of the 95% confidence interval.
    pub low: f64,
    /// The upper end of the 95% confidence interval.
    pub high: f64,
}

impl Elo {
    /// Half the width of the confidence interval.
    pub fn error(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low.is_finite(), self.high.is_finite()) {
            (true, true) => write!(f, "Elo {:+.0} ± {:.0}", self.difference, self.error()),
            (true, false) => write!(f, "Elo above {:+.0}", self.low),
            (false, true) => write!(f, "Elo below {:+.0}", self.high),
            (false, false) => f.write_str("too few games for an Elo"),
        }
    }
}

#[cfg(test)]
impl Standing {
    /// A standing in which a pair of one point is two draws.
    pub(crate) fn of_pairs(pairs: [u32; 5]) -> Self {
        let games =
            [2 * pairs[0] + pairs[1], pairs[1] + 2 * pairs[2] + pairs[3], pairs[3] + 2 * pairs[4]];
        Self { games, pairs, forfeits: [0; 2] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_quarters_of_the_points_are_191_elo() {
        let standing = Standing::of_pairs([0, 0, 50, 0, 50]);
        assert_eq!(standing.to_string(), "+100 =100 -0, 75.0%, Elo +191 ± 46");
    }

    #[test]
    fn a_clean_sweep_bounds_the_difference_from_one_side() {
        assert!(Standing::of_pairs([0, 0, 0, 0, 9]).to_string().contains("100.0%, Elo above +"));
        assert!(Standing::of_pairs([9, 0, 0, 0, 0]).to_string().contains("0.0%, Elo below -"));
        assert_eq!(Standing::default().to_string(), "+0 =0 -0, 50.0%, too few games for an Elo");
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covered = (0..2000).filter(|_| {
            let mut pairs = [0; 5];
            for _ in 0..100 {
                // Worth 0.6 on average.
                pairs[[0, 1, 2, 2, 2, 3, 3, 3, 4, 4][rng.usize(..10)]] += 1;
            }
            let estimate = Standing::of_pairs(pairs).elo();
            (estimate.low..estimate.high).contains(&elo(0.6))
        });
        assert!((1870..1930).contains(&covered.count()));
    }
}
