//! The decoders. Every number is a logarithm.

use gamblor::table::{CellType, Format};
use gamblor::viterbi::{self, Sequences};
use numpy::{PyArray1, PyArray2, PyReadonlyArray1, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::cells::Lent;
use crate::errors::{exception, released};
use crate::resources::Resources;
use crate::rules::Rules;
use crate::table::Table;

type BoundVector<'py, T> = Bound<'py, PyArray1<T>>;

/// A table, and where its sequences lie.
#[derive(FromPyObject)]
struct Observations<'py> {
    table: Bound<'py, Table>,
    lengths: Option<PyReadonlyArray1<'py, usize>>,
    padded: Option<usize>,
    transition_index: Option<PyReadonlyArray1<'py, usize>>,
}

impl Observations<'_> {
    fn sequences(&self) -> PyResult<Sequences<'_>> {
        let mut sequences = self.padded.into_iter().fold(Sequences::new(&self.table.get().0), Sequences::padded);
        if let Some(lengths) = &self.lengths {
            sequences = sequences.lengths(lengths.as_slice()?);
        }
        if let Some(index) = &self.transition_index {
            sequences = sequences.transition_index(index.as_slice()?);
        }
        Ok(sequences)
    }
}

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

    #[staticmethod]
    fn changing(stack: &Table, init: PyReadonlyArray1<'_, f64>, resources: &Resources) -> PyResult<Self> {
        let decoder = viterbi::Decoder::changing(&stack.0, init.as_slice()?).map_err(exception)?;
        Ok(Self(decoder.with_resources(resources.0.clone())))
    }

    /// This decoder with the rest of its model.
    fn completed(
        &self,
        log_final: Option<Vec<f64>>,
        emission: Option<Vec<usize>>,
        stays: (Vec<usize>, Vec<usize>),
        is_strict: bool,
    ) -> PyResult<Self> {
        let decoder = self.0.clone().with_min_stay(&stays.0).and_then(|decoder| decoder.with_max_stay(&stays.1));
        let decoder = log_final.iter().fold(decoder, |decoder, log_final| decoder?.with_final(log_final));
        let decoder = emission.iter().fold(decoder, |decoder, columns| decoder?.with_emission(columns));
        decoder.map(|decoder| Self(if is_strict { decoder.strict() } else { decoder })).map_err(exception)
    }

    fn preferring_high_states(&self) -> Self {
        Self(self.0.clone().preferring_high_states())
    }

    /// Unless it `insists`, a batch may have sequences with no path.
    fn viterbi<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        rules: &Rules,
        insists: bool,
    ) -> PyResult<(BoundVector<'py, f64>, BoundVector<'py, i32>)> {
        let sequences = observations.sequences()?;
        let paths = released(py, || self.0.viterbi(if insists { sequences.insisting() } else { sequences }, &rules.0))?;
        Ok((PyArray1::from_vec(py, paths.scores), PyArray1::from_vec(py, paths.states)))
    }

    /// The same for one short sequence, without the cost of Python's checks. `None` if the array needs those.
    fn viterbi_at_once<'py>(
        &self,
        log_prob: &Bound<'py, PyAny>,
        rules: &Rules,
    ) -> PyResult<Option<(f64, BoundVector<'py, i64>)>> {
        let Ok(array) = log_prob.cast_exact::<PyArray2<f64>>() else { return Ok(None) };
        let Ok(cells) = Lent::new(array, Format::new(CellType::F64)) else { return Ok(None) };
        let table = gamblor::Table::from_source(cells, array.shape()[0], array.shape()[1]).map_err(exception)?;
        let paths = released(array.py(), || match self.0.viterbi(Sequences::new(&table), &rules.0) {
            Err(error) if error.kind() == gamblor::ErrorKind::Input => Ok(None),
            paths => paths.map(Some),
        })?;
        let states = |states: Vec<i32>| PyArray1::from_iter(array.py(), states.into_iter().map(i64::from));
        Ok(paths.map(|paths| (paths.scores[0], states(paths.states))))
    }

    fn posteriors<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        rules: &Rules,
        mut shares: PyReadwriteArray1<'py, f64>,
    ) -> PyResult<BoundVector<'py, f64>> {
        let (sequences, shares) = (observations.sequences()?, shares.as_slice_mut()?);
        Ok(PyArray1::from_vec(py, released(py, || self.0.posteriors_into(sequences, &rules.0, shares))?))
    }

    /// The scores, and the paths end to end.
    fn n_best<'py>(
        &self,
        py: Python<'py>,
        observations: Observations<'py>,
        rules: &Rules,
        n: usize,
    ) -> PyResult<(BoundVector<'py, f64>, BoundVector<'py, i64>)> {
        let sequence = observations.sequences()?;
        let paths = released(py, || self.0.n_best(sequence, &rules.0, n))?;
        let scores = PyArray1::from_iter(py, paths.iter().map(|path| path.log_probability));
        Ok((scores, PyArray1::from_iter(py, paths.into_iter().flat_map(|path| path.states).map(i64::from))))
    }
}

/// Each frame's label and score.
#[pyfunction]
pub(crate) fn forced_align<'py>(
    py: Python<'py>,
    table: &Table,
    targets: Vec<usize>,
    blank: usize,
    resources: &Resources,
) -> PyResult<(BoundVector<'py, u32>, BoundVector<'py, f64>)> {
    let alignment = released(py, || viterbi::forced_align(&table.0, &targets, blank, &resources.0))?;
    Ok((PyArray1::from_vec(py, alignment.labels), PyArray1::from_vec(py, alignment.scores)))
}
