//! The command's file reader.

use std::path::PathBuf;

use gamblor::read::Options;
use pyo3::prelude::*;

use crate::edges::Edges;
use crate::errors::{exception, released};
use crate::frame::{self, PyFrame, Read};
use crate::resources::Resources;
use crate::table::Table;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Reader(Options);

#[pymethods]
impl Reader {
    /// Options with their values, spelt and repeated as on the command line.
    #[new]
    fn new(options: Vec<(String, String)>, resources: &Resources) -> PyResult<Self> {
        let mut reader = Options::new().resources(resources.0.clone());
        for (option, value) in &options {
            // `from` is a keyword in Python, so it is spelt `from_`.
            reader = reader.set(option.trim_end_matches('_'), value).map_err(exception)?;
        }
        Ok(Self(reader))
    }

    fn table(&self, py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Table> {
        released(py, || self.0.tables(paths)).map(Table)
    }

    /// Reads JSON text, which messages call by this name.
    fn json(&self, py: Python<'_>, name: &str, text: &str) -> PyResult<Table> {
        released(py, || self.0.tables_in_memory(&[(name, text)])).map(Table)
    }

    fn edges(&self, py: Python<'_>, path: PathBuf) -> PyResult<Edges> {
        released(py, || self.0.edges(path)).map(Edges)
    }

    /// Reads an object that has the methods of a frame, and this many levels in its index.
    fn frame<'py>(&self, py: Python<'py>, columns: Py<PyAny>, levels: usize) -> PyResult<Read<'py>> {
        let columns = PyFrame(columns, levels);
        Ok(frame::read(py, released(py, || gamblor_read::frame::read(&columns, &self.0))?))
    }

    /// The table with its rows under these labels, treated as a file's rows would be.
    fn indexed<'py>(&self, table: &Table, name: &str, labels: &Bound<'py, PyAny>) -> PyResult<Read<'py>> {
        let py = labels.py();
        let labels = frame::column(labels)?;
        Ok(frame::read(py, released(py, || gamblor_read::frame::indexed(&table.0, name, labels, &self.0))?))
    }
}
