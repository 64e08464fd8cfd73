//! Logistic regression on the positions of self-play.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use secateur_games::chess::fitting::{COUNT, Features, WEIGHTS};

use crate::model::{self, Weights};
use crate::sample::{self, Sample};
use crate::source;

/// Fit the weights to the positions that `play` printed, and write them as Rust
#[derive(clap::Args)]
pub struct Fit {
    /// What `play` printed
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file to write: crates/secateur-games/src/chess/evaluation/weights.rs
    #[arg(long)]
    out: PathBuf,
    /// How far ahead a position's target looks: 0 takes its own search's value, 1 the game's result
    #[arg(long, default_value_t = 0.88)]
    lambda: f32,
    /// How much the prior counts against the games
    #[arg(long, default_value_t = 0.8)]
    prior: f32,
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
        let before = WEIGHTS.iter().map(|weight| weight.map(f32::from)).collect();
        let after = descend(Weights::clone(&before), &mut training, self.prior);
        for (name, examples) in [("fitted", &training), ("held out", &held_out)] {
            if !examples.is_empty() {
                let [old, new] = [&before, &after].map(|weights| error(weights, examples));
                eprintln!(
                    "{} positions {name}: squared error {old:.5}, now {new:.5}",
                    examples.len()
                );
            }
        }
        fs::write(&self.out, source::render(&after))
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
        let expected = model::expectation(model::evaluate(weights, &example.features).0);
        f64::from(expected - example.result).powi(2)
    };
    examples.iter().map(squared).sum::<f64>() / examples.len() as f64
}

/// Adam on shuffled batches, with a step that shrinks to nothing.
fn descend(mut weights: Weights, examples: &mut [Example], prior: f32) -> Weights {
    const STEPS: usize = 2000;
    const BATCH: usize = 4096;
    const FIRST_STEP: f32 = 2.0;
    fastrand::Rng::with_seed(0).shuffle(examples);
    let mut moments = vec![Moments::default(); 2 * COUNT];
    for (step, batch) in examples.chunks(BATCH).cycle().take(STEPS).enumerate() {
        let mut gradient = vec![[0.0; 2]; COUNT];
        for example in batch {
            model::add_error(&mut gradient, &weights, &example.features, example.target);
        }
        model::add_prior(
            &mut gradient,
            &weights,
            prior * batch.len() as f32 / examples.len() as f32,
        );
        let size = FIRST_STEP * (1.0 - step as f32 / STEPS as f32).powi(2);
        let slopes = gradient.as_flattened().iter().zip(&mut moments);
        for (weight, (slope, moments)) in weights.as_flattened_mut().iter_mut().zip(slopes) {
            *weight -= size * moments.direction(*slope);
        }
    }
    weights
}

/// Running means of one weight's slope and of its square.
#[derive(Clone, Default)]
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
        let weights = descend(vec![[0.0; 2]; COUNT], &mut examples, 0.0);
        assert!((model::expectation(model::evaluate(&weights, &features).0) - 0.75).abs() < 0.01);
    }
}
