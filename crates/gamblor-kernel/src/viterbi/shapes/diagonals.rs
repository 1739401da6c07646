//! Edges that lie along diagonals of the matrix, as in a band or a grid with weights: a shifted load and an add each.
//!
//! Each *tile* of `WIDTH` vectors has its own list of loads, so a diagonal that is empty there costs nothing.
//! Neighbouring tiles with the same list share it, which keeps a band of equal rows in the nearest cache.
//!
//! A shifted load straddles two cache lines, and takes longer than the arithmetic. In a wide band, what one vector
//! loads for one diagonal is what the next needs for another, so a tile of two vectors halves the loads.

use std::ops::Range;

use fearless_simd::{Level, Simd};

use super::{Candidate, Extremes, Numbering, Scratch, Shape, Sink, Sweep};
use crate::model::Lists;
use crate::simd::{Buffer, Value, Vector, with_vectors};

/// Sums are made this many at a time, so that no maximum waits for the one before. Lists are padded to suit.
const GROUP: usize = 4;

struct Diagonals<T, const WIDTH: usize> {
    /// For each tile, its entries in `shifts`.
    lists: Vec<Range<u32>>,
    /// Where each load begins, from the tile's first place.
    shifts: Vec<i32>,
    /// For each shift, a vector for each of the tile's.
    weights: Buffer<T>,
    /// The places, in whole vectors.
    width: usize,
}

pub(super) fn candidate<T: Value, const WIDTH: usize>() -> Candidate<T> {
    Candidate { cost: cost::<T, WIDTH>, build: build::<T, WIDTH>, renumbers: false }
}

/// Finds the loads that one tile needs.
struct Finder {
    /// By shift plus the number of places: its index in `shifts`, if that entry of `shifts` agrees.
    indices: Vec<u32>,
    shifts: Vec<i32>,
}

impl Finder {
    fn new(places: usize) -> Self {
        Self { indices: vec![0; 2 * places], shifts: Vec::new() }
    }

    /// Calls `edge` with the index in `shifts`, the position in the tile and the weight of each edge into the tile.
    fn scan<T: Value>(&mut self, lists: &Lists<T>, tile: Range<usize>, mut edge: impl FnMut(usize, usize, T)) {
        self.shifts.clear();
        for (position, target) in (tile.start..tile.end.min(lists.places())).enumerate() {
            let from = tile.start + position % T::LANES;
            for &(source, weight) in lists.arriving(target) {
                let (shift, index) =
                    (source as i32 - from as i32, &mut self.indices[lists.places() + source as usize - from]);
                if self.shifts.get(*index as usize) != Some(&shift) {
                    *index = self.shifts.len() as u32;
                    self.shifts.push(shift);
                }
                edge(*index as usize, position, weight);
            }
        }
    }
}

fn cost<T: Value, const WIDTH: usize>(lists: &Lists<T>) -> usize {
    // Evenly spaced tiles stand for the rest.
    let (mut finder, size) = (Finder::new(lists.places()), WIDTH * T::LANES);
    let (tiles, spacing) = (lists.places().div_ceil(size), (lists.edge_count() >> 14) | 1);
    let sampled = (spacing / 2 % tiles..tiles).step_by(spacing);
    let loads = sampled.clone().map(|tile| {
        finder.scan(lists, tile * size..(tile + 1) * size, |_, _, _| ());
        finder.shifts.len()
    });
    (loads.sum::<usize>() * tiles / sampled.len()).max(lists.edge_count() / size) * (2 + WIDTH) / 2
}

fn build<T: Value, const WIDTH: usize>(lists: &Lists<T>, _: Option<&Numbering>) -> Box<dyn Shape<T>> {
    let (mut finder, size) = (Finder::new(lists.places()), WIDTH * T::LANES);
    let (mut ranges, mut shifts, mut weights, mut own) = (Vec::<Range<u32>>::new(), Vec::new(), Vec::new(), Vec::new());
    for first in (0..lists.places()).step_by(size) {
        own.clear();
        finder.scan(lists, first..first + size, |index, position, weight| {
            own.resize(own.len().max((index + 1) * size), T::NONE);
            own[index * size + position] = weight;
        });
        finder.shifts.resize(finder.shifts.len().next_multiple_of(GROUP / WIDTH), 0);
        own.resize(finder.shifts.len() * size, T::NONE);
        if !(shifts.ends_with(&finder.shifts) && weights.ends_with(&own)) {
            shifts.extend(&finder.shifts);
            weights.extend(&own);
        }
        ranges.push((shifts.len() - finder.shifts.len()) as u32..shifts.len() as u32);
    }
    let width = lists.places().next_multiple_of(T::LANES);
    Box::new(Diagonals::<T, WIDTH> { lists: ranges, shifts, weights: Buffer::from_slice(&weights), width })
}

impl<T: Value, const WIDTH: usize> Diagonals<T, WIDTH> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>) -> Extremes<T> {
        let from = &sweep.from[sweep.margin - T::LANES..][..self.width + 2 * T::LANES];
        let (all_shifts, all_weights, lists) = (&self.shifts[..], &self.weights[..], &self.lists[..]);
        let none = T::Vector::<S>::splat(simd, T::NONE);
        let (mut held, mut arrivals) = (usize::MAX, [none; WIDTH]);
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                if std::mem::replace(&mut held, vector / WIDTH) != held {
                    let (at, list) =
                        ((held * WIDTH + 1) * T::LANES, lists[held].start as usize..lists[held].end as usize);
                    let weights = all_weights[list.start * WIDTH * T::LANES..].chunks_exact(GROUP * T::LANES);
                    let mut best = [none; GROUP];
                    for (shifts, weights) in all_shifts[list].chunks_exact(GROUP / WIDTH).zip(weights) {
                        for (index, best) in best.iter_mut().enumerate() {
                            let first = at.wrapping_add_signed(shifts[index / WIDTH] as isize);
                            // SAFETY: `build` lists a shift only if it is 0, or some lane of that load is a place. So the
                            // load overhangs the row by less than a vector, and `from` has a vector more at each end.
                            #[allow(unsafe_code)]
                            let totals =
                                T::Vector::<S>::load(simd, unsafe { from.get_unchecked(first..first + T::LANES) }, 0);
                            *best = best.max(totals.plus(Vector::read(simd, weights, index * T::LANES)));
                        }
                    }
                    arrivals = [none; WIDTH];
                    for (index, best) in best.into_iter().enumerate() {
                        arrivals[index % WIDTH] = arrivals[index % WIDTH].max(best);
                    }
                }
                arrivals[vector % WIDTH]
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value, const WIDTH: usize> Shape<T> for Diagonals<T, WIDTH> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep))
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
