//! The steps of a dispatch.

use std::ops::Range;

use gamblor_table::labels::Times;

use crate::{Labels, Shell, Step};

/// When the steps are, and what their money is.
#[derive(Clone, Debug)]
pub(crate) struct Horizon {
    /// The same as `times`.
    pub(crate) labels: Labels,
    pub(crate) times: Times,
    /// The tick at which the plan begins. With `at`, it may lie within the first step.
    pub(crate) start: i64,
    pub(crate) currency: Option<String>,
}

impl Horizon {
    /// The ticks of a step, or of what is left of the first.
    pub(crate) fn ticks(&self, step: usize) -> Range<i64> {
        self.times.begin(step).max(self.start)..self.times.end(step)
    }

    /// Such as `step 3 (2024-05-03T09:00Z)`.
    pub(crate) fn step_name(&self, shell: Shell, step: usize) -> String {
        format!("step {} ({})", shell.step(Step(step)), self.times.spell(self.times.begin(step)))
    }
}
