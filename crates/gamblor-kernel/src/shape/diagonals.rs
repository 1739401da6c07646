//! Edges that lie along diagonals of the matrix, as in a band or a grid with weights: a shifted load and an add each.
//!
//! Each vector has its own list of diagonals, so one that is empty there costs nothing. Neighbouring vectors with the
//! same list share it, which keeps a band of equal rows in the nearest cache.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::{Candidate, Extremes, Numbering, Scratch, Shape, Sink, Sweep};
use crate::Value;
use crate::buffer::Buffer;
use crate::graph::Lists;
use crate::vector::Vector;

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
        let (Sweep { from, margin, .. }, all_weights) = (*sweep, &self.weights[..]);
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let (at, list) = (margin + vector * T::LANES, &self.lists[vector]);
                let shifts = &self.shifts[list.start as usize..list.end as usize];
                let weights = all_weights[list.start as usize * T::LANES..].chunks_exact(T::LANES);
                // Two maxima, taken in turn, so that neither waits for the one before.
                let (mut best, mut other) =
                    (T::Vector::<S>::splat(simd, T::NONE), T::Vector::<S>::splat(simd, T::NONE));
                for (&shift, weights) in shifts.iter().zip(weights) {
                    let totals = T::Vector::<S>::load(simd, from, at.wrapping_add_signed(shift as isize));
                    (best, other) = (other, best.max(totals.plus(Vector::read(simd, weights, 0))));
                }
                best.max(other)
            },
        )
    }
}

impl<T: Value> Shape<T> for Diagonals<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        dispatch!(level, simd => self.sweep_with(simd, sweep))
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
