//! The small network that Connect Four and Kalah have, in floating point.

use fastrand::Rng;
use secateur_games::fitting::{ONE, Table, UNITS};
use secateur_learn::internal::Weights;

use crate::subject::add;

pub type Row = [f32; UNITS];

pub fn untaught(inputs: usize, spread: f32, random: &mut Rng) -> Vec<Row> {
    (0..inputs).map(|_| std::array::from_fn(|_| (random.f32() - 0.5) * spread)).collect()
}

pub fn round(rows: &[Row]) -> Vec<u8> {
    let bytes = |weight: &f32| ((weight * ONE as f32).round() as i16).to_le_bytes();
    rows.as_flattened().iter().flat_map(bytes).collect()
}

pub fn unround<const INPUTS: usize>(table: &Table<INPUTS>) -> Vec<Row> {
    table.0.iter().map(|row| row.map(|weight| value(weight.into()))).collect()
}

pub fn value(evaluation: i32) -> f32 {
    evaluation as f32 / ONE as f32
}

/// Returns the estimate for these `inputs`, and blames their rows for its `error`.
#[inline(always)]
pub fn study(weights: &mut Weights<UNITS>, inputs: &[usize], error: impl Fn(f32) -> f32) -> f32 {
    let mut sums = [0.0; UNITS];
    for &input in inputs {
        add(&mut sums, &weights.rows[input], 1.0);
    }
    let sign = |unit| if unit < UNITS / 2 { 1.0 } else { -1.0 };
    let slopes = std::array::from_fn(|unit| sign(unit) * f32::from(sums[unit] > 0.0));
    let estimate = sums.iter().zip(&slopes).map(|(sum, slope)| sum * slope).sum();
    for &input in inputs {
        weights.blame(input, &slopes, error(estimate));
    }
    estimate
}
