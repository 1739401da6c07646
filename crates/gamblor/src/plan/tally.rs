//! What a plan's steps add up to: in each period, and in energy.

use super::Plan;
use crate::{Number, Result, Step};

/// One period of a plan, and what it adds to the total.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subtotal {
    /// The period's first step.
    pub first: Step,
    /// Its last step.
    pub last: Step,
    /// Whether the rules hold in it. If not it was passed over, for want of open steps.
    pub is_planned: bool,
    /// The rewards and charges of its steps, with the moves that end in it.
    pub total: Number,
}

#[derive(Clone, Debug)]
pub(super) struct Tally {
    periods: Vec<Subtotal>,
    rewards: Number,
    weights: Number,
    /// The rewards and charges without their signs.
    pub(super) size: f64,
}

impl Plan {
    /// The periods of [`Rules::per`](crate::Rules::per), or none without that rule. Their totals add up to the plan's.
    ///
    /// # Errors
    /// If the table's source or the watcher fails: the first call of this, [`energy`](Self::energy) or
    /// [`average`](Self::average) reads the table along the route.
    pub fn periods(&self) -> Result<&[Subtotal]> {
        Ok(if self.problem.rules.per.is_some() { &self.tally()?.periods } else { &[] })
    }

    /// What the total is in, such as `€` or `gCO2`, if there is a power and the table's headings say.
    pub fn unit(&self) -> Option<&str> {
        self.problem.terms.meter.as_ref()?.currency.as_deref()
    }

    /// The kWh that the played steps draw, if there is a power.
    ///
    /// # Errors
    /// As for [`periods`](Self::periods).
    pub fn energy(&self) -> Result<Option<Number>> {
        let Some(meter) = &self.problem.terms.meter else { return Ok(None) };
        Ok(Some(self.tally()?.weights.times(meter.per.watt_hours()).over(1000.into())))
    }

    /// The mean price of that energy, per kWh whatever the table's unit, and without step, move or window costs. `None`
    /// if none is drawn.
    ///
    /// # Errors
    /// As for [`periods`](Self::periods).
    pub fn average(&self) -> Result<Option<Number>> {
        let Some(energy) = self.energy()?.filter(|&energy| energy > Number::ZERO) else { return Ok(None) };
        Ok(Some(self.tally()?.rewards.over(energy)))
    }

    pub(super) fn tally(&self) -> Result<&Tally> {
        if let Some(tally) = self.tally.get() {
            return Ok(tally);
        }
        let (terms, steps) = (&self.problem.terms, self.problem.table.steps());
        let charge = if terms.minimize { Number::plus } else { Number::minus };
        let mut tally = Tally { periods: Vec::new(), rewards: Number::ZERO, weights: Number::ZERO, size: 0.0 };
        let mut entries = self.entries();
        for period in terms.periods.iter() {
            let mut total = Number::ZERO;
            for entry in entries.by_ref().take(period.steps.len()) {
                let entry = entry?;
                if entry.step.0.is_multiple_of(1 << 16) {
                    self.problem.resources.report("adding up", entry.step.0 as u64, steps as u64)?;
                }
                total = charge(total.plus(entry.reward)?, entry.cost)?;
                (tally.rewards, tally.weights) = (tally.rewards.plus(entry.reward)?, tally.weights.plus(entry.weight)?);
                tally.size += entry.reward.to_f64().abs() + entry.cost.to_f64().abs();
            }
            let (first, last) = (Step(period.steps.start), Step(period.steps.end - 1));
            tally.periods.push(Subtotal { first, last, is_planned: period.is_planned, total });
        }
        Ok(self.tally.get_or_init(|| tally))
    }
}
