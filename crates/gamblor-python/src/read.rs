//! The command's file reader.

use std::path::PathBuf;

use gamblor::Span;
use gamblor::read::{DateOrder, Decimal, Gaps, LabelsAt, Missing, Options, PlacesIn, Repeats};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::edges::Edges;
use crate::errors::{parse, released};
use crate::frame::{self, PyFrame, Read};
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
                "file_tz" => reader.file_tz(text),
                "rows" => reader.rows(text),
                "na" => reader.na(text),
                "join" => reader.join(),
                "labels" => reader.labels(parse::<LabelsAt>(option, value)?),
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

    /// Reads an object that has the methods of a frame, and this many levels in its index.
    fn frame<'py>(&self, py: Python<'py>, columns: Py<PyAny>, levels: usize) -> PyResult<Read<'py>> {
        let columns = PyFrame(columns, levels);
        Ok(frame::read(py, released(py, || self.0.frame(&columns))?))
    }

    /// The table with its rows under these labels, treated as a file's rows would be.
    fn indexed<'py>(&self, table: &Table, name: &str, labels: &Bound<'py, PyAny>) -> PyResult<Read<'py>> {
        let (py, labels) = (labels.py(), frame::column(labels)?);
        Ok(frame::read(py, released(py, || self.0.indexed(&table.0, name, labels))?))
    }
}
