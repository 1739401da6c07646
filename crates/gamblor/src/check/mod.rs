//! Scoring a plan that someone else made.
//!
//! The scorer reads the rules as they are written, one at a time, and shares no code with the planner, so that each is
//! a test of the other.

mod given;
mod moves;
mod route;
mod saved;
mod windows;

pub use given::GivenPlan;

use crate::table::Cursor;
use crate::{Error, ErrorKind, Message, Number, Place, Plan, Problem, Result, Shell, Step};

/// In `f64`, totals that differ by less than this share of the larger, or of 1, are taken as equal.
const TOLERANCE: f64 = 1e-9;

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
        let mut verdict = Verdict { problem: self, earliest: None };
        let fares = route::judge(&mut verdict, &stays)?;
        windows::judge(&mut verdict, &stays, &given.windows);

        let mut arrivals = stays.iter().zip(fares).peekable();
        let (mut rewards, mut total) = (Cursor::new(&self.table, &self.resources), Number::ZERO);
        let charge = if self.terms.minimize { Number::plus } else { Number::minus };
        let mut here = None;
        let steps = self.table.steps();
        // Past the first broken rule the windows may overlap or run off the table.
        let sound = verdict.earliest.as_ref().map_or(steps, |(step, _)| steps.min(step.0));
        for step in given.windows.iter().flat_map(|window| window.first.0..=window.last.0).take_while(|&s| s < sound) {
            if step % (1 << 16) == 0 {
                self.resources.report("checking", step as u64, steps as u64)?;
            }
            let step = Step(step);
            while let Some((stay, fare)) = arrivals.next_if(|(stay, _)| stay.first <= step) {
                (here, total) = (Some(stay), charge(total, fare)?);
            }
            let mut reward = Number::ZERO;
            if let Some(stay) = here.filter(|stay| step <= stay.last) {
                let Some(open) = rewards.reward(step, stay.place)? else {
                    let name = verdict.name(stay.place);
                    verdict.broken(step, |_| format!("it plays at {name}, which is closed"));
                    break;
                };
                reward = open;
            }
            total = total.plus(charge(reward, self.terms.step_cost)?)?;
        }
        verdict.into_result()?;
        let total = arrivals.try_fold(total, |total, (_, fare)| charge(total, fare))?;
        let mut plan = Plan::new(self, total, stays, given.windows.clone());
        plan.notes.clone_from(&given.notes);
        if given.from_zero && !self.table.places.is_named() && self.table.places.name(Place(0)) == "1" {
            plan.notes
                .push("the plan counts its steps from 0, but its places are taken to count from 1".to_owned().into());
        }
        Ok(plan)
    }

    /// How much better one total is than another: negative if it is worse, and 0 within [`TOLERANCE`].
    pub(crate) fn lead(&self, ours: Number, theirs: Number) -> Result<Number> {
        let lead = if self.terms.minimize { theirs.minus(ours)? } else { ours.minus(theirs)? };
        let noise = TOLERANCE * ours.to_f64().abs().max(theirs.to_f64().abs()).max(1.0);
        Ok(if lead.as_exact().is_none() && lead.to_f64().abs() < noise { Number::ZERO } else { lead })
    }
}

impl Plan {
    /// How much worse its total is than the best that its problem allows: 0 or more.
    ///
    /// Where sums are in `f64`, a difference below a billionth of the larger total, or of 1, is 0.
    /// It costs a little less than [`Problem::plan`].
    ///
    /// # Errors
    /// Those of [`Problem::plan`].
    pub fn shortfall(&self) -> Result<Number> {
        let best = if self.is_best { None } else { self.problem().best_total()? };
        self.problem().lead(best.unwrap_or(self.total()), self.total())
    }
}

/// The earliest step found so far that breaks a rule.
struct Verdict<'a> {
    problem: &'a Problem,
    earliest: Option<(Step, Message)>,
}

impl Verdict<'_> {
    fn broken(&mut self, step: Step, how: impl Fn(Shell) -> String) {
        if self.earliest.as_ref().is_none_or(|(earliest, _)| step < *earliest) {
            self.earliest = Some((step, Message::new(how)));
        }
    }

    /// For a minimum that the whole plan misses, which shows only once every step has passed.
    fn unmet(&mut self, how: impl Fn(Shell) -> String) {
        self.broken(Step(usize::MAX), how);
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
