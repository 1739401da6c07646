//! The decoders' errors as Python's exceptions.

use gamblor::viterbi::DecodeError;
use pyo3::prelude::*;

use crate::errors::{InputError, NoLegalPlan, exception, released};

pyo3::import_exception!(gamblor._errors, ShapeError);

pub(super) fn decode_exception(py: Python<'_>, error: DecodeError) -> PyErr {
    match error {
        DecodeError::Shape(message) => ShapeError::new_err(message),
        DecodeError::NoPath { step, message, .. } => {
            let raised = NoLegalPlan::new_err(message);
            raised.value(py).setattr("step", step).err().unwrap_or(raised)
        }
        DecodeError::Stopped(error) => exception(error),
        error => InputError::new_err(error.to_string()),
    }
}

/// Does some decoding without the interpreter lock.
pub(super) fn decoded<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, DecodeError> + Send) -> PyResult<T> {
    released(py, || Ok(work()))?.map_err(|error| decode_exception(py, error))
}
