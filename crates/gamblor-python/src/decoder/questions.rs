//! The decoder and its questions. Results for each row come flat, and Python gives them their shape.

use gamblor::viterbi;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use super::failure::{decode_exception, decoded};
use super::model::Model;
use super::scores::{Observations, Scores, Vector, states_array};
use super::stream::Stream;
use crate::resources::Resources;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Decoder(viterbi::Decoder);

#[pymethods]
impl Decoder {
    #[new]
    fn new(py: Python<'_>, model: Model<'_>, resources: &Resources) -> PyResult<Self> {
        let model = model.described()?.resources(resources.0.clone());
        decoded(py, || model.build()).map(Self)
    }

    fn check_matrices(&self, py: Python<'_>) -> PyResult<()> {
        decoded(py, || self.0.check_matrices())
    }

    /// The scores, the states, and the rows on which a path began anew.
    fn viterbi<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        splits: bool,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, i32>, Vec<usize>)> {
        let sequences = observations.sequences()?;
        let paths = decoded(py, || if splits { self.0.viterbi_split(sequences) } else { self.0.viterbi(sequences) })?;
        Ok((PyArray1::from_vec(py, paths.scores), PyArray1::from_vec(py, paths.states), paths.breaks))
    }

    /// The score and the states of one sequence, without the cost of Python's conversions. `None` if it needs those.
    fn viterbi_of_array<'py>(&self, log_prob: &Bound<'py, PyAny>) -> PyResult<Option<(f64, Vector<'py, i64>)>> {
        let Some(scores) = Scores::of_plain_array(log_prob) else { return Ok(None) };
        let sequence = scores.as_one_sequence()?;
        let paths = decoded(log_prob.py(), || self.0.viterbi(sequence))?;
        Ok(Some((paths.scores[0], states_array(log_prob.py(), paths.states))))
    }

    /// The scores, and the paths end to end.
    fn n_best<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        n: usize,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, i64>)> {
        let sequence = observations.sequences()?;
        let paths = decoded(py, || self.0.n_best(sequence, n))?;
        let scores = PyArray1::from_iter(py, paths.iter().map(|path| path.score));
        Ok((scores, states_array(py, paths.into_iter().flat_map(|path| path.states).collect())))
    }

    /// Fills `probabilities`, adds to `transitions`, and gives `log_z`.
    fn posteriors<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        mut probabilities: PyReadwriteArray1<'py, f64>,
        mut transitions: Option<PyReadwriteArray1<'py, f64>>,
    ) -> PyResult<Vector<'py, f64>> {
        let sequences = observations.sequences()?;
        let probabilities = probabilities.as_slice_mut()?;
        let transitions = transitions.as_mut().map(|counts| counts.as_slice_mut()).transpose()?;
        Ok(PyArray1::from_vec(py, decoded(py, || self.0.posteriors_into(sequences, probabilities, transitions))?))
    }

    fn filter<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
    ) -> PyResult<(Vector<'py, f64>, Vector<'py, f64>)> {
        let sequences = observations.sequences()?;
        let filtered = decoded(py, || self.0.filter(sequences))?;
        Ok((PyArray1::from_vec(py, filtered.log_z), PyArray1::from_vec(py, filtered.probabilities)))
    }

    fn score<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        states: PyReadonlyArray1<'py, i32>,
    ) -> PyResult<Vector<'py, f64>> {
        let sequences = observations.sequences()?;
        let states = states.as_slice()?;
        Ok(PyArray1::from_vec(py, decoded(py, || self.0.score(sequences, states))?))
    }

    /// `uniforms` has a random number for each path and row.
    fn sample<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        n: usize,
        uniforms: PyReadonlyArray1<'py, f64>,
    ) -> PyResult<Vector<'py, i64>> {
        let sequences = observations.sequences()?;
        let mut uniforms = uniforms.as_slice()?.iter().copied();
        let uniform = move || uniforms.next().expect("there is a number for each path and row");
        Ok(states_array(py, decoded(py, || self.0.sample(sequences, n, uniform))?))
    }

    fn stream(
        &self,
        py: Python<'_>,
        max_lag: Option<usize>,
        pins: Vec<(usize, usize)>,
        end: Option<Vec<usize>>,
    ) -> PyResult<Stream> {
        let mut stream = self.0.stream(max_lag).and_then(|stream| stream.pins(&pins));
        if let Some(end) = end {
            stream = stream.and_then(|stream| stream.end(&end));
        }
        stream.map(Stream::new).map_err(|error| decode_exception(py, error))
    }
}
