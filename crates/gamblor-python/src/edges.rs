//! Which places adjoin.

use gamblor::{Edge, Span, UnknownPlaces};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{InputError, parse};
use crate::values::{number, place};

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Edges(pub(crate) gamblor::Edges);

#[pymethods]
impl Edges {
    #[staticmethod]
    fn implied() -> Self {
        Self(gamblor::Edges::implied())
    }

    #[staticmethod]
    fn complete() -> Self {
        Self(gamblor::Edges::complete())
    }

    #[staticmethod]
    fn line() -> Self {
        Self(gamblor::Edges::line())
    }

    #[staticmethod]
    fn grid(rows: usize, columns: usize) -> Self {
        Self(gamblor::Edges::grid(rows, columns))
    }

    /// Four columns. A cost or duration that is `None`, or past the end of its column, is not stated.
    #[staticmethod]
    fn from_columns(
        sources: &Bound<'_, PyList>,
        targets: &Bound<'_, PyList>,
        costs: &Bound<'_, PyList>,
        durations: &Bound<'_, PyList>,
    ) -> PyResult<Self> {
        let (mut costs, mut durations) = (costs.iter(), durations.iter());
        let mut edges = Vec::with_capacity(sources.len());
        for (source, target) in sources.iter().zip(targets) {
            let mut edge = Edge::new(place(&source)?, place(&target)?);
            if let Some(cost) = costs.next().filter(|cost| !cost.is_none()) {
                edge = edge.cost(number("edges", &cost)?);
            }
            if let Some(duration) = durations.next().filter(|duration| !duration.is_none()) {
                edge = edge.duration(parse::<Span>("edges", &duration)?);
            }
            edges.push(edge);
        }
        Ok(Self(gamblor::Edges::list(edges)))
    }

    /// These edges, under the options that qualify them.
    fn qualified(&self, directed: bool, diagonals: bool, unknown_places: &str) -> PyResult<Self> {
        let edges = self.0.clone().unknown_places(match unknown_places {
            "error" => UnknownPlaces::Error,
            "drop" => UnknownPlaces::Drop,
            "pass" => UnknownPlaces::Pass,
            other => {
                return Err(InputError::new_err(format!("`unknown_places` is error, drop or pass, not {other:?}")));
            }
        });
        let edges = if directed { edges.directed() } else { edges };
        Ok(Self(if diagonals { edges.diagonals() } else { edges }))
    }
}
