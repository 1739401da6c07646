//! The Lagrangian relaxation, which parts the loads from the battery and the meter.
//!
//! Each draw of each load on each step has a *multiplier*. A load pays it for that draw, and is planned alone. The
//! meter chooses the loads' draws for itself, and is paid the same multipliers. In a real dispatch the payments cancel,
//! so the sum of the separate least costs is a lower bound, whatever the multipliers are. The same holds from any step,
//! state and level onward, and that prunes the joint search.

use super::choice::Chooser;
use super::cost_to_go::{CostToGo, StepCosts};
use super::effort::{Effort, Halt};
use super::graph::{Graph, Layer};
use super::meter::Meter;
use super::mixes::{Corner, Mixes, join};
use super::piecewise::{Segment, least_sum, lesser};
use super::scene::Scene;

/// The most combinations of draws that are listed on one step, and on all steps together.
const COMBINATIONS: usize = if cfg!(test) { 4 } else { 256 };
const ALL_COMBINATIONS: usize = 1 << 19;

/// Money for each of the first load's [draws](Graph::draws), then for those of each other load, and then for a kW of
/// each step's pool.
pub type Multipliers = Vec<f64>;

pub struct Relaxation<'a> {
    scene: &'a Scene<'a>,
    mixes: Vec<Mixes>,
    /// For each load and step, where its multipliers begin; and for each load, where they end.
    first_multipliers: Vec<Vec<usize>>,
    first_pool_price: usize,
}

/// A load's least cost to the end, at given multipliers, from each state before each step and after the last.
pub struct LoadToGo {
    costs: Vec<f64>,
    first_states: Vec<usize>,
}

impl LoadToGo {
    pub fn before(&self, step: usize) -> &[f64] {
        &self.costs[self.first_states[step]..self.first_states[step + 1]]
    }
}

impl<'a> Relaxation<'a> {
    pub fn new(scene: &'a Scene<'a>, effort: &Effort) -> Result<Self, Halt> {
        let most_combinations = (ALL_COMBINATIONS / scene.steps()).clamp(1, COMBINATIONS);
        let mut meter = Meter::new(scene.model.grid, &scene.store);
        let mut mixes = Vec::new();
        let mut bytes: usize = scene.loads.iter().flat_map(|load| &load.layers).map(bytes_to_go).sum();
        for step in 0..scene.steps() {
            mixes.push(Mixes::new(scene, step, most_combinations, &mut meter));
            bytes += size_of_val(&mixes[step].corners[..]);
            effort.hold(bytes)?;
            effort.spend(100 + 15 * mixes[step].corners.len())?;
        }
        let mut count = 0;
        let mut first_multipliers = Vec::new();
        for load in &scene.loads {
            let mut firsts = vec![count];
            for layer in &load.layers {
                count += layer.draws.len();
                firsts.push(count);
            }
            first_multipliers.push(firsts);
        }
        Ok(Self { scene, mixes, first_multipliers, first_pool_price: count })
    }

    /// The multipliers of a load's draws on one step.
    pub fn of<'m>(&self, multipliers: &'m [f64], load: usize, step: usize) -> &'m [f64] {
        &multipliers[self.first_multipliers[load][step]..self.first_multipliers[load][step + 1]]
    }

    /// The multipliers that charge every load the price of buying its energy.
    pub fn at_buying_prices(&self) -> Multipliers {
        let steps = &self.scene.model.steps;
        let per_kilowatt = |step: usize| steps[step].buy * steps[step].hours;
        let mut multipliers = Vec::new();
        for load in &self.scene.loads {
            for (step, layer) in load.layers.iter().enumerate() {
                multipliers.extend(layer.draws.iter().map(|draw| draw.mean * per_kilowatt(step)));
            }
        }
        multipliers.extend((0..self.scene.steps()).map(per_kilowatt));
        multipliers
    }

    /// The multipliers for the relaxation of a `part` of this scene, in which the loads in `free` move.
    pub fn for_part(&self, multipliers: &[f64], free: &[usize], part: &Relaxation) -> Multipliers {
        let steps = self.scene.steps();
        let of_load =
            |&load: &usize| &multipliers[self.first_multipliers[load][0]..self.first_multipliers[load][steps]];
        let mut chosen: Multipliers = free.iter().flat_map(of_load).copied().collect();
        chosen.extend(&multipliers[self.first_pool_price..]);
        part.charge_pools(&mut chosen);
        chosen
    }

    /// Makes each pooled load pay its pool's price, as the bound requires. Call it after any change.
    pub fn charge_pools(&self, multipliers: &mut [f64]) {
        for (step, mixes) in self.mixes.iter().enumerate() {
            let price = multipliers[self.first_pool_price + step];
            for &load in &mixes.pooled {
                for (index, draw) in self.layer(load, step).draws.iter().enumerate() {
                    multipliers[self.first_multipliers[load][step] + index] = price * draw.mean;
                }
            }
        }
    }

    /// How far each multiplier should move for a unit of its subgradient. A larger load needs larger multipliers.
    pub fn scales(&self) -> Vec<f64> {
        let mut scales = Vec::new();
        for (load, firsts) in self.scene.loads.iter().zip(&self.first_multipliers) {
            scales.resize(firsts[self.scene.steps()], load.peak());
        }
        for mixes in &self.mixes {
            let power: f64 = mixes.pooled.iter().map(|&load| scales[self.first_multipliers[load][0]]).sum();
            scales.push(if power > 0.0 { 2.0 * mixes.pooled.len() as f64 / power } else { 0.0 });
        }
        scales
    }

    /// No legal dispatch costs more than this. So a bound above it proves that there is none.
    pub fn worst_cost(&self) -> f64 {
        let dearest_corner = |mixes: &Mixes| mixes.corners.iter().fold(0.0, |most, corner| corner.cost.max(most));
        let dearest_arc = |layer: &Layer| layer.arcs.iter().fold(0.0, |most, arc| arc.cost.max(most));
        let store = &self.scene.store;
        let steps: f64 = self.mixes.iter().map(dearest_corner).sum();
        let arcs: f64 = self.scene.loads.iter().flat_map(|load| &load.layers).map(dearest_arc).sum();
        steps + arcs + store.battery.final_value.abs() * (store.highest() - store.lowest())
    }

    /// The lower bound at these multipliers, which is infinite if even the relaxed site has no plan. `subgradient`
    /// gets the direction in which it rises: what the loads chose, less what the meter chose for them.
    pub fn evaluate(&self, multipliers: &[f64], subgradient: &mut [f64], effort: &Effort) -> Result<f64, Halt> {
        subgradient.fill(0.0);
        let mut bound = self.plan_meter(multipliers, subgradient, effort)?;
        for load in 0..self.scene.loads.len() {
            bound += self.plan_load(load, multipliers, subgradient, effort)?;
        }
        Ok(bound)
    }

    /// The relaxed costs of the steps.
    pub fn hulls(&self, multipliers: &[f64], effort: &Effort) -> Result<Hulls, Halt> {
        let mut hulls = Hulls { corners: Vec::new(), firsts: vec![0], cost: Vec::new() };
        let mut payments = Vec::new();
        let mut spare = Vec::new();
        let mut hull = Vec::new();
        for (step, mixes) in self.mixes.iter().enumerate() {
            payments.clear();
            payments.push(0.0);
            for &load in &mixes.listed {
                spare.clear();
                for sum in &payments {
                    spare.extend(self.of(multipliers, load, step).iter().map(|payment| sum + payment));
                }
                std::mem::swap(&mut payments, &mut spare);
            }
            mixes.hull(&payments, multipliers[self.first_pool_price + step], &mut hull);
            hulls.corners.extend_from_slice(&hull);
            hulls.firsts.push(hulls.corners.len());
            effort.spend(20 + mixes.corners.len())?;
        }
        Ok(hulls)
    }

    pub fn load_to_go(&self, load: usize, multipliers: &[f64], effort: &Effort) -> Result<LoadToGo, Halt> {
        let Graph { layers } = self.scene.loads[load];
        let mut first_states = vec![0, 1];
        for (step, layer) in layers.iter().enumerate() {
            first_states.push(first_states[step + 1] + layer.states);
        }
        let mut costs = vec![f64::INFINITY; first_states[layers.len() + 1]];
        costs[first_states[layers.len()]..].fill(0.0);
        for (step, layer) in layers.iter().enumerate().rev() {
            let payments = self.of(multipliers, load, step);
            let (before, after) = costs[first_states[step]..].split_at_mut(first_states[step + 1] - first_states[step]);
            for arc in &layer.arcs {
                let least = &mut before[arc.from as usize];
                *least = lesser(*least, arc.cost + payments[arc.draw as usize] + after[arc.to as usize]);
            }
            effort.spend(10 + layer.arcs.len() / 2)?;
        }
        Ok(LoadToGo { costs, first_states })
    }

    fn plan_load(&self, load: usize, multipliers: &[f64], chosen: &mut [f64], effort: &Effort) -> Result<f64, Halt> {
        let to_go = self.load_to_go(load, multipliers, effort)?;
        let mut state = 0;
        for (step, layer) in self.scene.loads[load].layers.iter().enumerate() {
            let payments = self.of(multipliers, load, step);
            let after = to_go.before(step + 1);
            let arcs = &layer.arcs[layer.leaving(state)];
            let least = to_go.before(step)[state];
            let best = arcs.iter().find(|arc| arc.cost + payments[arc.draw as usize] + after[arc.to as usize] <= least);
            let arc = best.unwrap_or(&arcs[0]);
            if self.mixes[step].pooled.contains(&load) {
                chosen[self.first_pool_price + step] += layer.draws[arc.draw as usize].mean;
            } else {
                chosen[self.first_multipliers[load][step] + arc.draw as usize] += 1.0;
            }
            state = arc.to as usize;
        }
        Ok(to_go.before(0)[0])
    }

    fn plan_meter(&self, multipliers: &[f64], chosen: &mut [f64], effort: &Effort) -> Result<f64, Halt> {
        let store = &self.scene.store;
        let mut hulls = self.hulls(multipliers, effort)?;
        let mut to_go = CostToGo::new(store, self.scene.steps(), &mut hulls, effort)?;
        let first = to_go.before(0, &mut hulls, effort)?;
        let least = least_sum(&Segment::new(0.0, 0.0, first.offset, 0.0), first.segments, store.slack());
        let mut chooser = Chooser::new(store);
        let mut level = 0.0;
        for step in 0..self.scene.steps() {
            let after = to_go.before(step + 1, &mut hulls, effort)?.segments;
            let Some(choice) = chooser.choose(level, hulls.step_cost(step), after, 0.0) else { break };
            level = choice.level;
            let hull = hulls.of(step);
            let right = hull.partition_point(|corner| corner.change < choice.change).min(hull.len() - 1);
            let left = right.saturating_sub(1);
            let width = hull[right].change - hull[left].change;
            let share = if width > 0.0 { (choice.change - hull[left].change) / width } else { 1.0 };
            self.take_off(step, &hull[left], 1.0 - share, chosen);
            self.take_off(step, &hull[right], share, chosen);
            effort.spend(60)?;
        }
        Ok(least)
    }

    /// Subtracts a share of a corner's draws from `chosen`.
    fn take_off(&self, step: usize, corner: &Corner, share: f64, chosen: &mut [f64]) {
        let mut digits = corner.combination;
        for &load in self.mixes[step].listed.iter().rev() {
            let draws = self.layer(load, step).draws.len();
            chosen[self.first_multipliers[load][step] + digits % draws] -= share;
            digits /= draws;
        }
        chosen[self.first_pool_price + step] -= share * corner.pooled;
    }

    fn layer(&self, load: usize, step: usize) -> &Layer {
        &self.scene.loads[load].layers[step]
    }
}

fn bytes_to_go(layer: &Layer) -> usize {
    layer.states * size_of::<f64>()
}

/// The relaxed cost of every step, at one set of multipliers.
pub struct Hulls {
    corners: Vec<Corner>,
    firsts: Vec<usize>,
    cost: Vec<Segment>,
}

impl Hulls {
    fn of(&self, step: usize) -> &[Corner] {
        &self.corners[self.firsts[step]..self.firsts[step + 1]]
    }
}

impl StepCosts for Hulls {
    fn step_cost(&mut self, step: usize) -> &[Segment] {
        join(&self.corners[self.firsts[step]..self.firsts[step + 1]], &mut self.cost);
        &self.cost
    }
}
