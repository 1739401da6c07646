//! The planning options.

use gamblor::{Limit, Per, Profile, Span};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::errors::{exception, parse};
use crate::values::{number, place, step};

#[pyclass(frozen, module = "gamblor._native")]
pub(crate) struct Rules(pub(crate) gamblor::Rules);

#[pymethods]
impl Rules {
    /// Options with their values. One that is repeatable comes once for each value, as on the command line.
    #[new]
    fn new(options: Vec<(String, Bound<'_, PyAny>)>) -> PyResult<Self> {
        let mut rules = gamblor::Rules::new();
        for (option, value) in &options {
            rules = match option.as_str() {
                "start" => rules.start(place(value)?),
                "end" => rules.end(place(value)?),
                "pin" => rules.pin(step(&value.get_item(0)?)?, place(&value.get_item(1)?)?),
                "length" => rules.length(parse::<Limit>(option, value)?),
                "quota" => rules.quota(parse::<Limit>(option, value)?),
                "windows" => rules.windows(parse::<Limit>(option, value)?),
                "rest" => rules.rests(parse(option, value)?).map_err(exception)?,
                "per" => rules.per(parse::<Per>(option, value)?),
                "profile" => rules.profile(parse::<Profile>(option, value)?),
                "power" => rules.power(parse(option, value)?),
                "energy" => rules.energy(parse(option, value)?),
                "unit" => rules.unit(parse(option, value)?),
                "running" => rules.running(parse::<Span>(option, value)?),
                "rested" => rules.rested(parse::<Span>(option, value)?),
                "window_cost" => rules.window_cost(number(option, value)?),
                "min_stay" => rules.min_stay(parse::<Span>(option, value)?),
                "step_cost" => rules.step_cost(number(option, value)?),
                "move_cost" => rules.move_cost(number(option, value)?),
                "edge_cost" => rules.edge_cost(number(option, value)?),
                "hops" => rules.hops(value.extract()?),
                "max_moves" => rules.max_moves(value.extract()?),
                "alternatives" => rules.alternatives(value.extract()?),
                "minimize" if value.is_truthy()? => rules.minimize(),
                "short" if value.eq("skip")? => rules.skip_short(),
                "prefer" if value.eq("late")? => rules.prefer_late(),
                "minimize" | "short" | "prefer" => rules,
                _ => return Err(PyKeyError::new_err(option.clone())),
            };
        }
        Ok(Self(rules))
    }
}
