//! The time axis that all of a page's charts share.

use serde::Serialize;

use super::names::clipped;
use crate::Step;
use crate::write::clock::Clock;

/// A chart has a column for each run of `steps_each` steps.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Timeline {
    steps: usize,
    steps_each: usize,
    columns: usize,
    /// The number of the first step.
    first_step: usize,
    /// When each column begins, if the steps have labels.
    labels: Option<Vec<String>>,
    has_times: bool,
    /// The word for the end of a run of steps: `to` or `until`.
    to: &'static str,
}

impl Timeline {
    pub(super) fn new(clock: Clock, steps_each: usize) -> Self {
        let steps = clock.labels.count();
        let starts = (0..steps).step_by(steps_each).map(|step| clipped(clock.start(Step(step))));
        Self {
            steps,
            steps_each,
            columns: steps.div_ceil(steps_each),
            first_step: clock.shell.step(Step(0)),
            labels: clock.has_labels().then(|| starts.collect()),
            has_times: clock.labels.as_times().is_some(),
            to: clock.to(),
        }
    }
}
