//! The command's file reader.

use std::path::PathBuf;
use std::time::Duration;

use gamblor::Span;
use gamblor::read::{DateOrder, Decimal, Gaps, Missing, Options, PlacesIn, Repeats};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::edges::Edges;
use crate::errors::{parse, released};
use crate::resources::Resources;
use crate::table::Table;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Reader(Options);

#[pymethods]
impl Reader {
    /// Options with their values, spelt and repeated as on the command line.
    #[new]
    fn new(options: Vec<(String, Bound<'_, PyAny>)>, resources: &Resources) -> PyResult<Self> {
        let mut reader = Options::new().resources(resources.0.clone());
        for (option, value) in &options {
            let text: &str = value.extract()?;
            reader = match option.as_str() {
                "time" => reader.time(text),
                "place" => reader.place(text),
                "value" => reader.value(text),
                "sheet" => reader.sheet(text),
                "only" => reader.only(text),
                "exclude" => reader.exclude(text),
                "keep" => reader.keep(text),
                "from_" => reader.from(text),
                "at" => reader.at(text),
                "to" => reader.to(text),
                "until" => reader.until(text),
                "hours" => reader.hours(text),
                "tz" => reader.tz(text),
                "encoding" => reader.encoding(text),
                "every" => reader.every(parse::<Span>(option, value)?),
                "places_in" => reader.places_in(parse::<PlacesIn>(option, value)?),
                "missing" => reader.missing(parse::<Missing>(option, value)?),
                "gaps" => reader.gaps(parse::<Gaps>(option, value)?),
                "repeats" => reader.repeats(parse::<Repeats>(option, value)?),
                "decimal" => reader.decimal(parse::<Decimal>(option, value)?),
                "date_order" => reader.date_order(parse::<DateOrder>(option, value)?),
                _ => return Err(PyKeyError::new_err(option.clone())),
            };
        }
        Ok(Self(reader))
    }

    fn table(&self, py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Table> {
        released(py, || self.0.tables(paths)).map(Table)
    }

    fn edges(&self, py: Python<'_>, path: PathBuf) -> PyResult<Edges> {
        released(py, || self.0.edges(path)).map(Edges)
    }

    /// The table with its rows at these times, treated as a file's rows would be.
    fn timed(
        &self,
        py: Python<'_>,
        table: &Table,
        microseconds: PyReadonlyArray1<'_, i64>,
        zone: Option<&str>,
    ) -> PyResult<Table> {
        let counts = microseconds.as_slice()?;
        released(py, || self.0.timed(&table.0, counts, Duration::from_micros(1), zone)).map(Table)
    }
}
