//! Answers with a number for every cell: regret, and the planner's own table.

use std::ops::Range;

use gamblor_kernel::{Stop, max};

use super::outline::Aim;
use super::question::{Compiled, PlanningQuestion, Task};
use super::sum::Sum;
use crate::stop::stop;
use crate::{Number, Problem, Result, Step};

/// In `f64`, totals that differ by less than this part of the best count as equal. No unit is assumed, so no floor is.
const TOLERANCE: f64 = 1e-12;

pub(crate) type TotalsVisitor<'a> = &'a mut dyn FnMut(Step, &[Option<Number>]) -> Result<()>;

pub(crate) fn regret(problem: &Problem, rows: TotalsVisitor) -> Result<()> {
    let answer = PlanningQuestion { aim: Aim::EveryCell, ..PlanningQuestion::new(problem) }.ask(Regret(rows))?;
    answer.ok_or_else(|| super::blame::no_legal_plan(problem))
}

pub(crate) fn totals(problem: &Problem, steps: Range<usize>, rows: TotalsVisitor) -> Result<()> {
    PlanningQuestion::new(problem).ask(CellTotals { steps, rows })?.ok_or_else(|| super::blame::no_legal_plan(problem))
}

struct Regret<'a>(TotalsVisitor<'a>);

impl Task for Regret<'_> {
    type Answer = ();

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<()>, Stop> {
        let (mut best, mut row) = (T::NONE, Vec::new());
        let mut visit = |step, totals: &[T]| {
            if step == 0 {
                // Every route is at a place on the first step.
                best = totals.iter().copied().fold(T::NONE, max);
            }
            if !best.is_reachable() {
                return Ok(());
            }
            let rounding = TOLERANCE * best.to_number(0).to_f64().abs();
            let regret = |&total: &T| {
                let regret = total.is_reachable().then(|| (best - total).to_number(compiled.decimals))?;
                Some(if regret.as_exact().is_none() && regret.to_f64() < rounding {
                    Number::float(0.0)
                } else {
                    regret
                })
            };
            row.clear();
            row.extend(totals.iter().map(regret));
            self.0(Step(step), &row).map_err(stop)
        };
        compiled.search(|search| T::totals_through(search, &mut visit))?;
        Ok(best.is_reachable().then_some(()))
    }
}

struct CellTotals<'a> {
    /// Those still to be given, so that none is given twice if the task begins again.
    steps: Range<usize>,
    rows: TotalsVisitor<'a>,
}

impl Task for CellTotals<'_> {
    type Answer = ();

    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<()>, Stop> {
        let steps = self.steps.clone();
        let mut visit = |step, totals: &[T]| {
            self.steps.start = step + 1;
            (self.rows)(Step(step), &totals.iter().map(|&total| compiled.total(total)).collect::<Vec<_>>())
                .map_err(stop)
        };
        compiled.search(|search| T::totals_forward(search, steps, &mut visit))
    }
}
