//! Scoring a plan that someone else made.
//!
//! The scorer reads the rules as they are written, one at a time, and shares no code with the planner, so that each is
//! a test of the other.

mod given;
mod moves;
mod rests;
mod route;
mod saved;
mod total;
mod windows;

pub use given::GivenPlan;

use crate::problem::Period;
use crate::{Error, ErrorKind, Message, Place, Plan, Problem, Result, Shell, Step};

impl Problem {
    /// Scores a saved or hand-made plan. Any total that it claims is passed over.
    ///
    /// It reads the rewards along the route once, and searches for nothing: see [`Plan::shortfall`] for that.
    ///
    /// # Errors
    /// [`IllegalPlan`](ErrorKind::IllegalPlan), naming the earliest step that breaks a rule, and the rule;
    /// [`Input`](ErrorKind::Input) if it names a place that the table lacks; [`TooLarge`](ErrorKind::TooLarge) if its
    /// total passes 128 bits; and any error from the table's source or the watcher.
    pub fn check(&self, given: &GivenPlan) -> Result<Plan> {
        let stays = route::stays(self, given)?;
        let mut verdict = FirstBreach { problem: self, earliest: None };
        let fares = route::judge(&mut verdict, &stays)?;
        let windows = windows::of(given, &self.terms);
        let sound = windows::sound(&mut verdict, &windows);
        windows::judge(&mut verdict, &stays, sound);
        rests::judge(&mut verdict, sound);
        let total = total::judge(&mut verdict, &stays, fares, sound)?;
        verdict.into_result()?;
        let mut plan = Plan::new(self, total, stays, windows.into_owned());
        plan.notes.clone_from(&given.notes);
        if given.from_zero && !self.table.places.is_named() && self.table.places.name(Place(0)) == "1" {
            plan.notes
                .push("the plan counts its steps from 0, but its places are taken to count from 1".to_owned().into());
        }
        Ok(plan)
    }
}

/// The earliest step found so far that breaks a rule.
struct FirstBreach<'a> {
    problem: &'a Problem,
    earliest: Option<(Step, Message)>,
}

impl FirstBreach<'_> {
    fn broken(&mut self, step: Step, how: impl Fn(Shell) -> String) {
        if self.earliest.as_ref().is_none_or(|(earliest, _)| step < *earliest) {
            self.earliest = Some((step, Message::new(how)));
        }
    }

    /// For a minimum that a period misses, which shows only once its last step has passed.
    fn unmet(&mut self, period: &Period, how: impl Fn(Shell) -> String) {
        self.broken(Step(if self.problem.rules.per.is_some() { period.steps.end - 1 } else { usize::MAX }), how);
    }

    /// What a count is of, where that is not the whole plan.
    fn within(&self) -> &'static str {
        if self.problem.rules.per.is_some() { " in this period" } else { "" }
    }

    fn length_option(&self) -> &'static str {
        if self.problem.rules.profile.is_some() { "profile" } else { "length" }
    }

    fn name(&self, place: Place) -> String {
        format!("\"{}\"", self.problem.table.places.name(place))
    }

    fn into_result(self) -> Result<()> {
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

fn illegal(rest: impl Fn(Shell) -> String) -> Error {
    Error::new(ErrorKind::IllegalPlan, Message::new(|shell| format!("the plan is illegal{}", rest(shell))))
}
