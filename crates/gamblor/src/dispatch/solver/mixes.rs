//! One step of the relaxed site, in which the meter may choose what the loads draw, and may mix its choices.
//!
//! A *combination* gives each load one of its draws. The step's cost is the lower convex hull, over all combinations,
//! of the true costs less what the combination is paid. The hull depends only on the corners of the true costs, so
//! those are found once, and each new set of multipliers takes one scan of them.
//!
//! Where the combinations are too many, the smallest loads are *pooled*: the meter may then give them any power
//! between their least and their most, at one price.

use super::graph::Layer;
use super::meter::{Draw, Meter, shortfall};
use super::model::Conditions;
use super::piecewise::Segment;
use super::scene::Scene;

/// A corner of one combination's cost.
#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// The battery's change of level.
    pub change: f64,
    pub cost: f64,
    /// The mean power of the pooled loads.
    pub pooled: f64,
    /// A digit for each listed load, which is the index of its draw. The last load's digit is the lowest.
    pub combination: usize,
}

pub struct Mixes {
    /// The loads that make up a combination.
    pub listed: Vec<usize>,
    pub pooled: Vec<usize>,
    /// Sorted by `change`.
    pub corners: Vec<Corner>,
}

impl Mixes {
    pub fn new(scene: &Scene, step: usize, most_combinations: usize, meter: &mut Meter) -> Self {
        let layers: Vec<&Layer> = scene.layers(step).collect();
        let mut mixes = Self::listing_and_pooling(&layers, most_combinations);
        let mut draws = vec![scene.fixed[step]];
        for &load in &mixes.listed {
            draws = draws.iter().flat_map(|&sum| layers[load].draws.iter().map(move |&draw| sum + draw)).collect();
        }
        let least: f64 = mixes.pooled.iter().map(|&load| mean_powers(layers[load]).fold(f64::MAX, f64::min)).sum();
        let most: f64 = mixes.pooled.iter().map(|&load| mean_powers(layers[load]).fold(f64::MIN, f64::max)).sum();

        let conditions = &scene.model.steps[step];
        let mut cost = Vec::new();
        for (combination, &draw) in draws.iter().enumerate() {
            for pooled in corner_powers(scene, conditions, draw, least, most) {
                meter.step_cost(conditions, draw + Draw { mean: pooled, full: pooled }, &mut cost);
                let ends = cost.iter().flat_map(|piece| [(piece.start, piece.value), (piece.end, piece.end_value())]);
                mixes.corners.extend(ends.map(|(change, cost)| Corner { change, cost, pooled, combination }));
            }
        }
        mixes.tidy(scene.store.tolerance.energy);
        mixes
    }

    /// Lists as many loads as fit, the most powerful first, and pools the others.
    fn listing_and_pooling(layers: &[&Layer], most_combinations: usize) -> Self {
        let peak = |load: usize| mean_powers(layers[load]).fold(0.0, f64::max);
        let mut loads: Vec<usize> = (0..layers.len()).collect();
        loads.sort_by(|&a, &b| peak(b).total_cmp(&peak(a)));
        let mut mixes = Self { listed: Vec::new(), pooled: Vec::new(), corners: Vec::new() };
        let mut combinations = 1;
        for load in loads {
            if combinations * layers[load].draws.len() <= most_combinations {
                combinations *= layers[load].draws.len();
                mixes.listed.push(load);
            } else {
                mixes.pooled.push(load);
            }
        }
        mixes
    }

    /// Sorts the corners, gives one `change` to those that only rounding parts, and drops the repeated ones.
    fn tidy(&mut self, tolerance: f64) {
        self.corners.dedup_by(|next, kept| {
            let is_repeat = next.combination == kept.combination
                && next.pooled == kept.pooled
                && (next.change - kept.change).abs() <= tolerance;
            if is_repeat {
                kept.cost = kept.cost.min(next.cost);
            }
            is_repeat
        });
        self.corners.sort_by(|a, b| a.change.total_cmp(&b.change));
        for index in 1..self.corners.len() {
            if self.corners[index].change - self.corners[index - 1].change <= tolerance {
                self.corners[index].change = self.corners[index - 1].change;
            }
        }
        self.corners.shrink_to_fit();
    }

    /// Replaces `hull` with the corners of the lower convex hull, each with its payment taken off its cost.
    pub fn hull(&self, payments: &[f64], pool_price: f64, hull: &mut Vec<Corner>) {
        hull.clear();
        for column in self.corners.chunk_by(|a, b| a.change == b.change) {
            let mut lowest = Corner { cost: f64::INFINITY, ..column[0] };
            for corner in column {
                let cost = corner.cost - payments[corner.combination] - pool_price * corner.pooled;
                if cost < lowest.cost {
                    lowest = Corner { cost, ..*corner };
                }
            }
            while let [.., left, middle] = hull[..]
                && (middle.cost - left.cost) * (lowest.change - middle.change)
                    >= (lowest.cost - middle.cost) * (middle.change - left.change)
            {
                hull.pop();
            }
            hull.push(lowest);
        }
    }
}

/// Replaces `cost` with the function through the corners of a hull.
pub fn join(hull: &[Corner], cost: &mut Vec<Segment>) {
    cost.clear();
    if let [only] = hull {
        cost.push(Segment::new(only.change, only.change, only.cost, 0.0));
    }
    cost.extend(hull.windows(2).map(|pair| {
        let slope = (pair[1].cost - pair[0].cost) / (pair[1].change - pair[0].change);
        Segment::new(pair[0].change, pair[1].change, pair[0].cost, slope)
    }));
}

fn mean_powers(layer: &Layer) -> impl Iterator<Item = f64> {
    layer.draws.iter().map(|draw| draw.mean)
}

/// The powers of the pool at which the cost can have a corner: its least and its most, and those that put the meter at
/// a limit or at 0 while the battery is idle or at full power, and solar is used in full or not at all.
fn corner_powers(scene: &Scene, step: &Conditions, draw: Draw, least: f64, most: f64) -> Vec<f64> {
    let mut powers = vec![least];
    if most == least {
        return powers;
    }
    let grid = &scene.model.grid;
    let store = &scene.store;
    for battery in [-store.most_delivered(step.hours), 0.0, store.most_drawn(step.hours)] {
        for exchange in [-grid.export_limit, 0.0, grid.import_limit - (draw.full - draw.mean)] {
            for curtailed in [0.0, step.solar.max(0.0)] {
                let power = exchange - curtailed - battery / step.hours - shortfall(step, draw);
                powers.push(power.clamp(least, most));
            }
        }
    }
    powers.push(most);
    powers.sort_by(f64::total_cmp);
    powers.dedup();
    powers
}
