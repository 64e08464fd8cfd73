//! The evaluation in floating point, and the gradient of what the fit minimises.

use secateur_games::chess::fitting::{Features, PLAIN, TERMS, Term, UNITS, phases};

use crate::weights::{self, Row, Weights};

/// An advantage of so many hundredths of a pawn stands for odds of e to 1.
const SCALE: f32 = 160.0;

/// The points that White expects with this value.
pub fn expectation(value: f32) -> f32 {
    1.0 / (1.0 + (-value / SCALE).exp())
}

/// What the evaluation works out for a position.
pub struct Pass {
    /// For White.
    pub value: f32,
    /// How the value changes with each of White's sums, and of Black's.
    slopes: [[f32; UNITS]; 2],
}

pub fn evaluate(weights: &Weights, features: &Features) -> Pass {
    let tallies = features.counts.each_ref().map(|counts| {
        let mut tally = [0.0; 2 * UNITS];
        for &(row, count) in counts {
            add(&mut tally, &weights[usize::from(row)], f32::from(count));
        }
        tally
    });
    let sum = |side: usize, unit: usize| tallies[side][unit] + tallies[1 - side][UNITS + unit];
    let counts = |side, unit| f32::from(unit < PLAIN || sum(side, unit) > 0.0);
    let [middlegame, endgame]: [f32; 2] = [0, 1].map(|phase| {
        let units = (0..UNITS).filter(|unit| phases(*unit)[phase]);
        units.map(|unit| counts(0, unit) * sum(0, unit) - counts(1, unit) * sum(1, unit)).sum()
    });
    let (early, late) = (features.middlegame, features.endgame[usize::from(endgame <= 0.0)]);
    let slopes = [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
        std::array::from_fn(|unit| {
            let [is_early, is_late] = phases(unit).map(f32::from);
            sign * counts(side, unit) * (is_early * early + is_late * late)
        })
    });
    Pass { value: middlegame * early + endgame * late, slopes }
}

#[inline(always)]
fn add(row: &mut Row, other: &Row, times: f32) {
    for (weight, other) in row.iter_mut().zip(other) {
        *weight += other * times;
    }
}

/// Adds the gradient of the cross-entropy between the expectation and `target`.
pub fn add_error(gradient: &mut Weights, weights: &Weights, features: &Features, target: f32) {
    let Pass { value, slopes } = evaluate(weights, features);
    let error = (expectation(value) - target) / SCALE;
    for (side, counts) in features.counts.iter().enumerate() {
        let mut row_slopes = [0.0; 2 * UNITS];
        row_slopes[..UNITS].copy_from_slice(&slopes[side]);
        row_slopes[UNITS..].copy_from_slice(&slopes[1 - side]);
        for &(row, count) in counts {
            add(&mut gradient[usize::from(row)], &row_slopes, error * f32::from(count));
        }
    }
}

/// Adds the gradient of a Gaussian prior, which settles what the games say little about: material
/// is worth about what beginners learn, other weights are small, and curves bend little.
pub fn add_prior(gradient: &mut Weights, weights: &Weights, strength: f32) {
    /// How much less a curve bends than its weights spread.
    const STIFFNESS: f32 = 4.0;
    let usual = weights::material();
    for term in TERMS {
        let precision = strength / f32::from(term.spread).powi(2);
        for cell in 0..term.rows * term.columns {
            let row = term.start + cell;
            add(&mut gradient[row], &weights[row], precision);
            add(&mut gradient[row], &usual[row], -precision);
            for stride in strides(term, cell) {
                let curve = [(row - stride, 1.0), (row, -2.0), (row + stride, 1.0)];
                let mut bend = [0.0; 2 * UNITS];
                for (row, factor) in curve {
                    add(&mut bend, &weights[row], factor);
                }
                for (row, factor) in curve {
                    add(&mut gradient[row], &bend, precision * STIFFNESS.powi(2) * factor);
                }
            }
        }
    }
}

/// How far off a cell's neighbours lie, for each curve that runs through it.
fn strides(term: &Term, cell: usize) -> impl Iterator<Item = usize> {
    let [down, along] = term.smooth;
    let down = down && (1..term.rows - 1).contains(&(cell / term.columns));
    let along = along && (1..term.columns - 1).contains(&(cell % term.columns));
    down.then_some(term.columns).into_iter().chain(along.then_some(1))
}

#[cfg(test)]
mod tests {
    use secateur::{Game, Player};
    use secateur_games::Chess;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_error() {
        let attack = "r4rk1/pp3p1p/2n3pQ/3q2N1/8/3B3R/PP3PPP/6K1 b - -";
        let features = Features::of(&Chess::from_fen(attack).unwrap()).unwrap();
        let weights = weights::present();
        let mut gradient = weights::zeros();
        add_error(&mut gradient, &weights, &features, 0.0);
        for (index, slope) in gradient.as_flattened().iter().enumerate().step_by(7) {
            let error = |step| {
                let mut weights = weights.clone();
                weights.as_flattened_mut()[index] += step;
                (evaluate(&weights, &features).value / SCALE).exp().ln_1p()
            };
            let measured = (error(0.03125) - error(-0.03125)) * 16.0;
            assert!((slope - measured).abs() <= 0.02 * measured.abs() + 2e-5, "weight {index}");
        }
    }

    #[test]
    fn the_model_is_the_evaluation() {
        let weights = weights::present();
        for plies in 0..200 {
            let games = secateur_arena::random_openings(&Chess::new(), plies, 1, plies as u64);
            let position = games[0].position();
            let Some(features) = Features::of(position) else { continue };
            let sign = if position.to_move() == Player::FIRST { 1 } else { -1 };
            let difference =
                evaluate(&weights, &features).value - (sign * position.evaluate()) as f32;
            assert!(difference.abs() < 3.0, "{}", position.fen());
        }
    }
}
