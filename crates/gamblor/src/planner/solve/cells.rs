//! Answers with a number for every cell: regret, and the planner's own table.

use std::ops::Range;

use gamblor_kernel::{Stop, max};

use crate::planner::compile::{Compiled, Sum, Task, run, run_with};
use crate::planner::lagrangian::{self, Outcome};
use crate::planner::query::Query;
use crate::stop::stop;
use crate::{Number, Result, Step};

/// Is given each step in turn, with a number or `None` for each place.
pub(crate) type RowVisitor<'a> = &'a mut dyn FnMut(Step, &[Option<Number>]) -> Result<()>;

/// Visits the regret of each cell. `None` if no plan is legal.
pub(in crate::planner) fn regret(query: &Query, visit: RowVisitor) -> Result<Option<()>> {
    let query = &Query { runs_to_end: true, ..query.clone() };
    let Some(rule_set) = &query.rule_set() else { return Ok(None) };
    match lagrangian::regret(query, rule_set)? {
        Outcome::Solved(Some(regrets)) => {
            let mut rows = regrets.chunks(query.problem.network.places).enumerate();
            rows.try_for_each(|(step, row)| visit(Step(step), row)).map(Some)
        }
        Outcome::Solved(None) => Ok(None),
        Outcome::LeftToTheFullSearch => run_with(query, rule_set, Regret(visit)),
    }
}

/// Visits the best total so far at each cell of some steps, among the paths that play there.
pub(in crate::planner) fn totals(query: &Query, steps: Range<usize>, visit: RowVisitor) -> Result<Option<()>> {
    run(query, ForwardTotals { steps, visit })
}

struct Regret<'a>(RowVisitor<'a>);

impl Task for Regret<'_> {
    type Answer = ();

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<()>, Stop> {
        let mut best = T::NONE;
        let mut row = Vec::new();
        let mut visit = |step: usize, totals: &[T]| {
            if step == 0 {
                // Every route is at a place on the first step.
                best = totals.iter().copied().fold(T::NONE, max);
            }
            if !best.is_reachable() {
                return Ok(());
            }
            row.clear();
            row.extend(totals.iter().map(|&total| compiled.regret(best, total)));
            self.0(Step(step), &row).map_err(stop)
        };
        compiled.search(|search| T::totals_through(search, &mut visit))?;
        Ok(best.is_reachable().then_some(()))
    }
}

struct ForwardTotals<'a> {
    /// Those still to be visited, so that none is visited twice if the task begins again.
    steps: Range<usize>,
    visit: RowVisitor<'a>,
}

impl Task for ForwardTotals<'_> {
    type Answer = ();

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<()>, Stop> {
        let steps = self.steps.clone();
        let mut visit = |step: usize, totals: &[T]| {
            self.steps.start = step + 1;
            let row = Vec::from_iter(totals.iter().map(|&total| compiled.total(total)));
            (self.visit)(Step(step), &row).map_err(stop)
        };
        compiled.search(|search| T::totals_forward(search, steps, &mut visit))
    }
}
