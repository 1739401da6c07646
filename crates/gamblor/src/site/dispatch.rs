//! How a site is to be run, in its own times and money.

use std::ops::Range;

use gamblor_table::labels::Times;

use super::planned_load::PlannedLoad;
use crate::dispatch::{Baselines, Battery, Conditions, Flows, Question, Solution};
use crate::{Labels, Message, Result, Step};

/// Two powers that differ by less than this many kW are the same.
pub(super) const SAME_POWER: f64 = 1e-6;

/// The cheapest way that was found to run a site, or a saved one that was checked.
///
/// Powers are in kW, energies in kWh, and prices are for a kWh. Import and charging are positive.
#[derive(Clone, Debug)]
pub struct Dispatch {
    pub(crate) question: Question,
    pub(crate) solution: Solution,
    pub(crate) loads: Vec<PlannedLoad>,
    /// Whether it was read from a file and checked. Its bound is then that of the best dispatch.
    pub(crate) is_checked: bool,
}

/// What some steps add up to. Energies are in kWh, and none is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sums {
    /// What was imported.
    pub bought: f64,
    /// What was exported.
    pub sold: f64,
    /// The solar energy that was turned down.
    pub curtailed: f64,
    /// What the battery drew, at the meter's side.
    pub charged: f64,
    /// What the battery delivered, at the meter's side.
    pub discharged: f64,
    /// The energy taken from the store, as a multiple of the capacity.
    pub cycles: f64,
    /// The money at the meter.
    pub bill: f64,
}

impl Dispatch {
    /// The columns of a table of the steps, before those of the loads. No load may have one of these names.
    pub(crate) const COLUMNS: [&str; 12] =
        ["step", "time", "buy", "sell", "demand", "solar", "curtailed", "battery", "grid", "level", "mode", "cost"];

    /// The bill, the wear and the loads' window costs, less the final value of what the battery gained.
    pub fn total(&self) -> f64 {
        self.solution.total
    }

    /// No legal dispatch has a lower total. It equals [`total`](Self::total) if that is proven to be the least.
    pub fn bound(&self) -> f64 {
        self.solution.bound
    }

    /// The money at the meter alone.
    pub fn bill(&self) -> f64 {
        self.solution.bill
    }

    /// The currency, if the prices show one.
    pub fn unit(&self) -> Option<&str> {
        self.question.horizon.currency.as_deref()
    }

    /// The times of the steps.
    pub fn labels(&self) -> &Labels {
        &self.question.horizon.labels
    }

    /// When a step begins and ends, in microseconds since 1970. The step in progress begins at `at`.
    ///
    /// # Panics
    /// It may, if there is no such step.
    pub fn time(&self, step: Step) -> Range<i64> {
        self.question.horizon.ticks(step.0)
    }

    /// The prices, the demand and the solar power of each step.
    pub fn conditions(&self) -> &[Conditions] {
        &self.question.model.steps
    }

    /// What flows on each step.
    pub fn flows(&self) -> &[Flows] {
        &self.solution.steps
    }

    /// The loads, in the order of the site.
    pub fn loads(&self) -> &[PlannedLoad] {
        &self.loads
    }

    /// The battery's level before the first step, if there is a battery.
    pub fn initial_level(&self) -> Option<f64> {
        self.battery().map(|battery| battery.initial)
    }

    /// What one more kWh in the battery before the first step would save, if there is a battery.
    pub fn stored_value(&self) -> Option<f64> {
        self.solution.stored_value
    }

    /// What was guessed, left out or passed over.
    pub fn notes(&self) -> &[Message] {
        &self.question.notes
    }

    /// What these steps add up to. Steps past the last are passed over.
    pub fn sums(&self, steps: Range<usize>) -> Sums {
        let mut sums = Sums::default();
        for (conditions, flows) in self.conditions().iter().zip(self.flows()).take(steps.end).skip(steps.start) {
            let bought = flows.grid.max(0.0) * conditions.hours;
            let sold = (-flows.grid).max(0.0) * conditions.hours;
            sums.bought += bought;
            sums.sold += sold;
            sums.curtailed += flows.curtailed * conditions.hours;
            sums.charged += flows.battery.max(0.0) * conditions.hours;
            sums.discharged += (-flows.battery).max(0.0) * conditions.hours;
            sums.bill += bought * conditions.buy - sold * conditions.sell;
        }
        if let Some(battery) = self.battery() {
            sums.cycles = sums.discharged / battery.discharge_efficiency / battery.capacity;
        }
        sums
    }

    /// The bills with no battery, and with one that only follows the house. It plans the loads again.
    ///
    /// # Errors
    /// [`Cancelled`](crate::ErrorKind::Cancelled) from the watcher.
    pub fn baselines(&self) -> Result<Baselines> {
        self.question.baselines(&self.solution)
    }

    pub(crate) fn battery(&self) -> Option<Battery> {
        self.question.model.battery
    }

    pub(crate) fn times(&self) -> &Times {
        &self.question.horizon.times
    }

    /// The steps that begin in each day or month. `next` gives the first boundary after a time on the local clock.
    pub(crate) fn periods(&self, next: impl Fn(i64) -> i64) -> Vec<Range<usize>> {
        let mut edges = self.times().crossings(next);
        edges.push(self.flows().len());
        edges.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The first tick at which the battery's mode or power changes, or a load switches.
    pub(crate) fn first_change(&self) -> Option<i64> {
        let first = self.flows()[0];
        let differs = |flows: &Flows| flows.mode != first.mode || (flows.battery - first.battery).abs() > SAME_POWER;
        let battery = self.flows().iter().position(differs).map(|step| self.times().begin(step));
        let first_runs = self.loads.iter().filter_map(|load| load.runs.first());
        let switchings =
            first_runs.map(|run| if run.start > self.question.horizon.start { run.start } else { run.end });
        switchings.chain(battery).min()
    }
}
