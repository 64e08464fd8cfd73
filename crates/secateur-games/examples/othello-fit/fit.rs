//! Least squares by stochastic gradient descent.

use fastrand::Rng;

use crate::othello::board::Board;
use crate::othello::evaluation::{self, BLEND, NO_WEIGHTS, WEIGHT_OF_DISC, Weights};
use crate::play::Position;

/// The step of each pass over the samples.
const RATES: [f32; 4] = [0.6, 0.5, 0.3, 0.1];
/// Steps shrink as a weight is seen more often, as if it had been seen this often already.
const CAUTION: f32 = 20.0;
/// The largest weight that a byte holds, in discs.
const LIMIT: f32 = i8::MAX as f32 / WEIGHT_OF_DISC as f32;

#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    /// In discs.
    pub margin: f32,
}

/// The late and early weights of each slot, in discs.
pub struct Model {
    slots: Vec<u32>,
    weights: Vec<[f32; 2]>,
}

impl Model {
    pub fn new() -> Self {
        let slots: Vec<_> = evaluation::slots().into_iter().map(|slot| slot as u32).collect();
        let count = slots.iter().max().map_or(0, |last| last + 1);
        Self { slots, weights: vec![[0.0; 2]; count as usize] }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let byte = |weight: f32| ((weight * WEIGHT_OF_DISC as f32).round() as i8).cast_unsigned();
        let mut bytes = Vec::new();
        for pair in &self.weights {
            match pair.map(byte) {
                [0, 0] => bytes.push(NO_WEIGHTS),
                pair => bytes.extend(pair),
            }
        }
        bytes
    }

    pub fn weights(&self) -> Weights {
        Weights::unfold(&self.bytes())
    }

    /// Moves the weights towards the samples. Returns the root mean square error on a fiftieth of
    /// them, which is kept out of the fit.
    pub fn fit(&mut self, samples: &mut [Sample], random: &mut Rng) -> f32 {
        random.shuffle(samples);
        let (unseen, seen) = samples.split_at_mut(samples.len() / 50);
        let (mut uses, mut slots) = (vec![CAUTION; self.weights.len()], Vec::new());
        for rate in RATES {
            random.shuffle(seen);
            for sample in &*seen {
                let (error, shares) = self.error(sample, &mut slots);
                for &slot in &slots {
                    uses[slot] += 1.0;
                    let step = rate * error / uses[slot].sqrt();
                    // A part of each step goes to both weights, so that one seldom seen at its own
                    // stage follows the other.
                    for (weight, share) in self.weights[slot].iter_mut().zip(shares) {
                        *weight = (*weight + step * (0.2 + 0.6 * share)).clamp(-LIMIT, LIMIT);
                    }
                }
            }
        }
        let squares = unseen.iter().map(|sample| self.error(sample, &mut slots).0.powi(2));
        (squares.sum::<f32>() / unseen.len() as f32).sqrt()
    }

    /// By how much the estimate falls short, and the shares of the late and early weights in it.
    /// Leaves the slots that count in `slots`.
    fn error(&self, sample: &Sample, slots: &mut Vec<usize>) -> (f32, [f32; 2]) {
        let position = Position::of(sample.board);
        let view = position.view();
        slots.clear();
        view.entries(|entry| slots.push(self.slots[entry] as usize));
        let early = view.earliness() as f32 / BLEND as f32;
        let blend =
            |&slot: &usize| self.weights[slot][0] * (1.0 - early) + self.weights[slot][1] * early;
        (sample.margin - slots.iter().map(blend).sum::<f32>(), [1.0 - early, early])
    }
}
