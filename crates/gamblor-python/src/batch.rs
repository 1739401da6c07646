//! Many problems with the same edges and rules.

use gamblor::Number;
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::edges::Edges;
use crate::errors::{notes, released};
use crate::resources::Resources;
use crate::rules::Rules;
use crate::table::Table;
use crate::values::{double, scalar};

/// The totals, the routes and played steps end to end, and the problem, step and share of each short step.
type Arrays<'py> = (Py<PyAny>, Bound<'py, PyArray1<i32>>, Bound<'py, PyArray1<bool>>, Vec<(usize, usize, f64)>);

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Batch(gamblor::Batch);

#[pymethods]
impl Batch {
    /// `stacked` holds the problems end to end, each with the steps and places of `one`.
    #[new]
    fn new(
        py: Python<'_>,
        stacked: &Table,
        one: &Table,
        edges: &Edges,
        rules: &Rules,
        resources: &Resources,
    ) -> PyResult<Self> {
        released(py, || {
            let stacked = stacked.0.clone().with_places(one.0.places().clone())?;
            let batch = gamblor::Batch::new(&stacked, one.0.labels().clone(), &edges.0, &rules.0)?;
            Ok(Self(batch.with_resources(resources.0.clone())))
        })
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    #[getter]
    fn steps(&self) -> usize {
        self.0.steps()
    }

    /// The totals are doubles, NaN where no plan is legal; or objects, if a double would round an integer.
    fn plan<'py>(&self, py: Python<'py>) -> PyResult<Arrays<'py>> {
        let plans = released(py, || self.0.plan())?;
        let rounds = |total: &Number| matches!(total.as_exact(), Some((units, 0)) if units.unsigned_abs() > 1 << 53);
        let totals = if plans.totals.iter().flatten().any(rounds) {
            let object = |total: &Option<Number>| total.map_or(f64::NAN.into_py_any(py), |total| scalar(py, total));
            PyArray1::from_vec(py, plans.totals.iter().map(object).collect::<PyResult<_>>()?).into_py_any(py)?
        } else {
            PyArray1::from_iter(py, plans.totals.into_iter().map(double)).into_py_any(py)?
        };
        let short_steps = plans.short_steps.iter().map(|&(problem, step, share)| (problem, step.0, share.to_f64()));
        Ok((totals, PyArray1::from_vec(py, plans.route), PyArray1::from_vec(py, plans.playing), short_steps.collect()))
    }
}
