//! What is drawn beneath the line: the power of each step, or else the weight that a profile gives it.

use gamblor_table::labels::calendar::HOUR;
use serde::Serialize;

use crate::{Entry, Number, Problem};

#[derive(Clone, Copy, Serialize)]
pub(super) struct Gauge {
    name: &'static str,
    unit: Option<&'static str>,
    /// What a weight of 1 reads as.
    #[serde(skip)]
    scale: Number,
}

impl Gauge {
    /// `None` if every played step counts once.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        match (&problem.resolved.meter, problem.table.labels.as_times(), &problem.rules.profile) {
            (Some(meter), Some(times), _) => {
                let steps_an_hour = HOUR as f64 / (times.end(0) - times.begin(0)) as f64;
                let scale = Number::float(meter.per.watt_hours().to_f64() / 1000.0 * steps_an_hour);
                Some(Self { name: "power", unit: Some("kW"), scale })
            }
            (.., Some(_)) => Some(Self { name: "weight", unit: None, scale: Number::ONE }),
            _ => None,
        }
    }

    pub(super) fn read(self, entry: &Entry) -> Number {
        entry.weight.times(self.scale)
    }
}
