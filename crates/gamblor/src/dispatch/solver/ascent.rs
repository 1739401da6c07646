//! The search for multipliers that raise the Lagrangian bound: subgradient ascent with momentum.
//!
//! Single iterates zigzag around the best multipliers, so a climb ends at an average of its last ones.

use super::effort::{Effort, Halt};
use super::relaxation::{Multipliers, Relaxation};
use super::scene::Scene;

/// The first stride of a climb, as a share of the spread of the site's prices.
const FIRST_STRIDE: f64 = 0.1;
/// The weight of the newest subgradient in the direction.
const NEWEST_SUBGRADIENT: f64 = 0.5;
/// The bound on infeasible sites rises for ever. This limit on the stride keeps the multipliers finite.
const LONGEST_STRIDE: f64 = 1e6;

pub struct Ascent<'a> {
    relaxation: &'a Relaxation<'a>,
    /// The best multipliers so far.
    pub multipliers: Multipliers,
    /// The bound that they give.
    pub bound: f64,
    /// How far each multiplier moves for a unit of direction and of stride.
    scales: Vec<f64>,
}

impl<'a> Ascent<'a> {
    pub fn new(scene: &Scene, relaxation: &'a Relaxation<'a>, multipliers: Multipliers) -> Self {
        let first_stride = FIRST_STRIDE * price_spread(scene);
        let scales = relaxation.scales().iter().map(|scale| scale * first_stride).collect();
        Self { relaxation, multipliers, bound: f64::NEG_INFINITY, scales }
    }

    /// Climbs from the best multipliers for about this many iterations, or until the bound reaches `enough`.
    /// The stride begins at `stride` and falls to a twentieth of that.
    pub fn climb(&mut self, iterations: u32, mut stride: f64, enough: f64, effort: &Effort) -> Result<(), Halt> {
        let decay = 1.0 - 3.0 / f64::from(iterations);
        let newest_iterate = (10.0 / f64::from(iterations)).min(0.5);
        let mut iterate = self.multipliers.clone();
        let mut average = iterate.clone();
        let mut subgradient = vec![0.0; iterate.len()];
        let mut bound = self.evaluate(&iterate, &mut subgradient, effort)?;
        let mut direction = subgradient.clone();
        for _ in 0..iterations {
            let mut promised = 0.0;
            for index in 0..iterate.len() {
                direction[index] += NEWEST_SUBGRADIENT * (subgradient[index] - direction[index]);
                let change = stride * self.scales[index] * direction[index];
                promised += change * subgradient[index];
                iterate[index] += change;
                average[index] += newest_iterate * (iterate[index] - average[index]);
            }
            // With no subgradient, the loads and the meter agree, and the bound is the best there is.
            if self.bound >= enough || subgradient.iter().all(|slope| slope.abs() < 1e-9) {
                return Ok(());
            }
            self.relaxation.charge_pools(&mut iterate);
            let earlier_bound = bound;
            bound = self.evaluate(&iterate, &mut subgradient, effort)?;
            // If the bound rose as if it were linear, the stride is too short for this site.
            let is_too_short = promised > 0.0 && bound - earlier_bound > 0.9 * promised;
            stride = (stride * if is_too_short { 1.5 } else { decay }).min(LONGEST_STRIDE);
        }
        self.relaxation.charge_pools(&mut average);
        self.evaluate(&average, &mut subgradient, effort)?;
        Ok(())
    }

    fn evaluate(&mut self, multipliers: &[f64], subgradient: &mut [f64], effort: &Effort) -> Result<f64, Halt> {
        let bound = self.relaxation.evaluate(multipliers, subgradient, effort)?;
        if bound > self.bound {
            self.bound = bound;
            self.multipliers.copy_from_slice(multipliers);
        }
        effort.spend(multipliers.len())?;
        Ok(bound)
    }
}

/// How much the cost of a kW for one step varies over the site's prices, leaving out the extremes.
fn price_spread(scene: &Scene) -> f64 {
    let steps = &scene.model.steps;
    let mut prices: Vec<f64> = steps.iter().map(|step| step.buy).collect();
    prices.extend(steps.iter().filter(|step| step.solar > step.demand).map(|step| step.sell));
    prices.sort_by(f64::total_cmp);
    let low = prices[prices.len() / 20];
    let high = prices[prices.len() - 1 - prices.len() / 20];
    let spread = (high - low).max(low.abs().max(high.abs()) / 2.0);
    steps[steps.len() - 1].hours * if spread > 0.0 { spread } else { 1.0 }
}
