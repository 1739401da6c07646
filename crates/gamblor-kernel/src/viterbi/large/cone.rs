//! The *cone* of a cell: on each earlier step, the places that can reach it in time. A traceback needs no others.
//!
//! Vectors at the border of the cone also hold places outside it. Their totals come out wrong, as they are made from
//! stale cells. No place inside reads them by a real edge. They stay within three times [`Value::BOUND`], so a forbidden
//! weight still hides them.

use std::ops::Range;

use crate::model::{Graph, GraphEdges, Model};
use crate::simd::{Value, prefetch};
use crate::viterbi::layout::Layout;

/// The default cone has no apex, and so includes every place on every step.
#[derive(Default)]
pub(crate) struct Cone {
    apex_step: usize,
    /// In order of their distance from the apex.
    places: OrderedSet,
    vectors: OrderedSet,
    /// For each distance, how many of `vectors` hold the places within it.
    counts: Vec<usize>,
}

/// Small numbers, in the order in which they were first added.
#[derive(Default)]
struct OrderedSet {
    /// The first `len` are real. There is always room for one more.
    members: Vec<u32>,
    len: usize,
    is_member: Vec<bool>,
}

impl OrderedSet {
    /// Empties it, and makes room for the numbers below `bound`.
    fn reset(&mut self, bound: usize) {
        if self.is_member.len() != bound {
            *self = Self { members: vec![0; bound + 1], len: 0, is_member: vec![false; bound] };
        }
        for &member in &self.members[..self.len] {
            self.is_member[member as usize] = false;
        }
        self.len = 0;
    }

    /// It has no branch, as the processor cannot predict whether a number is new.
    #[inline]
    fn add(&mut self, number: usize) {
        self.members[self.len] = number as u32;
        self.len += usize::from(!std::mem::replace(&mut self.is_member[number], true));
    }
}

/// How far a cone may grow.
#[derive(Clone, Copy)]
pub(crate) struct ConeLimits {
    /// The most moves from the apex.
    pub(crate) height: usize,
    /// It stops before the distance at which it would hold more places than this.
    pub(crate) places: usize,
}

impl Cone {
    /// Makes this the cone of `place` on `step`. Returns the distance that it reached.
    pub(crate) fn grow<T: Value>(
        &mut self,
        model: &Model<T>,
        layout: &Layout<T>,
        step: usize,
        place: usize,
        limits: ConeLimits,
    ) -> usize {
        self.apex_step = step;
        self.places.reset(model.places);
        self.vectors.reset(layout.vectors.len());
        self.counts.clear();
        self.places.add(place);
        let mut border = 0..1;
        while self.places.len <= limits.places {
            for &place in &self.places.members[border.clone()] {
                self.vectors.add(layout.slot(place as usize) / T::LANES);
            }
            self.counts.push(self.vectors.len);
            if self.counts.len() > limits.height {
                break;
            }
            for graph in &*model.graphs {
                self.add_sources(graph, border.clone());
            }
            border = border.end..self.places.len;
        }
        self.counts.len().saturating_sub(1)
    }

    /// Adds the source of every edge into these members of `places`.
    fn add_sources<T: Value>(&mut self, graph: &Graph<T>, border: Range<usize>) {
        // Each addition to the set waits for the one before. Without prefetching, so would each miss of the cache.
        if let GraphEdges::Listed(lists) = &graph.edges {
            for &place in &self.places.members[border.clone()] {
                let edges = lists.arriving(place as usize).as_ptr_range();
                prefetch(edges.start);
                prefetch(edges.end);
            }
        }
        for index in border {
            graph.edges_into(self.places.members[index] as usize, |source, _| self.places.add(source));
        }
    }

    /// The vectors that hold the cone's places on a step, or `None` if all are to be computed.
    #[inline]
    pub(super) fn vectors_on(&self, step: usize) -> Option<&[u32]> {
        let count = *self.counts.get(self.apex_step.checked_sub(step)?)?;
        Some(&self.vectors.members[..count])
    }
}
