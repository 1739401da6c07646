//! Which places adjoin.

use gamblor::{Edge, Place, Span, UnknownPlaces};
use gamblor_read::EdgeColumns;
use gamblor_table::edges::is_asymmetric;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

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

    /// Four columns, each a list or an array of `int64`. A cost or duration that is `None` or absent is not stated.
    #[staticmethod]
    fn from_columns(
        sources: &Bound<'_, PyAny>,
        targets: &Bound<'_, PyAny>,
        costs: &Bound<'_, PyAny>,
        durations: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let ends = |ends| column(ends, |position| Place(position as usize).into(), place);
        let costs = column(costs, |cost| Some(cost.into()), |cost| stated(cost, |cost| number("edges", cost)))?;
        let steps = |steps| Some(Span::Steps(steps as usize));
        let durations = column(durations, steps, |time| stated(time, |time| parse("edges", time)))?;

        // An iterator of known length, so that the edges of a large graph are allocated once.
        let edges = ends(sources)?.into_iter().zip(ends(targets)?).enumerate().map(|(index, (source, target))| {
            let edge = costs.get(index).copied().flatten().into_iter().fold(Edge::new(source, target), Edge::cost);
            durations.get(index).copied().flatten().into_iter().fold(edge, Edge::duration)
        });
        Ok(Self(gamblor::Edges::list(edges)))
    }

    /// Which of these headings are over the source, the target, the cost and the duration; and the durations' unit.
    #[staticmethod]
    fn find_columns(headings: Vec<String>) -> Option<([Option<usize>; 4], String)> {
        let EdgeColumns { ends, cost, duration, duration_unit } = EdgeColumns::of(&headings)?;
        Some(([Some(ends[0]), Some(ends[1]), cost, duration], duration_unit))
    }

    /// These edges, known to come from a matrix with a 1 at each of these rows and columns.
    fn as_matrix(&self, entries: Vec<(usize, usize)>) -> Self {
        Self(gamblor::Edges { is_asymmetric_matrix: is_asymmetric(&entries), ..self.0.clone() })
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

fn column<T>(
    values: &Bound<'_, PyAny>,
    from_integer: impl Fn(i64) -> T,
    from_object: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    match values.extract::<PyReadonlyArray1<'_, i64>>() {
        Ok(integers) => Ok(integers.as_slice()?.iter().copied().map(from_integer).collect()),
        Err(_) => values.try_iter()?.map(|value| from_object(&value?)).collect(),
    }
}

fn stated<T>(value: &Bound<'_, PyAny>, convert: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>) -> PyResult<Option<T>> {
    (!value.is_none()).then(|| convert(value)).transpose()
}
