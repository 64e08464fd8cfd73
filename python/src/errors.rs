//! Errors as Python knows them.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use secateur_front::words::brief;

pub fn refused(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_search(error: secateur::Error) -> PyErr {
    match error {
        secateur::Error::Memory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => refused(error),
    }
}

/// The name of an object's type.
pub fn kind(object: &Bound<'_, PyAny>) -> String {
    object.get_type().name().map_or_else(|_| "object".to_owned(), |name| name.to_string())
}

/// An object as a message quotes it.
pub fn quoted(object: &Bound<'_, PyAny>) -> String {
    object.repr().map_or_else(|_| kind(object), |text| brief(&text.to_string_lossy(), 80))
}
