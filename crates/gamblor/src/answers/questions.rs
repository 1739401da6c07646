//! The questions that take a search.

use std::ops::Range;

use crate::{GivenPlan, Number, Plan, Problem, Result, Step, check, planner};

impl Problem {
    /// The best plan. Of several, always the same one: it plays and moves no more than it must.
    ///
    /// Time is in proportion to steps × edges, and memory to √steps × places, each times what the
    /// [`Rules`](crate::Rules) add.
    ///
    /// # Errors
    /// [`NoLegalPlan`](crate::ErrorKind::NoLegalPlan), naming the rules that block;
    /// [`TooLarge`](crate::ErrorKind::TooLarge), before allocating, if the rules need more memory than there is, or if
    /// a sum could pass 128 bits; [`Input`](crate::ErrorKind::Input) for an infinite reward that would always be
    /// chosen; and any error from the table's source or the watcher.
    pub fn plan(&self) -> Result<Plan> {
        planner::plan(self)
    }

    /// Scores a saved or hand-made plan. Any total that it claims is passed over.
    ///
    /// It reads the rewards along the route once. It does not search for the best plan: see [`Plan::shortfall`] for
    /// that. Only [`Short::Fill`](crate::Short::Fill) takes a search, to learn how much can be played.
    ///
    /// # Errors
    /// [`IllegalPlan`](crate::ErrorKind::IllegalPlan), naming the earliest step that breaks a rule, and the rule;
    /// [`Input`](crate::ErrorKind::Input) if it names a place that the table lacks;
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if its total passes 128 bits; and any error from the table's source or
    /// the watcher.
    pub fn check(&self, given: &GivenPlan) -> Result<Plan> {
        let problem = check::problem_for(self, given);
        check::score(&*planner::with_fill_settled(&problem)?, given)
    }

    /// Gives `row` the regret of each place, for each step from first to last: how much worse the best total gets if
    /// the route is pinned to that cell, or `None` where no legal route passes. A worth and a carbon price count in it.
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
}

impl Plan {
    /// How much worse it is than the best plan of its problem: 0 or more. A worth and a carbon price count in this.
    ///
    /// Where sums are in `f64`, a difference below a billionth of the larger total, or within the rounding of the sums,
    /// is 0. It costs a little less than [`Problem::plan`].
    ///
    /// # Errors
    /// Those of [`Problem::plan`].
    pub fn shortfall(&self) -> Result<Number> {
        let best = if self.is_best { None } else { planner::best_objective(self.problem())? };
        self.lag_in_objective(best.unwrap_or(self.objective))
    }
}
