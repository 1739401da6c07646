//! Grids and lines: each neighbour is the same row, loaded a fixed distance away.

use fearless_simd::{Level, Simd, dispatch};

use super::{Extremes, Scratch, Shape, Sink, Sweep};
use crate::Value;
use crate::graph::Grid;
use crate::vector::Vector;

struct Shifts<T> {
    grid: Grid<T>,
    /// For each vector, the column of its first place. Empty for a line, whose ends the margins guard.
    first_columns: Vec<u32>,
    /// By column, and a vector further: unreachable where a grid row begins, and above every total elsewhere.
    has_left: Vec<T>,
}

pub(super) fn build<T: Value>(grid: Grid<T>) -> Box<dyn Shape<T>> {
    let Grid { rows, columns, .. } = grid;
    if rows == 1 {
        return Box::new(Shifts { grid, first_columns: Vec::new(), has_left: Vec::new() });
    }
    let first_columns = (0..rows * columns).step_by(T::LANES).map(|place| (place % columns) as u32).collect();
    let has_left =
        (0..=columns + T::LANES).map(|column| if column % columns == 0 { T::NONE } else { T::TOP }).collect();
    Box::new(Shifts { grid, first_columns, has_left })
}

impl<T: Value> Shifts<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>) -> Extremes<T> {
        let (Grid { rows, columns, diagonals, weight }, Sweep { from, margin, .. }) = (self.grid, *sweep);
        let (first_columns, has_left) = (&self.first_columns[..], &self.has_left[..]);
        let weight = T::Vector::<S>::splat(simd, weight);
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |vector| {
                let at = margin + vector * T::LANES;
                let (mut left, mut right) =
                    (T::Vector::<S>::load(simd, from, at - 1), T::Vector::<S>::load(simd, from, at + 1));
                if rows == 1 {
                    return left.max(right).plus(weight);
                }
                let (up, down) = (at - columns, at + columns);
                if diagonals {
                    left = left.max(Vector::load(simd, from, up - 1)).max(Vector::load(simd, from, down - 1));
                    right = right.max(Vector::load(simd, from, up + 1)).max(Vector::load(simd, from, down + 1));
                }
                let column = first_columns[vector] as usize;
                left = left.min(Vector::read(simd, has_left, column));
                right = right.min(Vector::read(simd, has_left, column + 1));
                let upright = T::Vector::<S>::load(simd, from, up).max(Vector::load(simd, from, down));
                left.max(right).max(upright).plus(weight)
            },
        )
    }
}

impl<T: Value> Shape<T> for Shifts<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        dispatch!(level, simd => self.sweep_with(simd, sweep))
    }

    fn margin(&self) -> usize {
        if self.grid.rows == 1 { 1 } else { self.grid.columns + 1 }
    }
}
