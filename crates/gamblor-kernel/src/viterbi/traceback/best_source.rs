//! Where the best move into a place comes from. Only a traceback asks, and for one place a step.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::model::{Graph, GraphEdges};
use crate::simd::{Value, max};
use crate::viterbi::frame_source::StateRow;

/// A place, and what an arc from it brings.
#[derive(Clone, Copy)]
pub(super) struct BestSource<T> {
    pub(super) total: T,
    pub(super) place: usize,
}

impl<T: Value> BestSource<T> {
    const NONE: Self = Self { total: T::NONE, place: usize::MAX };

    /// The best move from `row` into `target`, with `offset` added. Of equal moves, it is the one from the lowest place.
    /// If the best brings less than `least`, the result may be any total that is less.
    #[inline]
    pub(super) fn lowest(graph: &Graph<T>, target: usize, row: StateRow<T>, offset: T, least: T) -> Self {
        let Some(totals) = row.as_slice() else {
            return Self::lowest_by(graph, target, least, |place, weight| row.at(place).plus(weight).plus(offset));
        };
        Self::lowest_by(graph, target, least, |place, weight| totals[place].plus(weight).plus(offset))
    }

    /// `brings` gives the total of a move, from its source and weight.
    #[inline(always)]
    fn lowest_by(graph: &Graph<T>, target: usize, least: T, brings: impl Fn(usize, T) -> T) -> Self {
        let mut best = Self::NONE;
        if let GraphEdges::Listed(lists) = &graph.edges {
            let edges = lists.arriving(target);
            let edge_brings = |index: usize| brings(edges[index].0 as usize, edges[index].1);
            if let Some((total, index)) = first_maximum(0..edges.len(), least, edge_brings) {
                best = Self { total, place: edges[index].0 as usize };
            }
        } else {
            graph.edges_into(target, |place, weight| {
                let total = brings(place, weight);
                best = select_unpredictable(total > best.total, Self { total, place }, best);
            });
        }
        let Some(floor) = graph.floor else { return best };
        for sources in &[0..target, target + 1..graph.places] {
            let found = first_maximum(sources.clone(), max(best.total, least), |source| brings(source, floor));
            if let Some((total, place)) = found
                && (total > best.total || place < best.place)
            {
                best = Self { total, place };
            }
        }
        best
    }

    /// The best move from `row` into `target`, with `offset` added. Of equal moves, it is the one from the highest place.
    #[inline(never)]
    pub(super) fn highest(graph: &Graph<T>, target: usize, row: StateRow<T>, offset: T) -> Self {
        let mut best = Self::NONE;
        graph.moves_into(target, |place, weight| {
            let total = row.at(place).plus(weight).plus(offset);
            if total >= best.total {
                best = Self { total, place };
            }
        });
        best
    }
}

/// The greatest total and the first index that has it, unless that total is below `least`.
///
/// It finds the total first, with several maxima at once. In a single loop each comparison would wait for the last.
#[inline(always)]
fn first_maximum<T: Value>(mut indices: Range<usize>, least: T, total: impl Fn(usize) -> T) -> Option<(T, usize)> {
    const MAXIMA: usize = 8;
    let mut maxima = [T::NONE; MAXIMA];
    let mut next = indices.start;
    while next + MAXIMA <= indices.end {
        for (lane, maximum) in maxima.iter_mut().enumerate() {
            *maximum = max(*maximum, total(next + lane));
        }
        next += MAXIMA;
    }
    let mut best = T::NONE;
    for index in next..indices.end {
        best = max(best, total(index));
    }
    for &maximum in &maxima {
        best = max(best, maximum);
    }
    if best < least {
        return None;
    }
    Some((best, indices.find(|&index| total(index) == best)?))
}
