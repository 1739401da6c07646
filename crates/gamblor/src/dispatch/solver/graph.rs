//! A load's automaton, unrolled over time. Its legal schedules are exactly the paths through the graph.

use std::ops::Range;

use super::meter::Draw;

/// For each step, the index of the arc that a load takes in that step's layer.
pub type Path = Vec<usize>;

/// One way for a load to take one step.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub from: u32,
    pub to: u32,
    /// An index into the layer's `draws`.
    pub draw: u32,
    /// What it costs, apart from the energy at the meter.
    pub cost: f64,
}

/// The arcs of one step, sorted by `from` and then by preference.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    pub arcs: Vec<Arc>,
    /// The different draws of the arcs.
    pub draws: Vec<Draw>,
    /// How many states there are after the step.
    pub states: usize,
    /// For each state before the step, where its arcs begin.
    first_arcs: Vec<u32>,
}

impl Layer {
    pub fn with_capacity(arcs: usize) -> Self {
        Self { arcs: Vec::with_capacity(arcs), ..Self::default() }
    }

    /// Adds an arc. The arcs must come in their order, and every state before the step must have one.
    pub fn add(&mut self, from: u32, to: u32, draw: Draw, cost: f64) {
        if from as usize == self.first_arcs.len() {
            self.first_arcs.push(self.arcs.len() as u32);
        }
        let index = self.draws.iter().position(|&known| known == draw).unwrap_or(self.draws.len());
        if index == self.draws.len() {
            self.draws.push(draw);
        }
        self.states = self.states.max(to as usize + 1);
        self.arcs.push(Arc { from, to, draw: index as u32, cost });
    }

    pub fn states_before(&self) -> usize {
        self.first_arcs.len()
    }

    /// The indices of the arcs that leave a state.
    pub fn leaving(&self, state: usize) -> Range<usize> {
        let end = self.first_arcs.get(state + 1).map_or(self.arcs.len(), |&next| next as usize);
        self.first_arcs[state] as usize..end
    }

    pub fn draw_of(&self, arc: usize) -> Draw {
        self.draws[self.arcs[arc].draw as usize]
    }
}

/// A layer for each step. There is one state before the first, and every state lies on a path to the end.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub layers: Vec<Layer>,
}

impl Graph {
    /// The cost of a path's arcs.
    pub fn cost(&self, path: &Path) -> f64 {
        self.layers.iter().zip(path).map(|(layer, &arc)| layer.arcs[arc].cost).sum()
    }

    /// The different draws of each step in turn.
    pub fn draws(&self) -> impl Iterator<Item = &Draw> {
        self.layers.iter().flat_map(|layer| &layer.draws)
    }

    /// The most power that it ever draws.
    pub fn peak(&self) -> f64 {
        self.draws().fold(0.0, |peak, draw| draw.full.abs().max(peak))
    }

    /// Adds what a path draws on each step to `draws`.
    pub fn add_draws(&self, path: &Path, draws: &mut [Draw]) {
        for ((layer, &arc), sum) in self.layers.iter().zip(path).zip(draws) {
            *sum = *sum + layer.draw_of(arc);
        }
    }
}
