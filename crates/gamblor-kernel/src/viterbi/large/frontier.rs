//! How far paths have spread from their start. The first steps of a large graph compute only the places reached.
//!
//! A place that is `n` moves from the start is unreachable before step `n`. If every move weighs the same, the shortest
//! way there is also the best, so its idle total never changes after step `n`.

use crate::model::{ArcKind, Model};
use crate::simd::Value;
use crate::viterbi::layout::KnownIdle;
use crate::viterbi::search::Search;

/// The vectors are sorted into border and interior once in this many steps.
const SORT_EVERY: usize = 8;

/// When paths get to one vector of places.
#[derive(Clone, Copy)]
struct Reach {
    /// The first step on which one of its places is reached.
    first_step: usize,
    /// The first step from which every frame already holds its idle totals.
    idle_known_from: usize,
}

/// The vectors of places that paths have reached.
pub(super) struct Frontier<T> {
    reaches: Vec<Reach>,
    /// After this step, `border` and `interior` stay as they are.
    last_change: usize,
    /// The vectors whose idle totals may be changing.
    pub(super) border: Vec<u32>,
    /// The vectors whose idle totals are known.
    pub(super) interior: Vec<u32>,
    /// The idle total of the interior, if all its places have the same.
    interior_total: [Option<T>; 1],
}

impl<T: Value> Frontier<T> {
    /// Searches breadth first from the start, for a pass that keeps this many frames. `None` if paths start anywhere.
    pub(super) fn new(search: &Search<T>, frames: usize) -> Option<Self> {
        let model = search.model();
        let layout = search.layout();
        let start = search.timetable.stage_on(0).gate.as_ref()?;
        let idle_weight = only_idle_weight(search);
        let mut reversed_graphs = Vec::new();
        for graph in &*model.graphs {
            reversed_graphs.push(graph.reversed());
        }

        let mut reaches = vec![Reach { first_step: usize::MAX, idle_known_from: usize::MAX }; layout.vectors.len()];
        let mut reached_lanes = vec![0; reaches.len()];
        let mut breadth_first = BreadthFirst::new(model.places, start);
        let mut step = 0;
        while step < search.steps() && breadth_first.next_level() {
            for index in 0..breadth_first.level.len() {
                let place = breadth_first.level[index];
                let vector = layout.slot(place) / T::LANES;
                reaches[vector].first_step = reaches[vector].first_step.min(step);
                reached_lanes[vector] += 1;
                if idle_weight.is_some() && reached_lanes[vector] == T::LANES {
                    reaches[vector].idle_known_from = step + frames;
                }
                for graph in &reversed_graphs {
                    graph.edges_into(place, |target, _| breadth_first.reach(target));
                }
            }
            step += 1;
        }
        let interior_total = [idle_weight.filter(|&weight| weight == T::ZERO)];
        Some(Self { reaches, last_change: step + frames, border: Vec::new(), interior: Vec::new(), interior_total })
    }

    /// Brings `border` and `interior` up to date. It must be called for each step from 1 on, in turn.
    pub(super) fn advance(&mut self, step: usize) {
        if step % SORT_EVERY == 1 && step < self.last_change + SORT_EVERY {
            sort_vectors(&self.reaches, step, &mut self.border, &mut self.interior);
        }
    }

    pub(super) fn interior_idle(&self) -> KnownIdle<'_, T> {
        KnownIdle { uniform: &self.interior_total }
    }
}

/// Lists the vectors that are reached within [`SORT_EVERY`] steps of `step`.
fn sort_vectors(reaches: &[Reach], step: usize, border: &mut Vec<u32>, interior: &mut Vec<u32>) {
    border.clear();
    interior.clear();
    for (vector, reach) in (0..).zip(reaches) {
        if reach.idle_known_from <= step {
            interior.push(vector);
        } else if reach.first_step < step + SORT_EVERY {
            border.push(vector);
        }
    }
}

/// The state of a breadth-first search, one level at a time.
struct BreadthFirst {
    is_reached: Vec<bool>,
    level: Vec<usize>,
    next: Vec<usize>,
}

impl BreadthFirst {
    fn new(places: usize, start: &[usize]) -> Self {
        let mut search = Self { is_reached: vec![false; places], level: Vec::new(), next: Vec::new() };
        for &place in start {
            search.reach(place);
        }
        search
    }

    #[inline]
    fn reach(&mut self, place: usize) {
        if !std::mem::replace(&mut self.is_reached[place], true) {
            self.next.push(place);
        }
    }

    /// Moves on to the places that were reached since the last call. Returns whether there are any.
    fn next_level(&mut self) -> bool {
        std::mem::swap(&mut self.level, &mut self.next);
        self.next.clear();
        !self.level.is_empty()
    }
}

/// What every move adds to an idle total, if there is one idle state and its totals depend only on the moves made.
fn only_idle_weight<T: Value>(search: &Search<T>) -> Option<T> {
    let model = search.model();
    let timetable = search.timetable;
    let [graph] = &model.graphs[..] else { return None };
    let first_arcs = timetable.stage_on(0).arcs;
    let last_arcs = timetable.stage_on(search.steps() - 1).arcs;
    let travels_freely = model.idle_states == 1
        && has_free_idle_arc(model, first_arcs, ArcKind::Begin)
        && has_free_idle_arc(model, last_arcs, ArcKind::Stay)
        && has_free_idle_arc(model, last_arcs, ArcKind::Move(0));
    let is_uniform = model.stay.is_none() && model.begin.is_none() && timetable.idle_uniform_from(model) == 1;
    graph.only_weight().filter(|&weight| travels_freely && is_uniform && graph.duration == 1 && weight <= T::ZERO)
}

/// Whether a list has an idle arc of this kind, and none of its idle arcs has an offset.
fn has_free_idle_arc<T: Value>(model: &Model<T>, list: usize, kind: ArcKind) -> bool {
    let mut has_kind = false;
    for arc in model.idle_arcs(list) {
        if arc.offset != T::ZERO {
            return false;
        }
        has_kind |= arc.kind == kind;
    }
    has_kind
}
