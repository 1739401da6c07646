//! Where the best move into a place comes from. Only the way back asks, and for one place a step.

use std::ops::Range;

use crate::model::{Graph, GraphEdges};
use crate::simd::{Backend, Value, Vector, max, with_vectors};
use crate::viterbi::layouts::StateRow;

impl<T: Value> Graph<T> {
    /// The best that a move into `target` can bring, with `offset` added, and the lowest place that it can come from. If
    /// that is less than `least`, it may give any total that is less.
    #[inline]
    pub(crate) fn best_source(
        &self,
        target: usize,
        row: StateRow<T>,
        offset: T,
        least: T,
        backend: Backend,
    ) -> (T, usize) {
        match row.as_slice().map(|totals| &totals[..self.places]) {
            // Where most steps stay, a glance at the row spares reading a long list of edges.
            Some(totals) if self.cannot_bring(target, totals, offset, least, backend) => (T::NONE, usize::MAX),
            Some(totals) => self.best_source_by(target, least, |place, weight| totals[place].plus(weight).plus(offset)),
            None => self.best_source_by(target, least, |place, weight| row.at(place).plus(weight).plus(offset)),
        }
    }

    /// Whether the target has many edges, and not even the best total by the best of them comes to `least`.
    #[inline]
    fn cannot_bring(&self, target: usize, totals: &[T], offset: T, least: T, backend: Backend) -> bool {
        let GraphEdges::Listed(lists) = &self.edges else { return false };
        if lists.arriving(target).len() < (self.places / 2).max(2 * T::LANES) {
            return false;
        }
        let top = with_vectors!(T, backend.level, simd => {
            let mut tops = T::Vector::read(simd, totals, totals.len() - T::LANES);
            for vector in totals.chunks_exact(T::LANES) {
                tops = tops.max(Vector::read(simd, vector, 0));
            }
            tops.greatest()
        });
        top.plus(lists.best_weight).plus(offset) < least
    }

    /// The same, with the highest such place.
    pub(crate) fn highest_best_source(&self, target: usize, row: StateRow<T>, offset: T) -> (T, usize) {
        let mut best = (T::NONE, usize::MAX);
        self.moves_into(target, |source, weight| {
            let total = row.at(source).plus(weight).plus(offset);
            best = if total >= best.0 { (total, source) } else { best };
        });
        best
    }

    #[inline(always)]
    fn best_source_by(&self, target: usize, least: T, brings: impl Fn(usize, T) -> T) -> (T, usize) {
        let mut best = (T::NONE, usize::MAX);
        if let GraphEdges::Listed(lists) = &self.edges {
            let edges = lists.arriving(target);
            let found = first_best(0..edges.len(), least, |index| brings(edges[index].0 as usize, edges[index].1));
            best = found.map_or(best, |(total, index)| (total, edges[index].0 as usize));
        } else {
            self.edges_into(target, |source, weight| {
                let total = brings(source, weight);
                best = std::hint::select_unpredictable(total > best.0, (total, source), best);
            });
        }
        for (floor, sources) in
            self.floor.into_iter().flat_map(|floor| [(floor, 0..target), (floor, target + 1..self.places)])
        {
            let found = first_best(sources, max(best.0, least), |source| brings(source, floor));
            best = found.filter(|found| found.0 > best.0 || found.1 < best.1).unwrap_or(best);
        }
        best
    }
}

/// The greatest total and the first index that has it, unless it is below `least`.
///
/// Finding the two apart, with several maxima at once, is faster than one loop in which each comparison waits for the last.
#[inline(always)]
fn first_best<T: Value>(mut indices: Range<usize>, least: T, total: impl Fn(usize) -> T) -> Option<(T, usize)> {
    let (mut tops, mut next) = ([T::NONE; 8], indices.start);
    while next + tops.len() <= indices.end {
        (next..).zip(&mut tops).for_each(|(index, top)| *top = max(*top, total(index)));
        next += tops.len();
    }
    let top = (next..indices.end).map(&total).chain(tops).fold(T::NONE, max);
    (top >= least).then(|| indices.find(|&index| total(index) == top)).flatten().map(|index| (top, index))
}
