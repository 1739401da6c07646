//! The other plans that a plan is measured against. They are sought here, so that no writer plans.

use super::both::both;
use crate::{ErrorKind, Message, Number, Plan, Problem, Result, Step};

/// Each is `None` where no such plan is legal, where it says nothing, or where it needs too much memory.
#[derive(Default)]
pub(crate) struct Comparisons {
    /// For a plan that is not known to be the best: the best total, or why that is out of reach.
    pub(crate) best: Option<Result<Number, Message>>,
    /// The best total among plans that never move, if there is more than one place.
    pub(crate) without_moving: Option<Number>,
    /// [`Plan::at_once`].
    pub(crate) at_once: Option<Plan>,
    /// The best total among plans that play the first step, if the rules state no minimum to play at once for.
    pub(crate) beginning_at_once: Option<Number>,
}

impl Comparisons {
    /// Each may take most of the time of [`Problem::plan`].
    pub(crate) fn of(plan: &Plan) -> Result<Self> {
        let problem = plan.problem();
        if !plan.is_best {
            let best = match problem.best_total() {
                Err(error) if error.kind() == ErrorKind::TooLarge => Some(Err(error.message().clone())),
                best => best?.map(Ok),
            };
            return Ok(Self { best, ..Self::default() });
        }
        let begins_at_once = plan.windows().first().is_some_and(|window| window.first == Step(0));
        let is_open_ended = !problem.terms.must_play() && problem.rules.per.is_none();
        // For each rival: whether it says anything, and whether this plan is one.
        let cases = [(problem.network.places > 1, plan.stays().len() == 1), (is_open_ended, begins_at_once)];
        let searches = [Problem::best_total_without_moving, Problem::best_total_beginning_at_once];
        let rival = |index: usize| match cases[index] {
            (true, true) => Ok(Some(plan.total())),
            (true, false) => affordable(searches[index](problem)),
            (false, _) => Ok(None),
        };
        let (without_moving, beginning_at_once) = if cases == [(true, false); 2] {
            let [first, second] = both(problem, searches)?;
            (affordable(first)?, affordable(second)?)
        } else {
            (rival(0)?, rival(1)?)
        };
        Ok(Self { best: None, without_moving, at_once: affordable(plan.at_once())?, beginning_at_once })
    }
}

/// A comparison is not worth failing for: one that needs too much memory is left out.
pub(crate) fn affordable<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.kind() == ErrorKind::TooLarge { Ok(None) } else { Err(error) })
}

impl Plan {
    /// How much worse its total is than the best that its problem allows: 0 or more.
    ///
    /// Where sums are in `f64`, a difference below a billionth of the larger total, or within the rounding of the sums,
    /// is 0. It costs a little less than [`Problem::plan`].
    ///
    /// # Errors
    /// Those of [`Problem::plan`].
    pub fn shortfall(&self) -> Result<Number> {
        let best = if self.is_best { None } else { self.problem().best_total()? };
        self.lag(best.unwrap_or(self.total()))
    }
}
