//! A plan step by step, with what each step earns and costs.

use super::{Plan, Stay};
use crate::problem::{Before, Fares, Weights};
use crate::table::Cursor;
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
    /// What the step earned, after its weight and power: 0 when not playing, and in transit.
    pub reward: Number,
    /// Its step cost, plus the costs of the window that begins on it and of the move that ends on it.
    pub cost: Number,
    /// The total so far.
    pub running: Number,
    /// How many times its cell counted.
    pub(crate) weight: Number,
}

pub(super) struct Entries<'a> {
    plan: &'a Plan,
    rewards: Cursor<'a>,
    fares: Fares<'a>,
    step: Step,
    /// The first stay, and the first window, that have not ended before `step`.
    stay: usize,
    window: usize,
    /// The period of the last step, and how many of its steps were played at a place.
    period: usize,
    played: usize,
    running: Number,
}

impl<'a> Entries<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let problem = &plan.problem;
        let rewards = Cursor::new(&problem.table, &problem.resources);
        let fares = Fares::new(problem);
        Self { plan, rewards, fares, step: Step(0), stay: 0, window: 0, period: 0, played: 0, running: Number::ZERO }
    }

    fn entry(&mut self, step: Step) -> Result<Entry> {
        let Plan { problem, legs, windows, total, .. } = self.plan;
        self.stay += usize::from(Stay::of(&legs[self.stay]).last < step);
        self.window += usize::from(windows.get(self.window).is_some_and(|window| window.last < step));
        let stay = Stay::of(&legs[self.stay]);
        let place = (stay.first <= step).then_some(stay.place);
        let window = windows.get(self.window).is_some_and(|window| window.first <= step).then_some(self.window);

        let terms = &problem.terms;
        if step.0 == terms.periods[self.period].steps.end {
            (self.period, self.played) = (self.period + 1, 0);
        }

        let (mut reward, mut weight, mut cost) = (Number::ZERO, Number::ZERO, Number::ZERO);
        if let Some(window) = window {
            let position = match (terms.before, windows[window].first) {
                (Before::Running(past), Step(0)) => past + step.0,
                (_, first) => step.0 - first.0,
            };
            cost = if position == 0 { terms.step_cost.plus(terms.window_cost)? } else { terms.step_cost };
            if let Some(place) = place {
                self.played += 1;
                weight = match terms.weights {
                    Weights::Even(weight) => weight,
                    Weights::ByPosition(ref weights) => weights[position],
                    Weights::LastDiffers { usual, last } => {
                        if self.played < terms.quota.most {
                            usual
                        } else {
                            last
                        }
                    }
                };
                reward = self.rewards.reward(step, place)?.unwrap_or(Number::ZERO).times(weight);
            }
        }
        let fare = match self.stay.checked_sub(1).map(|before| Stay::of(&legs[before])) {
            Some(left) if stay.first == step => self.fares.of(left.place, stay.place, step.0 - left.last.0)?,
            _ => Number::ZERO,
        };
        let charge = if terms.minimize { Number::plus } else { Number::minus };
        self.running = charge(self.running, fare)?.plus(charge(reward, cost)?)?;
        if step.0 + 1 == problem.table.steps() && total.as_exact().is_none() {
            // In f64, a sum made in another order may differ from the total in its last digit.
            self.running = *total;
        }
        Ok(Entry { step, place, window, reward, cost: cost.plus(fare)?, running: self.running, weight })
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.step;
        (step.0 < self.plan.problem.table.steps()).then(|| {
            self.step.0 += 1;
            self.entry(step)
        })
    }
}
