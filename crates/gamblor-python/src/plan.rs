//! A route and its windows.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamblor::write::{self, Origin, Replace, Style};
use gamblor::{Places, Shell, Subtotal};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::errors::{notes, released};
use crate::values::{column, scalar};

/// The first step and the last, whether it is planned, and its total.
type PeriodTuple = (usize, usize, bool, Py<PyAny>);

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Plan(pub(crate) gamblor::Plan);

#[pymethods]
impl Plan {
    #[getter]
    fn total(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        scalar(py, self.0.total())
    }

    fn windows(&self) -> Vec<(usize, usize)> {
        self.0.windows().iter().map(|window| (window.first.0, window.last.0)).collect()
    }

    fn periods(&self, py: Python<'_>) -> PyResult<Vec<PeriodTuple>> {
        let period = |it: &Subtotal| Ok((it.first.0, it.last.0, it.is_planned, scalar(py, it.total)?));
        released(py, || self.0.periods())?.iter().map(period).collect()
    }

    #[getter]
    fn alternatives(&self) -> Vec<Self> {
        self.0.alternatives().iter().cloned().map(Self).collect()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    /// The place on each step, or −1 in transit. A table has fewer places than 32 bits count.
    fn route<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i32>> {
        // A short stay is written at one fixed length, which the next overwrites: a branch on its own would be mispredicted.
        const SHORT: usize = 8;
        let mut route = Vec::with_capacity(self.0.problem().table().steps() + SHORT);
        for gamblor::Stay { place, first, last, .. } in self.0.stays() {
            if route.len() < first.0 {
                route.resize(first.0, -1);
            }
            route.extend_from_slice(&[place.0 as i32; SHORT]);
            route.resize(last.0 + 1, place.0 as i32);
        }
        PyArray1::from_vec(py, route)
    }

    fn playing<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut playing = vec![false; self.0.problem().table().steps()];
        self.0.windows().iter().for_each(|window| playing[window.first.0..=window.last.0].fill(true));
        PyArray1::from_vec(py, playing)
    }

    /// Each step's reward, its cost, and the running total.
    fn amounts(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let amounts = || self.0.entries().map(|entry| entry.map(|entry| (entry.reward, entry.cost, entry.running)));
        let (reward, cost, running): (Vec<_>, Vec<_>, Vec<_>) = released(py, || amounts().collect())?;
        [reward, cost, running].iter().map(|numbers| column(py, numbers)).collect()
    }

    fn shortfall(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        scalar(py, released(py, || self.0.shortfall())?)
    }

    /// The same plan with an array's places named as the command names them.
    fn counting_from_one(&self) -> Self {
        Self(self.0.clone().with_places(&Places::numbered(self.0.problem().table().places().count(), 1)))
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::json(&self.0, out))
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::summary(&self.0, self.0.at_once()?.as_ref(), out))
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::text(&self.0, Style::new(Shell::Python), out))
    }

    fn sketch(&self, py: Python<'_>, with_calendar: bool) -> PyResult<String> {
        written(py, |out| write::sketch(&self.0, with_calendar, out))
    }

    /// Writes the report, unless `path` is one of `inputs`.
    fn report(
        &self,
        py: Python<'_>,
        path: PathBuf,
        inputs: Vec<PathBuf>,
        settings: Vec<String>,
        force: bool,
    ) -> PyResult<()> {
        save_report(py, &path, &inputs, &settings, force, |origin, out| write::report(&self.0, origin, out))
    }
}

pub(crate) fn save_report(
    py: Python<'_>,
    path: &Path,
    inputs: &[PathBuf],
    settings: &[String],
    force: bool,
    report: impl FnOnce(&Origin, &mut dyn Write) -> gamblor::Result<()> + Send,
) -> PyResult<()> {
    let origin = inputs.iter().map(|input| input.to_string_lossy()).fold(Origin::new(Shell::Python), Origin::file);
    let origin = settings.iter().fold(origin, Origin::setting);
    let replace = if force { Replace::Anything } else { Replace::OwnOutput };
    released(py, || write::File::replacing(path, inputs, replace)?.write(|out| report(&origin, out)))
}

fn written(py: Python<'_>, write: impl FnOnce(&mut Vec<u8>) -> gamblor::Result<()> + Send) -> PyResult<String> {
    let mut bytes = Vec::new();
    released(py, || write(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
