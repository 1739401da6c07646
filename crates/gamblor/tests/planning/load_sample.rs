//! A tiny random load: a sample whose steps are hours, with a power, a tariff, and a present within step 0.
//!
//! Time is counted in quarters of an hour, and every factor is a power of two, so sums in `f64` are exact.

use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use gamblor::{Batch, Labels, Problem, Rules, Span, Table};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::sample::Sample;

/// The quarters of an hour in a step.
pub const WHOLE: usize = 4;

#[derive(Clone, Debug)]
pub struct Load {
    /// The rules that know nothing of time. Its `running` and `rested` are not used.
    pub sample: Sample,
    pub kilowatts: f64,
    pub efficiency: f64,
    /// The least and the most quarters of an hour that the energy takes.
    pub energy: Option<(usize, Option<usize>)>,
    /// The quarters of step 0 that have gone by.
    pub elapsed: usize,
    /// These two are in quarters, back from the present.
    pub running: Option<usize>,
    pub rested: Option<usize>,
    pub on: Option<usize>,
    pub fills: bool,
    pub fee: f64,
    pub tax: f64,
    pub worth: f64,
    pub max_price: Option<f64>,
    /// For each step, in kilograms. A kilogram costs 1.
    pub carbon: Option<Vec<f64>>,
    /// Each period's steps and whether it is planned, once brute force has asked.
    pub periods: OnceCell<Vec<(Range<usize>, bool)>>,
}

fn sometimes<T>(rng: &mut ChaCha8Rng, chance: f64, make: impl FnOnce(&mut ChaCha8Rng) -> T) -> Option<T> {
    rng.random_bool(chance).then(|| make(rng))
}

fn quarters(rng: &mut ChaCha8Rng, range: RangeInclusive<i32>) -> f64 {
    f64::from(rng.random_range(range)) / 4.0
}

/// A sample that is short enough to try every cut, and whose rules leave a plan legal more often than not.
fn shortened(rng: &mut ChaCha8Rng) -> Sample {
    let mut sample = Sample::scheduled(rng);
    while sample.steps() < 2 {
        sample = Sample::scheduled(rng);
    }
    let steps = sample.steps().min([6, 4, 3, 3][sample.places() - 1]);
    sample.rewards.truncate(steps);
    sample.pins.retain(|&(step, _)| step < steps);
    sample.schedule.kilowatts = None;
    sample.schedule.running = None;
    sample.schedule.rested = None;
    if rng.random_bool(0.3) {
        sample.length = None;
        sample.windows = None;
        sample.rest = None;
        sample.schedule.profile = None;
        sample.schedule.longest_rest = None;
        sample.schedule.window_cost = 0;
    }
    sample
}

fn random_energy(rng: &mut ChaCha8Rng, steps: usize) -> (usize, Option<usize>) {
    let least = rng.random_range(0..=steps.min(3) * WHOLE);
    match rng.random_range(0..6) {
        0 => (least, None),
        1 | 2 => (least, Some(least + rng.random_range(1..=6))),
        _ => (least, Some(least)),
    }
}

impl Load {
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut sample = shortened(rng);
        let steps = sample.steps();
        let period = sample.schedule.per.unwrap_or(steps);
        let energy = sometimes(rng, 0.7, |rng| random_energy(rng, period));
        let energy = energy.filter(|_| sample.schedule.profile.is_none());
        sample.quota = sample.quota.filter(|_| energy.is_none());
        sample.minimize = sample.minimize || rng.random_bool(0.4);
        let running = sometimes(rng, 0.25, |rng| rng.random_range(1..=3 * WHOLE));
        let carbon = sometimes(rng, 0.2, |rng| (0..steps).map(|_| quarters(rng, 0..=3)).collect());
        let load = Self {
            kilowatts: *[1.0, 2.0, 4.0].choose(rng).unwrap(),
            efficiency: if energy.is_some() && rng.random_bool(0.2) { 0.5 } else { 1.0 },
            energy,
            elapsed: sometimes(rng, 0.7, |rng| rng.random_range(1..WHOLE)).unwrap_or(0),
            running,
            rested: sometimes(rng, 0.25, |rng| rng.random_range(1..=3 * WHOLE)).filter(|_| running.is_none()),
            on: sometimes(rng, 0.15, |rng| rng.random_range(0..steps)),
            fills: !sample.schedule.skips_short && rng.random_bool(0.35),
            fee: sometimes(rng, 0.2, |rng| quarters(rng, -2..=2)).unwrap_or(0.0),
            tax: sometimes(rng, 0.2, |_| 0.25).unwrap_or(0.0),
            worth: sometimes(rng, 0.3, |rng| quarters(rng, 1..=4)).unwrap_or(0.0),
            max_price: sometimes(rng, 0.2, |rng| quarters(rng, 0..=4)),
            carbon: carbon.filter(|_| sample.minimize),
            sample,
            periods: OnceCell::new(),
        };
        if load.sample.lets_travel_pass_for_work(load.amount().0) { Self::random(rng) } else { load }
    }

    /// The least and the most quarters that each period plays.
    pub fn amount(&self) -> (usize, Option<usize>) {
        let (least, most) = self.sample.quota.unwrap_or_default();
        self.energy.unwrap_or((least.unwrap_or(0) * WHOLE, most.map(|most| most * WHOLE)))
    }

    /// Whether an option about windows is stated, so that no gap may open within one.
    pub fn limits_windows(&self) -> bool {
        let Sample { length, windows, rest, schedule, .. } = &self.sample;
        let limits_rest = rest.is_some() || schedule.longest_rest.is_some();
        length.is_some() || windows.is_some() || limits_rest || schedule.window_cost > 0
    }

    fn labels(&self) -> Labels {
        Labels::times(0..self.sample.steps() as i64, Duration::from_hours(1), None).unwrap()
    }

    fn at_present(&self, mut table: Table) -> Table {
        table.horizon.at = Some(minutes(self.elapsed).as_micros() as i64);
        table
    }

    fn timing_rules(&self, mut rules: Rules) -> Rules {
        if let Some(running) = self.running {
            rules = rules.running(Span::Time(minutes(running)));
        }
        if let Some(rested) = self.rested {
            rules = rules.rested(Span::Time(minutes(rested)));
        }
        if let Some(step) = self.on {
            rules = rules.set("on", &format!("1970-01-01T0{step}:00..1970-01-01T0{}:00", step + 1)).unwrap();
        }
        if self.fills { rules.short(gamblor::Short::Fill) } else { rules }
    }

    fn money_rules(&self, rules: Rules) -> Rules {
        let kilowatt_hours = |quarters: usize| quarters as f64 / 4.0 * self.kilowatts * self.efficiency;
        let range = |(least, most): (usize, Option<usize>)| match most {
            Some(most) => format!("{}kWh..{}kWh", kilowatt_hours(least), kilowatt_hours(most)),
            None => format!("{}kWh..", kilowatt_hours(least)),
        };
        let price = |price: f64| format!("{price}/kWh");
        let options = [
            ("unit", Some("kWh".to_owned())),
            ("power", Some(format!("{}kW", self.kilowatts))),
            ("energy", self.energy.map(range)),
            ("efficiency", (self.efficiency < 1.0).then(|| format!("{}%", self.efficiency * 100.0))),
            ("fee", (self.fee != 0.0).then(|| price(self.fee))),
            ("tax", (self.tax != 0.0).then(|| format!("{}%", self.tax * 100.0))),
            ("worth", (self.worth != 0.0).then(|| price(self.worth))),
            ("max-price", self.max_price.map(price)),
            ("carbon-price", self.carbon.as_ref().map(|_| "1000/t".to_owned())),
        ];
        let stated = options.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let rules = stated.fold(rules, |rules, (name, value)| rules.set(name, &value).unwrap());
        let Some(carbon) = &self.carbon else { return rules };
        let grams = Table::from_rows(carbon.iter().map(|kilograms| [kilograms * 1000.0])).unwrap();
        rules.carbon(grams.with_labels(self.labels()).unwrap())
    }

    fn rules(&self) -> Rules {
        self.money_rules(self.timing_rules(self.sample.rules()))
    }

    pub fn problem(&self) -> Problem {
        let table = self.at_present(self.sample.cells().with_labels(self.labels()).unwrap());
        Problem::new(&table, &self.sample.edges(), &self.rules()).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// These loads, which differ from this one only in their rewards, one after another.
    pub fn batch(&self, loads: &[Self]) -> Batch {
        let mut stacked = self.sample.clone();
        stacked.rewards = loads.iter().flat_map(|load| load.sample.rewards.clone()).collect();
        Batch::new(&self.at_present(stacked.cells()), self.labels(), &self.sample.edges(), &self.rules()).unwrap()
    }
}

fn minutes(quarters: usize) -> Duration {
    Duration::from_mins(15 * quarters as u64)
}
