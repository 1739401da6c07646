//! The runs of steps on which the battery has one mode, as the text and the report both list them.

use serde::Serialize;

use super::figure::interval;
use crate::Step;
use crate::site::Dispatch;

/// Energies are in kWh.
#[derive(Serialize)]
pub(in crate::write) struct Run {
    first: usize,
    last: usize,
    pub(super) when: String,
    pub(super) mode: &'static str,
    pub(super) charged: f64,
    pub(super) discharged: f64,
    /// After its last step.
    pub(super) level: f64,
    pub(super) bought: f64,
    pub(super) sold: f64,
    pub(super) bill: f64,
}

/// The runs in order. There are none if the site has no battery, or if there would be more than `most`.
pub(in crate::write) fn runs(dispatch: &Dispatch, most: usize) -> Vec<Run> {
    let chunks = dispatch.flows().chunk_by(|one, next| one.mode == next.mode);
    if dispatch.battery().is_none() || chunks.clone().count() > most {
        return Vec::new();
    }
    let mut runs = Vec::new();
    let mut first = 0;
    for flows in chunks {
        let last = first + flows.len() - 1;
        let sums = dispatch.sums(first..last + 1);
        runs.push(Run {
            first,
            last,
            when: interval(dispatch, dispatch.time(Step(first)).start..dispatch.time(Step(last)).end),
            mode: flows[0].mode.name(),
            charged: sums.charged,
            discharged: sums.discharged,
            level: dispatch.flows()[last].level,
            bought: sums.bought,
            sold: sums.sold,
            bill: sums.bill,
        });
        first = last + 1;
    }
    runs
}
