//! Rounds of self-play, each followed by a study of the recent positions.

use std::thread;

use fastrand::Rng;
use secateur::internal::with_best_instructions;
use secateur::{Error, Record};
use secateur_learn::internal::{Manner, Weights};

use crate::subject::{Chosen, Recipe, Subject};

/// A position and its target.
pub type Sample<G> = (G, f32);

/// A small budget gets fewer rounds, and not smaller ones than this.
const FEWEST_GAMES: usize = 50;
const REPORTS: usize = 12;

pub struct Course {
    pub games: usize,
    pub rate: f32,
    pub threads: usize,
}

impl Course {
    /// Returns the rounded weights. Now and then it reports how many games have been played, and
    /// the error on the latest positions when they were first seen.
    pub fn run<S: Subject<W>, const W: usize>(
        &self,
        origin: &[[f32; W]],
        random: &mut Rng,
        mut report: impl FnMut(usize, f64),
    ) -> Result<Vec<u8>, Error> {
        let rounds = (self.games / FEWEST_GAMES).clamp(1, S::RECIPE.rounds);
        let (mut weights, mut replay) = (Weights::new(origin.to_vec()), Vec::new());
        for round in 0..rounds {
            let [before, after] = [round, round + 1].map(|round| self.games * round / rounds);
            let seeds: Vec<_> = (before..after).map(|_| random.u64(..)).collect();
            let player = S::load(&S::round(&weights.rows));
            let fresh = self.play(&player, &seeds)?;
            if round * REPORTS / rounds != (round + 1) * REPORTS / rounds {
                report(after, error(&player, &fresh));
            }
            replay.drain(..((1.0 - S::RECIPE.kept) * replay.len() as f32) as usize);
            replay.extend(fresh);
            let done = |part| (round as f32 + part) / rounds as f32;
            self.study::<S, W>(&mut weights, origin, &replay, random, done);
        }
        Ok(S::round(&weights.rows))
    }

    /// The same from games that were played before, in one round.
    pub fn review<S: Subject<W>, const W: usize>(
        &self,
        origin: &[[f32; W]],
        samples: &[Sample<S::Game>],
        random: &mut Rng,
    ) -> Vec<u8> {
        let mut weights = Weights::new(origin.to_vec());
        self.study::<S, W>(&mut weights, origin, samples, random, |part| part);
        S::round(&weights.rows)
    }

    /// One round's passes. `done` turns a part of this round into a part of the course.
    fn study<S: Subject<W>, const W: usize>(
        &self,
        weights: &mut Weights<W>,
        origin: &[[f32; W]],
        samples: &[Sample<S::Game>],
        random: &mut Rng,
        done: impl Fn(f32) -> f32,
    ) {
        let Recipe { passes, batch, .. } = S::RECIPE;
        let mut order: Vec<_> = samples.iter().collect();
        random.shuffle(&mut order);
        let steps = passes * order.len().div_ceil(batch);
        for (step, batch) in order.chunks(batch).cycle().take(steps).enumerate() {
            with_best_instructions(
                #[inline(always)]
                || {
                    for (game, target) in batch {
                        S::study(weights, game, *target);
                    }
                },
            );
            S::restrain(weights, origin, batch.len() as f32 / order.len() as f32);
            // The step shrinks to nothing. It starts small too, or the first large errors would
            // push sums below zero for good.
            let done = done((step as f32 + 0.5) / steps as f32);
            weights.step(self.rate * (1.0 - done).min(20.0 * done));
        }
    }

    /// A game for each seed, in their order whatever the number of threads.
    pub fn play<S: Subject<W>, const W: usize>(
        &self,
        weights: &S,
        seeds: &[u64],
    ) -> Result<Vec<Sample<S::Game>>, Error> {
        let play = |seeds: &[u64]| {
            let mut samples = Vec::new();
            seeds.iter().try_for_each(|&seed| game(weights, seed, &mut samples)).map(|()| samples)
        };
        thread::scope(|scope| {
            let shares = seeds.chunks(seeds.len().div_ceil(self.threads));
            let crew: Vec<_> = shares.map(|seeds| scope.spawn(move || play(seeds))).collect();
            let played = crew.into_iter().map(|thread| thread.join().expect("self-play panicked"));
            Ok(played.collect::<Result<Vec<_>, _>>()?.concat())
        })
    }
}

fn game<S: Subject<W>, const W: usize>(
    weights: &S,
    seed: u64,
    samples: &mut Vec<Sample<S::Game>>,
) -> Result<(), Error> {
    let mut random = Rng::with_seed(seed);
    let (start, manner) = S::start(&mut random);
    follow::<S, W>(weights.player(), &start, manner, &mut random, samples)
}

/// Adds what one game teaches to the `samples`.
pub fn follow<S: Subject<W>, const W: usize>(
    mut player: impl FnMut(&S::Game, &[S::Game]) -> Chosen<S::Game>,
    start: &S::Game,
    manner: Manner,
    random: &mut Rng,
    samples: &mut Vec<Sample<S::Game>>,
) -> Result<(), Error> {
    let mut teaches = Vec::new();
    let choose = |record: &Record<S::Game>| {
        let game = record.position();
        Ok(player(game, record.history())?.inspect(|choice| teaches.push(S::teaches(game, choice))))
    };
    let episode = manner.play(start, random, choose, S::worth)?;
    let all = episode.positions.into_iter().zip(episode.targets);
    samples.extend(all.zip(teaches).filter_map(|(sample, teaches)| teaches.then_some(sample)));
    Ok(())
}

/// The root mean square.
pub fn error<S: Subject<W>, const W: usize>(weights: &S, samples: &[Sample<S::Game>]) -> f64 {
    let miss = |(game, target): &Sample<_>| f64::from(S::value(weights.evaluate(game)) - target);
    (samples.iter().map(|sample| miss(sample).powi(2)).sum::<f64>() / samples.len() as f64).sqrt()
}
