//! The best flows of the battery, once it is known what the loads draw.

use gamblor_table::Mode;

use super::choice::Chooser;
use super::cost_to_go::{CostToGo, StepCosts};
use super::effort::{Effort, Halt};
use super::meter::{Draw, Exchange, Meter, bill, shortfall};
use super::model::{Conditions, Model};
use super::piecewise::{Segment, touching};
use super::solution::{Flows, Solution};
use super::store::Store;

/// The steps of a site whose loads are fixed.
struct FixedLoads<'a> {
    model: &'a Model,
    draws: &'a [Draw],
    meter: Meter,
    cost: Vec<Segment>,
}

impl StepCosts for FixedLoads<'_> {
    fn step_cost(&mut self, step: usize) -> &[Segment] {
        self.meter.step_cost(&self.model.steps[step], self.draws[step], &mut self.cost);
        &self.cost
    }
}

/// The cheapest dispatch of the battery, or `None` if none is legal. The solution knows nothing of single loads.
pub fn cheapest(model: &Model, store: &Store, draws: &[Draw], effort: &Effort) -> Result<Option<Solution>, Halt> {
    let mut site = FixedLoads { model, draws, meter: Meter::new(model.grid, store), cost: Vec::new() };
    let mut to_go = CostToGo::new(store, model.steps.len(), &mut site, effort)?;
    let Some(stored_value) = stored_value(to_go.before(0, &mut site, effort)?.segments, store) else {
        return Ok(None);
    };

    let mut chooser = Chooser::new(store);
    let mut steps = Vec::with_capacity(model.steps.len());
    let mut level = 0.0;
    for (index, (step, &draw)) in model.steps.iter().zip(draws).enumerate() {
        let after = to_go.before(index + 1, &mut site, effort)?.segments;
        let surplus = -shortfall(step, draw);
        let Some(choice) = chooser.choose(level, site.step_cost(index), after, surplus * step.hours) else {
            return Ok(None);
        };
        let battery = tidy_power(store, step, choice.change, surplus);
        let Exchange { grid, curtailed } = site.meter.nearest_exchange(step, draw, battery);
        let mode = mode(store, step, level, battery, surplus);
        let cost = bill(step, grid) + store.battery.wear * (-battery).max(0.0) * step.hours;
        level = choice.level;
        steps.push(Flows { curtailed, battery, grid, level: tidy_level(store, level), mode, cost });
    }

    let total = steps.iter().map(|flows| flows.cost).sum::<f64>() - store.battery.final_value * level;
    let bill = model.steps.iter().zip(&steps).map(|(step, flows)| bill(step, flows.grid)).sum();
    let stored_value = model.battery.map(|_| stored_value);
    Ok(Some(Solution { steps, loads: Vec::new(), total, bound: total, bill, stored_value }))
}

/// The bill of a battery that only follows the house, or `None` if that breaks a limit of the grid.
pub fn following_bill(model: &Model, store: &Store, draws: &[Draw]) -> Option<f64> {
    let meter = Meter::new(model.grid, store);
    let mut level = 0.0;
    let mut sum = 0.0;
    for (step, &draw) in model.steps.iter().zip(draws) {
        let battery = following_power(store, step, level, -shortfall(step, draw));
        level += store.stored(battery * step.hours);
        sum += bill(step, meter.exchange(step, draw, battery)?.grid);
    }
    Some(sum)
}

/// How fast the cost to go falls at the initial level: to the right of it if the battery has room there.
/// `None` if no legal plan starts at that level.
fn stored_value(to_go: &[Segment], store: &Store) -> Option<f64> {
    let here = || touching(to_go, -store.slack(), store.slack());
    let least = here().map(|segment| segment.at(0.0)).reduce(f64::min)?;
    let is_best = |segment: &&Segment| segment.at(0.0) <= least + 8.0 * store.tolerance.around(least);
    here().filter(is_best).last().map(|segment| 0.0 - segment.slope)
}

/// The power of a battery that stores the surplus or covers the shortfall, as far as it can.
fn following_power(store: &Store, step: &Conditions, level: f64, surplus: f64) -> f64 {
    let room = store.drawn((store.ceiling - level).max(0.0)) / step.hours;
    let content = store.drawn((store.floor - level).min(0.0)) / step.hours;
    surplus.clamp(content.max(-store.battery.discharge_power), room.min(store.battery.charge_power))
}

fn mode(store: &Store, step: &Conditions, level: f64, battery: f64, surplus: f64) -> Mode {
    let slack = store.slack() / step.hours;
    if battery > surplus.max(0.0) + slack {
        Mode::Charge
    } else if battery < surplus.min(0.0) - slack {
        Mode::Discharge
    } else if surplus.abs() > slack
        && store.highest() > store.lowest()
        && (battery - following_power(store, step, level, surplus)).abs() <= slack
    {
        Mode::Follow
    } else {
        Mode::Hold
    }
}

/// The power for a change of level. If only rounding parts it from a figure that the user knows, it is that figure.
fn tidy_power(store: &Store, step: &Conditions, change: f64, surplus: f64) -> f64 {
    let known = [0.0, surplus, store.battery.charge_power, -store.battery.discharge_power];
    snapped(store.drawn(change) / step.hours, &known, store.slack() / step.hours)
}

/// The level in kWh, tidied in the same way.
fn tidy_level(store: &Store, level: f64) -> f64 {
    let battery = &store.battery;
    let known = [battery.min_level, battery.max_level, battery.final_level];
    snapped(battery.initial + level, &known, store.slack())
}

fn snapped(value: f64, known: &[f64], slack: f64) -> f64 {
    known.iter().copied().find(|figure| (figure - value).abs() <= slack).unwrap_or(value)
}
