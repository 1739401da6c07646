//! The planner's answers to a problem: its best plan with the alternatives, and its regret.

use std::borrow::Cow;
use std::ops::Range;

use super::infeasible::no_legal_plan;
use super::query::{Query, Wanted};
use super::solve::{self, RowVisitor, best_plan, best_total, filled};
use crate::message::counted;
use crate::{Message, Number, Plan, Problem, Result};

/// The problem, with each period demanding no more than it can get, if `--short fill` asks for that.
pub(crate) fn with_fill_settled(problem: &Problem) -> Result<Cow<'_, Problem>> {
    Ok(match filled(&Query::new(problem))? {
        Cow::Borrowed(_) => Cow::Borrowed(problem),
        Cow::Owned(rules) => Cow::Owned(problem.with_resolved(rules)),
    })
}

pub(crate) fn plan(problem: &Problem) -> Result<Plan> {
    let problem = &with_fill_settled(problem)?;
    let mut plan = best_plan(&Query::new(problem))?.ok_or_else(|| no_legal_plan(problem))?;
    plan.is_best = true;
    plan.alternatives = alternatives(&plan)?;
    plan.notes = notes(&plan);
    Ok(plan)
}

/// The best plan alone, or `None` if no plan is legal. It does not look for the reason.
pub(crate) fn best_plan_of(problem: &Problem) -> Result<Option<Plan>> {
    best_plan(&Query::new(&*with_fill_settled(problem)?))
}

/// The objective of the best plan, or `None` if no plan is legal.
pub(crate) fn best_objective(problem: &Problem) -> Result<Option<Number>> {
    best_total(&Query::new(&*with_fill_settled(problem)?))
}

pub(crate) fn regret(problem: &Problem, visit: RowVisitor) -> Result<()> {
    let problem = &with_fill_settled(problem)?;
    solve::regret(&Query::new(problem), visit)?.ok_or_else(|| no_legal_plan(problem))
}

pub(crate) fn totals(problem: &Problem, steps: Range<usize>, visit: RowVisitor) -> Result<()> {
    let problem = &with_fill_settled(problem)?;
    solve::totals(&Query::new(problem), steps, visit)?.ok_or_else(|| no_legal_plan(problem))
}

/// Each is the best plan that has a window, and that plays no step of the plans before it.
fn alternatives(best: &Plan) -> Result<Vec<Plan>> {
    let problem = best.problem();
    let mut found: Vec<Plan> = Vec::new();
    let mut barred: Vec<Range<usize>> = Vec::new();
    while found.len() < problem.rules.alternatives {
        let latest = found.last().unwrap_or(best);
        barred.extend(latest.windows().iter().map(|window| window.first.0..window.last.0 + 1));
        barred.sort_by_key(|run| run.start);
        let query = Query { wanted: Wanted::WithAWindow, barred: &barred, ..Query::new(problem) };
        let Some(plan) = best_plan(&query)? else { break };
        found.push(plan);
    }
    Ok(found)
}

fn notes(plan: &Plan) -> Vec<Message> {
    let Problem { resolved, rules, .. } = plan.problem();
    let mut notes = Vec::new();
    let could_play = resolved.windows.most > 0 && resolved.quota.most > 0;
    // With a worth or a price cap, not playing is an answer that the user expects.
    let is_by_choice = rules.worth.is_some() || rules.max_price.is_some();
    if plan.windows().is_empty() && could_play && !resolved.must_play() && !is_by_choice {
        notes.push(Message::new(|shell| {
            let [length, windows, quota] = ["length", "windows", "quota"].map(|option| shell.option(option));
            format!("no window does better than not playing; a minimum in {length}, {windows} or {quota} demands one")
        }));
    }
    if plan.alternatives.len() < rules.alternatives {
        let found = counted(plan.alternatives.len(), "alternative");
        let asked = rules.alternatives;
        notes.push(format!("{found} of the {asked} asked for: the steps left over hold no legal window").into());
    }
    notes
}
