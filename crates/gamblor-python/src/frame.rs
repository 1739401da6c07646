//! A Python object's columns, as the reader asks for them.

use gamblor_read::frame::{Frame, FrameColumn, Framed};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::carry;
use crate::table::Table;

/// An object with the methods of [`Frame`], and how many levels its index has.
pub(crate) struct PyFrame(pub(crate) Py<PyAny>, pub(crate) usize);

impl Frame for PyFrame {
    fn head(&self) -> gamblor::Result<Vec<Vec<String>>> {
        Python::attach(|py| self.0.bind(py).call_method0("head")?.extract()).map_err(carry)
    }

    fn levels(&self) -> usize {
        self.1
    }

    fn column(&self, at: usize) -> gamblor::Result<FrameColumn> {
        Python::attach(|py| column(&self.0.bind(py).call_method1("column", (at,))?)).map_err(carry)
    }

    fn rewards(&self, columns: &[usize]) -> gamblor::Result<Option<gamblor::Table>> {
        let table = Python::attach(|py| {
            let table = self.0.bind(py).call_method1("rewards", (columns,))?;
            (!table.is_none()).then(|| Ok(table.cast::<Table>()?.get().0.clone())).transpose()
        });
        table.map_err(carry)
    }
}

/// A list of strings; or microseconds, perhaps their offsets from UTC, and perhaps the name of their zone.
pub(crate) fn column(cells: &Bound<'_, PyAny>) -> PyResult<FrameColumn> {
    type Times<'py> = (PyReadonlyArray1<'py, i64>, Option<PyReadonlyArray1<'py, i64>>, Option<String>);
    let Ok((ticks, offsets, zone)) = cells.extract::<Times<'_>>() else {
        return cells.extract().map(FrameColumn::Text);
    };
    let owned = |array: PyReadonlyArray1<'_, i64>| array.as_array().to_vec();
    Ok(FrameColumn::Times { ticks: owned(ticks), offsets: offsets.map(owned), zone })
}

/// The table; the columns that are its places, that were left out and that label its steps; and each row's step or −1.
pub(crate) type Read<'py> = (Table, Option<Vec<usize>>, Vec<usize>, Vec<usize>, Bound<'py, PyArray1<i64>>);

pub(crate) fn read(py: Python<'_>, Framed { table, places, left_out, label, steps }: Framed) -> Read<'_> {
    (
        Table(table),
        places,
        left_out,
        label,
        PyArray1::from_iter(py, steps.into_iter().map(|step| step.map_or(-1, i64::from))),
    )
}
