//! A learned model.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use secateur::Stop;
use secateur_learn::LearnError;

use crate::errors::{of_search, refused};
use crate::interrupt::{self, PATIENCE};

#[pyclass(frozen, eq, from_py_object, module = "secateur._native")]
#[derive(Clone, PartialEq)]
pub struct Model(pub secateur_learn::Model);

#[pymethods]
impl Model {
    #[new]
    fn new(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| secateur_learn::Model::from_bytes(bytes)).map(Self).map_err(of_learning)
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let open = move || secateur_learn::Model::open(path);
        interrupt::run(py, &Stop::new(), PATIENCE, open)?.map(Self).map_err(of_learning)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let model = self.0.clone();
        // Ctrl-C waits, so that no draft is left behind.
        interrupt::run(py, &Stop::new(), Duration::MAX, move || model.save(path))?
            .map_err(of_learning)
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.to_bytes())
    }

    fn game(&self) -> &str {
        self.0.game()
    }

    /// Each milestone's games, seconds, Elo and score.
    fn curve(&self) -> Vec<(u64, f64, i32, f64)> {
        let points = self.0.curve().iter();
        points.map(|at| (at.games(), at.elapsed().as_secs_f64(), at.elo(), at.score())).collect()
    }

    fn plot(&self) -> String {
        self.0.plot()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Bound<'py, PyBytes>,)) {
        (py.get_type::<Self>(), (self.to_bytes(py),))
    }
}

pub fn inner(model: Option<Model>) -> Option<secateur_learn::Model> {
    model.map(|model| model.0)
}

pub fn of_learning(error: LearnError) -> PyErr {
    match error {
        LearnError::Read { ref cause, .. } | LearnError::Write { ref cause, .. } => {
            std::io::Error::new(cause.kind(), error.to_string()).into()
        }
        LearnError::Game(error) => of_search(error),
        _ => refused(error),
    }
}
