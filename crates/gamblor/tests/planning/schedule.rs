//! The part of a random sample that makes it a schedule: periods, weights, and what came before the first step.

use std::ops::Range;
use std::time::Duration;

use gamblor::{Labels, Power, Rules, Unit};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::sample::{Sample, number};

/// Steps last half an hour, so that a kW is half a weight. Weights are in halves.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    pub per: Option<usize>,
    pub skips_short: bool,
    pub profile: Option<Vec<i64>>,
    pub kilowatts: Option<i64>,
    pub window_cost: i64,
    pub longest_rest: Option<usize>,
    pub prefers_late: bool,
    pub running: Option<usize>,
    pub rested: Option<usize>,
}

impl Schedule {
    pub fn labels(&self, steps: usize) -> Labels {
        if self.kilowatts.is_none() {
            return Labels::numbered(steps);
        }
        Labels::times(0..steps as i64, Duration::from_mins(30), None).unwrap()
    }

    pub fn rules(&self, mut rules: Rules) -> Rules {
        let halves = |halves: i64| number(2 * halves);
        rules = self.per.into_iter().fold(rules, Rules::per);
        rules = if self.window_cost > 0 { rules.window_cost(number(self.window_cost)) } else { rules };
        rules =
            self.profile.iter().map(|all| Vec::from_iter(all.iter().copied().map(halves))).fold(rules, Rules::profile);
        rules =
            self.kilowatts.iter().fold(rules, |rules, &kw| rules.power(Power::kilowatts(kw)).unit(Unit::KilowattHour));
        rules = self.running.into_iter().fold(rules, Rules::running);
        rules = self.rested.into_iter().fold(rules, Rules::rested);
        rules = if self.skips_short { rules.short(gamblor::Short::Skip) } else { rules };
        if self.prefers_late { rules.prefer(gamblor::Prefer::Late) } else { rules }
    }
}

impl Sample {
    /// A random sample with some of the rules of a schedule. `length` says what a profile sets.
    pub fn scheduled(rng: &mut ChaCha8Rng) -> Self {
        let mut sample = Self::random(rng);
        // Whatever is demanded of every period soon leaves no plan legal.
        for limit in [&mut sample.length, &mut sample.quota, &mut sample.windows] {
            *limit = limit.filter(|_| rng.random_bool(0.6));
        }
        let mut some = |chance, most: usize| rng.random_bool(chance).then(|| rng.random_range(1..=most));
        let per = some(0.5, 4);
        let weights = some(0.25, 3);
        let kilowatts = some(0.3, 3).filter(|_| sample.steps() > 1);
        let running = some(0.25, 4);
        let schedule = Schedule {
            per,
            skips_short: per.and(some(0.5, 1)).is_some(),
            kilowatts: kilowatts.map(|kw| kw as i64),
            window_cost: some(0.3, 4).unwrap_or(0) as i64,
            longest_rest: some(0.3, 4).map(|more| sample.rest.unwrap_or(0) + more - 1),
            prefers_late: some(0.2, 1).is_some(),
            running,
            rested: some(0.25, 4).filter(|_| running.is_none()),
            profile: weights.map(|count| (0..count).map(|_| rng.random_range(0..=5)).collect()),
        };
        let exactly = |count: usize| (Some(count), Some(count));
        sample.length = weights.map(exactly).or(sample.length);
        sample.quota = rng.random_bool(0.04).then_some(exactly(0)).or(sample.quota);
        if weights.or(kilowatts).is_some() {
            // Halves of halves of these are still whole quarters.
            sample.rewards.iter_mut().flatten().flatten().for_each(|reward| *reward *= 4);
        }
        Self { schedule, ..sample }.unambiguous()
    }

    /// Each period's steps, and whether it is planned.
    pub fn periods(&self) -> Vec<(Range<usize>, bool)> {
        let Some(per) = self.schedule.per else { return vec![(0..self.steps(), true)] };
        let least = [self.quota, self.length].map(|limit| limit.and_then(|limit| limit.0).unwrap_or(0));
        let period = |first: usize| {
            let steps = first..self.steps().min(first + per);
            let open = self.rewards[steps.clone()].iter().filter(|row| row.iter().any(Option::is_some)).count();
            let may_skip = self.schedule.skips_short && (first > 0 || self.schedule.running.is_none());
            (steps, open > 0 && !(may_skip && least.iter().any(|&least| open < least)))
        };
        (0..self.steps()).step_by(per).map(period).collect()
    }

    /// The steps that a window had been open for before the first.
    pub fn running(&self) -> usize {
        let is_idle = self.quota.is_some_and(|quota| quota.1 == Some(0));
        self.schedule
            .running
            .filter(|_| !is_idle)
            .unwrap_or(0)
            .min(self.length.and_then(|length| length.1).unwrap_or(usize::MAX))
    }

    /// What a reward counts at this position in its window.
    pub fn weighed(&self, reward: i64, position: usize) -> i64 {
        let Schedule { profile, kilowatts, .. } = &self.schedule;
        let kilowatts = kilowatts.unwrap_or(2);
        reward * kilowatts * profile.as_ref().map_or(2, |weights| weights[position]) / 4
    }
}
