//! The places that can reach a known one in time: all that recovery has to compute again.
//!
//! Vectors at the cone's rim also hold places outside it, whose totals come out wrong, being made from stale cells.
//! No place inside reads them, and they stay within three times [`Value::BOUND`], so a forbidden weight still hides them.

use crate::model::{GraphEdges, Model};
use crate::simd::{Value, prefetch};
use crate::viterbi::layouts::Layout;

#[derive(Default)]
pub(crate) struct Cone {
    /// The step of the tip.
    step: usize,
    /// In order of their distance from the tip.
    places: Set,
    vectors: Set,
    /// For each distance, how many of `vectors` hold the places within it.
    counts: Vec<usize>,
}

/// Small numbers, in the order in which they were first added.
#[derive(Default)]
struct Set {
    members: Vec<u32>,
    len: usize,
    is_member: Vec<bool>,
}

impl Set {
    /// Empties it, and makes room for the numbers below `bound`.
    fn reset(&mut self, bound: usize) {
        if self.is_member.len() != bound {
            *self = Self { members: vec![0; bound + 1], len: 0, is_member: vec![false; bound] };
        }
        self.members[..std::mem::take(&mut self.len)]
            .iter()
            .for_each(|&member| self.is_member[member as usize] = false);
    }

    /// It has no branch, as whether a neighbour is new cannot be predicted.
    #[inline]
    fn add(&mut self, number: usize) {
        self.members[self.len] = number as u32;
        self.len += usize::from(!std::mem::replace(&mut self.is_member[number], true));
    }
}

impl Cone {
    /// Finds the places within `height` moves of a cell, giving up at the distance where they are more than `most`.
    /// Returns the distance reached.
    pub(crate) fn grow<T: Value>(
        &mut self,
        model: &Model<T>,
        layout: &Layout<T>,
        (step, tip): (usize, usize),
        height: usize,
        most: usize,
    ) -> usize {
        self.step = step;
        self.places.reset(model.places);
        self.vectors.reset(layout.vectors.len());
        self.counts.clear();
        self.places.add(tip);
        let mut rim = 0..1;
        while self.places.len <= most {
            self.places.members[rim.clone()]
                .iter()
                .for_each(|&place| self.vectors.add(layout.slot(place as usize) / T::LANES));
            self.counts.push(self.vectors.len);
            if self.counts.len() > height {
                break;
            }
            for graph in model.graphs.iter() {
                // Each addition to the set waits for the last, and so would each miss of the cache.
                if let GraphEdges::Listed(lists) = &graph.edges {
                    for &place in &self.places.members[rim.clone()] {
                        let edges = lists.arriving(place as usize).as_ptr_range();
                        prefetch(edges.start);
                        prefetch(edges.end);
                    }
                }
                rim.clone().for_each(|index| {
                    graph.edges_into(self.places.members[index] as usize, |source, _| self.places.add(source))
                });
            }
            rim = rim.end..self.places.len;
        }
        self.counts.len().saturating_sub(1)
    }

    /// The vectors that hold the places which matter on an earlier step, or `None` if all are to be computed.
    #[inline]
    pub(crate) fn on(&self, step: usize) -> Option<&[u32]> {
        self.counts.get(self.step.checked_sub(step)?).map(|&count| &self.vectors.members[..count])
    }
}
