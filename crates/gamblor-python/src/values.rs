//! Places, steps and numbers, to and from Python.

use gamblor::{Number, Place, PlaceName, Step, StepName};
use numpy::PyArray1;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyString};

use crate::errors::parse;

/// A string is a name, and an integer a position.
pub(crate) fn place(value: &Bound<'_, PyAny>) -> PyResult<PlaceName> {
    Ok(match value.cast::<PyString>() {
        Ok(name) => name.to_str()?.into(),
        Err(_) => Place(value.extract()?).into(),
    })
}

/// A string is a label, and an integer a position.
pub(crate) fn step(value: &Bound<'_, PyAny>) -> PyResult<StepName> {
    Ok(match value.cast::<PyString>() {
        Ok(label) => label.to_str()?.into(),
        Err(_) => Step(value.extract()?).into(),
    })
}

/// A float, an integer of 64 bits, or the spelling of any other number.
pub(crate) fn number(option: &str, value: &Bound<'_, PyAny>) -> PyResult<Number> {
    if let Ok(float) = value.cast::<PyFloat>() {
        Ok(float.value().into())
    } else if value.is_instance_of::<PyString>() {
        parse(option, value)
    } else {
        Ok(value.extract::<i64>()?.into())
    }
}

fn whole(number: Number) -> Option<i128> {
    number.as_exact().and_then(|(units, decimals)| (decimals == 0).then_some(units))
}

/// An `int` if the number was summed from integers, and else the nearest `float`.
pub(crate) fn scalar(py: Python<'_>, number: Number) -> PyResult<Py<PyAny>> {
    match whole(number) {
        Some(integer) => integer.into_py_any(py),
        None => number.to_f64().into_py_any(py),
    }
}

/// An array of `int64` if that holds every number; of Python's integers if only they do; and else of `float64`.
pub(crate) fn column(py: Python<'_>, numbers: &[Number]) -> PyResult<Py<PyAny>> {
    let narrow = numbers.iter().map(|&number| i64::try_from(whole(number)?).ok());
    if let Some(integers) = narrow.collect::<Option<Vec<_>>>() {
        PyArray1::from_vec(py, integers).into_py_any(py)
    } else if numbers.iter().all(|&number| whole(number).is_some()) {
        let objects = numbers.iter().map(|&number| scalar(py, number)).collect::<PyResult<_>>()?;
        PyArray1::from_vec(py, objects).into_py_any(py)
    } else {
        PyArray1::from_iter(py, numbers.iter().map(|number| number.to_f64())).into_py_any(py)
    }
}

/// The nearest double, or NaN for no number.
pub(crate) fn double(number: Option<Number>) -> f64 {
    let narrow = number.and_then(|number| i64::try_from(whole(number)?).ok());
    narrow.map_or_else(|| number.map_or(f64::NAN, Number::to_f64), |integer| integer as f64)
}
