//! The network as it is trained, in floating point. `network.rs` describes it.

use std::array;
use std::sync::Arc;

use fastrand::Rng;
use secateur::internal::with_best_instructions;

use crate::adam::Weights;
use crate::inputs::Inputs;
use crate::network::{CEILING, HEAD_ROWS, Head, Network, ONE, UNITS, WIDTH, head_row};

type Row = [f32; WIDTH];

/// The network's rows, and after them those that [like rows share](Inputs::kin).
pub(crate) struct Student {
    inputs: Arc<Inputs>,
    weights: Weights<WIDTH>,
    slots: Vec<u32>,
    /// The rows of the position at hand, each with its measure.
    active: Vec<(usize, f32)>,
    /// Adds up the measures of a row that occurs more than once. It is left at zero.
    measures: Vec<f32>,
}

impl Student {
    /// A network that knows nothing. Only single spots have weights, to tell the units apart.
    pub(crate) fn novice(inputs: Arc<Inputs>, random: &mut Rng) -> Self {
        let mut noise = |size: f32| array::from_fn(|_| size * (2.0 * random.f32() - 1.0));
        let spots = inputs.uses.len();
        let singles = inputs.first_rows.get(spots).map_or(inputs.rows(), |&row| row as usize);
        let mut rows: Vec<Row> = (0..singles).map(|_| noise((1.0 / spots as f32).sqrt())).collect();
        rows.resize(inputs.rows(), [0.0; WIDTH]);
        for &first in &inputs.first_rows {
            rows[first as usize] = [0.0; WIDTH];
        }
        for _ in 0..inputs.heads {
            rows.extend([[0.1; WIDTH], noise(0.01)]);
            rows.extend((1..UNITS).map(|_| noise((3.0 / WIDTH as f32).sqrt())));
            rows.push(noise(0.1));
        }
        Self::new(inputs, rows)
    }

    pub(crate) fn resuming(network: &Network) -> Self {
        let rows = network.rows.iter().map(|row| row.map(|weight| f32::from(weight) / ONE));
        Self::new(network.inputs.clone(), rows.collect())
    }

    fn new(inputs: Arc<Inputs>, mut rows: Vec<Row>) -> Self {
        rows.resize(rows.len() + inputs.shared, [0.0; WIDTH]);
        let measures = vec![0.0; rows.len()];
        Self {
            inputs,
            weights: Weights::new(rows),
            slots: Vec::new(),
            active: Vec::new(),
            measures,
        }
    }

    /// The network in integers, with the shared rows added to each of their kin.
    pub(crate) fn graduate(&self) -> Network {
        let (own, shared) = self.weights.rows.split_at(self.first_shared());
        let mut rows = vec![[0; WIDTH]; own.len()];
        with_best_instructions(
            #[inline(always)]
            || {
                for (at, (row, own)) in rows.iter_mut().zip(own).enumerate() {
                    let kin = self.inputs.kin.get(at).copied().flatten();
                    let (kin, measure) =
                        kin.map_or((own, 0.0), |(at, by)| (&shared[at as usize], by));
                    for at in 0..WIDTH {
                        row[at] = nearest((own[at] + measure * kin[at]) * ONE);
                    }
                }
            },
        );
        Network { inputs: self.inputs.clone(), rows }
    }

    /// Notes how the weights should change to bring a position nearer its `target`, from -1 to 1.
    pub(crate) fn study(&mut self, spots: &[u8], head: usize, target: f32) {
        with_best_instructions(
            #[inline(always)]
            || {
                self.locate(spots);
                let head = head_row(&self.inputs, head);
                let pass = self.forward(head);
                // The slope of the cross-entropy.
                self.backward(head, &pass, pass.output.tanh() - target);
            },
        );
    }

    pub(crate) fn step(&mut self, rate: f32) {
        self.weights.step(rate);
    }

    fn first_shared(&self) -> usize {
        self.inputs.rows() + self.inputs.heads * HEAD_ROWS
    }

    #[inline(always)]
    fn locate(&mut self, spots: &[u8]) {
        let shared = self.first_shared();
        self.inputs.locate(spots, &mut self.slots);
        self.active.clear();
        let mut note = |row: usize, measure: f32| {
            if self.measures[row] == 0.0 {
                self.active.push((row, 0.0));
            }
            self.measures[row] += measure;
        };
        for (&row, &first) in self.slots.iter().zip(&self.inputs.first_rows) {
            if row != first {
                note(row as usize, 1.0);
                if let Some((kin, measure)) = self.inputs.kin[row as usize] {
                    note(shared + kin as usize, measure);
                }
            }
        }
        for (row, measure) in &mut self.active {
            *measure = std::mem::take(&mut self.measures[*row]);
        }
    }

    #[inline(always)]
    fn forward(&self, head: usize) -> Pass {
        let head = Head::at(&self.weights.rows[head..]);
        let mut first = *head.biases;
        for &(row, measure) in &self.active {
            add(&mut first, &self.weights.rows[row], measure);
        }
        for level in &mut first {
            *level = level.clamp(0.0, CEILING);
        }
        let mut second = [0.0; UNITS];
        for (unit, level) in second.iter_mut().enumerate() {
            *level = dot(&first, &head.units[unit]) + head.last[unit];
        }
        let rectified = (1..UNITS).map(|unit| second[unit].max(0.0) * head.last[UNITS + unit]);
        Pass { first, second, output: second[0] + rectified.sum::<f32>() }
    }

    #[inline(always)]
    fn backward(&mut self, head: usize, pass: &Pass, slope: f32) {
        let (mut first, mut last) = ([0.0; WIDTH], [0.0; WIDTH]);
        for (unit, &level) in pass.second.iter().enumerate() {
            if unit > 0 && level <= 0.0 {
                continue;
            }
            let weights = Head::at(&self.weights.rows[head..]);
            let share = if unit == 0 { slope } else { slope * weights.last[UNITS + unit] };
            (last[unit], last[UNITS + unit]) = (share, slope * level);
            add(&mut first, &weights.units[unit], share);
            self.weights.blame(head + 1 + unit, &pass.first, share);
        }
        self.weights.blame(head + 1 + UNITS, &last, 1.0);
        for (slope, &level) in first.iter_mut().zip(&pass.first) {
            *slope = if 0.0 < level && level < CEILING { *slope } else { 0.0 };
        }
        self.weights.blame(head, &first, 1.0);
        for &(row, measure) in &self.active {
            self.weights.blame(row, &first, measure);
        }
    }
}

/// What the layers made of a position.
struct Pass {
    first: Row,
    second: [f32; UNITS],
    output: f32,
}

#[inline(always)]
fn add(sum: &mut Row, row: &Row, measure: f32) {
    for at in 0..WIDTH {
        sum[at] += measure * row[at];
    }
}

/// In lanes, so that it is vectorised and yet the same on every processor.
#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 16];
    for (one, other) in one.as_chunks::<16>().0.iter().zip(other.as_chunks::<16>().0) {
        for at in 0..16 {
            lanes[at] += one[at] * other[at];
        }
    }
    lanes.iter().sum()
}

/// A cast is not vectorised. Adding this number leaves the rounded value in the lowest bits.
#[inline(always)]
fn nearest(value: f32) -> i16 {
    const SHIFT: f32 = (3 << 22) as f32;
    (value.clamp(-32_000.0, 32_000.0) + SHIFT).to_bits() as i16
}
