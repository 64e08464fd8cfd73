//! What an object holds, as bytes: alike for alike objects, and different for different ones.
//!
//! Keys, moves and positions are told apart by this. Python's `hash` would not do, since it takes
//! -1 for -2, and `==` takes two plain objects for different whatever they hold.
//!
//! Journals and strategies keep digests of these bytes, so their layout must not change.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PySet, PyString,
    PyTuple, PyType,
};

const MAX_DEPTH: usize = 40;
const MAX_BYTES: usize = 1 << 24;

/// Why an object is not written to its end.
pub enum Unfinished<'py> {
    /// It contains itself, or is too large.
    Endless,
    /// This part does not say what it holds.
    Opaque(Bound<'py, PyAny>),
    Raised(PyErr),
}

impl From<PyErr> for Unfinished<'_> {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

type Written<'py> = Result<(), Unfinished<'py>>;

/// What stands for a part that does not say what it holds, such as a function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opaque {
    Refused,
    /// Tells it from all others, in this process.
    Address,
    /// Is the same in every process.
    Name,
}

pub struct Contents {
    pub bytes: Vec<u8>,
    pub has_set: bool,
    /// Whether the object holds more than this, so that a different one may start alike.
    pub is_partial: bool,
    opaque: Opaque,
    /// How many more objects of other classes than Python's own may be opened.
    objects_left: usize,
}

impl Contents {
    /// All that `object` holds.
    pub fn whole<'py>(object: &Bound<'py, PyAny>, opaque: Opaque) -> Result<Self, Unfinished<'py>> {
        let mut contents = Self::new(opaque, usize::MAX);
        contents.write(object, 0).map(|()| contents)
    }

    /// The first few objects, since a move may lead to the whole board.
    pub fn start(object: &Bound<'_, PyAny>, opaque: Opaque) -> PyResult<Self> {
        const MOST_OBJECTS: usize = 16;
        let mut contents = Self::new(opaque, MOST_OBJECTS);
        match contents.write(object, 0) {
            Err(Unfinished::Raised(error)) => Err(error),
            written => Ok(Self { is_partial: written.is_err(), ..contents }),
        }
    }

    /// FNV-1a, which unlike the standard library's hash is the same in every release.
    pub fn digest(&self) -> u64 {
        let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        self.bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
    }

    fn new(opaque: Opaque, objects_left: usize) -> Self {
        let bytes = Vec::with_capacity(512);
        Self { bytes, has_set: false, is_partial: false, opaque, objects_left }
    }

    fn write<'py>(&mut self, object: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        if depth > MAX_DEPTH || self.bytes.len() > MAX_BYTES {
            return Err(Unfinished::Endless);
        } else if object.is_exact_instance_of::<PyInt>() || object.is_instance_of::<PyBool>() {
            match object.extract::<i64>() {
                Ok(number) => self.word(b'i', number as u64),
                Err(_) => {
                    return self.tagged(b'I', &object.call_method1("__format__", ("x",))?, depth);
                }
            }
        } else if let Ok(text) = object.cast_exact::<PyString>() {
            self.run(b's', text.to_str()?.as_bytes())?;
        } else if object.is_none() {
            self.bytes.push(b'n');
        } else if let Ok(float) = object.cast_exact::<PyFloat>() {
            self.word(b'f', (float.value() + 0.0).to_bits());
        } else if let Ok(bytes) = object.cast_exact::<PyBytes>() {
            self.run(b'b', bytes.as_bytes())?;
        } else if let Ok(bytes) = object.cast_exact::<PyByteArray>() {
            self.run(b'b', &bytes.to_vec())?;
        } else {
            return self.compound(object, depth + 1);
        }
        Ok(())
    }

    fn compound<'py>(&mut self, object: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = object.py();
        if object.is_exact_instance_of::<PyTuple>() || object.is_exact_instance_of::<PyList>() {
            self.in_order(object, depth)
        } else if object.is_exact_instance_of::<PyFrozenSet>()
            || object.is_exact_instance_of::<PySet>()
        {
            self.has_set = true;
            self.in_any_order(object, depth)
        } else if let Ok(dict) = object.cast_exact::<PyDict>() {
            self.in_any_order(dict.items().as_any(), depth)
        } else if let Ok(class) = object.cast::<PyType>() {
            self.tagged(b'c', class.qualname()?.as_any(), depth)
        } else if object.get_type().is(py.get_type::<PyAny>()) && self.opaque != Opaque::Name {
            // A bare `object()` is a marker, and all that it has is its identity.
            self.word(b'@', object.as_ptr().addr() as u64);
            Ok(())
        } else if object.is_instance(ENUM.import(py, "enum", "Enum")?)? {
            self.write(object.get_type().as_any(), depth)?;
            self.tagged(b'e', &object.getattr(intern!(py, "_value_"))?, depth)
        } else {
            self.as_pickled(object, depth)
        }
    }

    /// The class, and all that `pickle` would keep.
    fn as_pickled<'py>(&mut self, object: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        let py = object.py();
        self.objects_left = self.objects_left.checked_sub(1).ok_or(Unfinished::Endless)?;
        let parts = match object.call_method1(intern!(py, "__reduce_ex__"), (4,)) {
            Err(error) if error.is_instance_of::<PyTypeError>(py) => {
                return self.stand_in(object, depth);
            }
            parts => parts?,
        };
        self.tagged(b'o', object.get_type().as_any(), depth)?;
        let Ok(parts) = parts.cast::<PyTuple>() else { return self.write(&parts, depth) };
        // After the maker come its arguments and the state, and then iterators over any items.
        for (place, part) in parts.iter().enumerate().take(5).skip(1) {
            if place < 3 || part.is_none() {
                self.write(&part, depth)?;
            } else {
                self.in_order(&part, depth)?;
            }
        }
        self.bytes.push(b')');
        Ok(())
    }

    fn stand_in<'py>(&mut self, object: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        match self.opaque {
            Opaque::Refused => return Err(Unfinished::Opaque(object.clone())),
            Opaque::Address => self.word(b'@', object.as_ptr().addr() as u64),
            Opaque::Name => {
                let name = object.getattr_opt(intern!(object.py(), "__qualname__"))?;
                self.tagged(b'?', &name.unwrap_or_else(|| object.get_type().into_any()), depth)?;
            }
        }
        Ok(())
    }

    fn in_order<'py>(&mut self, items: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        self.bytes.push(b'(');
        for item in items.try_iter()? {
            self.write(&item?, depth)?;
        }
        self.bytes.push(b')');
        Ok(())
    }

    fn in_any_order<'py>(&mut self, items: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        self.bytes.push(b'{');
        let (start, mut spans) = (self.bytes.len(), Vec::new());
        for item in items.try_iter()? {
            let from = self.bytes.len() - start;
            self.write(&item?, depth)?;
            spans.push(from..self.bytes.len() - start);
        }
        let unsorted = self.bytes.split_off(start);
        let mut items: Vec<&[u8]> = spans.into_iter().map(|span| &unsorted[span]).collect();
        items.sort_unstable();
        self.bytes.extend(items.concat());
        self.bytes.push(b'}');
        Ok(())
    }

    fn tagged<'py>(&mut self, tag: u8, object: &Bound<'py, PyAny>, depth: usize) -> Written<'py> {
        self.bytes.push(tag);
        self.write(object, depth)
    }

    fn word(&mut self, tag: u8, word: u64) {
        self.bytes.push(tag);
        self.bytes.extend(word.to_le_bytes());
    }

    fn run<'py>(&mut self, tag: u8, bytes: &[u8]) -> Written<'py> {
        if self.bytes.len() + bytes.len() > MAX_BYTES {
            return Err(Unfinished::Endless);
        }
        self.word(tag, bytes.len() as u64);
        self.bytes.extend(bytes);
        Ok(())
    }
}
