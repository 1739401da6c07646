//! What a schedule's saving is measured against: playing from each period's first open step until the minimums are met.
//!
//! Which steps those are is settled here. All the others are barred, so the minimums leave the search no choice but the
//! route.

use std::ops::Range;

use super::{PlanningQuestion, best_plan};
use crate::problem::{Before, Bounds, OpenSteps, Terms, Weights};
use crate::{Plan, Problem, Result};

impl Plan {
    /// The plan that plays at once: from each period's first open step on, without a break, until the minimums are
    /// met, along the best route for that. It waits only through closed steps, and so takes no notice of the rests, the
    /// greatest length or the most windows.
    ///
    /// `None` if the rules state no minimum, or no route can play those steps. It takes at most the time of
    /// [`Problem::plan`].
    ///
    /// # Errors
    /// Those of [`Problem::plan`], but for there being no legal plan.
    pub fn at_once(&self) -> Result<Option<Plan>> {
        let problem = self.problem();
        if !problem.terms.must_play() {
            return Ok(None);
        }
        let terms = &unbroken(&problem.terms);
        let played = first_steps(problem, terms)?;
        let own = self.windows().iter().map(|window| window.first.0..window.last.0 + 1);
        if self.is_best && own.eq(played.iter().cloned()) {
            return Ok(Some(self.rival()));
        }
        let ends = [0].into_iter().chain(played.iter().map(|run| run.end));
        let starts = played.iter().map(|run| run.start).chain([problem.table.steps()]);
        let barred = &Vec::from_iter(ends.zip(starts).map(|(end, start)| end..start).filter(|gap| !gap.is_empty()));
        best_plan(PlanningQuestion { terms, barred, ..PlanningQuestion::new(problem) })
    }
}

/// The terms without the limits that would force a break.
fn unbroken(terms: &Terms) -> Terms {
    let Terms { length, quota, windows, .. } = *terms;
    let at_least = |bounds: Bounds| Bounds { least: bounds.least, ..Bounds::ANY };
    let least_in_windows = terms.fewest_windows().saturating_mul(length.least.max(1));
    let quota_decides = quota.least >= least_in_windows.clamp(1, quota.most);
    let (length, quota) = match terms.weights {
        Weights::ByPosition(_) => (length, at_least(quota)),
        _ if quota_decides => (Bounds::ANY, Bounds::exactly(quota.least)),
        _ => (at_least(length), at_least(quota)),
    };
    Terms {
        length,
        quota,
        windows: at_least(windows),
        rest: Some(0),
        longest_rest: usize::MAX,
        prefers_late: false,
        ..terms.clone()
    }
}

/// The earliest runs of open steps that meet the minimums of each period.
fn first_steps(problem: &Problem, terms: &Terms) -> Result<Vec<Range<usize>>> {
    let (mut open, mut played) = (OpenSteps::new(&problem.table, &problem.resources, 0), Vec::new());
    let shortest = terms.length.least.max(1);
    // A window with a profile cannot be drawn out: it takes a whole further one to play more.
    let stride = if terms.length.most == shortest { shortest } else { 1 };
    for period in terms.periods.iter().filter(|period| period.is_planned) {
        let (mut quota, mut windows, mut first) = (terms.quota.least, terms.fewest_windows(), period.steps.start);
        let mut past = if let (Before::Running(past), 0) = (terms.before, first) { past.min(shortest) } else { 0 };
        while (quota > 0 || windows > 0) && first < period.steps.end {
            let wanted = windows.max(1).saturating_mul(shortest).max(quota.saturating_add(past));
            let wanted = wanted.div_ceil(stride).saturating_mul(stride) - past;
            let room = open.leading(first..period.steps.end.min(first.saturating_add(wanted)))?;
            let length = (past + room) / stride * stride;
            if length >= shortest {
                played.extend((length > past).then_some(first..first + length - past));
                (quota, windows) = (quota.saturating_sub(length - past), windows.saturating_sub(length / shortest));
            }
            (first, past) = (first + room + 1, 0);
        }
    }
    Ok(played)
}
