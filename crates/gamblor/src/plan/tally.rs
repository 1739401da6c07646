//! What a plan's steps add up to: its total in each period, its energy and its emissions.

use std::sync::OnceLock;

use gamblor_kernel::Leg;

use super::cut_step::CutStep;
use super::definition::{Plan, Subtotal, Tally};
use super::scores::{Score, Scores};
use crate::problem::{Period, difference};
use crate::table::Cursor;
use crate::{Number, Place, Problem, Result, Short, Step, Window};

/// Progress is reported every so many steps.
const REPORT_EVERY: usize = 1 << 16;

impl Plan {
    /// The parts are in order, and make a legal plan for the problem. `objective` is their total in the table by which
    /// plans are chosen.
    pub(crate) fn new(
        problem: &Problem,
        objective: Number,
        legs: Vec<Leg>,
        windows: Vec<Window>,
        cuts: Vec<CutStep>,
    ) -> Result<Self> {
        let mut plan = Self {
            problem: problem.clone(),
            total: objective,
            objective,
            legs,
            windows,
            cuts,
            alternatives: Vec::new(),
            notes: Vec::new(),
            is_best: false,
            tally: OnceLock::new(),
            size: OnceLock::new(),
        };
        if problem.weighs_more_than_money {
            plan.total = plan.tally()?.total;
        }
        Ok(plan)
    }

    /// The same for parts whose objective is not known. The plan then takes its total for that.
    pub(crate) fn scored(problem: &Problem, legs: Vec<Leg>, windows: Vec<Window>, cuts: Vec<CutStep>) -> Result<Self> {
        let mut plan = Self::new(problem, Number::ZERO, legs, windows, cuts)?;
        plan.total = plan.tally()?.total;
        plan.objective = plan.total;
        Ok(plan)
    }

    /// The periods of [`Rules::per`](crate::Rules::per), or none without that rule. Their totals add up to the plan's.
    ///
    /// # Errors
    /// If the table's source or the watcher fails: the first call of this, [`energy`](Self::energy),
    /// [`average`](Self::average) or [`short`](Self::short) reads the table along the route.
    pub fn periods(&self) -> Result<&[Subtotal]> {
        Ok(if self.problem.rules.per.is_some() { &self.tally()?.periods } else { &[] })
    }

    /// What the total is in, such as `€` or `gCO2`, if there is a power and the table's headings say.
    pub fn unit(&self) -> Option<&str> {
        self.problem.resolved.meter.as_ref()?.currency.as_deref()
    }

    /// The kWh that the played steps draw, if there is a power.
    ///
    /// # Errors
    /// As for [`periods`](Self::periods).
    pub fn energy(&self) -> Result<Option<Number>> {
        let rules = &self.problem.resolved;
        let Some(meter) = &rules.meter else { return Ok(None) };
        Ok(Some(rules.weights.reduced(meter.kilowatt_hours(self.tally()?.weights))))
    }

    /// The mean price of that energy, per kWh whatever the table's unit, and without step, move or window costs. `None`
    /// if none is drawn.
    ///
    /// # Errors
    /// As for [`periods`](Self::periods).
    pub fn average(&self) -> Result<Option<Number>> {
        let Some(meter) = &self.problem.resolved.meter else { return Ok(None) };
        let tally = self.tally()?;
        Ok((tally.weights > Number::ZERO).then(|| tally.rewards.over(meter.kilowatt_hours(tally.weights))))
    }

    /// With [`Short::Fill`], what all the periods lack of their least amount: kWh of an energy, or steps of a quota.
    ///
    /// # Errors
    /// As for [`periods`](Self::periods).
    pub fn short(&self) -> Result<Option<Number>> {
        Ok(if self.problem.rules.short == Some(Short::Fill) { self.as_short(self.tally()?.short) } else { None })
    }

    /// The grams that its energy emits, if [`Rules::carbon`](crate::Rules::carbon) is given.
    ///
    /// # Errors
    /// If the table's source or the watcher fails. Each call reads the table along the route.
    pub fn emissions(&self) -> Result<Option<Number>> {
        let rules = &self.problem.resolved;
        let Some((carbon, meter)) = self.problem.carbon.as_ref().zip(rules.meter.as_ref()) else { return Ok(None) };
        let mut intensities = Cursor::new(carbon, &self.problem.resources);
        let mut weighted = Number::ZERO;
        for score in Scores::new(self, Step(0)) {
            let score = self.reported(score?)?;
            if let Some(place) = score.place.filter(|_| score.window.is_some()) {
                let column = if carbon.places.count() == 1 { Place(0) } else { place };
                let intensity = intensities.reward(score.step, column)?.unwrap_or(Number::ZERO);
                weighted = weighted.plus(intensity.times(score.weight))?;
            }
        }
        Ok(Some(rules.weights.reduced(meter.kilowatt_hours(weighted))))
    }

    pub(super) fn tally(&self) -> Result<&Tally> {
        if let Some(tally) = self.tally.get() {
            return Ok(tally);
        }
        let zero = Number::ZERO;
        let mut tally = Tally { periods: Vec::new(), total: zero, rewards: zero, weights: zero, short: zero };
        let mut scores = Scores::new(self, Step(0));
        for period in self.problem.resolved.periods.iter() {
            self.add_period(&mut tally, period, &mut scores)?;
        }
        let weights = &self.problem.resolved.weights;
        tally.total = weights.reduced(tally.total);
        Ok(self.tally.get_or_init(|| tally))
    }

    /// Adds the next steps, which are this period's. All the tally's sums are in the unit of the weights.
    fn add_period(&self, tally: &mut Tally, period: &Period, scores: &mut Scores) -> Result<()> {
        let rules = &self.problem.resolved;
        let mut total = Number::ZERO;
        let mut weights = Number::ZERO;
        let mut played = 0u64;
        for score in scores.take(period.steps.len()) {
            let score = self.reported(score?)?;
            total = Scores::add(self, total, &score)?;
            weights = weights.plus(score.weight)?;
            played += u64::from(score.window.is_some() && score.place.is_some());
            tally.rewards = tally.rewards.plus(score.reward)?;
        }
        // A quota counts steps, unless it is in the unit of the weights.
        let amount = if rules.amount.step == rules.weights.whole && rules.weights.profile.is_empty() {
            weights
        } else {
            played.into()
        };
        let is_short = rules.fills && period.is_planned() && amount < rules.amount.least && !self.has_cut_in(period);
        let short = if is_short { difference(rules.amount.least, amount) } else { Number::ZERO };
        tally.total = tally.total.plus(total)?;
        tally.weights = tally.weights.plus(weights)?;
        tally.short = tally.short.plus(short)?;
        tally.periods.push(Subtotal {
            first: Step(period.steps.start),
            last: Step(period.steps.end - 1),
            is_planned: period.is_planned(),
            total: rules.weights.reduced(total),
            short: self.as_short(short),
        });
        Ok(())
    }

    fn has_cut_in(&self, period: &Period) -> bool {
        let next = self.cuts.partition_point(|cut| cut.step.0 < period.steps.start);
        self.cuts.get(next).is_some_and(|cut| period.steps.contains(&cut.step.0))
    }

    /// An amount that is lacking, in the unit in which the user asked for it.
    fn as_short(&self, amount: Number) -> Option<Number> {
        let Problem { rules, resolved, .. } = &self.problem;
        (rules.short == Some(Short::Fill)).then(|| match &resolved.meter {
            Some(meter) if rules.energy.is_some() => {
                resolved.weights.reduced(meter.kilowatt_hours(amount).times(meter.efficiency))
            }
            _ => amount.over(resolved.amount.step),
        })
    }

    #[inline]
    fn reported(&self, score: Score) -> Result<Score> {
        if score.step.0.is_multiple_of(REPORT_EVERY) {
            self.problem.resources.report("adding up", score.step.0 as u64, self.problem.table.steps() as u64)?;
        }
        Ok(score)
    }
}
