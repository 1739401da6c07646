//! The other plans that a plan is measured against. They are sought here, so that no writer plans.

use crate::planner::{self, best_objective, total_beginning_at_once, total_without_moving};
use crate::{ErrorKind, Message, Number, Plan, Problem, Result, Step};

/// Each is `None` where no such plan is legal, where it says nothing, or where it needs too much memory.
#[derive(Default)]
pub(crate) struct Comparisons {
    /// For a plan that is not known to be the best: the best plan, or why that is out of reach.
    pub(crate) best: Option<Result<Optimum, Message>>,
    /// The best total among plans that never move, if there is more than one place.
    pub(crate) without_moving: Option<Number>,
    /// [`Plan::at_once`].
    pub(crate) at_once: Option<Plan>,
    /// The best total among plans that play the first step, if the rules state no minimum to play at once for.
    pub(crate) beginning_at_once: Option<Number>,
}

/// The best plan's total, and by how much its objective is better than the compared plan's.
pub(crate) struct Optimum {
    pub(crate) total: Number,
    pub(crate) shortfall: Number,
}

impl Comparisons {
    /// Each may take most of the time of [`Problem::plan`].
    pub(crate) fn of(plan: &Plan) -> Result<Self> {
        let problem = plan.problem();
        if !plan.is_best {
            let best = match optimum(plan) {
                Err(error) if error.kind() == ErrorKind::TooLarge => Some(Err(error.message().clone())),
                best => best?.map(Ok),
            };
            return Ok(Self { best, ..Self::default() });
        }
        let mut comparisons = Self { at_once: affordable(plan.at_once())?, ..Self::default() };
        // Where more than money is weighed, a rival's total does not show which plan is better.
        if problem.weighs_more_than_money {
            return Ok(comparisons);
        }
        if problem.network.places > 1 {
            comparisons.without_moving = rival_total(plan, plan.stays().len() == 1, total_without_moving)?;
        }
        if !problem.resolved.must_play() && problem.rules.per.is_none() {
            let begins_at_once = plan.windows().first().is_some_and(|window| window.first == Step(0));
            comparisons.beginning_at_once = rival_total(plan, begins_at_once, total_beginning_at_once)?;
        }
        Ok(comparisons)
    }
}

fn optimum(plan: &Plan) -> Result<Option<Optimum>> {
    let problem = plan.problem();
    if problem.weighs_more_than_money {
        let best = planner::plan(problem)?;
        return Ok(Some(Optimum { total: best.total(), shortfall: plan.lag_in_objective(best.objective)? }));
    }
    best_objective(problem)?.map(|total| Ok(Optimum { total, shortfall: plan.lag(total)? })).transpose()
}

/// The best total among some plans. It takes no search if the best plan `is_one_of_them`.
fn rival_total(
    best: &Plan,
    is_one_of_them: bool,
    search: fn(&Problem) -> Result<Option<Number>>,
) -> Result<Option<Number>> {
    if is_one_of_them { Ok(Some(best.total())) } else { affordable(search(best.problem())) }
}

/// A comparison is not worth failing for: one that needs too much memory is left out.
pub(crate) fn affordable<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.kind() == ErrorKind::TooLarge { Ok(None) } else { Err(error) })
}
