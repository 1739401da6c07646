//! The library's errors as Python's exceptions, and Python's exceptions on their way through the library.

use std::cell::Cell;
use std::error::Error as _;
use std::io;
use std::str::FromStr;

use gamblor::{Error, ErrorKind, Message, Shell};
use pyo3::prelude::*;

pyo3::import_exception!(gamblor._errors, InputError);
pyo3::import_exception!(gamblor._errors, NoLegalPlan);
pyo3::import_exception!(gamblor._errors, IllegalPlan);

thread_local! {
    /// Why the watcher stopped the work that this thread called. A watcher can only say that it did.
    pub(crate) static INTERRUPTION: Cell<Option<PyErr>> = const { Cell::new(None) };
}

/// Wraps an exception that a source raised, so that [`exception`] gives it back unchanged.
pub(crate) fn carry(raised: PyErr) -> Error {
    io::Error::other(raised).into()
}

pub(crate) fn exception(error: Error) -> PyErr {
    let message = error.message().text(Shell::Python).to_owned();
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    if let Some(raised) = cause.and_then(|cause| cause.get_ref()?.downcast_ref::<PyErr>()) {
        return Python::attach(|py| raised.clone_ref(py));
    }
    match error.kind() {
        ErrorKind::NoLegalPlan => NoLegalPlan::new_err(message),
        ErrorKind::IllegalPlan => IllegalPlan::new_err(message),
        ErrorKind::Io => io::Error::new(cause.map_or(io::ErrorKind::Other, io::Error::kind), message).into(),
        _ => InputError::new_err(message),
    }
}

/// Does some work without the interpreter lock.
pub(crate) fn released<T: Send>(py: Python<'_>, work: impl FnOnce() -> gamblor::Result<T> + Send) -> PyResult<T> {
    let result = py.detach(work);
    match INTERRUPTION.take() {
        Some(raised) => Err(raised),
        None => result.map_err(exception),
    }
}

/// Parses the value of an option, which any error names.
pub(crate) fn parse<T: FromStr<Err = Error>>(option: &str, value: &Bound<'_, PyAny>) -> PyResult<T> {
    let parsed = value.extract::<&str>()?.parse();
    parsed.map_err(|error: Error| InputError::new_err(format!("`{option}`: {}", error.message().text(Shell::Python))))
}

pub(crate) fn notes(notes: &[Message]) -> Vec<String> {
    notes.iter().map(|note| note.text(Shell::Python).to_owned()).collect()
}
