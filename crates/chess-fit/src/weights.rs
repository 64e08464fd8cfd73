//! The weights in floating point, and as the file that the evaluation reads.

use secateur_games::chess::fitting::{self, COUNT, GRAIN, PLAIN, TERMS, UNITS};

pub type Row = [f32; 2 * UNITS];
/// A row for each feature, in hundredths of a pawn.
pub type Weights = Vec<Row>;

pub fn zeros() -> Weights {
    vec![[0.0; 2 * UNITS]; COUNT]
}

/// How large each feature's weights may be expected to be.
pub fn spreads() -> impl Iterator<Item = f32> {
    TERMS.iter().flat_map(|term| std::iter::repeat_n(term.spread.into(), term.rows * term.columns))
}

/// The values of the pieces that beginners learn, and nothing else.
pub fn material() -> Weights {
    let mut weights = zeros();
    let material = TERMS.iter().find(|term| term.name == "MATERIAL").expect("it is the first");
    for (row, value) in weights[material.start..].iter_mut().zip([100., 300., 300., 500., 900.]) {
        // The enemy's plain sums are taken from ours, so each gets half.
        row[..PLAIN].fill(value / 2.0);
        row[UNITS..][..PLAIN].fill(-value / 2.0);
    }
    weights
}

/// Where a fit starts: material, and sums that differ by chance so that they learn different things.
pub fn untaught() -> Weights {
    let (mut weights, mut random) = (material(), fastrand::Rng::with_seed(1));
    for (row, spread) in weights.iter_mut().zip(spreads()) {
        for lane in (0..2 * UNITS).filter(|lane| lane % UNITS >= PLAIN) {
            row[lane] += spread * 0.2 * (random.f32() - 0.5);
        }
    }
    weights
}

/// Those that this program was built with.
pub fn present() -> Weights {
    fitting::weights().map(|row| row.map(|weight| f32::from(weight) / GRAIN as f32)).collect()
}

pub fn to_bytes(weights: &Weights) -> Vec<u8> {
    let rounded = weights.as_flattened().iter().map(|weight| (weight * GRAIN as f32).round());
    rounded.flat_map(|weight| (weight as i16).to_le_bytes()).collect()
}
