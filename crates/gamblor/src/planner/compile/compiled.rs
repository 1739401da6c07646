//! A query in numbers of one type, ready to be solved.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use gamblor_kernel::{RewardRows, Settings, Stop, max};

use super::automaton::Automaton;
use super::calendar::Calendar;
use super::costs::{Costs, Extremes};
use super::graphs::Moves;
use super::sum::Sum;
use crate::Number;
use crate::planner::query::Query;
use crate::planner::rules::RuleSet;

/// In `f64`, a regret below this share of the best total is 0.
const REGRET_TOLERANCE: f64 = 1e-12;

/// All its numbers are to be maximised, so costs are negative.
pub(crate) struct Compiled<'a, T: Sum> {
    pub(in crate::planner) query: &'a Query<'a>,
    pub(in crate::planner) rule_set: &'a RuleSet,
    pub(super) calendar: OnceCell<Calendar>,
    pub(in crate::planner) moves: Moves<T>,
    pub(in crate::planner) costs: Costs<T>,
    pub(in crate::planner) rewards: &'a dyn RewardRows<T>,
    pub(in crate::planner) settings: Settings<'a>,
    /// Integers count units of 10 to the minus this.
    pub(in crate::planner) decimals: u8,
}

/// Something to do with a compiled query. It is begun again in a wider type if a reward turns out too large.
pub(crate) trait Task {
    type Answer;

    /// Whether it builds the whole automaton, so that it must be refused if that would not fit in memory.
    const BUILDS_AUTOMATON: bool = true;

    /// `None` if no plan is legal.
    fn run<T: Sum>(&mut self, compiled: &Compiled<T>) -> Result<Option<Self::Answer>, Stop>;
}

impl<'a, T: Sum> Compiled<'a, T> {
    /// The same numbers under stricter rules. The type that is safe for these rules is safe for those too.
    pub(in crate::planner) fn under(&self, query: &'a Query, rule_set: &'a RuleSet) -> Self {
        let calendar = OnceCell::new();
        Self { query, rule_set, calendar, moves: self.moves.clone(), costs: self.costs.clone(), ..*self }
    }

    /// It is made when it is first needed.
    pub(in crate::planner) fn calendar(&self) -> &Calendar {
        self.calendar.get_or_init(|| Calendar::new(self.query, self.rule_set))
    }

    /// The rewards of some steps, for code that does not check their size as the kernel does.
    pub(in crate::planner) fn checked_rewards(&self, steps: Range<usize>) -> Result<Cow<'_, [T]>, Stop> {
        let rewards = self.rewards.rows(steps)?;
        // Rewards that come with a limit have not been checked, and none of them is closed.
        let is_too_large = |limit: T| rewards.iter().any(|&reward| reward > limit || reward < limit.negated());
        if self.rewards.limit().is_some_and(is_too_large) { Err(Stop::TooNarrow) } else { Ok(rewards) }
    }

    /// `None` if no path obeys the rules, whatever the table holds.
    pub(in crate::planner) fn automaton(&self) -> Option<Automaton> {
        Automaton::new(self.rule_set, self.calendar(), self.query.durations())
    }

    /// A sum as the user counts it, or `None` if it is unreachable.
    pub(crate) fn total(&self, sum: T) -> Option<Number> {
        let signed = || if self.query.rules.minimize { sum.negated() } else { sum };
        sum.is_reachable().then(|| self.number(signed()))
    }

    /// A sum, or a difference of two, in the unit of the total.
    pub(in crate::planner) fn number(&self, sum: T) -> Number {
        self.query.rules.weights.reduced(sum.to_number(self.decimals))
    }

    /// How much worse a total is than the best one, or `None` if it is unreachable.
    pub(in crate::planner) fn regret(&self, best: T, total: T) -> Option<Number> {
        let regret = total.is_reachable().then(|| best - total)?;
        let is_rounding = T::ROUNDS && regret.to_f64() < REGRET_TOLERANCE * best.to_f64().abs();
        Some(self.number(if is_rounding { T::ZERO } else { regret }))
    }

    /// The most that a step and a legal path can earn or lose. It reads all the rewards.
    pub(in crate::planner) fn extremes(&self) -> Result<Extremes<T>, Stop> {
        Ok(self.costs.extremes(&self.rule_set.room, self.greatest_reward()?, self.moves.dearest))
    }

    /// The same for a path that may play and move on every step, whatever the rules say.
    pub(in crate::planner) fn extremes_of_any_path(&self) -> Result<Extremes<T>, Stop> {
        let step = self.extremes()?.step;
        let path = step.plus(self.moves.dearest).to_f64() * self.query.rules.steps() as f64;
        if path > T::BOUND.to_f64() / 2.0 {
            return Err(Stop::TooNarrow);
        }
        Ok(Extremes { step, path: step.plus(self.moves.dearest) * T::from_count(self.query.rules.steps()) })
    }

    /// The largest magnitude of a reward.
    fn greatest_reward(&self) -> Result<T, Stop> {
        let steps = self.query.rules.steps();
        let block = self.rewards.block_steps();
        let mut greatest = T::ZERO;
        for first in (0..steps).step_by(block) {
            self.rewards.poll(first as u64, steps as u64)?;
            let rewards = self.checked_rewards(first..steps.min(first + block))?;
            let open = rewards.iter().filter(|&&reward| reward > T::NONE);
            greatest = open.fold(greatest, |greatest, reward| max(greatest, reward.magnitude()));
        }
        Ok(greatest)
    }
}
