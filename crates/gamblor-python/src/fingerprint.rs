//! Hashes of arrays, by which a plan notices that its rewards have changed.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use gamblor::Result;
use gamblor::table::{Cells, Format, Source};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use twox_hash::XxHash3_64;

use crate::errors::released;
use crate::table::Table;

/// A 64-bit hash of these bytes.
#[pyfunction]
pub(crate) fn fingerprint(py: Python<'_>, data: PyReadonlyArray1<'_, u8>) -> PyResult<u64> {
    let bytes = data.as_slice()?;
    Ok(py.detach(|| XxHash3_64::oneshot(bytes)))
}

/// A table whose cells are hashed while they are first read.
///
/// Each block is hashed just after the planner has used it, while it is still in the cache. A pass of its own would
/// fetch the whole array from memory a second time.
#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct WatchedTable(Arc<Hashing>);

#[pymethods]
impl WatchedTable {
    #[new]
    fn new(table: &Table) -> Self {
        Self(Arc::new(Hashing { table: table.0.clone(), first_seen: Mutex::default() }))
    }

    /// The table to plan on.
    #[getter]
    fn table(&self) -> Table {
        Table(gamblor::Table { source: self.0.clone(), ..self.0.table.clone() })
    }

    /// Hashes the cells that are not hashed yet. Call it before the array's owner can change them.
    fn finish(&self, py: Python<'_>) -> PyResult<()> {
        released(py, || self.0.hash_before(usize::MAX).map(drop))
    }

    fn has_changed(&self, py: Python<'_>) -> PyResult<bool> {
        released(py, || {
            let mut now = Digest::default();
            now.extend(&self.0.table, usize::MAX)?;
            Ok(now != self.0.hash_before(usize::MAX)?)
        })
    }
}

struct Hashing {
    table: gamblor::Table,
    first_seen: Mutex<Digest>,
}

impl Hashing {
    fn hash_before(&self, step: usize) -> Result<Digest> {
        let mut digest = self.first_seen.lock().unwrap_or_else(PoisonError::into_inner);
        digest.extend(&self.table, step)?;
        Ok(*digest)
    }
}

impl Source for Hashing {
    fn format(&self) -> Format {
        self.table.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        self.hash_before(steps.start)?;
        self.table.source.read(steps)
    }
}

/// The hash of a table's first steps.
#[derive(Clone, Copy, Default, PartialEq)]
struct Digest {
    steps: usize,
    hash: u64,
}

impl Digest {
    /// Adds each further block that ends before `step`. The blocks are always the same, so the hash does not depend on
    /// the order in which the table is read.
    fn extend(&mut self, table: &gamblor::Table, step: usize) -> Result<()> {
        loop {
            let block = self.steps..table.steps().min(self.steps + table.block_steps());
            if block.is_empty() || block.end > step {
                return Ok(());
            }
            self.hash = XxHash3_64::oneshot_with_seed(self.hash, table.read(block.clone())?.bytes());
            self.steps = block.end;
        }
    }
}
