//! Choices of cells, and masks.

use gridways::{Cell, Cells};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::work::exception;

/// A boolean array, viewed as bytes: NumPy takes any byte but 0 as true, which Rust's `bool` can't.
pub type Mask<'py> = PyReadonlyArray2<'py, u8>;

/// The cells where a mask is true.
pub fn marked(mask: &Mask<'_>) -> PyResult<Vec<Cell>> {
    let cols = mask.shape()[1];
    let marks = mask.as_slice()?.iter().enumerate().filter(|(_, mark)| **mark != 0);
    Ok(marks.map(|(index, _)| (index / cols, index % cols)).collect())
}

/// The package's `Choice`: all the cells that any of its parts names.
#[derive(FromPyObject)]
pub struct Choice<'py> {
    cells: Vec<Cell>,
    masks: Vec<Mask<'py>>,
    /// Top, bottom, left and right, all included.
    blocks: Vec<(isize, isize, isize, isize)>,
    words: Vec<String>,
}

impl Choice<'_> {
    /// The listed cells, even if there are none, and the other parts.
    pub fn split(self) -> PyResult<(Cells, Vec<Cells>)> {
        let mut listed = self.cells;
        for mask in &self.masks {
            listed.extend(marked(mask)?);
        }
        let blocks = self
            .blocks
            .into_iter()
            .map(|(top, bottom, left, right)| Ok(Cells::block(top..=bottom, left..=right)));
        let words = self.words.iter().map(|word| Cells::from_notation(word).map_err(exception));
        Ok((Cells::listed(listed), blocks.chain(words).collect::<PyResult<_>>()?))
    }

    /// Every part. There is at least one, so that choosing no cell doesn't bring a default back.
    pub fn parts(self) -> PyResult<Vec<Cells>> {
        let (listed, mut others) = self.split()?;
        others.push(listed);
        Ok(others)
    }
}
