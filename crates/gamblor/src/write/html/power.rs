//! What is drawn beneath the line: the power of each step, or else the weight that a profile gives it.

use serde::Serialize;

use crate::{Entry, Number, Problem};

#[derive(Clone, Copy, Serialize)]
pub(super) struct Gauge {
    name: &'static str,
    unit: Option<&'static str>,
}

impl Gauge {
    /// `None` if every played step counts once.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        if problem.resolved.meter.is_some() {
            return Some(Self { name: "power", unit: Some("kW") });
        }
        problem.rules.profile.is_some().then_some(Self { name: "weight", unit: None })
    }
}

/// What the gauge shows while a step is played.
pub(super) fn reading(entry: &Entry) -> Number {
    entry.kilowatts.unwrap_or(entry.weight)
}

/// Its mean over the whole step.
pub(super) fn mean_reading(entry: &Entry) -> f64 {
    entry.kilowatts.map_or(entry.weight, |power| power.times(entry.share)).to_f64()
}
