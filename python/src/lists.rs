//! The textbook searches, on nested lists as they are.

use std::cell::RefCell;
use std::cmp::Ordering;

use pyo3::exceptions::{PyRecursionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use secateur::Error;
use secateur::textbook::{self, Contents, Tree};

use crate::errors::{of_search, refused};
use crate::interrupt::Pulse;

/// The value of a tree by alpha-beta search, as lessons have it written.
///
/// A list or a tuple is a node. Anything else is a leaf, and comes back as it was. But a dict of
/// nodes, a list with labels and a nested array are read as `explain` reads them. The search fails
/// soft: a result of `alpha` or less means "at most this", and one of `beta` or more "at least
/// this". By default they are minus and plus infinity. Pruned branches are never touched.
#[pyfunction]
#[pyo3(signature = (node, alpha = None, beta = None, is_max = Truth(true)))]
#[pyo3(text_signature = "(node, alpha=None, beta=None, is_max=True)")]
pub fn alphabeta<'py>(
    node: Bound<'py, PyAny>,
    alpha: Option<Bound<'py, PyAny>>,
    beta: Option<Bound<'py, PyAny>>,
    is_max: Truth,
) -> PyResult<Bound<'py, PyAny>> {
    let (walk, py) = (Walk::default(), node.py());
    let edge = |given: Option<_>, default, name| -> PyResult<_> {
        let object = given.unwrap_or_else(|| PyFloat::new(py, default).into_any());
        Ok(Value { is_edge: true, ..Value::new(object, &walk, name)? })
    };
    let (alpha, beta) = (edge(alpha, -f64::INFINITY, "alpha")?, edge(beta, f64::INFINITY, "beta")?);
    let window = [alpha.object.clone(), beta.object.clone()];
    let found = walk.conclude(textbook::alphabeta(walk.root(node.clone()), alpha, beta, is_max.0));
    unless_misread(found, &node, Some(window), is_max.0)
}

/// The value of a tree, found by reading every leaf. Trees are as for `alphabeta`.
#[pyfunction]
#[pyo3(signature = (node, is_max = Truth(true)), text_signature = "(node, is_max=True)")]
pub fn minimax(node: Bound<'_, PyAny>, is_max: Truth) -> PyResult<Bound<'_, PyAny>> {
    let walk = Walk::default();
    let found = walk.conclude(textbook::minimax(walk.root(node.clone()), is_max.0));
    unless_misread(found, &node, None, is_max.0)
}

/// What was `found`, unless that may be a node or a label, and `node` is a tree in another form.
fn unless_misread<'py>(
    found: PyResult<Bound<'py, PyAny>>,
    node: &Bound<'py, PyAny>,
    window: Option<[Bound<'py, PyAny>; 2]>,
    is_max: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = node.py();
    let is_suspect = match &found {
        Ok(leaf) if leaf.is(node) => {
            dimensions(leaf)? > 0 || !leaf.get_type().hasattr("__float__")?
        }
        Ok(leaf) => leaf.is_instance_of::<PyDict>() || leaf.is_instance_of::<PyString>(),
        Err(error) => error.is_instance_of::<PyTypeError>(py),
    };
    if !is_suspect {
        return found;
    }
    let reread = py.import("secateur._explain")?.getattr("value_of_another_form")?;
    let value = reread.call1((node, found.as_ref().ok(), window, is_max))?;
    if value.is_none() { found } else { Ok(value) }
}

/// Any object, as `if` reads it.
pub struct Truth(bool);

impl FromPyObject<'_, '_> for Truth {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        object.is_truthy().map(Self)
    }
}

/// The nodes above the one at hand.
#[derive(Default)]
pub struct Path(Vec<usize>);

impl Path {
    /// Goes to a node with children, refusing one that is its own ancestor or too deep.
    pub fn enter(&mut self, node: &Bound<'_, PyAny>, depth: usize) -> PyResult<()> {
        const MAX_DEPTH: usize = secateur_tree::Tree::MAX_DEPTH;
        const STACK_TO_SPARE: usize = 100 << 10;
        self.0.truncate(depth);
        if self.0.contains(&node.as_ptr().addr()) {
            return Err(refused(format!("the tree contains itself, {depth} levels down")));
        } else if depth >= MAX_DEPTH {
            return Err(refused(format!("the tree is nested deeper than {MAX_DEPTH} levels")));
        } else if depth >= 16
            && stacker::remaining_stack().is_some_and(|left| left < STACK_TO_SPARE)
        {
            return Err(PyRecursionError::new_err("the tree is too deep for this thread's stack"));
        }
        self.0.push(node.as_ptr().addr());
        Ok(())
    }
}

/// One search.
#[derive(Default)]
struct Walk {
    path: RefCell<Path>,
    pulse: Pulse,
    /// The first exception. A comparison cannot fail in Rust, so it waits here for the next node.
    raised: RefCell<Option<PyErr>>,
}

impl Walk {
    fn root<'py>(&self, object: Bound<'py, PyAny>) -> Node<'_, 'py> {
        Node { object, depth: 0, walk: self }
    }

    /// Does `work` unless an exception is waiting.
    fn attempt<T>(&self, work: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.raised.borrow().is_some() {
            return None;
        }
        work().map_err(|error| self.raised.replace(Some(error))).ok()
    }

    fn conclude<'py>(&self, found: Result<Value<'_, 'py>, Error>) -> PyResult<Bound<'py, PyAny>> {
        match (self.raised.take(), found) {
            (Some(raised), _) => Err(raised),
            (None, Ok(value)) => Ok(value.object),
            (None, Err(Error::NoChildren)) => Err(refused("a node of the tree is empty")),
            (None, Err(error)) => Err(of_search(error)),
        }
    }
}

struct Node<'a, 'py> {
    object: Bound<'py, PyAny>,
    depth: usize,
    walk: &'a Walk,
}

impl<'a, 'py> Tree for Node<'a, 'py> {
    type Value = Value<'a, 'py>;

    fn read(&self) -> Result<Contents<Self::Value, impl Iterator<Item = Self>>, Error> {
        let Self { ref object, depth, walk } = *self;
        let contents = walk.attempt(|| {
            walk.pulse.beat(object.py())?;
            let is_list = object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>();
            // An array that is only a row comes back as it was, with a warning.
            if !is_list && dimensions(object)? <= usize::from(depth == 0) {
                return Ok(Contents::Leaf(Value::new(object.clone(), walk, "a leaf")?));
            }
            walk.path.borrow_mut().enter(object, depth)?;
            let mut children = object.try_iter()?;
            let next = move || walk.attempt(|| children.next().transpose())?;
            let child = move |object| Self { object, depth: depth + 1, walk };
            Ok(Contents::Children(std::iter::from_fn(next).map(child)))
        });
        contents.ok_or_else(|| Error::Game("an exception was raised".into()))
    }
}

/// Those of an array, and none of anything else.
fn dimensions(object: &Bound<'_, PyAny>) -> PyResult<usize> {
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyFloat>() {
        return Ok(0);
    }
    Ok(object.getattr_opt("ndim")?.and_then(|count| count.extract().ok()).unwrap_or(0))
}

/// A leaf or an end of the window, which compares as in Python.
#[derive(Clone)]
struct Value<'a, 'py> {
    object: Bound<'py, PyAny>,
    /// The same number, where a float holds it exactly.
    float: Option<f64>,
    is_edge: bool,
    walk: &'a Walk,
}

impl<'a, 'py> Value<'a, 'py> {
    fn new(object: Bound<'py, PyAny>, walk: &'a Walk, name: &str) -> PyResult<Self> {
        let float = if object.is_exact_instance_of::<PyInt>() {
            object.extract::<i32>().ok().map(f64::from)
        } else {
            object.cast_exact::<PyFloat>().ok().map(PyFloatMethods::value)
        };
        // Decimal and NumPy have a NaN of their own. An array is no number.
        let has = |name: &str| object.get_type().hasattr(name);
        let is_nan = match float {
            Some(float) => float.is_nan(),
            None => has("__float__")? && !has("__len__")? && object.ne(&object)?,
        };
        if is_nan {
            return Err(refused(format!("{name} is NaN, which cannot be compared")));
        }
        Ok(Self { object, float, is_edge: false, walk })
    }

    fn compare(&self, other: &Self) -> PyResult<Ordering> {
        let by_python = || match self.object.lt(&other.object)? {
            true => Ok(Ordering::Less),
            false if other.object.lt(&self.object)? => Ok(Ordering::Greater),
            false => Ok(Ordering::Equal),
        };
        by_python().or_else(|error: PyErr| {
            // An open end of the window also lies beyond leaves that are not numbers.
            let beyond = self.open_end().or_else(|| other.open_end().map(Ordering::reverse));
            beyond.filter(|_| error.is_instance_of::<PyTypeError>(self.object.py())).ok_or(error)
        })
    }

    fn open_end(&self) -> Option<Ordering> {
        self.float.filter(|float| self.is_edge && float.is_infinite())?.partial_cmp(&0.0)
    }
}

impl PartialOrd for Value<'_, '_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self.float, other.float) {
            (Some(ours), Some(theirs)) => ours.partial_cmp(&theirs),
            _ => self.walk.attempt(|| self.compare(other)),
        }
    }
}

impl PartialEq for Value<'_, '_> {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}
