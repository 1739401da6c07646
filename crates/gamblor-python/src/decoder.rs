//! The Viterbi decoder. Every number is a logarithm.

use gamblor::viterbi;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::released;
use crate::resources::Resources;
use crate::rules::Rules;
use crate::table::Table;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Decoder(viterbi::Decoder);

#[pymethods]
impl Decoder {
    /// `transition` is the whole matrix, row by row, or else its entries at the flat positions `at`.
    #[new]
    fn new(
        py: Python<'_>,
        transition: PyReadonlyArray1<'_, f64>,
        at: Option<PyReadonlyArray1<'_, i64>>,
        init: PyReadonlyArray1<'_, f64>,
        resources: &Resources,
    ) -> PyResult<Self> {
        let (transition, init) = (transition.as_slice()?, init.as_slice()?);
        let (at, states) = (at.as_ref().map(|at| at.as_slice()).transpose()?, init.len().max(1));
        let entry = |(&at, &weight)| (at as usize / states, at as usize % states, weight);
        let decoder = released(py, || match at {
            Some(at) => viterbi::Decoder::sparse(at.iter().zip(transition).map(entry), init),
            None => viterbi::Decoder::dense(transition, init),
        })?;
        Ok(Self(decoder.with_resources(resources.0.clone())))
    }

    fn decode<'py>(&self, py: Python<'py>, table: &Table, rules: &Rules) -> PyResult<(f64, Bound<'py, PyArray1<u32>>)> {
        let decoded = released(py, || self.0.decode(&table.0, &rules.0))?;
        Ok((decoded.log_probability, PyArray1::from_vec(py, decoded.states)))
    }
}
