//! How far paths have spread from their start. The first steps of a large graph compute only the places reached.
//!
//! A place that is `n` moves from the start is unreachable before step `n`. If every move weighs the same, the shortest
//! way there is also the best, so its idle total never changes after step `n`.

use super::reached::Reached;
use crate::model::{ArcKind, Graph};
use crate::simd::Value;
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
    pub(super) interior_total: [Option<T>; 1],
}

impl<T: Value> Frontier<T> {
    /// Searches breadth first from the start, for a pass that keeps this many frames. `None` if paths start anywhere.
    pub(super) fn new(search: &Search<T>, frames: usize) -> Option<Self> {
        let model = search.model();
        let layout = search.layout();
        let start = search.timetable.stage_on(0).gate.as_ref()?;
        let idle_weight = only_idle_weight(search);
        let reversed_graphs: Vec<_> = model.graphs.iter().map(Graph::reversed).collect();

        let mut reaches = vec![Reach { first_step: usize::MAX, idle_known_from: usize::MAX }; layout.vectors.len()];
        let mut reached_lanes = vec![0; reaches.len()];
        let mut reached = Reached::default();
        reached.reset(model.places);
        start.iter().for_each(|&place| reached.add(place));
        let mut step = 0;
        while step < search.steps() && !reached.border().is_empty() {
            for &place in reached.border() {
                let vector = layout.slot(place as usize) / T::LANES;
                reaches[vector].first_step = reaches[vector].first_step.min(step);
                reached_lanes[vector] += 1;
                if idle_weight.is_some() && reached_lanes[vector] == T::LANES {
                    reaches[vector].idle_known_from = step + frames;
                }
            }
            reached.add_sources(&reversed_graphs);
            step += 1;
        }
        let interior_total = [idle_weight.filter(|&weight| weight == T::ZERO)];
        Some(Self { reaches, last_change: step + frames, border: Vec::new(), interior: Vec::new(), interior_total })
    }

    /// Brings `border` and `interior` up to date. It must be called for each step from 1 on, in turn.
    pub(super) fn advance(&mut self, step: usize) {
        if step % SORT_EVERY != 1 || step >= self.last_change + SORT_EVERY {
            return;
        }
        self.border.clear();
        self.interior.clear();
        for (vector, reach) in (0..).zip(&self.reaches) {
            if reach.idle_known_from <= step {
                self.interior.push(vector);
            } else if reach.first_step < step + SORT_EVERY {
                self.border.push(vector);
            }
        }
    }
}

/// What every move adds to an idle total, if there is one idle state and its totals depend only on the moves made.
fn only_idle_weight<T: Value>(search: &Search<T>) -> Option<T> {
    let model = search.model();
    let timetable = search.timetable;
    let [graph] = &model.graphs[..] else { return None };
    let first_arcs = model.idle_arcs(timetable.stage_on(0).arcs);
    let later_arcs = model.idle_arcs(timetable.last_stage().arcs);
    let arcs = first_arcs.iter().chain(later_arcs);
    let has_kind = |kind| arcs.clone().any(|arc| arc.kind == kind);
    let travels_freely = model.idle_states == 1
        && [ArcKind::Begin, ArcKind::Stay, ArcKind::Move(0)].into_iter().all(has_kind)
        && arcs.clone().all(|arc| arc.offset == T::ZERO);
    let is_uniform = model.stay.is_none() && model.begin.is_none() && timetable.idle_uniform_from(model) == 1;
    graph.only_weight().filter(|&weight| travels_freely && is_uniform && graph.duration == 1 && weight <= T::ZERO)
}
