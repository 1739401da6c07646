//! The planning options.

use std::path::PathBuf;

use gamblor::ValueKind;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::table::Table;
use crate::values::{place, step};

/// An option's keyword, its kind, that kind's words or example, whether it repeats, and its line of help.
type OptionRow = (String, String, Vec<&'static str>, bool, &'static str);

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Rules(pub(crate) gamblor::Rules);

#[pymethods]
impl Rules {
    /// Options with their values, spelt and repeated as on the command line. But a step or a place may be a position,
    /// and a series may be a table.
    #[new]
    fn new(options: Vec<(String, Bound<'_, PyAny>)>) -> PyResult<Self> {
        let mut rules = gamblor::Rules::new();
        for (option, value) in &options {
            rules = match (option.as_str(), value.cast::<Table>()) {
                ("start", _) => rules.start(place(value)?),
                ("end", _) => rules.end(place(value)?),
                ("pin", _) => rules.pin(step(&value.get_item(0)?)?, place(&value.get_item(1)?)?),
                ("fee", Ok(table)) => rules.fee(table.get().0.clone()),
                ("carbon", Ok(table)) => rules.carbon(table.get().0.clone()),
                _ => rules.set(option, value.extract()?).map_err(exception)?,
            };
        }
        Ok(Self(rules))
    }

    /// The library's table of options.
    #[staticmethod]
    fn options() -> Vec<OptionRow> {
        let rows = gamblor::Rules::OPTIONS.iter().map(|option| {
            let (kind, words) = match option.kind {
                ValueKind::Word(words) => ("Word".to_owned(), words.to_vec()),
                ValueKind::Measure(example) => ("Measure".to_owned(), vec![example]),
                kind => (format!("{kind:?}"), Vec::new()),
            };
            (option.name.replace('-', "_"), kind, words, option.repeats, option.help)
        });
        rows.collect()
    }

    /// The files of the series that the rules name.
    #[getter]
    fn paths(&self) -> Vec<PathBuf> {
        self.0.paths()
    }
}
