//! Wald's sequential probability ratio test.

use crate::{Error, Standing};

/// A sequential probability ratio test: is the first entrant `elo1` stronger, or only `elo0`?
/// Unlike a confidence interval, it may be looked at after every pair of games.
///
/// ```
/// use secateur_arena::{Sprt, Standing};
///
/// let gains_ten_elo = Sprt::new(0.0, 10.0)?;
/// assert_eq!(gains_ten_elo.verdict(&Standing::default()), None);
/// # Ok::<(), secateur_arena::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The share of the points that each hypothesis expects.
    scores: [f64; 2],
    alpha: f64,
    beta: f64,
}

/// The hypothesis that a sequential test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower difference, `elo0`, explains the results better.
    H0,
    /// The higher difference, `elo1`, explains the results better.
    H1,
}

impl Sprt {
    /// A test between two differences in Elo that errs either way 5 times in 100.
    ///
    /// # Errors
    /// Unless both are finite and `elo0` is the smaller.
    pub fn new(elo0: f64, elo1: f64) -> Result<Self, Error> {
        if !(elo0.is_finite() && elo1.is_finite() && elo0 < elo1) {
            return Err(Error::Sprt {
                needs: "two finite differences in Elo, the smaller one first".into(),
            });
        }
        let scores = [elo0, elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        Ok(Self { scores, alpha: 0.05, beta: 0.05 })
    }

    /// Sets the chance `alpha` of wrongly accepting `elo1`, and `beta` of wrongly accepting `elo0`.
    ///
    /// # Errors
    /// Unless both lie between 0 and 0.5.
    pub fn error_rates(self, alpha: f64, beta: f64) -> Result<Self, Error> {
        if ![alpha, beta].iter().all(|rate| 0.0 < *rate && *rate < 0.5) {
            return Err(Error::Sprt { needs: "error rates between 0 and 0.5".into() });
        }
        Ok(Self { alpha, beta, ..self })
    }

    /// The logarithm of how much likelier the results are under `elo1` than under `elo0`.
    ///
    /// This is the normal approximation, with the variance taken about each hypothesis' own
    /// mean, which keeps it cautious over the first few pairs.
    pub fn log_likelihood_ratio(&self, standing: &Standing) -> f64 {
        let spread = |expected: f64| standing.variance() + (standing.score() - expected).powi(2);
        let pairs = f64::from(standing.games() / 2);
        pairs / 2.0 * (spread(self.scores[0]) / spread(self.scores[1])).ln()
    }

    /// The ratios at which the test accepts `elo0` and `elo1`.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The hypothesis to accept, or `None` while more games are needed.
    pub fn verdict(&self, standing: &Standing) -> Option<Hypothesis> {
        let (ratio, (lower, upper)) = (self.log_likelihood_ratio(standing), self.bounds());
        (ratio <= lower).then_some(Hypothesis::H0).or((ratio >= upper).then_some(Hypothesis::H1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In how many of 1000 tests of 0 against 70.4 Elo (a score of 0.6) the verdict is H1.
    fn acceptances(results: &[usize]) -> usize {
        let (test, mut rng) = (Sprt::new(0.0, 70.44).unwrap(), fastrand::Rng::with_seed(2));
        let mut run = || {
            let mut pairs = [0; 5];
            loop {
                pairs[results[rng.usize(..results.len())]] += 1;
                if let Some(verdict) = test.verdict(&Standing::of_pairs(pairs)) {
                    return verdict;
                }
            }
        };
        (0..1000).filter(|_| run() == Hypothesis::H1).count()
    }

    #[test]
    fn it_errs_about_as_often_as_it_says() {
        assert!((20..=65).contains(&acceptances(&[0, 1, 1, 2, 2, 2, 2, 3, 3, 4])));
        assert!((935..=980).contains(&acceptances(&[0, 1, 2, 2, 2, 3, 3, 3, 4, 4])));
    }

    /// The expected ratios were found numerically: for each hypothesis, the likeliest distribution
    /// over a pair's five results that has its mean.
    #[test]
    fn the_ratio_is_near_the_exact_likelihood_ratio() {
        for (pairs, elo0, elo1, exact) in [
            ([20, 230, 520, 300, 30], 0.0, 5.0, 3.219),
            ([40, 300, 500, 250, 35], 0.0, 10.0, -6.968),
            ([3, 20, 45, 50, 12], 0.0, 50.0, 8.632),
            ([150, 900, 1900, 930, 160], -5.0, 0.0, 4.092),
        ] {
            let test = Sprt::new(elo0, elo1).unwrap();
            let ratio = test.log_likelihood_ratio(&Standing::of_pairs(pairs));
            assert!((ratio / exact - 1.0).abs() < 0.04, "{pairs:?}: {ratio}");
        }
        let (lower, upper) = Sprt::new(0.0, 5.0).unwrap().error_rates(0.05, 0.1).unwrap().bounds();
        assert_eq!(format!("{lower:.2} {upper:.2}"), "-2.25 2.89");
    }

    #[test]
    fn senseless_parameters_are_refused() {
        for (elo0, elo1) in [(5.0, 0.0), (0.0, 0.0), (f64::NAN, 1.0), (0.0, f64::INFINITY)] {
            assert!(Sprt::new(elo0, elo1).is_err());
        }
        assert!(Sprt::new(0.0, 5.0).unwrap().error_rates(0.0, 0.1).is_err());
    }
}
