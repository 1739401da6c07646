//! The order in which a given plan is checked.

use std::borrow::Cow;

use super::given::GivenPlan;
use super::verdict::Verdict;
use super::{amounts, rests, route, total, windows};
use crate::plan::CutStep;
use crate::problem::{Cutting, Stepping};
use crate::{Message, Place, Plan, Problem, Result, Stay};

/// The problem that a given plan answers.
///
/// A plan that was saved without shares counted time in whole steps. It is checked in that way, so that it keeps the
/// total that it was saved with.
pub(crate) fn problem_for<'a>(problem: &'a Problem, given: &GivenPlan) -> Cow<'a, Problem> {
    if !given.predates_shares || problem.table.labels.as_times().is_none() {
        return Cow::Borrowed(problem);
    }
    // Rules that only finer steps can follow are newer than any such plan.
    match Problem::with_stepping(&problem.stated.table, &problem.stated.edges, &problem.rules, Stepping::BeforeShares) {
        Ok(as_saved) => Cow::Owned(as_saved.with_resources(problem.resources.clone())),
        Err(_) => Cow::Borrowed(problem),
    }
}

pub(crate) fn score(problem: &Problem, given: &GivenPlan) -> Result<Plan> {
    let rules = &problem.resolved;
    let stays = route::stays(problem, given)?;
    let mut verdict = Verdict::new(problem);
    let move_costs = route::judge(&mut verdict, &stays)?;

    let mut windows = windows::sound(&mut verdict, windows::of(given, rules));
    let cuts = amounts::judge(&mut verdict, given, &stays, &windows);
    if rules.cutting == Cutting::Anywhere {
        windows = CutStep::parting(&cuts, windows);
    }
    windows::judge(&mut verdict, &stays, &windows, &cuts);
    rests::judge(&mut verdict, &windows, &cuts);
    let objective = total::judge(&mut verdict, &stays, move_costs, &windows, &cuts)?;
    verdict.into_result()?;

    let mut plan = Plan::new(problem, objective, stays.iter().map(Stay::leg).collect(), windows, cuts)?;
    plan.notes = notes(problem, given);
    Ok(plan)
}

fn notes(problem: &Problem, given: &GivenPlan) -> Vec<Message> {
    let table = &problem.table;
    let mut notes = given.notes.clone();
    if given.from_zero && !table.places.is_named() && table.places.name(Place(0)) == "1" {
        notes.push("the plan counts its steps from 0, but its places are taken to count from 1".to_owned().into());
    }
    let is_within_a_step =
        table.labels.as_times().zip(table.horizon.at).is_some_and(|(times, now)| now > times.begin(0));
    if is_within_a_step && problem.resolved.short_start.is_none() {
        let note = "the plan was saved without shares, so the step in progress counts as whole, as it did then";
        notes.push(note.to_owned().into());
    }
    notes
}
