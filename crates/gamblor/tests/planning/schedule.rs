//! The part of a random sample that makes it a schedule: periods, weights, and what came before the first step.

use std::ops::Range;
use std::time::Duration;

use gamblor::{Energy, Labels, Power, Rules, Unit};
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
    /// In halves of a kWh.
    pub energy: Option<i64>,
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
        rules = self.per.into_iter().fold(rules, Rules::per).window_cost(number(self.window_cost));
        rules =
            self.profile.iter().map(|all| Vec::from_iter(all.iter().copied().map(halves))).fold(rules, Rules::profile);
        rules =
            self.kilowatts.iter().fold(rules, |rules, &kw| rules.power(Power::kilowatts(kw)).unit(Unit::KilowattHour));
        rules = self.energy.map(halves).map(Energy::kilowatt_hours).into_iter().fold(rules, Rules::energy);
        rules = self.running.into_iter().fold(rules, Rules::running);
        rules = self.rested.into_iter().fold(rules, Rules::rested);
        rules = if self.skips_short { rules.short(gamblor::Short::Skip) } else { rules };
        if self.prefers_late { rules.prefer(gamblor::Prefer::Late) } else { rules }
    }
}

impl Sample {
    /// A random sample with some of the rules of a schedule. `length` and `quota` say what a profile or an energy sets.
    pub fn scheduled(rng: &mut ChaCha8Rng) -> Self {
        let mut sample = Self::random(rng);
        // Whatever is demanded of every period soon leaves no plan legal.
        for limit in [&mut sample.length, &mut sample.quota, &mut sample.windows] {
            *limit = limit.filter(|_| rng.random_bool(0.6));
        }
        let mut some = |chance, most: usize| rng.random_bool(chance).then(|| rng.random_range(1..=most));
        let (per, weights, kilowatts) = (some(0.5, 4), some(0.25, 3), some(0.3, 3).filter(|_| sample.steps() > 1));
        let energy = kilowatts.and(some(0.6, 7)).filter(|_| weights.is_none()).map(|halves| halves - 1);
        let running = some(0.25, 4);
        let schedule = Schedule {
            per,
            skips_short: per.and(some(0.5, 1)).is_some(),
            kilowatts: kilowatts.map(|kw| kw as i64),
            energy: energy.map(|halves| halves as i64),
            window_cost: some(0.3, 4).unwrap_or(0) as i64,
            longest_rest: some(0.3, 4).map(|more| sample.rest.unwrap_or(0) + more - 1),
            prefers_late: some(0.2, 1).is_some(),
            running,
            rested: some(0.25, 4).filter(|_| running.is_none()),
            profile: weights.map(|count| (0..count).map(|_| rng.random_range(0..=5)).collect()),
        };
        let exactly = |count: usize| (Some(count), Some(count));
        sample.length = weights.map(exactly).or(sample.length);
        let quota = energy.zip(kilowatts).map(|(energy, kw)| energy.div_ceil(kw));
        sample.quota = quota.or(rng.random_bool(0.04).then_some(0)).map(exactly).or(sample.quota);
        if weights.or(kilowatts).is_some() {
            // Halves of halves of these are still whole quarters.
            sample.rewards.iter_mut().flatten().flatten().for_each(|reward| *reward *= 4);
        }
        Self { schedule, ..sample }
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
        self.schedule.running.unwrap_or(0).min(self.length.and_then(|length| length.1).unwrap_or(usize::MAX))
    }

    /// What a reward counts at this position in its window, after so many played steps of its period.
    pub fn weighed(&self, reward: i64, position: usize, played: usize) -> i64 {
        let Schedule { profile, kilowatts, energy, .. } = &self.schedule;
        let kilowatts = kilowatts.map_or(2, |kw| energy.map_or(kw, |energy| kw.min(energy - kw * played as i64)));
        reward * kilowatts * profile.as_ref().map_or(2, |weights| weights[position]) / 4
    }
}
