//! The plain method: try every whole level, every amount of curtailment and every combination of arcs.

use std::collections::BTreeMap;

use super::super::graph::Graph;
use super::super::meter::Draw;
use super::super::model::{Battery, Model};
use super::super::store::Store;
use super::sample::{HOURS, UNIT};

const SLACK: f64 = 1e-9;

pub struct Plain<'a> {
    model: &'a Model,
    battery: Battery,
    graphs: &'a [Graph],
    known: BTreeMap<(usize, Vec<usize>), Vec<f64>>,
}

impl<'a> Plain<'a> {
    pub fn new(model: &'a Model, graphs: &'a [Graph]) -> Self {
        Self { model, battery: Store::new(model, 0.0).battery, graphs, known: BTreeMap::new() }
    }

    /// The least total, or infinity.
    pub fn total(&mut self) -> f64 {
        self.remaining(0, &vec![0; self.graphs.len()])[units(self.battery.initial)]
    }

    /// The battery's power on each step of the best plan that keeps nearest to the house. There must be no loads.
    pub fn powers(&mut self) -> Vec<f64> {
        let mut level = units(self.battery.initial);
        let mut powers = Vec::new();
        for (step, conditions) in self.model.steps.iter().enumerate() {
            let least = self.remaining(step, &[])[level];
            let after = self.remaining(step + 1, &[]);
            let surplus = conditions.solar - conditions.demand;
            let best = (0..after.len())
                .filter(|&next| self.step_cost(step, Draw::default(), level, next) + after[next] < least + SLACK)
                .min_by_key(|&next| {
                    (units(2.0 * (self.power(level, next) - surplus).abs() * HOURS), next.abs_diff(level))
                })
                .unwrap();
            powers.push(self.power(level, best));
            level = best;
        }
        powers
    }

    /// The least cost from each level before a step, with the loads in these states.
    fn remaining(&mut self, step: usize, states: &[usize]) -> Vec<f64> {
        let levels = 0..=units(self.battery.capacity);
        if step == self.model.steps.len() {
            return levels.map(|level| self.final_cost(level as f64 * UNIT)).collect();
        }
        if let Some(known) = self.known.get(&(step, states.to_vec())) {
            return known.clone();
        }
        let mut least = vec![f64::INFINITY; levels.clone().count()];
        for (next_states, draw, cost) in self.moves(step, states) {
            let after = self.remaining(step + 1, &next_states);
            for level in levels.clone() {
                for next in levels.clone().filter(|&next| after[next].is_finite()) {
                    least[level] = least[level].min(cost + self.step_cost(step, draw, level, next) + after[next]);
                }
            }
        }
        self.known.insert((step, states.to_vec()), least.clone());
        least
    }

    fn final_cost(&self, level: f64) -> f64 {
        let Battery { final_level, final_value, initial, .. } = self.battery;
        if level < final_level - SLACK { f64::INFINITY } else { -final_value * (level - initial) }
    }

    fn moves(&self, step: usize, states: &[usize]) -> Vec<(Vec<usize>, Draw, f64)> {
        let mut moves = vec![(Vec::new(), Draw::default(), 0.0)];
        for (graph, &state) in self.graphs.iter().zip(states) {
            let layer = &graph.layers[step];
            let mut longer = Vec::new();
            for (next, draw, cost) in moves {
                for arc in layer.arcs.iter().filter(|arc| arc.from as usize == state) {
                    let next = [&next[..], &[arc.to as usize]].concat();
                    longer.push((next, draw + layer.draws[arc.draw as usize], cost + arc.cost));
                }
            }
            moves = longer;
        }
        moves
    }

    fn power(&self, level: usize, next: usize) -> f64 {
        let change = (next as f64 - level as f64) * UNIT / HOURS;
        if next > level { change / self.battery.charge_efficiency } else { change * self.battery.discharge_efficiency }
    }

    fn step_cost(&self, step: usize, draw: Draw, level: usize, next: usize) -> f64 {
        let battery = &self.battery;
        let power = self.power(level, next);
        let is_within_limits = (-battery.discharge_power - SLACK..battery.charge_power + SLACK).contains(&power)
            && (next <= level || next <= units(battery.max_level))
            && (next >= level || next >= units(battery.min_level));
        if !is_within_limits {
            return f64::INFINITY;
        }
        let conditions = &self.model.steps[step];
        let limits = &self.model.grid;
        let mut least = f64::INFINITY;
        for halves in 0..=units(2.0 * conditions.solar * HOURS) {
            let curtailed = halves as f64 * UNIT / HOURS / 2.0;
            let grid = conditions.demand + draw.mean - conditions.solar + curtailed + power;
            let is_legal = grid + draw.full - draw.mean < limits.import_limit + SLACK
                && grid > -limits.export_limit - SLACK
                && (limits.curtail || halves == 0 || grid < SLACK - limits.export_limit)
                && !(battery.no_grid_charging && next > level && grid > SLACK)
                && !(battery.no_export && next < level && grid < -SLACK);
            if is_legal {
                least = least.min(grid * if grid > 0.0 { conditions.buy } else { conditions.sell });
            }
        }
        (least + battery.wear * (-power).max(0.0)) * HOURS
    }
}

fn units(energy: f64) -> usize {
    (energy / UNIT).round() as usize
}
