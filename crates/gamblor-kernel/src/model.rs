//! What is to be solved: layers, the transitions between them, and where a path may be.

use std::ops::Range;
use std::sync::Arc;

use crate::{Graph, Value};

/// One state of the automaton. It holds a total for each place.
#[derive(Clone, Copy, Debug)]
pub struct Layer {
    /// Whether each step in this layer earns its cell's reward.
    pub rewarded: bool,
    /// Whether a path may be in this layer on step 0.
    pub first: bool,
}

/// How a transition gets from place to place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// It stays for one step.
    Stay,
    /// It takes an edge of this one of the model's graphs.
    Move(usize),
}

/// A way from one layer to another, or to the same.
#[derive(Clone, Copy, Debug)]
pub struct Transition<T> {
    /// The layer that it leaves.
    pub from: usize,
    /// The layer that it enters.
    pub to: usize,
    /// Whether it stays or moves.
    pub way: Way,
    /// Whether it carries a run of rewarded steps on, through any steps in transit, rather than beginning a new run.
    pub continues: bool,
    /// Added after the edge's weight, for a move that continues a run through steps in transit. It is the same for
    /// all such moves of one graph, and zero for any other transition.
    pub transit: T,
}

/// On this step, a path must be at one of these places: not elsewhere, and not in transit.
#[derive(Clone, Debug)]
pub struct Gate {
    /// The step.
    pub step: usize,
    /// The places, sorted.
    pub places: Vec<usize>,
}

/// Which of several equally good ways into a cell, or ways to finish, is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ties {
    /// The transition or last layer that is listed first, and then the lowest place.
    FirstListed,
    /// The lowest place, and then what is listed first.
    LowestPlace,
}

/// Everything about a problem except its rewards.
#[derive(Clone, Debug)]
pub struct Model<T> {
    /// How many steps there are: at least one, and fewer than 2³¹.
    pub steps: usize,
    /// How many places there are: at least one, and fewer than 2³¹.
    pub places: usize,
    /// The moves, by duration.
    pub graphs: Arc<[Graph<T>]>,
    /// The weight of staying at each place, which may be [`Value::NONE`]; or `None` if it is free everywhere.
    pub stay: Option<Arc<[T]>>,
    /// The weight of beginning at each place, or `None` if it is free everywhere.
    pub begin: Option<Arc<[T]>>,
    /// The layers.
    pub layers: Vec<Layer>,
    /// How many layers at the head of the list are idle: unrewarded, and entered only from each other. They stop
    /// costing anything once they stop changing, and finishing in one wins a tie against finishing in any other.
    pub idle_layers: usize,
    /// The transitions, sorted by the layer that they enter, and then from most to least preferred.
    pub transitions: Vec<Transition<T>>,
    /// The layers in which a path may finish, from most to least preferred.
    pub last_layers: Vec<usize>,
    /// Whether a path may finish on any step, if it can then stay where it is for free. The earliest finish wins a tie.
    pub finish_early: bool,
    /// Sorted by step, one a step at most.
    pub gates: Vec<Gate>,
    /// Sorted, disjoint runs of steps that no run of rewarded steps may cover, even in transit.
    pub barred: Vec<Range<usize>>,
    /// How ties are decided.
    pub ties: Ties,
}

/// The longest moves that may end on some step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clearance {
    any: usize,
    continuing: usize,
}

impl Clearance {
    #[inline]
    pub(crate) fn allows(self, duration: usize, continues: bool) -> bool {
        duration <= if continues { self.continuing } else { self.any }
    }
}

impl<T: Value> Model<T> {
    #[inline]
    pub(crate) fn duration(&self, way: Way) -> usize {
        match way {
            Way::Stay => 1,
            Way::Move(graph) => self.graphs[graph].duration,
        }
    }

    /// How many earlier steps a step may read.
    pub(crate) fn depth(&self) -> usize {
        self.graphs.iter().map(|graph| graph.duration).max().unwrap_or(1)
    }

    #[inline]
    pub(crate) fn stay_weight(&self, place: usize) -> T {
        self.stay.as_ref().map_or(T::ZERO, |weights| weights[place])
    }

    /// What a path that begins at `place` has before its first reward.
    pub(crate) fn begin_weight(&self, place: usize) -> T {
        self.begin.as_ref().map_or(T::ZERO, |weights| weights[place])
    }

    /// For each layer, the transitions that enter it.
    pub(crate) fn ways_in(&self) -> Vec<&[Transition<T>]> {
        let mut ways_in = vec![&self.transitions[..0]; self.layers.len()];
        self.transitions.chunk_by(|a, b| a.to == b.to).for_each(|run| ways_in[run[0].to] = run);
        ways_in
    }

    #[inline]
    pub(crate) fn gate_on(&self, step: usize) -> Option<&Gate> {
        self.gates.binary_search_by_key(&step, |gate| gate.step).ok().map(|index| &self.gates[index])
    }

    /// The last step before `step` that has a gate, or else 0.
    #[inline]
    pub(crate) fn gate_before(&self, step: usize) -> usize {
        self.gates[..self.gates.partition_point(|gate| gate.step < step)].last().map_or(0, |gate| gate.step)
    }

    #[inline]
    pub(crate) fn is_barred(&self, step: usize) -> bool {
        self.barred.get(self.barred.partition_point(|run| run.end <= step)).is_some_and(|run| run.start <= step)
    }

    #[inline]
    pub(crate) fn clearance(&self, step: usize) -> Clearance {
        let any = step - self.gate_before(step);
        let barred = self.barred[..self.barred.partition_point(|run| run.start < step)].last();
        Clearance { any, continuing: barred.map_or(any, |run| any.min(step + 1 - run.end.min(step))) }
    }

    /// The same paths, from the last step to the first. The weights of beginning are left out.
    pub(crate) fn reversed(&self) -> Self {
        let mut layers: Vec<_> = self.layers.iter().map(|&layer| Layer { first: false, ..layer }).collect();
        self.last_layers.iter().for_each(|&layer| layers[layer].first = true);
        let mut transitions: Vec<_> =
            self.transitions.iter().map(|t| Transition { from: t.to, to: t.from, ..*t }).collect();
        transitions.sort_by_key(|transition| transition.to);
        let mirrored = |gate: &Gate| Gate { step: self.steps - 1 - gate.step, places: gate.places.clone() };
        Self {
            graphs: self.graphs.iter().map(Graph::reversed).collect(),
            stay: self.stay.clone(),
            begin: None,
            layers,
            idle_layers: 0,
            transitions,
            last_layers: Vec::new(),
            gates: self.gates.iter().rev().map(mirrored).collect(),
            barred: self.barred.iter().rev().map(|run| self.steps - run.end..self.steps - run.start).collect(),
            ..*self
        }
    }
}
