//! A dispatch's prices, powers and level, as its chart holds them.

use std::ops::Range;

use serde::Serialize;

use super::mean::rounded;
use super::names::load_name;
use crate::site::{Baselines, Dispatch};

/// Each series has figures between commas, one for each column of the chart. One that is always zero is `None`.
#[derive(Serialize)]
pub(super) struct FlowSeries {
    buy: String,
    sell: String,
    demand: Option<String>,
    solar: Option<String>,
    curtailed: Option<String>,
    grid: String,
    /// Each load's name and power.
    loads: Vec<(String, String)>,
    battery: Option<BatterySeries>,
}

#[derive(Serialize)]
struct BatterySeries {
    capacity: f64,
    initial: f64,
    power: String,
    /// At the end of each column.
    level: String,
    /// How much lower the bill is by then than with no battery, if the site can do without one.
    saved: Option<String>,
    /// Empty for a column whose steps have several modes.
    mode: String,
}

impl FlowSeries {
    pub(super) fn new(dispatch: &Dispatch, baselines: &Baselines, steps_each: usize) -> Self {
        let columns = Columns { dispatch, steps_each };
        let conditions = dispatch.conditions();
        let flows = dispatch.flows();
        let loads = dispatch.loads().iter();
        Self {
            buy: columns.means(&|step| conditions[step].buy),
            sell: columns.means(&|step| conditions[step].sell),
            demand: columns.means_unless_zero(&|step| conditions[step].demand),
            solar: columns.means_unless_zero(&|step| conditions[step].solar),
            curtailed: columns.means_unless_zero(&|step| flows[step].curtailed),
            grid: columns.means(&|step| flows[step].grid),
            loads: loads.map(|load| (load_name(&load.name), columns.means(&|step| load.powers[step]))).collect(),
            battery: BatterySeries::new(columns, baselines),
        }
    }
}

impl BatterySeries {
    fn new(columns: Columns, baselines: &Baselines) -> Option<Self> {
        let battery = columns.dispatch.battery()?;
        let flows = columns.dispatch.flows();
        Some(Self {
            capacity: battery.capacity,
            initial: battery.initial,
            power: columns.means(&|step| flows[step].battery),
            level: columns.joined(&mut |steps| spelt(flows[steps.end - 1].level)),
            saved: baselines.no_battery.map(|_| saved_so_far(columns, &baselines.no_battery_by_step)),
            mode: columns.joined(&mut |steps| {
                let mode = flows[steps.start].mode;
                if flows[steps].iter().all(|step| step.mode == mode) { mode.name() } else { "" }.to_owned()
            }),
        })
    }
}

fn saved_so_far(columns: Columns, bills_with_no_battery: &[f64]) -> String {
    let mut saved = 0.0;
    columns.joined(&mut |steps| {
        saved += bills_with_no_battery[steps.clone()].iter().sum::<f64>() - columns.dispatch.sums(steps).bill;
        format!("{saved:.4}")
    })
}

/// The chart has a column for each run of `steps_each` steps.
#[derive(Clone, Copy)]
struct Columns<'a> {
    dispatch: &'a Dispatch,
    steps_each: usize,
}

impl Columns<'_> {
    fn joined(self, figure: &mut dyn FnMut(Range<usize>) -> String) -> String {
        let steps = self.dispatch.flows().len();
        let columns = (0..steps).step_by(self.steps_each).map(|first| first..steps.min(first + self.steps_each));
        Vec::from_iter(columns.map(figure)).join(",")
    }

    /// The mean over each column's time.
    fn means(self, value: &dyn Fn(usize) -> f64) -> String {
        let hours = |step: usize| self.dispatch.conditions()[step].hours;
        self.joined(&mut |steps| {
            let integral: f64 = steps.clone().map(|step| value(step) * hours(step)).sum();
            spelt(integral / steps.map(hours).sum::<f64>())
        })
    }

    fn means_unless_zero(self, value: &dyn Fn(usize) -> f64) -> Option<String> {
        (0..self.dispatch.flows().len()).any(|step| without_noise(value(step)) != 0.0).then(|| self.means(value))
    }
}

/// The solver's rounding would otherwise show as a flow of 1e-16 kW.
pub(super) fn without_noise(value: f64) -> f64 {
    if value.abs() < 1e-9 { 0.0 } else { value }
}

fn spelt(value: f64) -> String {
    rounded(without_noise(value))
}
