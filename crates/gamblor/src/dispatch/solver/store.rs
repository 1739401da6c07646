//! The levels that a battery can have, and how a step leads from one to the next.
//!
//! Levels count from the initial one, so that rounding depends on how far the battery can move and not on its size.

use super::convolution::Convolver;
use super::envelope::lower;
use super::model::{Battery, Conditions, Model};
use super::piecewise::{Segment, Tolerance, clip};

/// The share of the range of levels that is taken for a rounding error.
const PRECISION: f64 = 1e-12;

/// A site with no battery is solved as a site with this one. Each function is then a single point.
const NO_BATTERY: Battery = Battery {
    capacity: 0.0,
    charge_power: 0.0,
    discharge_power: 0.0,
    charge_efficiency: 1.0,
    discharge_efficiency: 1.0,
    min_level: 0.0,
    max_level: 0.0,
    initial: 0.0,
    final_level: 0.0,
    final_value: 0.0,
    wear: 0.0,
    no_grid_charging: false,
    no_export: false,
};

/// A battery, with its limits as distances from the initial level.
#[derive(Clone, Copy, Debug)]
pub struct Store {
    pub battery: Battery,
    /// It never discharges to below this.
    pub floor: f64,
    /// It never charges to above this.
    pub ceiling: f64,
    pub tolerance: Tolerance,
}

impl Store {
    /// `load_power` is the most that all loads can draw together, in kW.
    pub fn new(model: &Model, load_power: f64) -> Self {
        let battery = model.battery.unwrap_or(NO_BATTERY);
        let hours: f64 = model.steps.iter().map(|step| step.hours).sum();
        let reach = 2.0 * hours * (battery.charge_power + battery.discharge_power / battery.discharge_efficiency);
        let floor = (battery.min_level - battery.initial).clamp(-reach, reach);
        let ceiling = (battery.max_level - battery.initial).clamp(-reach, reach);

        let turnover = |step: &Conditions| (step.demand.abs() + step.solar.abs() + load_power) * step.hours;
        let largest_turnover = model.steps.iter().map(turnover).fold(0.0, f64::max);
        let span = ceiling.max(0.0) - floor.min(0.0);
        let energy = PRECISION * (span + largest_turnover / 10.0) + 4.0 * f64::EPSILON * battery.capacity;
        let money = energy * (typical_price(&model.steps) + battery.wear.abs());
        Self { battery, floor, ceiling, tolerance: Tolerance { energy, money } }
    }

    pub fn lowest(&self) -> f64 {
        self.floor.min(0.0)
    }

    pub fn highest(&self) -> f64 {
        self.ceiling.max(0.0)
    }

    /// How far apart two levels may be and still count as one, where they were computed in different ways.
    pub fn slack(&self) -> f64 {
        4.0 * self.tolerance.energy
    }

    /// The cost of ending at each level. It is empty if the final level is out of reach.
    pub fn final_cost(&self) -> Vec<Segment> {
        let least = (self.battery.final_level - self.battery.initial).max(self.lowest());
        if least > self.highest() + self.tolerance.energy {
            return Vec::new();
        }
        let start = least.min(self.highest());
        let slope = -self.battery.final_value;
        vec![Segment::new(start, self.highest(), slope * start, slope)]
    }

    /// The change of level when the battery draws this energy at the meter's side, or delivers it if it is negative.
    pub fn stored(&self, drawn: f64) -> f64 {
        if drawn > 0.0 { drawn * self.battery.charge_efficiency } else { drawn / self.battery.discharge_efficiency }
    }

    /// The inverse of [`stored`](Self::stored).
    pub fn drawn(&self, stored: f64) -> f64 {
        if stored > 0.0 { stored / self.battery.charge_efficiency } else { stored * self.battery.discharge_efficiency }
    }

    /// The most energy that it can draw in this many hours.
    pub fn most_drawn(&self, hours: f64) -> f64 {
        (self.battery.charge_power * hours).min(self.drawn(self.highest() - self.lowest()))
    }

    /// The most energy that it can deliver in this many hours.
    pub fn most_delivered(&self, hours: f64) -> f64 {
        (self.battery.discharge_power * hours).min(-self.drawn(self.lowest() - self.highest()))
    }
}

/// The median size of the prices that are not 0. One extreme price must not blur the differences between the others.
fn typical_price(steps: &[Conditions]) -> f64 {
    let sample = steps.iter().step_by(1 + steps.len() / 1000);
    let mut sizes: Vec<f64> =
        sample.map(|step| step.buy.abs().max(step.sell.abs())).filter(|&size| size > 0.0).collect();
    if sizes.is_empty() {
        return 1e-3;
    }
    let middle = (sizes.len() - 1) / 2;
    *sizes.select_nth_unstable_by(middle, f64::total_cmp).1
}

/// Carries a function of the level across one step. This is the recurrence of the dynamic program.
pub struct Stepper<T> {
    store: Store,
    convolver: Convolver<T>,
    mirrored: Vec<Segment>,
    one_way: Vec<Segment>,
    convolved: Vec<Segment<T>>,
    within_limits: Vec<Segment<T>>,
}

impl<T: Copy + PartialEq> Stepper<T> {
    pub fn new(store: &Store) -> Self {
        Self {
            store: *store,
            convolver: Convolver::new(store.tolerance),
            mirrored: Vec::new(),
            one_way: Vec::new(),
            convolved: Vec::new(),
            within_limits: Vec::new(),
        }
    }

    /// From the least cost of reaching each level before a step, that of reaching each level after it.
    ///
    /// `cost` is the step's cost for each change of level.
    pub fn forward(&mut self, before: &[Segment<T>], cost: &[Segment], after: &mut Vec<Segment<T>>) {
        self.carry(before, cost, self.store.floor > 0.0, after);
    }

    /// From the cost to go after a step, the cost to go before it, with `offset` added.
    pub fn backward(&mut self, after: &[Segment<T>], cost: &[Segment], offset: f64, before: &mut Vec<Segment<T>>) {
        let mut mirrored = std::mem::take(&mut self.mirrored);
        mirrored.clear();
        mirrored.extend(cost.iter().rev().map(|segment| segment.mirrored().shifted(0.0, offset)));
        self.carry(after, &mirrored, self.store.ceiling < 0.0, before);
        self.mirrored = mirrored;
    }

    /// A battery that starts outside its limits may only move toward them, until it is within them. `inward_is_right`
    /// says which half of the kernel does that.
    fn carry(&mut self, from: &[Segment<T>], kernel: &[Segment], inward_is_right: bool, to: &mut Vec<Segment<T>>) {
        let Store { floor, ceiling, ref tolerance, .. } = self.store;
        to.clear();
        if floor <= 0.0 && ceiling >= 0.0 {
            self.convolver.convolve(from, kernel, &mut self.convolved);
            clip(&self.convolved, floor, ceiling, to, tolerance);
            return;
        }
        let inward = if inward_is_right { 0.0..f64::INFINITY } else { f64::NEG_INFINITY..0.0 };
        self.one_way.clear();
        clip(kernel, inward.start, inward.end, &mut self.one_way, tolerance);
        self.convolver.convolve(from, &self.one_way, &mut self.convolved);
        clip(&self.convolved, self.store.lowest(), self.store.highest(), to, tolerance);

        self.within_limits.clear();
        clip(from, floor, ceiling, &mut self.within_limits, tolerance);
        self.convolver.convolve(&self.within_limits, kernel, &mut self.convolved);
        self.within_limits.clear();
        clip(&self.convolved, floor, ceiling, &mut self.within_limits, tolerance);
        lower(to, &self.within_limits, &mut self.convolved, tolerance);
    }
}
