//! Regret with a relaxed count: the best total through every cell, from two passes that keep few values of the count.
//!
//! States that differ only in the count form a *class*. The classes, with all the arcs of their states, are a relaxed
//! problem, and the kernel gives its bound on the total through each place on each step.
//!
//! Suppose that one cell trails the best of its class and place by more than a gap, with the multipliers counted in. A
//! path that holds it then falls more than that gap short of the bound of each cell that the path passes. So a forward
//! and a backward pass drop such cells. A total that they find within the gap of its bound is the true one. The gap
//! widens until all totals are.

use std::sync::Arc;

use foldhash::fast::RandomState;
use gamblor_kernel::{Model, Stage, StateArc, Stop, Timetable, max, min};
use indexmap::IndexSet;

use super::measure::Measure;
use super::multipliers;
use super::path::{Original, Outcome, WIDENING};
use super::relaxation::Relaxation;
use super::sparse_pass::{SparsePasses, Through};
use crate::planner::compile::{Compiled, Sum, Task, afford};
use crate::planner::query::Query;
use crate::planner::rules::{RuleSet, State};
use crate::{Number, Result};

/// The regret of every cell, step by step.
type Regrets = Vec<Option<Number>>;

/// The query's paths must run to the last step.
pub(in crate::planner) fn regret(query: &Query, rule_set: &RuleSet) -> Result<Outcome<Regrets>> {
    let cells = query.rules.steps() as u64 * query.problem.network.places as u64;
    let result_bytes = cells.saturating_mul(2 * size_of::<Option<Number>>() as u64);
    let fits = query.problem.resources.afford(result_bytes).is_ok() && afford::<i32>(query, rule_set).is_ok();
    match Original::new(query, rule_set).filter(|_| fits) {
        Some(original) => original.solve(Regret(original)),
        None => Ok(Outcome::LeftToTheFullSearch),
    }
}

struct Regret<'a>(Original<'a>);

impl Task for Regret<'_> {
    type Answer = Outcome<Regrets>;

    fn run<T: Sum>(&mut self, relaxed: &Compiled<T>) -> Result<Option<Outcome<Regrets>>, Stop> {
        let Original { query, rule_set, count, tries } = self.0;
        let real = &relaxed.under(query, rule_set);
        let Some(automaton) = real.automaton() else { return Ok(None) };
        let measure = &Measure::new(real, count)?;
        let (model, timetable) = &real.model(&automaton, &|_| T::ZERO);

        let mut classes = IndexSet::<State, RandomState>::default();
        let class_of =
            Vec::from_iter(automaton.states.iter().map(|state| classes.insert_full(measure.forgotten(state)).0));
        let classes = Vec::from_iter(classes);
        let extremes = relaxed.extremes_of_any_path()?;
        let relaxation = &Relaxation::new(real, quotient(model, timetable, &class_of), &classes, measure, extremes);
        let Some(multipliers) = multipliers::search(relaxation)? else { return Ok(None) };

        let passes = SparsePasses::new(real, (model, timetable), &automaton.states, &class_of, measure, &multipliers);
        let Some(totals) = widen_until_proven(relaxation, &multipliers, passes, tries)? else {
            return Ok(Some(Outcome::LeftToTheFullSearch));
        };
        // Every route is at a place on the first step.
        let best = totals[..model.places].iter().copied().fold(T::NONE, max);
        let regrets = || totals.iter().map(|&total| real.regret(best, total)).collect();
        Ok(Some(Outcome::Solved(best.is_reachable().then(regrets))))
    }
}

/// The model whose states are the classes of this one's.
fn quotient<T: Sum>(model: &Model<T>, timetable: &Timetable, class_of: &[usize]) -> (Model<T>, Timetable) {
    let mut states = vec![None; class_of.iter().max().map_or(0, |last| last + 1)];
    for (&class, &rate) in class_of.iter().zip(&model.states) {
        states[class] = rate;
    }
    let merged = |arcs: &Vec<StateArc<T>>| {
        // An arc's offset follows from its kind and label.
        let identity = |arc: &StateArc<T>| (arc.to, arc.from, arc.kind, arc.label);
        let mut arcs =
            Vec::from_iter(arcs.iter().map(|arc| StateArc { from: class_of[arc.from], to: class_of[arc.to], ..*arc }));
        arcs.sort_by_key(identity);
        arcs.dedup_by_key(|arc| identity(arc));
        arcs
    };
    let mut of_classes = Timetable::default();
    for stage in timetable.stages() {
        let classes: IndexSet<usize, RandomState> = stage.final_states.iter().map(|&state| class_of[state]).collect();
        of_classes.add(Stage { final_states: Arc::from_iter(classes), ..stage.clone() });
    }
    for (steps, stage) in timetable.runs() {
        of_classes.push(stage, steps.len());
    }
    let arcs = model.arcs.iter().map(merged).collect();
    let graphs = model.graphs.clone();
    let stay = model.stay.clone();
    (Model { states, arcs, graphs, stay, idle_states: 0, begin: None, end: None, ..*model }, of_classes)
}

/// The best total through each cell, or `None` if that takes too many tries.
fn widen_until_proven<T: Sum>(
    relaxation: &Relaxation<T>,
    multipliers: &[T],
    passes: SparsePasses<T>,
    mut tries_left: u64,
) -> Result<Option<Vec<T>>, Stop> {
    let bounds = bounds(relaxation, multipliers)?;
    let margin = relaxation.rounding_margin(multipliers);
    let mut gap = margin;
    loop {
        let Some(Through { totals, least_dropped }) = passes.run(gap.plus(margin), &mut tries_left)? else {
            return Ok(None);
        };
        let Some(least_dropped) = least_dropped else { return Ok(Some(totals)) };
        // The gap that would prove every total. A cell that no path has passed may have any total at all.
        let lowest_total = relaxation.extremes.path.negated();
        let cells = bounds.iter().zip(&totals).filter(|(bound, _)| bound.is_reachable());
        let needed = cells.fold(T::ZERO, |needed, (&bound, &total)| max(needed, bound - max(total, lowest_total)));
        if needed.plus(margin) < least_dropped {
            return Ok(Some(totals));
        }
        gap = min(max(gap * T::from_count(WIDENING), least_dropped), needed.plus(margin));
    }
}

/// The relaxed problem's bound on the total through each cell.
fn bounds<T: Sum>(relaxation: &Relaxation<T>, multipliers: &[T]) -> Result<Vec<T>, Stop> {
    let owed = relaxation.owed_from(multipliers)[0];
    let mut bounds = Vec::new();
    let mut keep = |_, totals: &[T]| {
        bounds.extend(totals.iter().map(|&total| if total.is_reachable() { total - owed } else { T::NONE }));
        Ok(())
    };
    relaxation.search(multipliers, |search| T::totals_through(search, &mut keep))?;
    Ok(bounds)
}
