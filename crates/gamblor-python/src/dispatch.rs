//! A site's dispatch.

use std::path::PathBuf;
use std::time::Duration;

use gamblor::site::{Key, Load, Section, Site, Value};
use gamblor::write::{self, Origin, Style};
use gamblor::{Labels, Series, Shell, Step};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::{exception, notes, released};
use crate::plan::{save_report, written};
use crate::resources::Resources;
use crate::table::Table;

/// Keys with their values. A value is text, a table with its unit, or a list or dictionary of values.
type Settings<'py> = Vec<(String, Bound<'py, PyAny>)>;

/// A load's name, the first and last step of each window, its energy, and how much it is short.
type LoadTuple = (String, Vec<(usize, usize)>, f64, f64);

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Dispatch {
    pub(crate) dispatch: gamblor::site::Dispatch,
    /// The files that were read.
    paths: Vec<PathBuf>,
    origin: Origin,
}

#[pymethods]
impl Dispatch {
    /// Dispatches the site that a file, if any, and these settings state. Any loads replace those of the file.
    #[new]
    fn new(
        py: Python<'_>,
        file: Option<PathBuf>,
        settings: Settings<'_>,
        loads: Option<Vec<Settings<'_>>>,
        resources: &Resources,
    ) -> PyResult<Self> {
        let mut site = file.map_or_else(|| Ok(Site::new()), Site::read).map_err(exception)?;
        for (key, given) in &settings {
            site = site.set(key, value(given)?).map_err(exception)?;
        }
        if let Some(loads) = loads {
            site.loads = loads.iter().map(load).collect::<PyResult<_>>()?;
        }
        let site = site.resources(resources.0.clone());
        // The working folder may change before a report is written.
        let paths = site.paths().into_iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        let origin = Origin::of_site(&site, Shell::Python);
        released(py, || Ok(Self { dispatch: site.dispatch()?, paths, origin }))
    }

    /// The name, the kind and the line of help of each key of a site or of its battery.
    #[staticmethod]
    fn site_keys() -> Vec<(&'static str, String, &'static str)> {
        let keys = Key::OF_SITE.iter().chain(Key::OF_BATTERY);
        keys.map(|key| (key.name, format!("{:?}", key.kind), key.help)).collect()
    }

    /// A table of one place from evenly spaced times, in microseconds since 1970.
    #[staticmethod]
    fn table(
        times: PyReadonlyArray1<'_, i64>,
        values: PyReadonlyArray1<'_, f64>,
        zone: Option<&str>,
        heading: String,
    ) -> PyResult<Table> {
        let labels = Labels::times(times.as_array().iter().copied(), Duration::from_micros(1), zone);
        let table = gamblor::Table::from_cells(values.as_array().to_vec(), 1)
            .and_then(|table| table.with_labels(labels?)?.with_places(gamblor::Places::named([heading])?));
        table.map(Table).map_err(exception)
    }

    /// The total, the bound and the bill.
    #[getter]
    fn totals(&self) -> (f64, f64, f64) {
        (self.dispatch.total(), self.dispatch.bound(), self.dispatch.bill())
    }

    #[getter]
    fn unit(&self) -> Option<&str> {
        self.dispatch.unit()
    }

    #[getter]
    fn stored_value(&self) -> Option<f64> {
        self.dispatch.stored_value()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.dispatch.notes())
    }

    /// The energy bought, sold and curtailed, and the full cycles.
    fn sums(&self) -> (f64, f64, f64, f64) {
        let sums = self.dispatch.sums(0..usize::MAX);
        (sums.bought, sums.sold, sums.curtailed, sums.cycles)
    }

    /// The bills with no battery, and with one that only follows the house.
    fn baselines(&self, py: Python<'_>) -> PyResult<(Option<f64>, Option<f64>)> {
        let baselines = released(py, || self.dispatch.baselines())?;
        Ok((baselines.no_battery, baselines.following))
    }

    fn loads(&self) -> Vec<LoadTuple> {
        let loads = self.dispatch.loads().iter().map(|load| {
            let windows = load.windows.iter().map(|window| (window.first.0, window.last.0)).collect();
            (load.name.clone(), windows, load.energy, load.short)
        });
        loads.collect()
    }

    fn labels(&self) -> Vec<String> {
        let labels = self.dispatch.labels();
        (0..labels.count()).filter_map(|step| labels.label(Step(step))).collect()
    }

    /// The name of the steps' zone, if it has one.
    #[getter]
    fn zone(&self) -> Option<&str> {
        self.dispatch.labels().as_times()?.zone()?.name()
    }

    /// The steps by column, in the order of the CSV.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let conditions = self.dispatch.conditions();
        let flows = self.dispatch.flows();
        let columns = PyDict::new(py);
        let add = |name: &str, values: Vec<f64>| columns.set_item(name, PyArray1::from_vec(py, values));
        add("buy", conditions.iter().map(|step| step.buy).collect())?;
        add("sell", conditions.iter().map(|step| step.sell).collect())?;
        add("demand", conditions.iter().map(|step| step.demand).collect())?;
        add("solar", conditions.iter().map(|step| step.solar).collect())?;
        add("curtailed", flows.iter().map(|step| step.curtailed).collect())?;
        add("battery", flows.iter().map(|step| step.battery).collect())?;
        add("grid", flows.iter().map(|step| step.grid).collect())?;
        add("level", flows.iter().map(|step| step.level).collect())?;
        columns.set_item("mode", flows.iter().map(|step| step.mode.name()).collect::<Vec<_>>())?;
        add("cost", flows.iter().map(|step| step.cost).collect())?;
        for load in self.dispatch.loads() {
            add(&load.name, load.powers.clone())?;
        }
        Ok(columns)
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::dispatch_json(&self.dispatch, out))
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::dispatch_summary(&self.dispatch, out))
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::dispatch_text(&self.dispatch, Style::new(Shell::Python), out))
    }

    fn sketch(&self, py: Python<'_>) -> PyResult<String> {
        written(py, |out| write::dispatch_sketch(&self.dispatch, out))
    }

    fn report(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        save_report(py, &path, &self.paths, force, |out| write::dispatch_report(&self.dispatch, &self.origin, out))
    }
}

fn load(settings: &Settings<'_>) -> PyResult<Load> {
    settings.iter().try_fold(Load::default(), |load, (key, given)| Ok(load.set(key, value(given)?)))
}

fn value(given: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(text) = given.extract::<String>() {
        return Ok(text.into());
    }
    if let Ok(items) = given.cast::<PyList>() {
        return items.iter().map(|item| value(&item)).collect::<PyResult<_>>().map(Value::List);
    }
    if let Ok(members) = given.cast::<PyDict>() {
        let mut section = Section::default();
        for (key, member) in members {
            section.set(key.extract()?, value(&member)?);
        }
        return Ok(Value::Table(section));
    }
    let (table, unit): (Bound<'_, Table>, Option<String>) = given.extract()?;
    let series = Series::from(table.get().0.clone());
    Ok(unit.into_iter().fold(series, Series::unit).into())
}
