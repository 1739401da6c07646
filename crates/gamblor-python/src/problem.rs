//! A table, its edges and its rules.

use std::path::PathBuf;

use gamblor::{GivenPlan, PlaceName, Step, Window};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::edges::Edges;
use crate::errors::{notes, released};
use crate::plan::Plan;
use crate::resources::Resources;
use crate::rules::Rules;
use crate::table::Table;
use crate::values::{double, place};

/// The place on each step, or `None` in transit.
type Route<'py> = Vec<Option<Bound<'py, PyAny>>>;

/// For how much of each step a plan plays, if it says.
type Shares = Option<Vec<f64>>;

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Problem(gamblor::Problem);

#[pymethods]
impl Problem {
    #[new]
    fn new(py: Python<'_>, table: &Table, edges: &Edges, rules: &Rules, resources: &Resources) -> PyResult<Self> {
        let problem = released(py, || gamblor::Problem::new(&table.0, &edges.0, &rules.0))?;
        Ok(Self(problem.with_resources(resources.0.clone())))
    }

    /// The table as it is planned: in finer steps if the rules need them, and with any places that the edges added.
    #[getter]
    fn table(&self) -> Table {
        Table(self.0.table().clone())
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    fn plan(&self, py: Python<'_>) -> PyResult<Plan> {
        released(py, || self.0.plan()).map(Plan)
    }

    /// Fills `cells`, step by step, with the regret of the first `places` places.
    fn regret(&self, py: Python<'_>, cells: &Bound<'_, PyArray1<f64>>, places: usize) -> PyResult<()> {
        let mut cells = cells.try_readwrite()?;
        let mut cells = cells.as_slice_mut()?.iter_mut();
        released(py, || {
            self.0.regret(|_, row| {
                row.iter().take(places).zip(&mut cells).for_each(|(regret, cell)| *cell = double(*regret));
                Ok(())
            })
        })
    }

    fn check(&self, py: Python<'_>, route: Route<'_>, windows: Vec<(usize, usize)>, shares: Shares) -> PyResult<Plan> {
        let windows = windows.into_iter().map(|(first, last)| Window { first: Step(first), last: Step(last) });
        self.score(py, GivenPlan::new(places(&route)?, windows), shares)
    }

    fn check_playing(&self, py: Python<'_>, route: Route<'_>, playing: Vec<bool>, shares: Shares) -> PyResult<Plan> {
        self.score(py, GivenPlan::from_playing(places(&route)?, playing), shares)
    }

    /// Scores a saved plan, from its text or else its file, and gives the notes on how it was understood.
    fn check_saved(
        &self,
        py: Python<'_>,
        text: Option<&str>,
        path: PathBuf,
        is_array: bool,
    ) -> PyResult<(Plan, Vec<String>)> {
        let plan = released(py, || {
            let given = text.map_or_else(|| GivenPlan::read(path), GivenPlan::parse)?;
            self.0.check(&if is_array { given.by_position(self.0.table().places().count())? } else { given })
        })?;
        let said = notes(plan.notes());
        Ok((Plan(plan), said))
    }
}

impl Problem {
    fn score(&self, py: Python<'_>, given: GivenPlan, shares: Shares) -> PyResult<Plan> {
        let scored = released(py, || match shares {
            Some(shares) => self.0.check(&given.with_shares(shares)?),
            None => self.0.check(&given),
        });
        scored.map(Plan)
    }
}

fn places(route: &Route<'_>) -> PyResult<Vec<Option<PlaceName>>> {
    route.iter().map(|at| at.as_ref().map(place).transpose()).collect()
}
