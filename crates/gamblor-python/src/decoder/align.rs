//! Forced alignment.

use gamblor::viterbi;
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use super::failure::decoded;
use super::scores::{Observations, Vector};
use crate::resources::Resources;

/// Each frame's label and score.
#[pyfunction]
pub(crate) fn forced_align<'py>(
    py: Python<'py>,
    clips: Observations<'py>,
    targets: Vec<PyReadonlyArray1<'py, usize>>,
    blank: usize,
    resources: &Resources,
) -> PyResult<(Vector<'py, i32>, Vector<'py, f64>)> {
    let clips = clips.sequences()?;
    let targets = targets.iter().map(|targets| targets.as_slice()).collect::<Result<Vec<_>, _>>()?;
    let alignment = decoded(py, || viterbi::forced_align(clips, &targets, blank, &resources.0))?;
    Ok((PyArray1::from_vec(py, alignment.labels), PyArray1::from_vec(py, alignment.scores)))
}

/// Each token with its start, end and score.
#[pyfunction]
pub(crate) fn merge_tokens(
    py: Python<'_>,
    labels: PyReadonlyArray1<'_, i32>,
    scores: PyReadonlyArray1<'_, f64>,
    blank: usize,
) -> PyResult<Vec<(usize, usize, usize, f64)>> {
    let labels = labels.as_slice()?;
    let scores = scores.as_slice()?;
    let spans = decoded(py, || viterbi::merge_tokens(labels, scores, blank))?;
    Ok(spans.into_iter().map(|span| (span.token, span.start, span.end, span.score)).collect())
}
