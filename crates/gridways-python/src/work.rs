//! Does the library's work without the GIL, and turns its errors into exceptions.

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;

use gridways::{Dialect, Error, ErrorKind, Paths, Result};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(gridways, InputError);
import_exception!(gridways, InfiniteError);
import_exception!(gridways, MemoryLimitError);
import_exception!(gridways, TimeLimitError);

pub fn exception(error: Error) -> PyErr {
    let text = error.render(Dialect::Python);
    match error.kind() {
        ErrorKind::Infinite => InfiniteError::new_err(text),
        ErrorKind::Memory => MemoryLimitError::new_err(text),
        ErrorKind::Time => TimeLimitError::new_err(text),
        _ => InputError::new_err(text),
    }
}

/// Runs `job` while other Python threads go on.
pub fn detached<T: Send>(py: Python<'_>, job: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(job).map_err(exception)
}

/// As [`detached`], for a question that stops when a signal's handler raises, as Ctrl-C's does.
pub fn ask<T: Send>(
    py: Python<'_>,
    paths: &Paths,
    question: impl FnOnce(&Paths) -> Result<T> + Send,
) -> PyResult<T> {
    let (caller, raised) = (thread::current().id(), Arc::new(OnceLock::new()));
    let slot = Arc::clone(&raised);
    let watched = paths.watch(move |_| {
        // Python runs no handler on the engine's own threads.
        if thread::current().id() == caller
            && let Some(Err(raised)) = Python::try_attach(|py| py.check_signals())
        {
            slot.get_or_init(|| raised);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    let answer = detached(py, || question(&watched));
    raised.get().map_or(answer, |raised| Err(raised.clone_ref(py)))
}
