//! The part of a random sample that makes it a schedule: periods, weights, and what came before the first step.

use std::time::Duration;

use gamblor::{Labels, Power, Rules, Unit};

use crate::quarters::number;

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
