//! Breadth-first search, a level at a time.

use crate::model::{Graph, GraphEdges};
use crate::simd::{Value, prefetch};

/// Places, or other small numbers, in the order in which they were first reached.
#[derive(Default)]
pub(super) struct Reached {
    /// The first `len` are real. There is always room for one more.
    members: Vec<u32>,
    len: usize,
    /// Where the latest level begins.
    first_of_border: usize,
    is_member: Vec<bool>,
}

impl Reached {
    /// Empties it, and makes room for the numbers below `bound`.
    pub(super) fn reset(&mut self, bound: usize) {
        for &member in &self.members[..self.len] {
            self.is_member[member as usize] = false;
        }
        if self.is_member.len() != bound {
            self.members = vec![0; bound + 1];
            self.is_member = vec![false; bound];
        }
        self.len = 0;
        self.first_of_border = 0;
    }

    #[inline]
    pub(super) fn all(&self) -> &[u32] {
        &self.members[..self.len]
    }

    /// The latest level.
    pub(super) fn border(&self) -> &[u32] {
        &self.members[self.first_of_border..self.len]
    }

    /// It has no branch, as the processor cannot predict whether a number is new.
    #[inline]
    pub(super) fn add(&mut self, number: usize) {
        self.members[self.len] = number as u32;
        self.len += usize::from(!std::mem::replace(&mut self.is_member[number], true));
    }

    /// Adds the next level: the source of every edge into the border.
    pub(super) fn add_sources<T: Value>(&mut self, graphs: &[Graph<T>]) {
        let border = self.first_of_border..self.len;
        for graph in graphs {
            // Each addition waits for the one before. Without prefetching, so would each miss of the cache.
            if let GraphEdges::Listed(lists) = &graph.edges {
                for &place in &self.members[border.clone()] {
                    let edges = lists.arriving(place as usize).as_ptr_range();
                    prefetch(edges.start);
                    prefetch(edges.end);
                }
            }
            for index in border.clone() {
                graph.edges_into(self.members[index] as usize, |source, _| self.add(source));
            }
        }
        self.first_of_border = border.end;
    }
}
