//! Rewards by step and place.

use std::time::Duration;

use gamblor::table::Format;
use gamblor::{Labels, Place, Places, Step};
use numpy::{PyArray1, PyArray2, PyReadonlyArray1, PyUntypedArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::cells::{Blocks, Lent, Storable};
use crate::errors::{exception, notes, released};
use crate::values::{double, number};

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Table(pub(crate) gamblor::Table);

#[pymethods]
impl Table {
    /// `first` holds every step; or it has only the type and shape of a block, and `fetch(n)` gives the nth.
    #[staticmethod]
    #[pyo3(signature = (first, steps, least_is_closed=false, fetch=None))]
    fn from_array(
        first: &Bound<'_, PyAny>,
        steps: usize,
        least_is_closed: bool,
        fetch: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let table = if let Ok(first) = first.cast() {
            lend::<f64>(first, steps, least_is_closed, fetch)
        } else if let Ok(first) = first.cast() {
            lend::<i32>(first, steps, least_is_closed, fetch)
        } else {
            lend::<i64>(first.cast()?, steps, least_is_closed, fetch)
        };
        table.map(Self).map_err(exception)
    }

    /// For numbers that no array type holds exactly.
    #[staticmethod]
    fn from_rows(rows: Vec<Vec<Bound<'_, PyAny>>>) -> PyResult<Self> {
        let numbers = rows.iter().map(|row| row.iter().map(|cell| number("rewards", cell)).collect());
        gamblor::Table::from_rows(numbers.collect::<PyResult<Vec<Vec<_>>>>()?).map(Self).map_err(exception)
    }

    /// This table with named places, or else places numbered from 0.
    fn with_places(&self, names: Option<Vec<String>>) -> PyResult<Self> {
        let places = names.map_or_else(|| Ok(Places::numbered(self.0.places().count(), 0)), Places::named);
        places.and_then(|places| self.0.clone().with_places(places)).map(Self).map_err(exception)
    }

    /// This table with its steps under other labels. Each lasts as long as it did.
    fn with_labels(&self, labels: Vec<String>) -> PyResult<Self> {
        self.0.clone().with_labels(self.0.labels().renamed(labels)).map(Self).map_err(exception)
    }

    fn with_times(&self, microseconds: PyReadonlyArray1<'_, i64>) -> PyResult<Self> {
        let labels = Labels::times(microseconds.as_array().iter().copied(), Duration::from_micros(1), None);
        labels.and_then(|labels| self.0.clone().with_labels(labels)).map(Self).map_err(exception)
    }

    /// The step that has each of these labels, or begins at each of these times, if there is one for all.
    fn steps(&self, labels: Vec<String>) -> Option<Vec<usize>> {
        labels.iter().map(|label| Some(self.0.labels().find(label).ok()?.0)).collect()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.0.steps(), self.0.places().count())
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    fn names(&self, places: Vec<usize>) -> PyResult<Vec<String>> {
        let all = self.0.places();
        let name = |place| (place < all.count()).then(|| all.name(Place(place)).into_owned());
        places.into_iter().map(|place| name(place).ok_or_else(|| PyIndexError::new_err(place))).collect()
    }

    fn label(&self, step: usize) -> Option<String> {
        (step < self.0.steps()).then(|| self.0.labels().label(Step(step)))?
    }

    /// When the last step ends, if the steps are times.
    #[getter]
    fn until(&self) -> Option<String> {
        self.0.labels().until(Step(self.0.steps().checked_sub(1)?))
    }

    /// The microseconds that a step lasts, if the steps are evenly spaced times.
    #[getter]
    fn spacing(&self) -> Option<i64> {
        self.0.spacing_at([])
    }

    /// The label of every step, if steps have labels.
    fn labels(&self) -> Option<Vec<String>> {
        (0..self.0.steps()).map(|step| self.label(step)).collect()
    }

    /// The rewards of every `stride`th place on one step, with NaN where closed.
    fn row<'py>(&self, py: Python<'py>, step: usize, stride: usize) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let rewards = released(py, || self.0.rewards(Step(step)))?;
        Ok(PyArray1::from_iter(py, rewards.into_iter().step_by(stride.max(1)).map(double)))
    }
}

fn lend<T: Storable>(
    first: &Bound<'_, PyArray2<T>>,
    steps: usize,
    least_is_closed: bool,
    fetch: Option<Py<PyAny>>,
) -> gamblor::Result<gamblor::Table> {
    let format = if least_is_closed { Format::new(T::TYPE).least_is_closed() } else { Format::new(T::TYPE) };
    let block_steps = first.shape()[0];
    let places = first.shape()[1];
    match fetch {
        Some(fetch) => gamblor::Table::from_source(Blocks::<T>::new(fetch, block_steps, format), steps, places),
        None => gamblor::Table::from_source(Lent::new(first, format)?, steps, places),
    }
}
