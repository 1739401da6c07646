//! Tables of scores, and where their sequences lie.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use gamblor::table::{CellType, Cells, Format, Source};
use gamblor::viterbi::{self, Sequences};
use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::cells::{Blocks, Lent};
use crate::errors::exception;

pub(super) type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// States as NumPy's usual integers.
pub(super) fn states_array(py: Python<'_>, states: Vec<i32>) -> Vector<'_, i64> {
    // NumPy's own allocator asks for huge pages, which a long path gains from.
    let array = PyArray1::zeros(py, states.len(), false);
    let mut writable = array.readwrite();
    let cells = writable.as_slice_mut().expect("a new array is contiguous");
    cells.iter_mut().zip(states).for_each(|(cell, state)| *cell = state.into());
    drop(writable);
    array
}

/// A source of doubles as a source of scores.
struct Doubles<S>(S);

impl<S: Source> viterbi::ScoreSource for Doubles<S> {
    fn rows(&self, rows: Range<usize>) -> gamblor::Result<Cow<'_, [f64]>> {
        match self.0.read(rows)? {
            Cells::F64(scores) => Ok(scores),
            _ => unreachable!("the source holds doubles"),
        }
    }
}

/// Scores that outlive a call, or are fetched a block at a time.
#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct ScoreSource {
    pub(super) source: Arc<dyn viterbi::ScoreSource>,
    pub(super) rows: usize,
    columns: usize,
}

#[pymethods]
impl ScoreSource {
    /// Reads a C-ordered array where it lies.
    #[staticmethod]
    fn lent(array: &Bound<'_, PyArray2<f64>>) -> PyResult<Self> {
        let cells = Lent::new(array, Format::new(CellType::F64)).map_err(exception)?;
        Ok(Self { source: Arc::new(Doubles(cells)), rows: array.shape()[0], columns: array.shape()[1] })
    }

    /// `fetch(n)` gives the nth block of `block_rows` rows.
    #[staticmethod]
    fn in_blocks(fetch: Py<PyAny>, block_rows: usize, rows: usize, columns: usize) -> Self {
        let blocks = Blocks::<f64>::new(fetch, block_rows, Format::new(CellType::F64));
        Self { source: Arc::new(Doubles(blocks)), rows, columns }
    }
}

/// Rows × columns of scores.
pub(super) enum Scores<'py> {
    Wide(PyReadonlyArray2<'py, f64>),
    Narrow(PyReadonlyArray2<'py, f32>),
    Source(Bound<'py, ScoreSource>),
}

impl<'py> Scores<'py> {
    /// `None` unless it is a plain array that can be read where it lies.
    pub(super) fn of_plain_array(value: &Bound<'py, PyAny>) -> Option<Self> {
        fn readable<'py, T: numpy::Element>(value: &Bound<'py, PyAny>) -> Option<PyReadonlyArray2<'py, T>> {
            let array = value.cast_exact::<PyArray2<T>>().ok()?;
            (array.is_c_contiguous() && array.data().is_aligned()).then(|| array.try_readonly().ok())?
        }
        readable(value).map(Self::Wide).or_else(|| readable(value).map(Self::Narrow))
    }

    fn extract(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        Self::of_plain_array(value).map_or_else(|| Ok(Self::Source(value.cast::<ScoreSource>()?.clone())), Ok)
    }

    pub(super) fn as_one_sequence(&self) -> PyResult<Sequences<'_>> {
        Ok(match self {
            Self::Wide(array) => Sequences::new(array.as_slice()?, array.shape()[1]),
            Self::Narrow(array) => Sequences::new(array.as_slice()?, array.shape()[1]),
            Self::Source(source) => {
                let ScoreSource { source, rows, columns } = source.get();
                Sequences::from_source(&**source, *rows, *columns)
            }
        })
    }
}

/// Python's `Observations`.
#[derive(FromPyObject)]
pub(crate) struct Observations<'py> {
    #[pyo3(from_py_with = Scores::extract)]
    table: Scores<'py>,
    lengths: Option<PyReadonlyArray1<'py, usize>>,
    padded: Option<usize>,
    is_ragged: bool,
    transition_index: Option<PyReadonlyArray1<'py, usize>>,
    pins: Vec<(usize, usize)>,
    end: Option<Vec<usize>>,
    require_paths: bool,
}

impl Observations<'_> {
    pub(super) fn sequences(&self) -> PyResult<Sequences<'_>> {
        let mut sequences = self.table.as_one_sequence()?.pins(&self.pins);
        if let Some(count) = self.padded {
            sequences = sequences.padded(count);
        }
        if let Some(lengths) = &self.lengths {
            let lengths = lengths.as_slice()?;
            sequences = if self.is_ragged { sequences.ragged(lengths) } else { sequences.lengths(lengths) };
        }
        if let Some(index) = &self.transition_index {
            sequences = sequences.transition_index(index.as_slice()?);
        }
        if let Some(end) = &self.end {
            sequences = sequences.end(end);
        }
        Ok(if self.require_paths { sequences.require_paths() } else { sequences })
    }
}
