//! `gamblor._native`: the library's types, one class each, for the Python package to build on.
//!
//! The package turns frames, graphs and options into plain arrays, lists and strings, so nothing here looks at a
//! user's object. `python/gamblor/_native.pyi` states what each call takes.

mod batch;
mod cells;
mod decoder;
mod dispatch;
mod edges;
mod errors;
mod fingerprint;
mod frame;
mod plan;
mod problem;
mod read;
mod resources;
mod rules;
mod table;
mod values;

// Nothing tests the module under free-threaded Python, so it asks such an interpreter to turn the lock on.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        dispatch::Dispatch,
        edges::Edges,
        fingerprint::{WatchedTable, fingerprint},
        plan::Plan,
        problem::Problem,
        read::Reader,
        resources::Resources,
        rules::Rules,
        table::Table,
    };

    #[pymodule_export]
    use crate::decoder::{Decoder, ScoreSource, Stream, forced_align, merge_tokens};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `gamblor` command, and gives its exit status.
    #[pyfunction]
    fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| gamblor_cli::run(arguments))
    }
}
