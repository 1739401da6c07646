//! One step at the meter: what each flow of the battery costs, once solar is curtailed as well as it may be.

use std::ops::{Add, RangeInclusive};

use super::convolution::Convolver;
use super::model::{Conditions, Grid};
use super::piecewise::{Segment, clip, greater, lesser, push};
use super::store::Store;

/// What loads draw on one step, in kW.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draw {
    /// The mean over the step, which is paid for.
    pub mean: f64,
    /// The power while they are on, which counts toward the import limit.
    pub full: f64,
}

impl Add for Draw {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { mean: self.mean + other.mean, full: self.full + other.full }
    }
}

/// The mean power that the house and its loads need, after solar. A surplus is negative.
pub fn shortfall(step: &Conditions, draw: Draw) -> f64 {
    step.demand + draw.mean - step.solar
}

/// What a step's mean power at the meter costs.
pub fn bill(step: &Conditions, grid: f64) -> f64 {
    grid * step.hours * if grid > 0.0 { step.buy } else { step.sell }
}

/// The powers at the meter, and the solar that is turned down, in kW.
#[derive(Clone, Copy, Debug)]
pub struct Exchange {
    pub grid: f64,
    pub curtailed: f64,
}

/// The site's connection, with working space for the functions that it makes.
pub struct Meter {
    grid: Grid,
    store: Store,
    convolver: Convolver<()>,
    by_exchange: Vec<Segment>,
    /// The step's bill for each energy that the site needs before any solar is curtailed.
    by_need: Vec<Segment>,
    branch: Vec<Segment>,
}

impl Meter {
    pub fn new(grid: Grid, store: &Store) -> Self {
        let convolver = Convolver::new(store.tolerance);
        Self { grid, store: *store, convolver, by_exchange: Vec::new(), by_need: Vec::new(), branch: Vec::new() }
    }

    /// Replaces `cost` with the step's bill and wear for each legal change of the battery's level.
    pub fn step_cost(&mut self, step: &Conditions, draw: Draw, cost: &mut Vec<Segment>) {
        let battery = self.store.battery;
        let need = shortfall(step, draw) * step.hours;
        let most_delivered = self.store.most_delivered(step.hours);
        let most_drawn = self.store.most_drawn(step.hours);
        let reach = need.abs() + step.solar.abs() * step.hours + most_delivered + most_drawn;
        cost.clear();

        self.price_needs(step, self.allowed(draw, -1.0), reach);
        self.append_branch(need, -most_delivered..=0.0, battery.discharge_efficiency, battery.wear, cost);
        if battery.no_export && battery.no_grid_charging {
            // Only an idle battery leaves the meter free both ways.
            self.price_needs(step, self.allowed(draw, 0.0), reach);
            self.append_branch(need, 0.0..=0.0, 1.0, 0.0, cost);
        }
        if battery.no_export || battery.no_grid_charging {
            self.price_needs(step, self.allowed(draw, 1.0), reach);
        }
        self.append_branch(need, 0.0..=most_drawn, 1.0 / battery.charge_efficiency, 0.0, cost);
    }

    /// The cheapest exchange with the grid for this power of the battery, or `None` if that breaks a limit.
    /// Of equally cheap ones, it curtails the least.
    pub fn exchange(&self, step: &Conditions, draw: Draw, battery: f64) -> Option<Exchange> {
        let (lowest, highest) = self.exchange_range(step, draw, battery).into_inner();
        let slack = self.store.slack() / step.hours;
        (lowest <= highest + slack).then(|| self.nearest_exchange(step, draw, battery))
    }

    /// As [`exchange`](Self::exchange), for a power that is known to be legal but for rounding.
    pub fn nearest_exchange(&self, step: &Conditions, draw: Draw, battery: f64) -> Exchange {
        let (lowest, highest) = self.exchange_range(step, draw, battery).into_inner();
        let mut grid = lesser(lowest, highest);
        if self.grid.curtail && lowest < highest {
            for candidate in [0.0_f64.clamp(lowest, highest), highest] {
                if bill(step, candidate) < bill(step, grid) - self.store.tolerance.money {
                    grid = candidate;
                }
            }
        }
        let curtailed = grid - (shortfall(step, draw) + battery);
        let is_noise = curtailed * step.hours <= self.store.slack();
        // Adding 0 turns -0 into 0.
        Exchange { grid: grid + 0.0, curtailed: if is_noise { 0.0 } else { lesser(curtailed, step.solar.max(0.0)) } }
    }

    fn exchange_range(&self, step: &Conditions, draw: Draw, battery: f64) -> RangeInclusive<f64> {
        let allowed = self.allowed(draw, battery);
        let need = shortfall(step, draw) + battery;
        greater(need, *allowed.start())..=lesser(need + step.solar.max(0.0), *allowed.end())
    }

    /// The mean powers that the meter may show while the battery's power has the sign of `battery`.
    fn allowed(&self, draw: Draw, battery: f64) -> RangeInclusive<f64> {
        let rules = &self.store.battery;
        let least = if battery < 0.0 && rules.no_export { 0.0 } else { -self.grid.export_limit };
        let headroom = self.grid.import_limit - (draw.full - draw.mean);
        let most = if battery > 0.0 && rules.no_grid_charging { lesser(headroom, 0.0) } else { headroom };
        least..=most
    }

    /// Fills `by_need`. No need is larger than `reach`, which stands in for a missing limit.
    fn price_needs(&mut self, step: &Conditions, allowed: RangeInclusive<f64>, reach: f64) {
        let tolerance = &self.store.tolerance;
        let least = greater(allowed.start() * step.hours, -reach);
        let most = lesser(allowed.end() * step.hours, reach);
        let solar = step.solar.max(0.0) * step.hours;
        self.by_need.clear();
        if least > most + tolerance.energy {
            return;
        }
        let is_at_export_limit = *allowed.start() == -self.grid.export_limit;
        if !self.grid.curtail && is_at_export_limit && solar > 0.0 {
            self.by_need.push(Segment::new(least - solar, least, least * step.sell, 0.0));
        }
        let sold = Segment::new(least, most.clamp(least, 0.0), least * step.sell, step.sell);
        push(&mut self.by_need, sold, tolerance);
        if most > 0.0 {
            push(&mut self.by_need, Segment::new(0.0, most, 0.0, step.buy), tolerance);
        }
        if self.grid.curtail && solar > 0.0 {
            std::mem::swap(&mut self.by_need, &mut self.by_exchange);
            self.convolver.convolve(&self.by_exchange, &[Segment::new(-solar, 0.0, 0.0, 0.0)], &mut self.by_need);
        }
    }

    /// Appends the cost of the energies in `drawn`, at each of which a kWh of level is `rate` kWh at the meter.
    fn append_branch(&mut self, need: f64, drawn: RangeInclusive<f64>, rate: f64, wear: f64, cost: &mut Vec<Segment>) {
        let tolerance = &self.store.tolerance;
        self.branch.clear();
        clip(&self.by_need, need + drawn.start(), need + drawn.end(), &mut self.branch, tolerance);
        for segment in &self.branch {
            let start = segment.start - need;
            let end = segment.end - need;
            let by_level =
                Segment::new(start / rate, end / rate, segment.value - wear * start, (segment.slope - wear) * rate);
            push(cost, by_level, tolerance);
        }
    }
}
