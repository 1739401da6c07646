//! What each step of a plan earns and costs, in the unit of the problem's weights.

use super::cut_step::CutStep;
use super::definition::{Plan, Stay};
use crate::problem::{InLength, MoveCosts};
use crate::table::Cursor;
use crate::{Number, Place, Result, Step};

pub(super) struct Score {
    pub(super) step: Step,
    pub(super) place: Option<Place>,
    pub(super) window: Option<usize>,
    /// How many steps of its window went before it.
    pub(super) position: usize,
    /// How many times its cell counts. This and the reward are as many times too large as all weights are.
    pub(super) weight: Number,
    pub(super) reward: Number,
    /// Its step cost and any window cost.
    pub(super) charges: Number,
    /// The cost of the move that ends on it.
    pub(super) move_cost: Number,
}

pub(super) struct Scores<'a> {
    plan: &'a Plan,
    rewards: Cursor<'a>,
    move_costs: MoveCosts<'a>,
    step: Step,
    /// The first stay, and the first window, that have not ended before `step`.
    stay: usize,
    window: usize,
}

impl<'a> Scores<'a> {
    /// From this step on.
    pub(super) fn new(plan: &'a Plan, step: Step) -> Self {
        Self {
            plan,
            rewards: Cursor::new(&plan.problem.table, &plan.problem.resources),
            move_costs: MoveCosts::new(&plan.problem),
            step,
            stay: plan.legs.partition_point(|leg| (leg.last as usize) < step.0),
            window: plan.windows.partition_point(|window| window.last < step),
        }
    }

    fn score(&mut self, step: Step) -> Result<Score> {
        let Plan { legs, windows, .. } = self.plan;
        self.stay += usize::from(Stay::of(&legs[self.stay]).last < step);
        self.window += usize::from(windows.get(self.window).is_some_and(|window| window.last < step));
        let stay = Stay::of(&legs[self.stay]);
        let mut score = Score {
            step,
            place: (stay.first <= step).then_some(stay.place),
            window: windows.get(self.window).is_some_and(|window| window.first <= step).then_some(self.window),
            position: 0,
            weight: Number::ZERO,
            reward: Number::ZERO,
            charges: Number::ZERO,
            move_cost: Number::ZERO,
        };
        if let Some(window) = score.window {
            self.play(&mut score, windows[window].first)?;
        }
        if stay.first == step && self.stay > 0 {
            let left = Stay::of(&legs[self.stay - 1]);
            score.move_cost = self.move_costs.of(left.place, stay.place, step.0 - left.last.0)?;
        }
        Ok(score)
    }

    /// Fills in a step of the window that begins on `first`.
    fn play(&mut self, score: &mut Score, first: Step) -> Result<()> {
        let rules = &self.plan.problem.resolved;
        let step = score.step;
        let past = rules.running().filter(|_| first == Step(0));
        let uncounted = usize::from(past.is_some() && rules.start_in_length() == InLength::Neither);
        score.position = (past.unwrap_or(0) + step.0 - first.0).saturating_sub(uncounted);
        let opens = step == first && past.is_none();
        score.charges = if opens { rules.step_cost.plus(rules.window_cost)? } else { rules.step_cost };

        let Some(place) = score.place else { return Ok(()) };
        let cut = CutStep::find(&self.plan.cuts, step).map(|cut| cut.weight);
        let short_start = rules.weights.short_start.filter(|_| step == Step(0));
        score.weight = cut.or(short_start).unwrap_or_else(|| rules.weights.at(score.position));
        score.reward = self.rewards.reward(step, place)?.unwrap_or(Number::ZERO).times(score.weight);
        Ok(())
    }

    /// A sum in the unit of the weights, after one more step.
    #[inline]
    pub(super) fn add(plan: &Plan, sum: Number, score: &Score) -> Result<Number> {
        let rules = &plan.problem.resolved;
        let charge = if rules.minimize { Number::plus } else { Number::minus };
        let after_moving = charge(sum, rules.weights.enlarged(score.move_cost))?;
        after_moving.plus(charge(score.reward, rules.weights.enlarged(score.charges))?)
    }
}

impl Iterator for Scores<'_> {
    type Item = Result<Score>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.step;
        (step.0 < self.plan.problem.table.steps()).then(|| {
            self.step.0 += 1;
            self.score(step)
        })
    }
}
