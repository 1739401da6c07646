//! Grids and lines: each neighbour is the same row, loaded a fixed distance away.

use fearless_simd::Simd;

use super::epilogue::Epilogue;
use super::shape::{AnyShape, Scratch, Shape};
use super::sweep::Sweep;
use crate::model::Grid;
use crate::simd::{Buffer, Value, Vector, is_fallback};
use crate::stop::Stop;

pub(super) fn build<T: Value>(grid: Grid<T>) -> AnyShape<T> {
    if grid.rows == 1 { AnyShape::new(Line { weight: grid.weight }) } else { AnyShape::new(Rectangle::new(grid)) }
}

/// A grid of one row. The unreachable margins keep moves from passing its ends.
struct Line<T> {
    weight: T,
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Line<T> {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        let left = sweep.shifted(-1);
        let right = sweep.shifted(1);
        let weight = self.weight.splat(simd);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| left.get(simd, vector).max(right.get(simd, vector)) + weight,
        )
    }

    fn margin(&self) -> usize {
        1
    }
}

/// A grid of several rows. Masks keep moves from passing between the end of one row and the start of the next.
struct Rectangle<T> {
    grid: Grid<T>,
    /// For each vector, where its mask begins in `has_left`: at the column of its first place. A vector that touches
    /// neither side of the grid needs no mask, and has an index that is out of range.
    mask_starts: Vec<u32>,
    /// For each column, and for a vector more: unreachable where a grid row begins, and [`Value::TOP`] elsewhere.
    has_left: Buffer<T>,
}

impl<T: Value> Rectangle<T> {
    fn new(grid: Grid<T>) -> Self {
        let Grid { rows, columns, .. } = grid;
        let mut mask_starts = vec![columns as u32 + 1; (rows * columns).div_ceil(T::LANES)];
        for (vector, mask_start) in mask_starts.iter_mut().enumerate() {
            let column = vector * T::LANES % columns;
            if column == 0 || column + T::LANES >= columns {
                *mask_start = column as u32;
            }
        }
        let mut has_left = Buffer::filled(columns + T::LANES + 1, T::TOP);
        for row_start in (0..has_left.len()).step_by(columns) {
            has_left[row_start] = T::NONE;
        }
        Self { grid, mask_starts, has_left }
    }

    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>, diagonals: bool) -> Result<T, Stop> {
        let mask_starts = &self.mask_starts[..sweep.row_vectors()];
        let has_left = &self.has_left[..];
        let weight = self.grid.weight.splat(simd);
        let width = self.grid.columns as isize;
        let side = isize::from(diagonals);
        let up_left = sweep.shifted(-width - side);
        let up = sweep.shifted(-width);
        let up_right = sweep.shifted(-width + side);
        let left = sweep.shifted(-1);
        let right = sweep.shifted(1);
        let down_left = sweep.shifted(width - side);
        let down = sweep.shifted(width);
        let down_right = sweep.shifted(width + side);
        Epilogue::run(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let mut from_left = left.get(simd, vector);
                let mut from_right = right.get(simd, vector);
                if diagonals {
                    from_left = from_left.max(up_left.get(simd, vector)).max(down_left.get(simd, vector));
                    from_right = from_right.max(up_right.get(simd, vector)).max(down_right.get(simd, vector));
                }
                let mask_start = mask_starts[vector] as usize;
                if let Some(mask) = has_left.get(mask_start..=mask_start + T::LANES) {
                    // A place has a right neighbour if the next place has a left one.
                    from_left = from_left.min(T::read(simd, mask, 0));
                    from_right = from_right.min(T::read(simd, mask, 1));
                }
                let vertical = up.get(simd, vector).max(down.get(simd, vector));
                from_left.max(from_right).max(vertical) + weight
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `carried` and `out` to the epilogue.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Rectangle<T> {
    #[inline(always)]
    fn sweep<S: Simd>(&self, simd: S, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Result<T, Stop> {
        if const { !is_fallback::<S>() }
            && !self.grid.diagonals
            && let Some(plain) = sweep.if_plain()
        {
            return self.sweep_with(simd, &plain, false);
        }
        self.sweep_with(simd, sweep, self.grid.diagonals)
    }

    fn margin(&self) -> usize {
        self.grid.columns + 1
    }
}
