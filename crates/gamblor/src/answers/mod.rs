//! What a problem can be asked. The methods stand here, so that `problem` and `plan` know nothing of the planner.

mod both;
mod comparisons;

use std::ops::Range;

pub(crate) use comparisons::{Comparisons, affordable};

use crate::{Number, Plan, Problem, Result, Step, planner};

impl Problem {
    /// The best plan. Of several, always the same one: it plays and moves no more than it must.
    ///
    /// Time is in proportion to steps × edges, and memory to √steps × places, each times what the [`Rules`] add.
    ///
    /// # Errors
    /// [`NoLegalPlan`](crate::ErrorKind::NoLegalPlan), naming the rules that block;
    /// [`TooLarge`](crate::ErrorKind::TooLarge), before allocating, if the rules need more memory than there is, or if
    /// a sum could pass 128 bits; [`Input`](crate::ErrorKind::Input) for an infinite reward that would always be
    /// chosen; and any error from the table's source or the watcher.
    pub fn plan(&self) -> Result<Plan> {
        planner::plan(self)
    }

    /// Gives `row` the regret of each place, for each step from first to last: how much worse the best total gets if
    /// the route is pinned to that cell, or `None` where no legal route passes.
    ///
    /// It takes about four times as long as [`plan`](Self::plan). In `f64`, a regret within rounding error of 0 is 0.
    ///
    /// # Errors
    /// Those of [`plan`](Self::plan), and the first that `row` returns.
    pub fn regret(&self, mut row: impl FnMut(Step, &[Option<Number>]) -> Result<()>) -> Result<()> {
        planner::regret(self, &mut row)
    }

    /// The planner's own table for some steps: the best total so far among plans that are playing at each place.
    pub(crate) fn totals(
        &self,
        steps: Range<usize>,
        mut row: impl FnMut(Step, &[Option<Number>]) -> Result<()>,
    ) -> Result<()> {
        planner::totals(self, steps, &mut row)
    }

    /// The best total, or `None` if no plan is legal. Cheaper than `plan`, as it finds no route.
    pub(crate) fn best_total(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::All)
    }

    /// The best total among plans that never move, or `None` if none of them is legal.
    pub(crate) fn best_total_without_moving(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::ThatNeverMove)
    }

    /// The best total among plans that play the first step, or `None` if none of them is legal.
    pub(crate) fn best_total_beginning_at_once(&self) -> Result<Option<Number>> {
        planner::best_total(self, planner::Rivals::ThatBeginAtOnce)
    }
}
