//! Writes a tree of Python objects as text, so that one reader decides what it means.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};
use secateur_tree::Tree;

use crate::errors::{kind, quoted, refused};
use crate::interrupt::Pulse;
use crate::lists::Path;

/// Names that are shared can make a small tree's text huge.
const MAX_MIB: usize = 256;

/// The attributes of a node that is an object.
const FIELDS: [&str; 4] = ["name", "label", "value", "children"];
/// Those that would make it a chance node, which the reader must see in order to refuse it.
const CHANCE_FIELDS: [&str; 4] = ["prob", "probability", "probabilities", "chance"];

#[pyfunction]
pub fn tree_text(tree: &Bound<'_, PyAny>) -> PyResult<String> {
    let mut writer = Writer::default();
    writer.write(tree, 0)?;
    Ok(writer.text)
}

#[derive(Default)]
struct Writer {
    text: String,
    items: usize,
    path: Path,
    pulse: Pulse,
}

impl Writer {
    fn write(&mut self, item: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        self.pulse.beat(item.py())?;
        self.items += 1;
        if self.items > Tree::MAX_NODES {
            let limit = Tree::MAX_NODES;
            return Err(refused(format!("written out in full, the tree has over {limit} items")));
        } else if self.text.len() > MAX_MIB << 20 {
            return Err(refused(format!("written out in full, the tree has over {MAX_MIB} MiB")));
        }
        if item.is_instance_of::<PyList>() || item.is_instance_of::<PyTuple>() {
            return self.sequence(item, depth);
        }
        match simple(item)? {
            Some(text) => self.text.push_str(&text),
            None => self.compound(item, depth)?,
        }
        Ok(())
    }

    fn sequence(&mut self, node: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        let [open, close] = if node.is_instance_of::<PyTuple>() { ['(', ')'] } else { ['[', ']'] };
        self.path.enter(node, depth)?;
        self.text.push(open);
        for (place, child) in node.try_iter()?.enumerate() {
            self.text.push_str(if place == 0 { "" } else { ", " });
            self.write(&child?, depth + 1)?;
        }
        self.text.push(close);
        Ok(())
    }

    /// A dict, an array, or an object with a value or children.
    fn compound(&mut self, node: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        self.path.enter(node, depth)?;
        if let Some(to_list) = node.getattr_opt("tolist")? {
            return self.write(&to_list.call0()?, depth + 1);
        }
        let pairs = node.cast::<PyDict>().map_or_else(|_| fields(node), PyDictMethods::copy)?;
        self.text.push('{');
        for (place, (key, value)) in pairs.iter().enumerate() {
            self.text.push_str(if place == 0 { "" } else { ", " });
            self.write(&key, depth + 1)?;
            self.text.push_str(": ");
            self.write(&value, depth + 1)?;
        }
        self.text.push('}');
        Ok(())
    }
}

/// The text of a number or a name.
fn simple(item: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    if item.is_exact_instance_of::<PyInt>() {
        let digits = item.extract::<i128>().map_err(|_| refused("an int has over 38 digits"))?;
        return Ok(Some(digits.to_string()));
    } else if let Ok(name) = item.cast::<PyString>() {
        return crate::json(&name.to_str()?).map(Some);
    } else if item.is_none() || item.is_instance_of::<PyBool>() {
        return Ok(Some(item.to_string()));
    } else if item.hasattr("tolist")? || !item.hasattr("__float__")? {
        return Ok(None);
    }
    let float: f64 = item.extract()?;
    if float.is_nan() {
        return Err(refused("a number is NaN, which cannot be compared"));
    }
    Ok(Some(format!("{float:?}")))
}

fn fields<'py>(node: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(node.py());
    for name in FIELDS {
        if let Some(field) = node.getattr_opt(name)?.filter(|field| !field.is_none()) {
            fields.set_item(name, field)?;
        }
    }
    for name in CHANCE_FIELDS {
        if let Some(field) = node.getattr_opt(name)?
            && field.is_truthy()?
        {
            fields.set_item(name, field)?;
        }
    }
    if !fields.contains("value")? && !fields.contains("children")? {
        return Err(PyTypeError::new_err(format!(
            "a tree cannot hold the {} {}: a node is a number, a list, a tuple, a dict, or an \
             object with a `value` or `children`",
            kind(node),
            quoted(node)
        )));
    }
    Ok(fields)
}
