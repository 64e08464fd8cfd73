//! The positions that a walk has met and not yet left, breadth first.

use std::collections::VecDeque;

use fastrand::Rng;
use secateur::{Game, after_move, legal_moves};

use crate::positions::{Describe, full_name};

/// So many positions make a job.
const JOB: usize = 256;

/// A queue in pieces, which gives its memory back as it goes.
pub(crate) struct Frontier<G> {
    jobs: VecDeque<Vec<G>>,
}

impl<G: Game> Frontier<G> {
    pub(crate) fn of(start: &G) -> Self {
        Self { jobs: VecDeque::from([vec![start.clone()]]) }
    }

    pub(crate) fn push(&mut self, game: G) {
        if self.jobs.back().is_none_or(|job| job.len() == JOB) {
            self.jobs.push_back(Vec::with_capacity(JOB));
        }
        self.jobs.back_mut().expect("there is a job with room").push(game);
    }

    /// Takes out the oldest positions, as up to so many jobs.
    pub(crate) fn take(&mut self, jobs: usize) -> Vec<Vec<G>> {
        self.jobs.drain(..jobs.min(self.jobs.len())).collect()
    }

    /// Puts positions back at the front.
    pub(crate) fn put_back(&mut self, games: Vec<G>) {
        if !games.is_empty() {
            self.jobs.push_front(games);
        }
    }

    /// Without what the positions keep on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.jobs.len() * JOB * size_of::<G>()
    }

    /// A number of positions that is very likely reached, though it may be far short of all.
    ///
    /// So many `walkers` set out from the frontier at random. Among n positions, two stand on the
    /// same one at least once in n times. They walk on for as long as they spread.
    pub(crate) fn foresee(&self, describe: &Describe<G>, walkers: usize, enough: u64) -> u64 {
        const PATIENCE: usize = 3;
        let mut random = Rng::with_seed(0);
        let mut pick = || {
            let job = random.choice(&self.jobs)?;
            random.choice(job).cloned()
        };
        let mut walkers: Vec<_> = (0..walkers).filter_map(|_| pick()).collect();
        let (mut most, mut idle) = (0, 0);
        while idle < PATIENCE && most < enough {
            walkers.retain_mut(|game| step(game, &mut random));
            let mut names: Vec<_> =
                walkers.iter().map(|game| full_name(describe, game, None)).collect();
            names.sort_unstable();
            let pairs = |count: usize| (count * count.saturating_sub(1) / 2) as f64;
            let met: f64 = names.chunk_by(u64::eq).map(|same| pairs(same.len())).sum();
            // Chance may have kept some apart.
            let least = (pairs(names.len()) / (met + 4. * met.sqrt() + 12.)) as u64;
            (most, idle) = (most.max(least), if least > most + most / 8 { 0 } else { idle + 1 });
        }
        most
    }
}

/// Plays a random move that does not end the game, and tells whether there was one.
fn step<G: Game>(game: &mut G, random: &mut Rng) -> bool {
    let mut moves = legal_moves(game);
    random.shuffle(&mut moves);
    let mut children = moves.into_iter().map(|mv| after_move(game, mv));
    children.find(|child| child.outcome().is_none()).map(|child| *game = child).is_some()
}
