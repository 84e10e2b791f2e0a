//! Numbers, to and from Python's types.

use gridways::{Count, Number, Numbers};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyInt, PyType};
use pyo3::{IntoPyObjectExt, intern};

/// A modulus or `None`, and whether to approximate.
#[derive(Clone, Copy, FromPyObject)]
pub struct Counting(Option<u64>, bool);

impl From<Counting> for Numbers {
    fn from(counting: Counting) -> Self {
        match counting {
            Counting(Some(modulus), _) => Self::Modulo(modulus),
            Counting(None, true) => Self::Approx,
            Counting(None, false) => Self::Exact,
        }
    }
}

/// An `int`, or a `Decimal` for an approximation, since a `float` ends at 1.8e308.
pub fn to_python(py: Python<'_>, number: &Number) -> PyResult<Py<PyAny>> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    match number {
        Number::Exact(count) => integer(py, count),
        Number::Modular(remainder) => remainder.into_py_any(py),
        _ => Ok(DECIMAL.import(py, "decimal", "Decimal")?.call1((number.to_string(),))?.unbind()),
    }
}

/// It goes as bytes, since Python refuses decimal text past 4,300 digits.
fn integer(py: Python<'_>, count: &Count) -> PyResult<Py<PyAny>> {
    if let Some(small) = count.to_u64() {
        return small.into_py_any(py);
    }
    let digits = (PyBytes::new(py, &count.to_le_bytes()), intern!(py, "little"));
    Ok(py.get_type::<PyInt>().call_method1(intern!(py, "from_bytes"), digits)?.unbind())
}
