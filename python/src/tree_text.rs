//! Writes a tree of Python objects as text, so that one reader decides what it means.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyTuple};
use secateur_tree::Tree;
use secateur_tree::internal::states_role;

use crate::errors::{kind, quoted, refused};
use crate::interrupt::Pulse;
use crate::lists::Path;

/// Names that are shared can make a small tree's text huge.
const MAX_MIB: usize = 256;

/// The attributes of a node that is an object.
const FIELDS: [&str; 7] = ["name", "label", "value", "children", "left", "middle", "right"];
/// Those that count only if they are true, since a class may give them to every node.
const CHANCE_FIELDS: [&str; 7] =
    ["prob", "probs", "probability", "probabilities", "chance", "is_chance", "payoffs"];
/// Those that may say who moves.
const ROLE_FIELDS: [&str; 7] = ["type", "kind", "node_type", "role", "player", "turn", "to_move"];
const FLAG_FIELDS: [&str; 4] = ["is_max", "is_min", "maximizing", "is_maximizing"];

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
    } else if kind(item) == "Fraction"
        && item.getattr("denominator")?.lt(1_u64 << 53)?
        && item.getattr("numerator")?.abs()?.lt(1_u64 << 53)?
    {
        return Ok(Some(item.to_string()));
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
    add_role(node, &fields)?;
    add_links(node, &fields)?;
    let telling = ["value", "children", "left", "right", "payoffs"];
    if !fields.keys().iter().any(|key| telling.iter().any(|name| key.eq(name).unwrap_or(false))) {
        return Err(PyTypeError::new_err(format!(
            "a tree cannot hold the {} {}: a node is a number, a list, a tuple, a dict, or an \
             object with a `value` or `children`",
            kind(node),
            quoted(node)
        )));
    }
    // The reader knows an object by this key, whatever else it has.
    if !fields.contains("value")? {
        fields.set_item("value", node.py().None())?;
    }
    Ok(fields)
}

/// Adds who moves, by the class's name or an attribute. An attribute that says something else gets
/// a key that the reader does not know, and so a note.
fn add_role<'py>(node: &Bound<'py, PyAny>, fields: &Bound<'py, PyDict>) -> PyResult<()> {
    if states_role(&kind(node)) {
        fields.set_item("type", kind(node))?;
    }
    for name in ROLE_FIELDS.iter().chain(&FLAG_FIELDS) {
        let Some(field) =
            node.getattr_opt(*name)?.filter(|field| !field.is_none() && !field.is_callable())
        else {
            continue;
        };
        // The member of an enum goes by its name.
        let word = field.getattr_opt("name")?.unwrap_or(field).str()?.to_string();
        let is_known = if FLAG_FIELDS.contains(name) {
            ["True", "False"].contains(&&*word)
        } else {
            states_role(&word)
                || ["leaf", "terminal", "-1", "0", "1", "2"].contains(&&*word.to_lowercase())
        };
        fields.set_item(if is_known { (*name).to_owned() } else { format!(".{name}") }, word)?;
    }
    Ok(())
}

/// Where there are no children by the usual names, any other attribute that holds nodes is shown to
/// the reader, which reads it or refuses it.
fn add_links<'py>(node: &Bound<'py, PyAny>, fields: &Bound<'py, PyDict>) -> PyResult<()> {
    if ["children", "left", "right"].iter().any(|name| node.hasattr(*name).unwrap_or(false)) {
        return Ok(());
    }
    let Some(attributes) = node.getattr_opt("__dict__")? else { return Ok(()) };
    let is_node = |item: &Bound<'py, PyAny>| item.get_type().is(node.get_type());
    for (name, field) in attributes.cast::<PyDict>()?.copy()? {
        let members = field.cast::<PyDict>().map_or(field.clone(), |dict| dict.values().into_any());
        let is_list = members.is_instance_of::<PyList>() || members.is_instance_of::<PyTuple>();
        let holds_nodes =
            is_node(&field) || (is_list && members.get_item(0).is_ok_and(|first| is_node(&first)));
        if holds_nodes && !name.to_string().contains("parent") {
            fields.set_item(name, field)?;
        }
    }
    Ok(())
}
