//! The network as the engine runs it, in integers.
//!
//! The first layer is the sum of a row from each [slot](crate::inputs). Two positions that are
//! judged in a row differ in a few cells, so only those slots' rows are exchanged. A small second
//! layer, a *head*, turns the sum into an estimate. A duel has one for each side to move, and other
//! games have [more](crate::cast).

use secateur::internal::with_best_instructions;

use crate::inputs::Inputs;

/// The units of the first layer, and the length of every row of weights.
pub(crate) const WIDTH: usize = 128;
/// The units of the second layer. The first of them is linear, and the others are rectified.
pub(crate) const UNITS: usize = 16;
/// A head's rows: the first layer's biases, a row for each unit, and the last.
pub(crate) const HEAD_ROWS: usize = UNITS + 2;
/// A weight of 1 as an integer.
pub(crate) const ONE: f32 = 512.0;
/// The first layer's outputs are clipped to this, so that their products fit.
pub(crate) const CEILING: f32 = 4.0;
/// The network's output is the inverse tanh of the expected result. This makes it a lead in Elo.
pub(crate) const ELO: f32 = 347.0;
const MOST_ESTIMATE: i64 = 4_000;
const SCALE: i64 = ONE as i64;

pub(crate) type Row = [i16; WIDTH];

/// The rows of the slots, and then those of each head.
#[derive(Debug)]
pub(crate) struct Network {
    pub(crate) inputs: std::sync::Arc<Inputs>,
    pub(crate) rows: Vec<Row>,
}

/// One head's rows.
pub(crate) struct Head<'a, T> {
    pub(crate) biases: &'a [T; WIDTH],
    pub(crate) units: &'a [[T; WIDTH]],
    /// The units' biases, and then their weights in the output.
    pub(crate) last: &'a [T; WIDTH],
}

impl<'a, T> Head<'a, T> {
    /// The head whose rows begin `rows`.
    #[inline(always)]
    pub(crate) fn at(rows: &'a [[T; WIDTH]]) -> Self {
        Self { biases: &rows[0], units: &rows[1..=UNITS], last: &rows[UNITS + 1] }
    }
}

/// Where a head begins.
#[inline(always)]
pub(crate) fn head_row(inputs: &Inputs, head: usize) -> usize {
    inputs.rows() + HEAD_ROWS * head
}

/// The first layer of the position that was judged last.
pub(crate) struct Accumulator<'a> {
    network: &'a Network,
    spots: Vec<u8>,
    /// For each slot, the row that is in the sum, and the one that should be.
    slots: Vec<[u32; 2]>,
    stale: Vec<u32>,
    sum: Row,
}

impl<'a> Accumulator<'a> {
    pub(crate) fn new(network: &'a Network) -> Self {
        let Inputs { uses, first_rows, .. } = &*network.inputs;
        let slots = first_rows.iter().map(|&row| [row; 2]).collect();
        Self { network, spots: vec![0; uses.len()], slots, stale: Vec::new(), sum: [0; WIDTH] }
    }

    /// A head's estimate, in Elo.
    pub(crate) fn judge(&mut self, spots: &[u8], head: usize) -> i32 {
        let output = self.output(spots, head);
        (output * ELO as i64 / SCALE.pow(3)).clamp(-MOST_ESTIMATE, MOST_ESTIMATE) as i32
    }

    /// The same as a result, from -1 to 1.
    pub(crate) fn worth(&mut self, spots: &[u8], head: usize) -> f32 {
        (self.output(spots, head) as f32 / ONE.powi(3)).tanh()
    }

    fn output(&mut self, spots: &[u8], head: usize) -> i64 {
        with_best_instructions(
            #[inline(always)]
            || {
                self.note_changes(spots);
                self.exchange_rows();
                let Network { inputs, rows } = self.network;
                output(&self.sum, &Head::at(&rows[head_row(inputs, head)..]))
            },
        )
    }

    #[inline(always)]
    fn note_changes(&mut self, spots: &[u8]) {
        for (spot, (old, &new)) in self.spots.iter_mut().zip(spots).enumerate() {
            if *old != new {
                let change = u32::from(new).wrapping_sub((*old).into());
                for &(slot, stride) in &self.network.inputs.uses[spot] {
                    let [_, wanted] = &mut self.slots[slot as usize];
                    *wanted = wanted.wrapping_add(change.wrapping_mul(stride));
                    self.stale.push(slot);
                }
                *old = new;
            }
        }
    }

    #[inline(always)]
    fn exchange_rows(&mut self) {
        let (rows, mut sum) = (&self.network.rows, self.sum);
        for &slot in &self.stale {
            let [held, wanted] = &mut self.slots[slot as usize];
            if held != wanted {
                let (old, new) = (&rows[*held as usize], &rows[*wanted as usize]);
                for at in 0..WIDTH {
                    sum[at] = sum[at].wrapping_sub(old[at]).wrapping_add(new[at]);
                }
                *held = *wanted;
            }
        }
        self.stale.clear();
        self.sum = sum;
    }
}

#[inline(always)]
fn output(sum: &Row, head: &Head<'_, i16>) -> i64 {
    let mut active = [0; WIDTH];
    for at in 0..WIDTH {
        active[at] = sum[at].saturating_add(head.biases[at]).clamp(0, (CEILING * ONE) as i16);
    }
    let mut output = 0;
    for (unit, weights) in head.units.iter().enumerate() {
        let mut product = 0_i32;
        for at in 0..WIDTH {
            product = product.wrapping_add(i32::from(active[at]) * i32::from(weights[at]));
        }
        let level = i64::from(product) + i64::from(head.last[unit]) * SCALE;
        output += if unit == 0 {
            level * SCALE
        } else {
            level.max(0) * i64::from(head.last[UNITS + unit])
        };
    }
    output
}
