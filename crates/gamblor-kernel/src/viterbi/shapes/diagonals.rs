//! Edges that lie along diagonals of the matrix, as in a band or a grid with weights: a shifted load and an add each.
//!
//! Each *tile* of `WIDTH` vectors has its own list of loads, so a diagonal that is empty there costs nothing.
//! Neighbouring tiles with the same list share it, which keeps a band of equal rows in the nearest cache.
//!
//! A shifted load straddles two cache lines, and takes longer than the arithmetic. In a wide band, what one vector
//! loads for one diagonal is what the next needs for another, so a tile of two vectors halves the loads.

use std::ops::Range;

use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::numbering::Numbering;
use super::shape::{AnyShape, Candidate, Scratch, Shape};
use super::sweep::Sweep;
use crate::model::EdgeLists;
use crate::simd::{Buffer, RowView, SharedCells, Value, Vector};
use crate::stop::Stop;

/// Sums are made this many at a time, so that no maximum waits for the one before. Lists are padded to suit.
const GROUP: usize = 4;

/// The cost is estimated from evenly spaced tiles that have about this many edges together.
const SAMPLED_EDGES: usize = 1 << 14;

struct Diagonals<T, const WIDTH: usize> {
    /// For each tile, its entries in `shifts`.
    loads: Vec<Range<u32>>,
    /// Where each load begins, counted from the tile's first place.
    shifts: Vec<i32>,
    /// For each shift, a weight for each place of the tile.
    weights: Buffer<T>,
    /// The places, rounded up to whole vectors.
    row_len: usize,
}

/// Collects the distinct shifts of one tile.
struct ShiftSet {
    places: usize,
    /// For each shift plus `places`: its index in `shifts`. An entry is stale unless `shifts` has that shift there.
    indices: Vec<u32>,
    shifts: Vec<i32>,
}

impl ShiftSet {
    fn new(places: usize) -> Self {
        Self { places, indices: vec![0; 2 * places], shifts: Vec::new() }
    }

    /// Adds the shift that brings `source` to the lane of `place`, and returns its index in `shifts`.
    #[inline]
    fn add(&mut self, source: usize, place: usize) -> usize {
        let shift = source as i32 - place as i32;
        let index = &mut self.indices[self.places + source - place];
        if self.shifts.get(*index as usize) != Some(&shift) {
            *index = self.shifts.len() as u32;
            self.shifts.push(shift);
        }
        *index as usize
    }

    /// Finds the shifts of the tile of `size` places from `first` on. It writes their weights, if those are wanted.
    fn scan<T: Value>(&mut self, lists: &EdgeLists<T>, first: usize, size: usize, mut weights: Option<&mut Vec<T>>) {
        self.shifts.clear();
        for position in 0..size.min(lists.places() - first) {
            for &(source, weight) in lists.arriving(first + position) {
                let index = self.add(source as usize, first + position % T::LANES);
                if let Some(weights) = &mut weights {
                    if weights.len() <= index * size {
                        weights.resize((index + 1) * size, T::NONE);
                    }
                    weights[index * size + position] = weight;
                }
            }
        }
    }
}

pub(super) fn candidate<T: Value, const WIDTH: usize>(lists: &EdgeLists<T>) -> Candidate<T> {
    let size = WIDTH * T::LANES;
    let tiles = lists.places().div_ceil(size);
    let spacing = (lists.edge_count() / SAMPLED_EDGES) | 1;
    let mut set = ShiftSet::new(lists.places());
    let mut sampled_tiles = 0;
    let mut sampled_loads = 0;
    for tile in (spacing / 2 % tiles..tiles).step_by(spacing) {
        set.scan(lists, tile * size, size, None);
        sampled_tiles += 1;
        sampled_loads += set.shifts.len();
    }
    let loads = (sampled_loads * tiles / sampled_tiles).max(lists.edge_count() / size);
    Candidate { cost: loads * (2 + WIDTH) / 2, build: build::<T, WIDTH>, renumbers: false }
}

fn build<T: Value, const WIDTH: usize>(lists: &EdgeLists<T>, _: Option<&Numbering>) -> AnyShape<T> {
    let size = WIDTH * T::LANES;
    let mut set = ShiftSet::new(lists.places());
    let mut loads = Vec::new();
    let mut shifts = Vec::new();
    let mut weights = Vec::new();
    let mut own_weights = Vec::new();
    for first in (0..lists.places()).step_by(size) {
        own_weights.clear();
        set.scan(lists, first, size, Some(&mut own_weights));
        let count = set.shifts.len().next_multiple_of(GROUP / WIDTH);
        set.shifts.resize(count, 0);
        own_weights.resize(count * size, T::NONE);
        let is_shared = shifts.ends_with(&set.shifts) && weights.ends_with(&own_weights);
        if !is_shared {
            shifts.extend_from_slice(&set.shifts);
            weights.extend_from_slice(&own_weights);
        }
        loads.push((shifts.len() - count) as u32..shifts.len() as u32);
    }
    let row_len = lists.places().next_multiple_of(T::LANES);
    AnyShape::new(Diagonals::<T, WIDTH> { loads, shifts, weights: Buffer::from_slice(&weights), row_len })
}

#[allow(unsafe_code)]
impl<T: Value, const WIDTH: usize> Diagonals<T, WIDTH> {
    /// What the moves bring to each vector of the tile that begins at `from[first]`.
    ///
    /// # Safety
    /// `shifts` must be that tile's, and `from` must have a vector of padding at each end of the row. That is enough,
    /// since a shift is listed only if it is 0 or some lane of its load is a place.
    #[inline(always)]
    unsafe fn move_into_tile<S: Simd>(
        simd: S,
        from: &SharedCells<T>,
        first: usize,
        shifts: &[i32],
        weights: &[T],
    ) -> [T::Vector<S>; WIDTH] {
        let none = T::NONE.splat(simd);
        let mut best = [none; GROUP];
        for (shifts, weights) in shifts.chunks_exact(GROUP / WIDTH).zip(weights.chunks_exact(GROUP * T::LANES)) {
            for (index, best) in best.iter_mut().enumerate() {
                let start = first.wrapping_add_signed(shifts[index / WIDTH] as isize);
                // SAFETY: the load overhangs the row by less than a vector, by the caller's promise.
                let cells = unsafe { from.get_unchecked(start..start + T::LANES) };
                let totals = RowView::new(cells, 0, 1).get(simd, 0);
                *best = best.max(totals + T::read(simd, weights, index * T::LANES));
            }
        }
        let mut moved = [none; WIDTH];
        for index in 0..GROUP {
            moved[index % WIDTH] = moved[index % WIDTH].max(best[index]);
        }
        moved
    }
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value, const WIDTH: usize> Shape<T> for Diagonals<T, WIDTH> {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        let from = &sweep.from[sweep.margin - T::LANES..][..self.row_len + 2 * T::LANES];
        let loads = &self.loads[..];
        let all_shifts = &self.shifts[..];
        let all_weights = &self.weights[..];
        let mut tile = usize::MAX;
        let mut moved = [T::NONE.splat(simd); WIDTH];
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                if tile != vector / WIDTH {
                    tile = vector / WIDTH;
                    let first_load = loads[tile].start as usize;
                    let shifts = &all_shifts[first_load..loads[tile].end as usize];
                    let weights = &all_weights[first_load * WIDTH * T::LANES..];
                    // SAFETY: these are the tile's shifts, and `from` has a vector more at each end of the row.
                    moved = unsafe { Self::move_into_tile(simd, from, (tile * WIDTH + 1) * T::LANES, shifts, weights) };
                }
                moved[vector % WIDTH]
            },
        )
    }

    fn margin(&self) -> usize {
        T::LANES
    }
}
