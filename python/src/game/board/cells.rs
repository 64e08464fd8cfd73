//! Reads what `secateur_board` returns.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::{kind, refused};
use crate::game::answers::{Object, wrong};

const WANTED: &str = "a list or array of rows, or one row, of ints, None or short strings";
const MOST_CELLS: usize = 1_024;

pub struct Cells {
    pub rows: usize,
    pub columns: usize,
    /// In reading order.
    pub symbols: Vec<Option<String>>,
}

impl Cells {
    pub fn of(game: &Object<'_>) -> PyResult<Self> {
        let answer = game.call_method0(intern!(game.py(), "secateur_board"))?;
        let refuse = |part: &Object<'_>| wrong(game, "secateur_board", part, WANTED);
        let fault = |cause| refused(format!("{}.secateur_board() has {cause}", kind(game)));
        let mut rows = items(&answer)?.ok_or_else(|| refuse(&answer))?;
        if rows.first().map(items).transpose()?.flatten().is_none() {
            rows = vec![answer];
        }
        let (mut columns, mut symbols) = (None, Vec::new());
        for (number, row) in rows.iter().enumerate() {
            let cells = items(row)?.ok_or_else(|| refuse(row))?;
            let (first, length) = (*columns.get_or_insert(cells.len()), cells.len());
            if rows.len().max(rows.len() * length) > MOST_CELLS {
                return Err(fault(format!("over {MOST_CELLS} cells")));
            } else if length != first {
                return Err(fault(format!("{first} cells in row 0, but {length} in row {number}")));
            }
            for cell in cells {
                let symbol = (!cell.is_none()).then(|| symbol(&cell).ok_or_else(|| refuse(&cell)));
                symbols.push(symbol.transpose()?);
            }
        }
        Ok(Self { rows: rows.len(), columns: columns.unwrap_or(0), symbols })
    }
}

/// The first items of a list, a tuple or an array: enough to see that there are too many.
pub fn items<'py>(object: &Object<'py>) -> PyResult<Option<Vec<Object<'py>>>> {
    let is_listed = object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>();
    let is_array = || PyResult::Ok(object.hasattr("tolist")? && object.len().is_ok());
    if !is_listed && !is_array()? {
        return Ok(None);
    }
    object.try_iter()?.take(MOST_CELLS + 1).collect::<PyResult<_>>().map(Some)
}

/// A string, or a whole number of any type: an array of zeros holds floats unless told otherwise.
pub fn symbol(cell: &Object<'_>) -> Option<String> {
    if let Ok(text) = cell.cast::<PyString>() {
        return Some(text.to_string_lossy().into_owned());
    }
    let number = cell.extract::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    Some((number as i64).to_string())
}
