//! Grids and lines: each neighbour is the same row, loaded a fixed distance away.

use fearless_simd::{Level, Simd};

use super::{Extremes, Scratch, Shape, Sink, Sweep};
use crate::Value;
use crate::dispatch::with_vectors;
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
        let Grid { rows, columns, diagonals, weight } = self.grid;
        let (weight, left, right) = (T::Vector::<S>::splat(simd, weight), sweep.shifted(-1), sweep.shifted(1));
        if rows == 1 {
            return Sink::drain(
                simd,
                sweep,
                #[inline(always)]
                |at| left.get(simd, at).max(right.get(simd, at)).plus(weight),
            );
        }
        let (first_columns, has_left, width) =
            (&self.first_columns[..sweep.count()], &self.has_left[..], columns as isize);
        let (up_left, up, up_right) = (sweep.shifted(-width - 1), sweep.shifted(-width), sweep.shifted(-width + 1));
        let (down_left, down, down_right) = (sweep.shifted(width - 1), sweep.shifted(width), sweep.shifted(width + 1));
        Sink::drain(
            simd,
            sweep,
            #[inline(always)]
            |at| {
                let (mut left, mut right) = (left.get(simd, at), right.get(simd, at));
                if diagonals {
                    left = left.max(up_left.get(simd, at)).max(down_left.get(simd, at));
                    right = right.max(up_right.get(simd, at)).max(down_right.get(simd, at));
                }
                let column = first_columns[at] as usize;
                let has_left = &has_left[column..=column + T::LANES];
                let beside = left.min(Vector::read(simd, has_left, 0)).max(right.min(Vector::read(simd, has_left, 1)));
                beside.max(up.get(simd, at).max(down.get(simd, at))).plus(weight)
            },
        )
    }
}

impl<T: Value> Shape<T> for Shifts<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => self.sweep_with(simd, sweep))
    }

    fn margin(&self) -> usize {
        if self.grid.rows == 1 { 1 } else { self.grid.columns + 1 }
    }
}
