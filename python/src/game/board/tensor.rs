//! Reads `OpenSpiel`'s observation tensor, as `_open_spiel_boards.py` has found it to be laid out.

use std::sync::Arc;

use foldhash::HashMap;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use secateur::internal::{Diagram, Grid};
use secateur::{Layout, Player};

use crate::errors::refused;
use crate::game::answers::Object;

#[pyclass(frozen)]
pub struct Tensor {
    /// One writes a state into a buffer, and the other gives the buffer's bytes.
    source: (Py<PyAny>, Py<PyAny>),
    grid: Arc<Grid>,
    /// Where each plane begins.
    planes: Vec<usize>,
    /// A cell's kind, by the planes that mark it.
    kinds: HashMap<u64, u8>,
    /// The counters, or without kinds the cells.
    counts: Vec<Count>,
}

/// How a whole number is written in a tensor.
#[derive(FromPyObject)]
struct Count {
    place: usize,
    /// Above 1, the number is the place of the mark among so many entries.
    span: usize,
    /// What the entry is multiplied by. Without one, it is a power of two.
    scale: Option<f32>,
}

impl Count {
    fn read(&self, entry: impl Fn(usize) -> f32) -> f32 {
        match (self.span, self.scale) {
            (1, Some(scale)) => (entry(self.place) * scale).round(),
            (1, None) => entry(self.place).max(1.0).log2().round(),
            _ => (0..self.span).find(|step| entry(self.place + step) != 0.0).unwrap_or(0) as f32,
        }
    }
}

#[pymethods]
impl Tensor {
    #[new]
    fn new(
        source: (Py<PyAny>, Py<PyAny>),
        size: (usize, usize),
        planes: Vec<usize>,
        kinds: HashMap<u64, u8>,
        counts: Vec<Count>,
    ) -> PyResult<Self> {
        let mut layout = Layout::grid(size.0, size.1);
        if let Some(&last) = kinds.values().max() {
            // Letters, since the learner takes numbers for amounts.
            for kind in 0..usize::from(last) {
                layout = layout.piece(Grid::column_name(kind), None);
            }
            for Count { place, .. } in &counts {
                layout = layout.counter(format!("entry {place}"), None);
            }
        }
        let grid = Arc::new(Grid::of(layout).map_err(refused)?);
        Ok(Self { source, grid, planes, kinds, counts })
    }

    fn rows(&self, state: &Object<'_>) -> PyResult<Vec<Vec<u8>>> {
        let board = self.diagram(state, Player::FIRST)?;
        Ok(board.cells().chunks(self.grid.columns).map(<[u8]>::to_vec).collect())
    }
}

impl Tensor {
    pub fn diagram(&self, state: &Object<'_>, mover: Player) -> PyResult<Diagram> {
        let (mut cells, mut counters) =
            (vec![0; self.grid.cells()], vec![0; self.grid.counters.len()]);
        self.read(state, &mut cells, &mut counters)?;
        Diagram::new(self.grid.clone(), cells, counters, mover).map_err(refused)
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn read(&self, state: &Object<'_>, cells: &mut [u8], counters: &mut [i32]) -> PyResult<()> {
        // No Python code runs between these two, so no other thread can use the buffer.
        self.source.0.bind(state.py()).call1((state, 0))?;
        let bytes = self.source.1.bind(state.py()).call0()?;
        let numbers = bytes.cast::<PyBytes>()?.as_bytes().as_chunks().0;
        let number = |place: usize| numbers.get(place).copied().map_or(0.0, f32::from_ne_bytes);
        let counts = self.counts.iter().map(|count| count.read(number));
        if self.kinds.is_empty() {
            cells.iter_mut().zip(counts).for_each(|(cell, count)| *cell = count as u8);
            return Ok(());
        }
        counters.iter_mut().zip(counts).for_each(|(counter, count)| *counter = count as i32);
        for (place, cell) in cells.iter_mut().enumerate() {
            let mark = |marks, plane: &usize| marks << 1 | u64::from(number(plane + place) != 0.0);
            let marks: u64 = self.planes.iter().rev().fold(0, mark);
            // Planes that the survey never saw together count as the first of them.
            let first = || self.kinds.get(&(marks & marks.wrapping_neg()));
            *cell = self.kinds.get(&marks).or_else(first).copied().unwrap_or(0);
        }
        Ok(())
    }
}
