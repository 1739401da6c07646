//! A route and its windows.

use std::io::Write;
use std::path::{Path, PathBuf};

use gamblor::write::{self, Origin, Replace, Style};
use gamblor::{Number, Places, Shell, Step, Subtotal};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::{notes, released};
use crate::table::Table;
use crate::values::{column, scalar};

/// The first step and the last, whether it is planned, its total, and what it lacks.
type PeriodTuple = (usize, usize, bool, Py<PyAny>, Option<Py<PyAny>>);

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

    /// The table that it was planned or checked on.
    #[getter]
    fn table(&self) -> Table {
        Table(self.0.problem().table().clone())
    }

    #[getter]
    fn is_incomplete(&self) -> bool {
        self.0.problem().is_incomplete()
    }

    /// When each window begins and ends. It is empty if the steps are not times.
    fn switching_times(&self) -> Vec<(String, String)> {
        (0..self.0.windows().len()).filter_map(|window| self.0.switching_times(window)).collect()
    }

    /// Whether it plays at present, and the step and the time of the next change.
    fn now(&self) -> (bool, Option<usize>, Option<String>) {
        let now = self.0.now();
        (now.is_playing, now.next_step.map(|step| step.0), now.until)
    }

    fn periods(&self, py: Python<'_>) -> PyResult<Vec<PeriodTuple>> {
        let as_tuple = |period: &Subtotal| {
            let total = scalar(py, period.total)?;
            Ok((period.first.0, period.last.0, period.is_planned, total, optional(py, period.short)?))
        };
        released(py, || self.0.periods())?.iter().map(as_tuple).collect()
    }

    fn energy(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        optional(py, released(py, || self.0.energy())?)
    }

    fn emissions(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        optional(py, released(py, || self.0.emissions())?)
    }

    fn short(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        optional(py, released(py, || self.0.short())?)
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

    /// For how much of each step it plays. Unlike `amounts`, this does not read the table.
    fn shares<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let mut shares = vec![0.0; self.0.problem().table().steps()];
        for step in self.0.windows().iter().flat_map(|window| window.first.0..=window.last.0) {
            shares[step] = self.0.share_of(Step(step)).to_f64();
        }
        PyArray1::from_vec(py, shares)
    }

    /// The columns of rewards, costs, running totals and shares; and with a power, those of kW and kWh.
    fn amounts(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        let mut sums: [Vec<Number>; 3] = Default::default();
        let mut measures: [Vec<f64>; 3] = Default::default();
        released(py, || {
            for entry in self.0.entries() {
                let entry = entry?;
                for (column, number) in sums.iter_mut().zip([entry.reward, entry.cost, entry.running]) {
                    column.push(number);
                }
                let of_entry = [Some(entry.share), entry.kilowatts, entry.kilowatt_hours];
                for (column, number) in measures.iter_mut().zip(of_entry) {
                    column.extend(number.map(Number::to_f64));
                }
            }
            Ok(())
        })?;
        let sums = sums.iter().map(|numbers| column(py, numbers));
        let measures = measures.into_iter().filter(|doubles| !doubles.is_empty());
        sums.chain(measures.map(|doubles| PyArray1::from_vec(py, doubles).into_py_any(py))).collect()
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
        let origin = inputs.iter().map(|input| input.to_string_lossy()).fold(Origin::new(Shell::Python), Origin::file);
        let origin = settings.iter().fold(origin, Origin::setting);
        save_report(py, &path, &inputs, force, |out| write::report(&self.0, &origin, out))
    }
}

pub(crate) fn save_report(
    py: Python<'_>,
    path: &Path,
    inputs: &[PathBuf],
    force: bool,
    report: impl FnOnce(&mut dyn Write) -> gamblor::Result<()> + Send,
) -> PyResult<()> {
    let replace = if force { Replace::Anything } else { Replace::OwnOutput };
    released(py, || write::File::replacing(path, inputs, replace)?.write(report))
}

fn optional(py: Python<'_>, number: Option<Number>) -> PyResult<Option<Py<PyAny>>> {
    number.map(|number| scalar(py, number)).transpose()
}

pub(crate) fn written(
    py: Python<'_>,
    write: impl FnOnce(&mut Vec<u8>) -> gamblor::Result<()> + Send,
) -> PyResult<String> {
    let mut bytes = Vec::new();
    released(py, || write(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
