//! A plan step by step, with what each step earns and costs.

use super::cut_step::CutStep;
use super::definition::Plan;
use super::scores::{Score, Scores};
use crate::{Number, Place, Result, Step};

/// One step of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Which step it is.
    pub step: Step,
    /// Where the route is, or `None` in transit.
    pub place: Option<Place>,
    /// The index in [`Plan::windows`] of the window that plays this step, if one does.
    pub window: Option<usize>,
    /// For how much of the step it plays: 0 outside a window, and below 1 on a short step.
    pub share: Number,
    /// With a power, what the load draws while it is on.
    pub kilowatts: Option<Number>,
    /// With a power, what the load draws in this step.
    pub kilowatt_hours: Option<Number>,
    /// What the step earned, after its weight, power and share: 0 when not playing, and in transit.
    pub reward: Number,
    /// Its step cost, plus the costs of the window that begins on it and of the move that ends on it.
    pub cost: Number,
    /// The total so far.
    pub running: Number,
    /// How many times its cell counted.
    pub(crate) weight: Number,
}

impl Plan {
    /// One entry for each step, made as they are asked for by reading the table once more.
    ///
    /// # Errors
    /// An item is an error if the table's source fails.
    pub fn entries(&self) -> impl Iterator<Item = Result<Entry>> + '_ {
        self.entries_from(Step(0))
    }

    /// The entries from this step on, with `running` counted from there. Finding the step takes logarithmic time.
    pub(crate) fn entries_from(&self, first: Step) -> impl Iterator<Item = Result<Entry>> + '_ {
        let kilowatts = self.kilowatts_by_position();
        let last = Step(self.problem.table.steps() - 1);
        let mut sum = Number::ZERO;
        Scores::new(self, first).map(move |score| {
            let score = score?;
            sum = Scores::add(self, sum, &score)?;
            // In `f64`, a sum made in another order may differ from the total in its last digit.
            let is_rounded_total = first == Step(0) && score.step == last && self.total.as_exact().is_none();
            let running = if is_rounded_total { self.total } else { self.problem.resolved.weights.reduced(sum) };
            self.entry(&score, running, &kilowatts)
        })
    }

    /// The power at each position of a window. The last holds for all later positions.
    fn kilowatts_by_position(&self) -> Vec<Number> {
        let rules = &self.problem.resolved;
        let Some(meter) = &rules.meter else { return Vec::new() };
        let enlarged_hours = rules.weights.enlarged(meter.seconds);
        let kilowatts = |&weight: &Number| meter.kilowatt_hours(weight).times(3600.into()).over(enlarged_hours);
        rules.weights.whole_steps().iter().map(kilowatts).collect()
    }

    #[inline]
    fn entry(&self, score: &Score, running: Number, kilowatts: &[Number]) -> Result<Entry> {
        let rules = &self.problem.resolved;
        let draws = score.window.is_some() && score.place.is_some();
        let power = kilowatts.get(score.position).or(kilowatts.last());
        Ok(Entry {
            step: score.step,
            place: score.place,
            window: score.window,
            share: if score.window.is_some() { self.share_of(score.step) } else { Number::ZERO },
            kilowatts: power.map(|&power| if draws { power } else { Number::ZERO }),
            kilowatt_hours: rules.meter.as_ref().map(|meter| rules.weights.reduced(meter.kilowatt_hours(score.weight))),
            reward: rules.weights.reduced(score.reward),
            cost: score.charges.plus(score.move_cost)?,
            running,
            weight: rules.weights.reduced(score.weight),
        })
    }

    /// For how much of a played step the load is on: 1, or less on a short step.
    pub fn share_of(&self, step: Step) -> Number {
        let rules = &self.problem.resolved;
        let cut = CutStep::find(&self.cuts, step).map(|cut| cut.share(rules));
        let short_start = rules.short_start.filter(|_| step == Step(0)).map(|start| start.share);
        cut.or(short_start).unwrap_or(Number::ONE)
    }
}
