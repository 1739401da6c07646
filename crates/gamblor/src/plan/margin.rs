//! How far apart two totals are, once rounding is allowed for.

use super::definition::Plan;
use crate::table::Cursor;
use crate::{Number, Problem, Result, Step};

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
        let is_noise = lag.as_exact().is_none() && lag.to_f64().abs() <= ROUNDING * self.size()?;
        Ok(if is_noise { Number::ZERO } else { lag })
    }

    /// About the sum of the rewards and charges without their signs. The costs of moves and windows need no term of
    /// their own: they are never negative, so they are at most the other terms together.
    fn size(&self) -> Result<f64> {
        if let Some(&size) = self.size.get() {
            return Ok(size);
        }
        let rules = &self.problem.resolved;
        let weights = rules.weights.whole_steps().iter().map(|&weight| rules.weights.reduced(weight).to_f64());
        let rewards = self.size_of_played_cells()? * weights.fold(0.0, f64::max);
        let played: usize = self.windows.iter().map(|window| window.length()).sum();
        let size = rewards + played as f64 * rules.step_cost.to_f64().abs() + self.total.to_f64().abs();
        Ok(*self.size.get_or_init(|| size))
    }

    fn size_of_played_cells(&self) -> Result<f64> {
        let mut cells = Cursor::new(&self.problem.table, &self.problem.resources);
        let mut size = 0.0;
        for window in &self.windows {
            for stay in self.stays_from(window.first).take_while(|stay| stay.first <= window.last) {
                for step in stay.first.max(window.first).0..stay.last.min(window.last).0 + 1 {
                    size += cells.reward(Step(step), stay.place)?.map_or(0.0, Number::to_f64).abs();
                }
            }
        }
        Ok(size)
    }
}
