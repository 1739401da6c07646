//! Edges that lie along diagonals of the matrix, as in a band or a grid with weights: a shifted load and an add each.
//!
//! Each vector has its own list of diagonals, so one that is empty there costs nothing. Neighbouring vectors with the
//! same list share it, which keeps a band of equal rows in the nearest cache.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::{Candidate, Extremes, Numbering, Scratch, Shape, Sink, Sweep};
use crate::Value;
use crate::buffer::Buffer;
use crate::dispatch::with_vectors;
use crate::graph::Lists;
use crate::vector::Vector;

/// Diagonals are taken this many at a time, so that no maximum waits for the one before. Lists are padded to suit.
const GROUP: usize = 4;

struct Diagonals<T> {
    /// For each vector, its entries in `shifts`.
    lists: Vec<Range<u32>>,
    /// Each diagonal's source minus its target.
    shifts: Vec<i32>,
    /// A vector for each shift.
    weights: Buffer<T>,
}

pub(super) fn candidate<T: Value>() -> Candidate<T> {
    Candidate { cost, build, renumbers: false }
}

/// Finds the diagonals that one vector of places uses.
struct Finder {
    /// By shift plus the number of places: its index in `shifts`, if that entry of `shifts` agrees.
    indices: Vec<u32>,
    shifts: Vec<i32>,
}

impl Finder {
    fn new(places: usize) -> Self {
        Self { indices: vec![0; 2 * places], shifts: Vec::new() }
    }

    /// Calls `edge` with the index in `shifts`, the lane and the weight of each edge into the vector from `first` on.
    fn scan<T: Value>(&mut self, lists: &Lists<T>, first: usize, mut edge: impl FnMut(usize, usize, T)) {
        self.shifts.clear();
        for target in first..lists.places().min(first + T::LANES) {
            for &(source, weight) in lists.arriving(target) {
                let shift = source as i32 - target as i32;
                let index = &mut self.indices[lists.places() + source as usize - target];
                if self.shifts.get(*index as usize) != Some(&shift) {
                    *index = self.shifts.len() as u32;
                    self.shifts.push(shift);
                }
                edge(*index as usize, target - first, weight);
            }
        }
    }
}

fn cost<T: Value>(lists: &Lists<T>) -> usize {
    let mut finder = Finder::new(lists.places());
    let diagonals = (0..lists.places()).step_by(T::LANES).map(|first| {
        finder.scan(lists, first, |_, _, _| ());
        finder.shifts.len()
    });
    diagonals.sum::<usize>() * 3 / 2
}

fn build<T: Value>(lists: &Lists<T>, _: Option<&Numbering>) -> Box<dyn Shape<T>> {
    let mut finder = Finder::new(lists.places());
    let (mut ranges, mut shifts, mut weights, mut own) = (Vec::<Range<u32>>::new(), Vec::new(), Vec::new(), Vec::new());
    for first in (0..lists.places()).step_by(T::LANES) {
        own.clear();
        finder.scan(lists, first, |index, lane, weight| {
            own.resize(own.len().max((index + 1) * T::LANES), T::NONE);
            own[index * T::LANES + lane] = weight;
        });
        finder.shifts.resize(finder.shifts.len().next_multiple_of(GROUP), 0);
        own.resize(finder.shifts.len() * T::LANES, T::NONE);
        if !(shifts.ends_with(&finder.shifts) && weights.ends_with(&own)) {
            shifts.extend(&finder.shifts);
            weights.extend(&own);
        }
        ranges.push((shifts.len() - finder.shifts.len()) as u32..shifts.len() as u32);
    }
    Box::new(Diagonals { lists: ranges, shifts, weights: Buffer::from_slice(&weights) })
}

impl<T: Value> Diagonals<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>) -> Extremes<T> {
        let from = &sweep.from[sweep.margin - T::LANES..][..(self.lists.len() + 2) * T::LANES];
        let (all_shifts, all_weights, lists) = (&self.shifts[..], &self.weights[..], &self.lists[..]);
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let (at, list) = ((vector + 1) * T::LANES, lists[vector].start as usize..lists[vector].end as usize);
                let weights = all_weights[list.start * T::LANES..].chunks_exact(GROUP * T::LANES);
                let mut best = [T::Vector::<S>::splat(simd, T::NONE); GROUP];
                for (shifts, weights) in all_shifts[list].as_chunks::<GROUP>().0.iter().zip(weights) {
                    for index in 0..GROUP {
                        // SAFETY: `build` lists a shift only if it takes one of this vector's places to a place, or is 0.
                        // So the load overhangs the row by less than a vector, and `from` has a vector more at each end.
                        #[allow(unsafe_code)]
                        let cells = unsafe {
                            from.get_unchecked(at.wrapping_add_signed(shifts[index] as isize)..)
                                .get_unchecked(..T::LANES)
                        };
                        let totals =
                            T::Vector::<S>::load(simd, cells, 0).plus(Vector::read(simd, weights, index * T::LANES));
                        best[index] = best[index].max(totals);
                    }
                }
                best[0].max(best[1]).max(best[2].max(best[3]))
            },
        )
    }
}

impl<T: Value> Shape<T> for Diagonals<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep))
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
