//! Explanations and pictures.

use gridways::{Cell, Dialect, Explanation, Of, Path, Picture};
use pyo3::prelude::*;

use crate::numbers::Counting;
use crate::paths::Paths;
use crate::work::{ask, exception};

/// The working, as text and as a page.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    paths: &Paths,
    cell: Option<Cell>,
    counting: Counting,
    backtrack: bool,
) -> PyResult<(String, String)> {
    ask(py, &paths.0, |paths| {
        let asked = Explanation::new(paths).dialect(Dialect::Python).numbers(counting.into());
        let asked = cell.into_iter().fold(asked, Explanation::cell);
        let told = if backtrack { asked.backtracking() } else { asked }.told()?;
        Ok((told.text(false), told.html()))
    })
}

/// The package's `Drawing`.
#[derive(FromPyObject)]
pub struct Drawing {
    of: Option<String>,
    counting: Counting,
    state: Option<String>,
    upto: Option<Cell>,
    cell: Option<Cell>,
    paths: Vec<Path>,
}

/// The bytes of a PNG file, or else of an SVG file.
#[pyfunction]
pub fn draw(py: Python<'_>, paths: &Paths, drawing: Drawing, png: bool) -> PyResult<Vec<u8>> {
    let of: Option<Of> = drawing.of.map(|name| name.parse()).transpose().map_err(exception)?;
    ask(py, &paths.0, |paths| {
        let picture = Picture::new(paths).dialect(Dialect::Python).numbers(drawing.counting.into());
        let picture = of.into_iter().fold(picture, Picture::of);
        let picture = drawing.state.into_iter().fold(picture, Picture::state);
        let picture = drawing.upto.into_iter().fold(picture, Picture::upto);
        let picture = drawing.cell.into_iter().fold(picture, Picture::cell);
        let picture = drawing.paths.into_iter().fold(picture, Picture::path);
        if png { picture.to_png() } else { picture.to_svg().map(String::into_bytes) }
    })
}
