//! The best path with a relaxed count: find the multipliers, then widen the gap until a path is proven best.

use gamblor_kernel::{Stop, max, min};

use super::choice::{allowed_tries, count_to_relax, relaxed};
use super::measure::Measure;
use super::multipliers;
use super::pruned::{Context, Halt, PrunedPass};
use super::relaxation::Relaxation;
use super::states::LazyAutomaton;
use crate::planner::best::{Best, Multipliers};
use crate::planner::compile::{Compiled, Sum, Task, run};
use crate::planner::query::{Count, Query};
use crate::planner::rules::RuleSet;
use crate::{ErrorKind, Result};

/// How much wider each gap is than the last.
pub(super) const WIDENING: usize = 6;

pub(in crate::planner) enum Outcome<A> {
    /// The answer, or `None` if no plan is legal.
    Solved(Option<A>),
    LeftToTheFullSearch,
}

/// The real problem that a task on the relaxed one is to solve.
#[derive(Clone, Copy)]
pub(super) struct Original<'a> {
    pub(super) query: &'a Query<'a>,
    pub(super) rule_set: &'a RuleSet,
    pub(super) count: Count,
    /// How many arcs may be tried before the full search would have been quicker.
    pub(super) tries: u64,
}

impl<'a> Original<'a> {
    /// `None` if no count is worth relaxing.
    pub(super) fn new(query: &'a Query, rule_set: &'a RuleSet) -> Option<Self> {
        Some(Self { query, rule_set, count: count_to_relax(query, rule_set)?, tries: allowed_tries(query, rule_set)? })
    }

    /// Compiles the relaxed problem, and runs a task on it.
    pub(super) fn solve<A>(self, task: impl Task<Answer = Outcome<A>>) -> Result<Outcome<A>> {
        let rules = &relaxed(self.query.rules, self.count);
        match run(&Query { rules, runs_to_end: true, ..self.query.clone() }, task) {
            Ok(outcome) => Ok(outcome.unwrap_or(Outcome::Solved(None))),
            // The full search's refusal names all the options that multiply the work.
            Err(error) if error.kind() == ErrorKind::TooLarge => Ok(Outcome::LeftToTheFullSearch),
            Err(error) => Err(error),
        }
    }
}

/// `known` are multipliers that served a query much like this one.
pub(in crate::planner) fn best_path(
    query: &Query,
    rule_set: &RuleSet,
    known: Option<&Multipliers>,
) -> Result<Outcome<Best>> {
    let Some(original) = Original::new(query, rule_set) else { return Ok(Outcome::LeftToTheFullSearch) };
    original.solve(BestPath { original, known: known.filter(|known| known.count == original.count) })
}

struct BestPath<'a> {
    original: Original<'a>,
    known: Option<&'a Multipliers>,
}

impl Task for BestPath<'_> {
    type Answer = Outcome<Best>;

    fn run<T: Sum>(&mut self, relaxed: &Compiled<T>) -> Result<Option<Outcome<Best>>, Stop> {
        let Original { query, rule_set, count, tries } = self.original;
        let Some(automaton) = relaxed.automaton() else { return Ok(None) };
        let real = &relaxed.under(query, rule_set);
        let measure = &Measure::new(real, count)?;
        let model = relaxed.model(&automaton, &|_| T::ZERO);
        let relaxation = &Relaxation::new(relaxed, model, &automaton.states, measure, relaxed.extremes()?);
        let multipliers = match self.known {
            Some(known) => Some(relaxation.adopt(&known.values)?),
            None => multipliers::search(relaxation)?,
        };
        let Some(multipliers) = multipliers else { return Ok(None) };
        let Some(mut states) = LazyAutomaton::new(real, &automaton, measure) else { return Ok(None) };

        let mut outcome = widen_until_proven(&Context::new(real, relaxation, &multipliers), &mut states, tries)?;
        if let Outcome::Solved(Some(best)) = &mut outcome {
            best.multipliers = Some(Multipliers { count, values: multipliers.into_iter().map(T::to_f64).collect() });
        }
        Ok(Some(outcome))
    }
}

fn widen_until_proven<'a, T: Sum>(
    context: &'a Context<T>,
    states: &mut LazyAutomaton<'a, T>,
    mut tries_left: u64,
) -> Result<Outcome<Best>, Stop> {
    let margin = context.relaxation.rounding_margin(context.multipliers);
    let lowest_total = context.relaxation.extremes.path.negated() - margin;
    let mut gap = margin;
    loop {
        let mut pass = PrunedPass::new(context, states, gap.plus(margin), tries_left);
        if pass.run()? == Some(Halt::TooManyCells) {
            return Ok(Outcome::LeftToTheFullSearch);
        }
        // No path that was dropped can do better than this.
        let best_dropped = pass.best_dropped.plus(margin);
        let found = pass.best_total();
        if found.is_some_and(|total| total > best_dropped) || min(pass.bound, best_dropped) < lowest_total {
            return Ok(Outcome::Solved(pass.path()));
        }
        let wider = max(gap * T::from_count(WIDENING), pass.bound - pass.best_dropped);
        gap = found.map_or(wider, |total| min(wider, (pass.bound - total).plus(margin).plus(margin)));
        tries_left = pass.tries_left;
    }
}
