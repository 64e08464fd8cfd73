//! Logistic regression on the positions of self-play.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use secateur_games::chess::fitting::{COUNT, Features, UNITS};

use crate::model;
use crate::sample::{self, Sample};
use crate::weights::{self, Weights};

/// Fit the weights to the positions that `play` printed, and write them to a file
#[derive(clap::Args)]
pub struct Fit {
    /// What `play` printed
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file to write: crates/secateur-games/src/chess/evaluation/weights.bin
    #[arg(long)]
    out: PathBuf,
    /// How far ahead a position's target looks: 0 takes its own search's value, 1 the game's result
    #[arg(long, default_value_t = 0.82)]
    lambda: f32,
    /// How much the prior counts against the games
    #[arg(long, default_value_t = 0.7)]
    prior: f32,
    /// How often to go through the positions
    #[arg(long, default_value_t = 12)]
    passes: usize,
    /// Leave out every fifth game, and report the error on those
    #[arg(long)]
    validate: bool,
}

struct Example {
    features: Features,
    target: f32,
    result: f32,
}

impl Fit {
    pub fn run(&self) -> Result<()> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for path in &self.files {
            for (index, game) in sample::read_games(path)?.iter().enumerate() {
                let hold = self.validate && index % 5 == 0;
                if hold { &mut held_out } else { &mut training }.extend(self.examples(game));
            }
        }
        ensure!(!training.is_empty(), "the files hold no position");
        let before = weights::present();
        let after = descend(weights::untaught(), &mut training, self.prior, self.passes);
        for (name, examples) in [("fitted", &training), ("held out", &held_out)] {
            if !examples.is_empty() {
                let [old, new] = [&before, &after].map(|weights| error(weights, examples));
                eprintln!(
                    "{} positions {name}: squared error {old:.5}, now {new:.5}",
                    examples.len()
                );
            }
        }
        fs::write(&self.out, weights::to_bytes(&after))
            .with_context(|| format!("cannot write {}", self.out.display()))
    }

    /// A result says little about a position long before it, and a search only repeats the old
    /// weights. The target is a mean of all later values, nearer ones counting more: TD(λ).
    fn examples(&self, game: &[Sample]) -> Vec<Example> {
        let mut target = game.last().map_or(0.5, |last| last.result);
        let example = |sample: &Sample| {
            target = self.lambda * target
                + (1.0 - self.lambda) * model::expectation(sample.value as f32);
            Some(Example {
                features: Features::of(&sample.position)?,
                target,
                result: sample.result,
            })
        };
        game.iter().rev().filter_map(example).collect()
    }
}

/// The mean squared error in foretelling the games' results.
fn error(weights: &Weights, examples: &[Example]) -> f64 {
    let squared = |example: &Example| {
        let expected = model::expectation(model::evaluate(weights, &example.features).value);
        f64::from(expected - example.result).powi(2)
    };
    examples.iter().map(squared).sum::<f64>() / examples.len() as f64
}

/// Adam on shuffled batches, with a step that shrinks to nothing. It starts small too, or the first
/// large errors would push sums below zero for good.
fn descend(mut weights: Weights, examples: &mut [Example], prior: f32, passes: usize) -> Weights {
    const BATCH: usize = 2048;
    /// As a share of the weight's spread.
    const LARGEST_STEP: f32 = 0.012;
    fastrand::Rng::with_seed(0).shuffle(examples);
    let steps = passes * examples.len().div_ceil(BATCH);
    let mut moments = vec![[Moments::default(); 2 * UNITS]; COUNT];
    for (step, batch) in examples.chunks(BATCH).cycle().take(steps).enumerate() {
        let mut gradient = weights::zeros();
        for example in batch {
            model::add_error(&mut gradient, &weights, &example.features, example.target);
        }
        let strength = prior * batch.len() as f32 / examples.len() as f32;
        model::add_prior(&mut gradient, &weights, strength);
        let done = step as f32 / steps as f32;
        let size = LARGEST_STEP * (1.0 - done).min(10.0 * done);
        for (row, spread) in weights::spreads().enumerate() {
            let slopes = gradient[row].iter().zip(&mut moments[row]);
            for (weight, (slope, moments)) in weights[row].iter_mut().zip(slopes) {
                *weight -= size * spread * moments.direction(*slope);
            }
        }
    }
    weights
}

/// Running means of one weight's slope and of its square.
#[derive(Clone, Copy, Default)]
struct Moments(f32, f32);

impl Moments {
    fn direction(&mut self, slope: f32) -> f32 {
        self.0 += 0.1 * (slope - self.0);
        self.1 += 0.01 * (slope * slope - self.1);
        self.0 / (self.1.sqrt() + 1e-9)
    }
}

#[cfg(test)]
mod tests {
    use secateur_games::Chess;

    use super::*;

    #[test]
    fn the_fit_finds_what_a_position_is_worth() {
        let features =
            Features::of(&Chess::from_fen("r3k3/p7/8/8/8/8/PP6/R3K3 w - -").unwrap()).unwrap();
        let mut examples =
            [0.5, 1.0].map(|result| Example { features: features.clone(), target: result, result });
        let weights = descend(weights::untaught(), &mut examples, 0.0, 300);
        assert!(
            (model::expectation(model::evaluate(&weights, &features).value) - 0.75).abs() < 0.01
        );
    }
}
