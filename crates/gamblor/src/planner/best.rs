//! The best path, with the ties that the layers cannot decide.
//!
//! A path that must still travel after its last window finishes late, in a layer that says how much it has played but
//! not when. If a quota lets that amount vary, the only way to learn whether an equal path stopped sooner is to ask.
//!
//! `--prefer late` keeps the route, so that it too moves no more than it must, and asks again for windows along it.

use std::ops::{Range, RangeInclusive};

use gamblor_kernel::{Leg, Stop};

use super::priced::{self, PricingOutcome};
use super::{Aim, Compiled, PlanningQuestion, Sum, Task};
use crate::problem::Terms;
use crate::{Number, Result};

pub(crate) struct Best {
    pub(crate) total: Number,
    pub(crate) legs: Vec<Leg>,
    /// The runs of steps in a window.
    pub(crate) runs: Vec<RangeInclusive<usize>>,
}

/// Whether the kernel's own choice among equal paths may not be the one that stops first.
pub(crate) fn may_stop_late(question: &PlanningQuestion) -> bool {
    let (PlanningQuestion { problem, terms, .. }, steps) = (question, question.problem.table.steps());
    (terms.quota.least + 1..steps).contains(&terms.quota.most)
        && (terms.end.is_some() || !terms.pins.is_empty() || !problem.network.no_stay.is_empty())
}

/// `None` if no path is legal.
pub(crate) fn best(question: &PlanningQuestion) -> Result<Option<Best>> {
    let Some(mut best) = first_best(question)? else { return Ok(None) };
    let steps = question.problem.table.steps();
    while let (Some(run), Some(leg)) = (best.runs.last(), best.legs.last())
        && let stop = *run.end()
        && leg.first as usize >= stop.max(1)
        && may_stop_late(question)
    {
        let earlier = question.barred.iter().filter(|run| run.start < stop).cloned();
        let barred = &Vec::from_iter(earlier.chain(std::iter::once(stop..steps)));
        match first_best(&PlanningQuestion { barred, ..question.clone() })? {
            Some(sooner) if sooner.total == best.total => best = sooner,
            _ => break,
        }
    }
    if question.terms.prefers_late && !best.runs.is_empty() {
        best.runs = latest(question, &best)?.unwrap_or(best.runs);
    }
    Ok(Some(best))
}

/// The latest windows that do as well along the same route, in the periods that have some.
fn latest(question: &PlanningQuestion, early: &Best) -> Result<Option<Vec<RangeInclusive<usize>>>> {
    let has_window = |steps: &Range<usize>| {
        early
            .runs
            .get(early.runs.partition_point(|run| *run.start() < steps.start))
            .is_some_and(|run| steps.contains(run.start()))
    };
    let empty = question.terms.periods.iter().map(|period| period.steps.clone()).filter(|steps| !has_window(steps));
    let mut barred = Vec::from_iter(question.barred.iter().cloned().chain(empty));
    barred.sort_by_key(|run| run.start);
    barred.dedup_by(|next, kept| (next.start <= kept.end).then(|| kept.end = kept.end.max(next.end)).is_some());
    let terms = &Terms { min_stay: 1, max_moves: usize::MAX, ..question.terms.clone() };
    let late = PlanningQuestion { terms, aim: Aim::LatestAlong(&early.legs), barred: &barred, ..question.clone() };
    Ok(first_best(&late)?.map(|late| late.runs))
}

/// The best path, with ties as the layers decide them.
pub(super) fn first_best(question: &PlanningQuestion) -> Result<Option<Best>> {
    let Some(outline) = &question.outline() else { return Ok(None) };
    match priced::best_path(question, outline)? {
        PricingOutcome::Settled(best) => Ok(best),
        PricingOutcome::LeftToTheFullSearch => question.ask_within(outline, BestPath),
    }
}

/// The best total, or `None` if no path is legal.
pub(super) fn best_total(question: &PlanningQuestion) -> Result<Option<Number>> {
    let Some(outline) = &question.outline() else { return Ok(None) };
    match priced::best_path(question, outline)? {
        PricingOutcome::Settled(best) => Ok(best.map(|best| best.total)),
        PricingOutcome::LeftToTheFullSearch => question.ask_within(outline, BestTotal),
    }
}

/// Whether it is answered by pricing a count, which takes one problem at a time.
pub(crate) fn is_priced(question: &PlanningQuestion) -> bool {
    question.outline().is_some_and(|outline| priced::choice(question, &outline).is_some())
}

struct BestPath;

impl Task for BestPath {
    type Answer = Best;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Best>, Stop> {
        Ok(compiled.search(T::best_path)?.flatten().and_then(|path| compiled.best(path)))
    }
}

struct BestTotal;

impl Task for BestTotal {
    type Answer = Number;

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Number>, Stop> {
        Ok(compiled.search(T::best_total)?.flatten().and_then(|total| compiled.total(total)))
    }
}
