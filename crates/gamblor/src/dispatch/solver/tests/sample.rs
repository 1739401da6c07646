//! Random sites. Every energy is a whole number of [`UNIT`]s, and so is every level of some best plan.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::graph::{Graph, Layer};
use super::super::meter::Draw;
use super::super::model::{Battery, Conditions, Grid, Model};

/// In kWh. No double holds it, so the solver's sums are rounded.
pub const UNIT: f64 = 0.37;
pub const HOURS: f64 = 0.25;

pub struct Sample(ChaCha8Rng);

impl Sample {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn model(&mut self, most_steps: usize) -> Model {
        let has_house = self.0.random_bool(0.8);
        let steps = (0..self.0.random_range(1..=most_steps)).map(|_| self.conditions(has_house)).collect();
        let grid = Grid { import_limit: self.limit(4), export_limit: self.limit(2), curtail: self.0.random_bool(0.3) };
        Model { steps, grid, battery: self.0.random_bool(0.85).then(|| self.battery()) }
    }

    /// A graph of random arcs between up to three states. Some arcs are short steps.
    pub fn graph(&mut self, steps: usize) -> Graph {
        let mut graph = Graph::default();
        let mut states = 1;
        for _ in 0..steps {
            let mut layer = Layer::default();
            for from in 0..states {
                for _ in 0..self.0.random_range(1..=2) {
                    let to = self.0.random_range(0..=layer.states.min(2));
                    let mean = if self.0.random_bool(0.5) { 0.0 } else { self.power(2) };
                    let full = if mean > 0.0 && self.0.random_bool(0.2) { mean + self.power(1) } else { mean };
                    layer.add(from as u32, to as u32, Draw { mean, full }, self.price(-2, 2) * UNIT);
                }
            }
            states = layer.states;
            graph.layers.push(layer);
        }
        graph
    }

    fn conditions(&mut self, has_house: bool) -> Conditions {
        let buy = self.price(-2, 5);
        let sell = if self.0.random_bool(0.3) { buy } else { self.price(-2, 3) };
        let most = if has_house { 3 } else { 0 };
        let demand = if self.0.random_bool(0.03) { -self.power(most) } else { self.power(most) };
        Conditions { hours: HOURS, buy, sell, demand, solar: self.power(most) }
    }

    fn battery(&mut self) -> Battery {
        let capacity = self.0.random_range(1..=8);
        let mut level = || UNIT * f64::from(self.0.random_range(0..=capacity));
        let limits = [level(), level()];
        let initial = level();
        let final_level = level().min(level());
        let is_limited = self.0.random_bool(0.5);
        Battery {
            capacity: UNIT * f64::from(capacity),
            charge_power: self.power(3),
            discharge_power: self.power(3),
            charge_efficiency: *[0.5, 1.0].choose(&mut self.0).unwrap(),
            discharge_efficiency: *[0.5, 1.0].choose(&mut self.0).unwrap(),
            min_level: if is_limited { limits[0].min(limits[1]) } else { 0.0 },
            max_level: if is_limited { limits[0].max(limits[1]) } else { UNIT * f64::from(capacity) },
            initial,
            final_level,
            final_value: self.price(0, 2),
            wear: self.price(0, 1),
            no_grid_charging: self.0.random_bool(0.3),
            no_export: self.0.random_bool(0.3),
        }
    }

    /// An even number of units in a step, so that half of it is still whole.
    fn power(&mut self, most: u32) -> f64 {
        2.0 * UNIT / HOURS * f64::from(self.0.random_range(0..=most))
    }

    fn limit(&mut self, most: u32) -> f64 {
        if self.0.random_bool(0.5) { f64::INFINITY } else { self.power(most) }
    }

    fn price(&mut self, least: i32, most: i32) -> f64 {
        0.07 * f64::from(self.0.random_range(least..=most))
    }
}
