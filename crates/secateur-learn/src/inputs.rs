//! What the network's first layer sees. A *slot* is one spot, or a window of four cells in a square
//! or a line, and has a row of weights for each way to fill it. A position's input is one row from every slot.

use crate::shape::Shape;

/// Windows are left out if they would take more rows than this, which could not be learned soon.
const MOST_WINDOW_ROWS: usize = 1 << 15;

/// A pattern's cells, as steps down and to the right from the first.
type Figure = [[isize; 2]; 4];

const SQUARE: Figure = [[0, 0], [0, 1], [1, 0], [1, 1]];
/// The directions of the lines.
const WAYS: [[isize; 2]; 4] = [[0, 1], [1, 0], [1, 1], [1, -1]];

/// The slots of a board.
#[derive(Debug)]
pub(crate) struct Inputs {
    /// Each slot's first row. It is the one for all spots in state 0, and stays zero.
    pub(crate) first_rows: Vec<u32>,
    /// For each spot, the slots that hold it, and how many rows one step of its state is worth.
    pub(crate) uses: Vec<Vec<(u32, u32)>>,
    /// For each row, one that it shares with its like while it is learned, and in what measure.
    pub(crate) kin: Vec<Option<(u32, f32)>>,
    /// How many rows are shared so.
    pub(crate) shared: usize,
    /// How many heads come after the slots' rows.
    pub(crate) heads: usize,
}

impl Inputs {
    pub(crate) fn new(shape: &Shape, heads: usize) -> Self {
        let uses = vec![Vec::new(); shape.spots()];
        let mut inputs = Self { first_rows: Vec::new(), uses, kin: Vec::new(), shared: 0, heads };
        for spot in 0..shape.spots() {
            // All amounts in one spot share a row, so that more is like more.
            let (row, known) = (inputs.shared as u32, inputs.kin.len());
            inputs.add(shape, &[spot], |state| Some((row, shape.amount(spot, state)?)));
            inputs.shared += usize::from(inputs.kin[known..].iter().any(Option::is_some));
        }
        let fillings = shape.states(0).saturating_pow(4);
        let squares = windows(shape, SQUARE);
        if squares.len().saturating_mul(fillings) <= MOST_WINDOW_ROWS {
            // A pattern means much the same wherever it lies.
            let first = inputs.shared;
            for square in &squares {
                inputs.add(shape, square, |filling| Some(((first + filling) as u32, 1.0)));
            }
            inputs.shared += fillings * usize::from(!squares.is_empty());
        }
        if fillings <= MOST_WINDOW_ROWS / 8 {
            // Lines are many, so all of one direction have the same rows.
            for way in WAYS {
                let lines = windows(shape, [0, 1, 2, 3].map(|steps| way.map(|part| part * steps)));
                let first = inputs.rows();
                for line in &lines {
                    inputs.add_slot(shape, line, first);
                }
                inputs.kin.resize(first + fillings * usize::from(!lines.is_empty()), None);
            }
        }
        inputs
    }

    pub(crate) fn rows(&self) -> usize {
        self.kin.len()
    }

    /// Puts into `rows` the row that each slot has in a position.
    #[inline(always)]
    pub(crate) fn locate(&self, spots: &[u8], rows: &mut Vec<u32>) {
        rows.clone_from(&self.first_rows);
        for (&state, uses) in spots.iter().zip(&self.uses) {
            for &(slot, stride) in uses {
                rows[slot as usize] += u32::from(state) * stride;
            }
        }
    }

    /// Adds a slot with rows of its own.
    fn add(&mut self, shape: &Shape, spots: &[usize], kin: impl Fn(usize) -> Option<(u32, f32)>) {
        let fillings = self.add_slot(shape, spots, self.rows());
        self.kin.push(None);
        self.kin.extend((1..fillings).map(kin));
    }

    /// Adds a slot whose rows begin at `first`, and returns how many they are.
    fn add_slot(&mut self, shape: &Shape, spots: &[usize], first: usize) -> usize {
        let mut fillings = 1;
        for &spot in spots {
            self.uses[spot].push((self.first_rows.len() as u32, fillings as u32));
            fillings *= shape.states(spot);
        }
        self.first_rows.push(first as u32);
        fillings
    }
}

fn windows(shape: &Shape, figure: Figure) -> Vec<Vec<usize>> {
    let window = |cell: usize| {
        let place = |[down, right]: &[isize; 2]| {
            let row = (cell / shape.columns).checked_add_signed(*down)?;
            let column = (cell % shape.columns).checked_add_signed(*right)?;
            (row < shape.rows && column < shape.columns).then(|| row * shape.columns + column)
        };
        figure.iter().map(place).collect()
    };
    (0..shape.cells()).filter_map(window).collect()
}
