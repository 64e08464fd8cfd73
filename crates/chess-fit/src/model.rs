//! The evaluation in floating point, and the gradient of what the fit minimises.

use secateur_games::chess::fitting::{Features, PLAIN_DANGER, TERMS, Term};

/// For each weight, its value in the middlegame and in the endgame.
pub type Weights = Vec<[f32; 2]>;

/// An advantage of so many hundredths of a pawn stands for odds of e to 1.
const SCALE: f32 = 160.0;

/// The points that White expects with this value.
pub fn expectation(value: f32) -> f32 {
    1.0 / (1.0 + (-value / SCALE).exp())
}

/// White's value, and how it changes with each phase's weights: those of the plain features, of
/// White's danger and of Black's.
pub fn evaluate(weights: &Weights, features: &Features) -> (f32, [[f32; 2]; 3]) {
    let [plain, white, black] = lists(features).map(|list| {
        list.iter().fold([0.0; 2], |sums, &(index, count)| {
            let [middlegame, endgame] = weights[usize::from(index)];
            [sums[0] + middlegame * f32::from(count), sums[1] + endgame * f32::from(count)]
        })
    });
    let dangers = [white[0].max(0.0), black[0].max(0.0)];
    let middlegame = plain[0] + (dangers[0].powi(2) - dangers[1].powi(2)) / PLAIN_DANGER;
    let endgame = plain[1] + white[1] - black[1];
    let early = features.middlegame;
    let late = (1.0 - early) * features.scales[usize::from(endgame <= 0.0)];
    let [white, black] = dangers.map(|danger| early * 2.0 * danger / PLAIN_DANGER);
    (middlegame * early + endgame * late, [[early, late], [white, late], [-black, -late]])
}

fn lists(features: &Features) -> [&[(u16, i16)]; 3] {
    [&features.counts, &features.dangers[0], &features.dangers[1]]
}

/// Adds the gradient of the cross-entropy between the expectation and `target`.
pub fn add_error(gradient: &mut Weights, weights: &Weights, features: &Features, target: f32) {
    let (value, slopes) = evaluate(weights, features);
    let error = (expectation(value) - target) / SCALE;
    for (list, slopes) in lists(features).into_iter().zip(slopes) {
        for &(index, count) in list {
            let [middlegame, endgame] = &mut gradient[usize::from(index)];
            *middlegame += error * slopes[0] * f32::from(count);
            *endgame += error * slopes[1] * f32::from(count);
        }
    }
}

/// Adds the gradient of a Gaussian prior, which settles what the games say little about: material
/// is worth about what beginners learn, other weights are small, and curves bend little.
pub fn add_prior(gradient: &mut Weights, weights: &Weights, strength: f32) {
    const MATERIAL: [f32; 5] = [100.0, 300.0, 300.0, 500.0, 900.0];
    /// How much less a curve bends than its weights spread.
    const STIFFNESS: f32 = 4.0;
    for term in TERMS {
        let precision = strength / f32::from(term.spread).powi(2);
        for (cell, phase) in (0..term.rows * term.columns).flat_map(|cell| [(cell, 0), (cell, 1)]) {
            let (index, weight) = (term.start + cell, |index: usize| weights[index][phase]);
            let usual = if term.name == "MATERIAL" { MATERIAL[cell] } else { 0.0 };
            gradient[index][phase] += precision * (weight(index) - usual);
            for stride in strides(term, cell) {
                let bend = weight(index - stride) - 2.0 * weight(index) + weight(index + stride);
                for (index, factor) in [(index - stride, 1.0), (index, -2.0), (index + stride, 1.0)]
                {
                    gradient[index][phase] += precision * STIFFNESS.powi(2) * bend * factor;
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
    use secateur_games::chess::fitting::WEIGHTS;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_error() {
        let attack = "r4rk1/pp3p1p/2n3pQ/3q2N1/8/3B3R/PP3PPP/6K1 b - -";
        let features = Features::of(&Chess::from_fen(attack).unwrap()).unwrap();
        let weights: Weights = WEIGHTS.iter().map(|weight| weight.map(f32::from)).collect();
        let mut gradient = vec![[0.0; 2]; weights.len()];
        add_error(&mut gradient, &weights, &features, 0.0);
        for (index, slope) in gradient.as_flattened().iter().enumerate() {
            let error = |step| {
                let mut weights = weights.clone();
                weights.as_flattened_mut()[index] += step;
                (evaluate(&weights, &features).0 / SCALE).exp().ln_1p()
            };
            let measured = (error(0.125) - error(-0.125)) * 4.0;
            assert!((slope - measured).abs() <= 0.02 * measured.abs() + 1e-5, "weight {index}");
        }
    }

    #[test]
    fn the_model_is_the_evaluation() {
        let weights = WEIGHTS.iter().map(|weight| weight.map(f32::from)).collect();
        for plies in 0..200 {
            let games = secateur_arena::random_openings(&Chess::new(), plies, 1, plies as u64);
            let position = games[0].position();
            let Some(features) = Features::of(position) else { continue };
            let sign = if position.to_move() == Player::FIRST { 1 } else { -1 };
            let difference = evaluate(&weights, &features).0 - (sign * position.evaluate()) as f32;
            assert!(difference.abs() < 3.0, "{}", position.fen());
        }
    }
}
