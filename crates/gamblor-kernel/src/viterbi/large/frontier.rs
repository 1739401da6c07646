//! How far paths have spread from their start: the first steps of a large graph need only that much computing.
//!
//! A place that is `n` moves from the start is unreachable before step `n`. And if every move weighs the same, the
//! shortest way there is also the best, so its idle total never changes after step `n`.

use crate::model::{ArcKind, Graph};
use crate::simd::Value;
use crate::viterbi::layouts::Idle;
use crate::viterbi::search::Search;

/// The vectors are sorted into rim and inside once in this many steps.
const SORT_EVERY: usize = 8;

pub(crate) struct Front<T> {
    /// For each vector, the first step on which it is reached, and the first from which every frame has its idle totals.
    spans: Vec<(usize, usize)>,
    /// The last of those steps. After it, nothing is left to sort.
    last_change: usize,
    /// The vectors whose idle totals may be changing.
    rim: Vec<u32>,
    inside: Vec<u32>,
    idle_inside: Idle<T>,
}

impl<T: Value> Front<T> {
    /// For a pass that keeps this many frames, or `None` if paths may start anywhere.
    pub(crate) fn new(search: &Search<T>, frames: usize) -> Option<Self> {
        let (model, layout) = (search.model(), search.layout());
        let (start, weight) = (search.timetable.stage_on(0).gate.as_ref()?, only_idle_weight(search));
        let graphs: Vec<_> = model.graphs.iter().map(Graph::reversed).collect();
        let mut spans = vec![(usize::MAX, usize::MAX); layout.vectors.len()];
        let (mut is_reached, mut reached_lanes) = (vec![false; model.places], vec![0; spans.len()]);
        let (mut ring, mut next, mut step) = (start.to_vec(), Vec::new(), 0);
        start.iter().for_each(|&place| is_reached[place] = true);
        while !ring.is_empty() && step < search.steps() {
            for place in ring.drain(..) {
                let vector = layout.slot(place) / T::LANES;
                reached_lanes[vector] += 1;
                spans[vector].0 = spans[vector].0.min(step);
                if weight.is_some() && reached_lanes[vector] == T::LANES {
                    spans[vector].1 = step + frames;
                }
                for graph in &graphs {
                    graph.edges_into(place, |target, _| {
                        if !std::mem::replace(&mut is_reached[target], true) {
                            next.push(target);
                        }
                    });
                }
            }
            (ring, next, step) = (next, ring, step + 1);
        }
        let idle_inside = if weight == Some(T::ZERO) { Idle::Uniform(T::ZERO) } else { Idle::Steady };
        Some(Self { spans, last_change: step + frames, rim: Vec::new(), inside: Vec::new(), idle_inside })
    }

    /// The vectors to compute on each step from 1 on, in turn.
    pub(crate) fn on(&mut self, step: usize) -> [(&[u32], Idle<T>); 2] {
        if step % SORT_EVERY == 1 && step < self.last_change + SORT_EVERY {
            self.rim.clear();
            self.inside.clear();
            for (vector, &(_, steady)) in (0..).zip(&self.spans).filter(|(_, span)| span.0 < step + SORT_EVERY) {
                if steady <= step { self.inside.push(vector) } else { self.rim.push(vector) }
            }
        }
        [(&self.rim, Idle::Changing), (&self.inside, self.idle_inside)]
    }
}

/// What every move adds to an idle total, if there is one idle state, and nothing else changes it but getting there.
fn only_idle_weight<T: Value>(search: &Search<T>) -> Option<T> {
    let (model, timetable) = (search.model(), search.timetable);
    let [graph] = &model.graphs[..] else { return None };
    let has_only = |step, ways: &[ArcKind]| {
        let idle = model.idle_ways(timetable.stage_on(step).arcs);
        idle.iter().all(|its| its.offset == T::ZERO) && ways.iter().all(|&way| idle.iter().any(|its| its.kind == way))
    };
    let only_travels = model.idle_states == 1
        && has_only(0, &[ArcKind::Begin])
        && has_only(search.steps() - 1, &[ArcKind::Stay, ArcKind::Move(0)]);
    let is_undisturbed = model.stay.is_none() && model.begin.is_none() && timetable.calm_from(model) == 1;
    graph.only_weight().filter(|&weight| only_travels && is_undisturbed && graph.duration == 1 && weight <= T::ZERO)
}
