//! The search for multipliers that raise the Lagrangian bound: subgradient ascent, with strides that shrink.
//!
//! Single iterates zigzag around the best multipliers, so a climb ends at an average of its last ones.

use super::effort::{Effort, Halt};
use super::relaxation::{Multipliers, Relaxation};
use super::scene::Scene;

/// The first stride of a climb, as a share of the spread of the site's prices.
const FIRST_STRIDE: f64 = 0.07;
/// The bound on infeasible sites rises for ever. This limit on the stride keeps the multipliers finite.
const LONGEST_STRIDE: f64 = 1e6;
/// The weight of a change in a load's price on all steps alike. A load uses few steps at a time, so without it the
/// level of its prices would move very slowly.
const COMMON_WEIGHT: f64 = 4.0;

/// How long a climb is.
#[derive(Clone, Copy)]
pub struct Climb {
    pub iterations: u32,
    /// It stops when the bound reaches this.
    pub enough: f64,
    /// It stops when the effort reaches this.
    pub deadline: u64,
}

pub struct Ascent<'a> {
    relaxation: &'a Relaxation<'a>,
    /// The best multipliers so far.
    pub multipliers: Multipliers,
    /// The bound that they give.
    pub bound: f64,
    /// How far each multiplier moves for a unit of its subgradient, on the first stride.
    scales: Vec<f64>,
    /// For each load, the mean power of the draw that each of its multipliers is for.
    powers: Vec<Vec<f64>>,
}

impl<'a> Ascent<'a> {
    pub fn new(scene: &Scene, relaxation: &'a Relaxation<'a>, multipliers: Multipliers) -> Self {
        let first_stride = FIRST_STRIDE * price_spread(scene);
        let scales = relaxation.scales().iter().map(|scale| scale * first_stride).collect();
        let powers = scene.loads.iter().map(|load| load.draws().map(|draw| draw.mean).collect()).collect();
        Self { relaxation, multipliers, bound: f64::NEG_INFINITY, scales, powers }
    }

    /// Climbs from the best multipliers. The stride falls to about a twentieth of the first.
    pub fn climb(&mut self, climb: Climb, effort: &Effort) -> Result<(), Halt> {
        let decay = 1.0 - 3.0 / f64::from(climb.iterations);
        let weight_of_newest = (10.0 / f64::from(climb.iterations)).min(0.5);
        let mut stride = 1.0;
        let mut iterate = self.multipliers.clone();
        let mut average = iterate.clone();
        let mut subgradient = vec![0.0; iterate.len()];
        let mut bound = self.evaluate(&iterate, &mut subgradient, effort)?;
        for _ in 0..climb.iterations {
            // With no subgradient, the loads and the meter agree, and the bound is the best there is.
            let is_at_top = subgradient.iter().all(|slope| slope.abs() < 1e-9);
            if is_at_top || self.bound >= climb.enough || effort.done() >= climb.deadline {
                return Ok(());
            }
            let mut promised = 0.0;
            for (index, direction) in self.direction(&subgradient).into_iter().enumerate() {
                let change = stride * self.scales[index] * direction;
                promised += change * subgradient[index];
                iterate[index] += change;
                average[index] += weight_of_newest * (iterate[index] - average[index]);
            }
            self.relaxation.charge_pools(&mut iterate);
            let earlier_bound = bound;
            bound = self.evaluate(&iterate, &mut subgradient, effort)?;
            // If the bound rose as if it were linear, the stride is too short for this site.
            let is_too_short = bound - earlier_bound > 0.9 * promised;
            stride = (stride * if is_too_short { 1.5 } else { decay }).min(LONGEST_STRIDE);
        }
        self.relaxation.charge_pools(&mut average);
        self.evaluate(&average, &mut subgradient, effort)?;
        Ok(())
    }

    /// The subgradient, with more weight on the part of it that changes a load's price on all steps alike.
    fn direction(&self, subgradient: &[f64]) -> Vec<f64> {
        let mut direction = subgradient.to_vec();
        let mut first = 0;
        for powers in &self.powers {
            let own = &mut direction[first..first + powers.len()];
            first += powers.len();
            let excess: f64 = own.iter().zip(powers).map(|(slope, power)| slope * power).sum();
            if excess != 0.0 {
                let common = COMMON_WEIGHT * excess / powers.iter().map(|power| power * power).sum::<f64>();
                own.iter_mut().zip(powers).for_each(|(slope, power)| *slope += common * power);
            }
        }
        direction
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
