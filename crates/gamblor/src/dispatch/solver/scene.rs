//! What one search is about: a site, the loads that are free to move, and what the other loads draw.

use super::graph::{Graph, Layer, Path};
use super::meter::Draw;
use super::model::Model;
use super::store::Store;

/// A path for each free load, and the least cost of the site with them.
#[derive(Clone, Debug)]
pub struct Schedule {
    pub paths: Vec<Path>,
    /// The bill, the wear and the free loads' arcs, less the final value.
    pub cost: f64,
}

pub struct Scene<'a> {
    pub model: &'a Model,
    pub store: Store,
    pub loads: Vec<&'a Graph>,
    /// For each step, the draw of the loads that are held fixed.
    pub fixed: Vec<Draw>,
}

impl<'a> Scene<'a> {
    pub fn new(model: &'a Model, loads: &'a [Graph]) -> Self {
        let store = Store::new(model, loads.iter().map(Graph::peak).sum());
        Self { model, store, loads: loads.iter().collect(), fixed: vec![Draw::default(); model.steps.len()] }
    }

    /// The scene in which only the loads in `free` move. Each other load keeps its path; an empty path draws nothing.
    pub fn part(&self, free: &[usize], paths: &[Path]) -> Self {
        let mut fixed = self.fixed.clone();
        for load in (0..self.loads.len()).filter(|load| !free.contains(load)) {
            self.loads[load].add_draws(&paths[load], &mut fixed);
        }
        Self { model: self.model, store: self.store, loads: free.iter().map(|&load| self.loads[load]).collect(), fixed }
    }

    pub fn steps(&self) -> usize {
        self.fixed.len()
    }

    /// A schedule is better than one that costs `cost`, by more than rounding can explain, if it costs less than this.
    pub fn worth_seeking(&self, cost: f64) -> f64 {
        cost - 50.0 * self.store.tolerance.around(cost)
    }

    /// Each free load's layer for a step.
    pub fn layers(&self, step: usize) -> impl Iterator<Item = &'a Layer> {
        self.loads.iter().map(move |load| &load.layers[step])
    }

    /// How many ways the free loads have to take each step together.
    pub fn joint_arcs(&self) -> impl Iterator<Item = f64> {
        (0..self.steps()).map(|step| self.layers(step).map(|layer| layer.arcs.len() as f64).product())
    }
}
