//! A sequence that is decoded as its rows come.

use gamblor::viterbi::{self, Sequences};
use pyo3::prelude::*;

use super::failure::decoded;
use super::scores::{Observations, Scores, Vector, states_array};
use crate::errors::InputError;

/// It holds `None` once it has finished.
#[pyclass(module = "gamblor._native")]
pub(crate) struct Stream(Option<viterbi::Stream>);

impl Stream {
    pub(super) fn new(stream: viterbi::Stream) -> Self {
        Self(Some(stream))
    }

    fn push_rows<'py>(&mut self, py: Python<'py>, rows: Sequences) -> PyResult<Vector<'py, i64>> {
        let stream = self.0.as_mut().ok_or_else(has_finished)?;
        Ok(states_array(py, decoded(py, || stream.push(rows))?))
    }
}

fn has_finished() -> PyErr {
    InputError::new_err("the stream has finished: ask the decoder for a new one")
}

#[pymethods]
impl Stream {
    #[getter]
    fn steps(&self) -> PyResult<usize> {
        self.0.as_ref().map(viterbi::Stream::steps).ok_or_else(has_finished)
    }

    fn push<'py>(&mut self, py: Python<'py>, observations: Observations<'py>) -> PyResult<Vector<'py, i64>> {
        self.push_rows(py, observations.sequences()?)
    }

    /// The same without the cost of Python's conversions. `None` if the rows need those.
    fn push_array<'py>(&mut self, rows: &Bound<'py, PyAny>) -> PyResult<Option<Vector<'py, i64>>> {
        let Some(scores) = Scores::of_plain_array(rows) else { return Ok(None) };
        self.push_rows(rows.py(), scores.as_one_sequence()?).map(Some)
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        let stream = self.0.take().ok_or_else(has_finished)?;
        Ok(states_array(py, decoded(py, || stream.finish())?))
    }
}
