//! The optimiser: Adam (Kingma and Ba), on only the rows that a batch has touched.

use secateur::internal::with_best_instructions;

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps a weight without a gradient still, and the averages out of the slow subnormal numbers.
const TINY: f32 = 1e-10;

/// A table of weights that is being trained, in rows of `WIDTH`.
#[derive(Clone, Debug)]
pub struct Weights<const WIDTH: usize> {
    /// The weights.
    pub rows: Vec<[f32; WIDTH]>,
    gradients: Vec<[f32; WIDTH]>,
    moments: Vec<Moments<WIDTH>>,
    touched: Vec<u32>,
    is_touched: Vec<bool>,
}

/// A row's running averages. Each row counts its own steps, since most are seldom touched.
#[derive(Clone, Debug)]
struct Moments<const WIDTH: usize> {
    mean: [f32; WIDTH],
    square: [f32; WIDTH],
    /// How much of each average is still the zero from which it began.
    unfilled: [f32; 2],
}

impl<const WIDTH: usize> Weights<WIDTH> {
    /// Starts from these weights.
    pub fn new(rows: Vec<[f32; WIDTH]>) -> Self {
        let moments = Moments { mean: [0.0; WIDTH], square: [0.0; WIDTH], unfilled: [1.0; 2] };
        Self {
            gradients: vec![[0.0; WIDTH]; rows.len()],
            moments: vec![moments; rows.len()],
            touched: Vec::new(),
            is_touched: vec![false; rows.len()],
            rows,
        }
    }

    /// Adds `scale` times `gradient` to the gradient of the loss in one row.
    #[inline(always)]
    pub fn blame(&mut self, row: usize, gradient: &[f32; WIDTH], scale: f32) {
        if !std::mem::replace(&mut self.is_touched[row], true) {
            self.touched.push(row as u32);
        }
        for (sum, part) in self.gradients[row].iter_mut().zip(gradient) {
            *sum += scale * part;
        }
    }

    /// Moves each weight that was blamed by about `rate` against its gradient, and clears that.
    pub fn step(&mut self, rate: f32) {
        with_best_instructions(
            #[inline(always)]
            || {
                for row in self.touched.drain(..).map(|row| row as usize) {
                    self.moments[row].step(&mut self.rows[row], &self.gradients[row], rate);
                    (self.gradients[row], self.is_touched[row]) = ([0.0; WIDTH], false);
                }
            },
        );
    }
}

impl<const WIDTH: usize> Moments<WIDTH> {
    #[inline(always)]
    fn step(&mut self, weights: &mut [f32; WIDTH], gradient: &[f32; WIDTH], rate: f32) {
        let [mean_left, square_left] = &mut self.unfilled;
        *mean_left = (*mean_left * MEAN_DECAY).max(TINY);
        *square_left = (*square_left * SQUARE_DECAY).max(TINY);
        let rate = rate * (1.0 - *square_left).sqrt() / (1.0 - *mean_left);
        for at in 0..WIDTH {
            let (mean, square, slope) = (&mut self.mean[at], &mut self.square[at], gradient[at]);
            *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope + TINY * TINY;
            *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope + TINY;
            weights[at] -= rate * *mean / square.sqrt();
        }
    }
}
