//! The evaluation in floating point, and the gradient of what the fit minimises.

use secateur_games::chess::fitting::{Features, TERMS, Term};

/// For each weight, its value in the middlegame and in the endgame.
pub type Weights = Vec<[f32; 2]>;

/// An advantage of so many hundredths of a pawn stands for odds of e to 1.
const SCALE: f32 = 160.0;

/// The points that White expects with this value.
pub fn expectation(value: f32) -> f32 {
    1.0 / (1.0 + (-value / SCALE).exp())
}

/// White's value, and the share that each phase's weights have in it.
pub fn evaluate(weights: &Weights, features: &Features) -> (f32, [f32; 2]) {
    let mut sums = [0.0; 2];
    for &(index, count) in &features.counts {
        let [middlegame, endgame] = weights[usize::from(index)];
        sums = [sums[0] + middlegame * f32::from(count), sums[1] + endgame * f32::from(count)];
    }
    let scale = features.scales[usize::from(sums[1] <= 0.0)];
    let shares = [features.middlegame, (1.0 - features.middlegame) * scale];
    (sums[0] * shares[0] + sums[1] * shares[1], shares)
}

/// Adds the gradient of the cross-entropy between the expectation and `target`.
pub fn add_error(gradient: &mut Weights, weights: &Weights, features: &Features, target: f32) {
    let (value, shares) = evaluate(weights, features);
    let slopes = shares.map(|share| share * (expectation(value) - target) / SCALE);
    for &(index, count) in &features.counts {
        let [middlegame, endgame] = &mut gradient[usize::from(index)];
        *middlegame += slopes[0] * f32::from(count);
        *endgame += slopes[1] * f32::from(count);
    }
}

/// Adds the gradient of a Gaussian prior, which settles what the games say little about: weights
/// other than material are small, and close to those of their neighbours.
pub fn add_prior(gradient: &mut Weights, weights: &Weights, strength: f32) {
    /// The standard deviations of a weight, and of the difference between neighbours.
    const SIZE: f32 = 60.0;
    const STEP: f32 = 20.0;
    for term in TERMS.iter().filter(|term| term.name != "MATERIAL") {
        for index in term.start..term.start + term.rows * term.columns {
            for phase in 0..2 {
                let weight = weights[index][phase];
                let steps: f32 =
                    neighbours(term, index).map(|other| weight - weights[other][phase]).sum();
                gradient[index][phase] += strength * (weight / SIZE.powi(2) + steps / STEP.powi(2));
            }
        }
    }
}

fn neighbours(term: &Term, index: usize) -> impl Iterator<Item = usize> {
    let (row, column) = ((index - term.start) / term.columns, (index - term.start) % term.columns);
    let [down, along] = term.smooth;
    let all = [
        (down && row > 0).then(|| index - term.columns),
        (down && row + 1 < term.rows).then(|| index + term.columns),
        (along && column > 0).then(|| index - 1),
        (along && column + 1 < term.columns).then(|| index + 1),
    ];
    all.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use secateur::{Game, Player};
    use secateur_games::Chess;
    use secateur_games::chess::fitting::WEIGHTS;

    use super::*;

    #[test]
    fn the_model_is_the_evaluation() {
        let weights = WEIGHTS.iter().map(|weight| weight.map(f32::from)).collect();
        for plies in 0..200 {
            let games = secateur_arena::random_openings(&Chess::new(), plies, 1, plies as u64);
            let position = games[0].position();
            let Some(features) = Features::of(position) else { continue };
            let sign = if position.to_move() == Player::FIRST { 1 } else { -1 };
            let difference = evaluate(&weights, &features).0 - (sign * position.evaluate()) as f32;
            assert!(difference.abs() < 2.0, "{}", position.fen());
        }
    }
}
