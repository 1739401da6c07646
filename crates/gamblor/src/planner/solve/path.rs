//! The best path, including the two kinds of tie that the automaton cannot decide.
//!
//! A path that must still travel after its last window finishes late. Its state then says how much it has played, but
//! not when. If a quota lets that amount vary, only a second search can show whether an equal path stopped sooner.
//!
//! `--prefer late` keeps the route, so that it too moves no more than it must, and searches again for windows along it.

use std::ops::Range;

use gamblor_kernel::Stop;
use gamblor_table::labels::merged;

use super::selection::{is_selected, select_each};
use crate::planner::best::{Best, Multipliers};
use crate::planner::compile::{Compiled, Sum, Task, run_with};
use crate::planner::lagrangian::{self, Outcome};
use crate::planner::query::Query;
use crate::problem::ResolvedRules;
use crate::{Number, Result};

/// `None` if no path is legal.
pub(crate) fn best_path(query: &Query) -> Result<Option<Best>> {
    let Some(mut best) = first_best(query, None)? else { return Ok(None) };
    while let Some(sooner) = stopping_sooner(query, &best)? {
        best = sooner;
    }
    if query.rules.prefers_late
        && !best.windows.is_empty()
        && let Some(late) = latest_along(query, &best)?
    {
        best.windows = late.windows;
    }
    Ok(Some(best))
}

/// Whether the kernel's own choice among equal paths may not be the one that stops first.
pub(crate) fn may_stop_late(query: &Query) -> bool {
    let rules = query.rules;
    let amount_may_vary = (rules.quota.least + 1..rules.steps()).contains(&rules.quota.most);
    let must_travel_on = rules.end.is_some() || !rules.pins.is_empty() || !query.problem.network.no_stay.is_empty();
    amount_may_vary && must_travel_on
}

/// A path that is as good as `best`, but whose last window ends earlier.
fn stopping_sooner(query: &Query, best: &Best) -> Result<Option<Best>> {
    let Some(stop) = best.windows.last().map(|window| window.last.0) else { return Ok(None) };
    let moves_on = best.legs.last().is_some_and(|leg| leg.first as usize >= stop.max(1));
    if !moves_on || !may_stop_late(query) {
        return Ok(None);
    }
    let barred = &merged(query.barred.iter().cloned().chain(std::iter::once(stop..query.rules.steps())));
    let sooner = first_best(&Query { barred, ..query.clone() }, None)?;
    Ok(sooner.filter(|sooner| sooner.total == best.total))
}

/// The latest windows that do as well along the same route, in the periods that have some.
fn latest_along(query: &Query, early: &Best) -> Result<Option<Best>> {
    let has_window = |steps: &Range<usize>| {
        let next = early.windows.partition_point(|window| window.first.0 < steps.start);
        early.windows.get(next).is_some_and(|window| steps.contains(&window.first.0))
    };
    let empty = query.rules.periods.iter().map(|period| period.steps.clone()).filter(|steps| !has_window(steps));
    let barred = &merged(query.barred.iter().cloned().chain(empty));
    // The route obeys these already.
    let rules = &ResolvedRules { min_stay: 1, max_moves: usize::MAX, ..query.rules.clone() };
    first_best(&Query { rules, barred, ..query.along(&early.legs) }, early.multipliers.as_ref())
}

/// The best path, with ties as the automaton decides them. `known` may spare the search for multipliers.
pub(in crate::planner) fn first_best(query: &Query, known: Option<&Multipliers>) -> Result<Option<Best>> {
    if is_selected(query) {
        return Ok(select_each(query)?.remove(0));
    }
    let Some(rule_set) = &query.rule_set() else { return Ok(None) };
    match lagrangian::best_path(query, rule_set, known)? {
        Outcome::Solved(best) => Ok(best),
        Outcome::LeftToTheFullSearch => run_with(query, rule_set, BestPath),
    }
}

/// The best total, or `None` if no path is legal. It is quicker than finding the path.
pub(in crate::planner) fn best_total(query: &Query) -> Result<Option<Number>> {
    if is_selected(query) {
        return Ok(select_each(query)?.remove(0).map(|best| best.total));
    }
    let Some(rule_set) = &query.rule_set() else { return Ok(None) };
    match lagrangian::best_path(query, rule_set, None)? {
        Outcome::Solved(best) => Ok(best.map(|best| best.total)),
        Outcome::LeftToTheFullSearch => run_with(query, rule_set, BestTotal),
    }
}

/// Whether it is solved by relaxing a count, which takes one problem at a time.
pub(crate) fn is_relaxed(query: &Query) -> bool {
    query.rule_set().is_some_and(|rule_set| lagrangian::count_to_relax(query, &rule_set).is_some())
}

struct BestPath;

impl Task for BestPath {
    type Answer = Best;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Best>, Stop> {
        Ok(compiled.search(T::best_path)?.flatten().and_then(|path| Best::new(compiled, path)))
    }
}

struct BestTotal;

impl Task for BestTotal {
    type Answer = Number;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Number>, Stop> {
        Ok(compiled.search(T::best_total)?.flatten().and_then(|total| compiled.total(total)))
    }
}
