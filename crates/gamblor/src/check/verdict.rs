//! The first rule that a plan breaks.

use crate::problem::Period;
use crate::{Error, ErrorKind, Message, Place, Problem, Result, Shell, Step};

/// Keeps the breach on the earliest step, of all that it is told of.
pub(super) struct Verdict<'a> {
    pub(super) problem: &'a Problem,
    earliest: Option<(Step, Message)>,
}

impl<'a> Verdict<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self { problem, earliest: None }
    }

    pub(super) fn broken(&mut self, step: Step, how: impl Fn(Shell) -> String) {
        if self.earliest.as_ref().is_none_or(|(earliest, _)| step < *earliest) {
            self.earliest = Some((step, Message::new(how)));
        }
    }

    /// For a minimum that a period misses, which shows only once its last step has passed.
    pub(super) fn unmet(&mut self, period: &Period, how: impl Fn(Shell) -> String) {
        let step = if self.problem.rules.per.is_some() { period.steps.end - 1 } else { usize::MAX };
        self.broken(Step(step), how);
    }

    /// How many steps at the start break no rule, as far as is known.
    pub(super) fn legal_steps(&self) -> usize {
        self.earliest.as_ref().map_or(usize::MAX, |(step, _)| step.0)
    }

    /// What a count is of, where that is not the whole plan.
    pub(super) fn within(&self) -> &'static str {
        if self.problem.rules.per.is_some() { " in this period" } else { "" }
    }

    pub(super) fn length_option(&self) -> &'static str {
        if self.problem.rules.profile.is_some() { "profile" } else { "length" }
    }

    pub(super) fn name(&self, place: Place) -> String {
        format!("\"{}\"", self.problem.table.places.name(place))
    }

    pub(super) fn into_result(self) -> Result<()> {
        let Some((step, how)) = self.earliest else { return Ok(()) };
        let table = &self.problem.table;
        if step.0 >= table.steps() {
            return Err(illegal(|shell| format!(": {}", how.text(shell))));
        }
        let label = table.labels.label(step);
        Err(illegal(|shell| {
            let number = shell.step(step).to_string();
            let label = label.iter().filter(|label| **label != number).map(|label| format!(" ({label})"));
            format!(" on step {number}{}: {}", label.collect::<String>(), how.text(shell))
        }))
    }
}

/// `rest` is what follows "the plan is illegal".
pub(super) fn illegal(rest: impl Fn(Shell) -> String) -> Error {
    Error::new(ErrorKind::IllegalPlan, Message::new(|shell| format!("the plan is illegal{}", rest(shell))))
}
