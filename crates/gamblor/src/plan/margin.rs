//! How far apart two totals are, once rounding is allowed for.

use super::definition::Plan;
use crate::{Number, Problem, Result};

/// In `f64`, totals that differ by less than this share of the larger are taken as equal.
const TOLERANCE: f64 = 1e-9;

/// So are those that differ by less than this share of all that was summed, which may have cancelled out.
const ROUNDING: f64 = 1e-13;

impl Problem {
    /// How much better one total is than another: negative if it is worse, and 0 within [`TOLERANCE`].
    pub(crate) fn lead(&self, ours: Number, theirs: Number) -> Result<Number> {
        let lead = if self.resolved.minimize { theirs.minus(ours)? } else { ours.minus(theirs)? };
        let noise = TOLERANCE * ours.to_f64().abs().max(theirs.to_f64().abs());
        Ok(if lead.as_exact().is_none() && lead.to_f64().abs() <= noise { Number::ZERO } else { lead })
    }
}

impl Plan {
    /// How much better another total is than this plan's: negative if it is worse, and 0 within rounding.
    pub(crate) fn lag(&self, other: Number) -> Result<Number> {
        self.without_noise(self.problem.lead(other, self.total)?)
    }

    /// The same for the objective of another plan.
    pub(crate) fn lag_in_objective(&self, other: Number) -> Result<Number> {
        self.without_noise(self.problem.lead(other, self.objective)?)
    }

    fn without_noise(&self, lag: Number) -> Result<Number> {
        let is_noise = lag.as_exact().is_none() && lag.to_f64().abs() <= ROUNDING * self.tally()?.size;
        Ok(if is_noise { Number::ZERO } else { lag })
    }
}
