//! Grids and lines: each neighbour is the same row, loaded a fixed distance away.

use fearless_simd::{Level, Simd};

use super::{Extremes, Scratch, Shape, Sink, Sweep};
use crate::model::Grid;
use crate::simd::{Buffer, Value, Vector, with_vectors};

/// A grid of one row, whose ends the margins guard.
struct Line<T>(T);

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Line<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        let (weight, left, right) = (self.0, sweep.shifted(-1), sweep.shifted(1));
        with_vectors!(T, level, simd => {
            Sink::drain(simd, sweep, #[inline(always)] |at| left.get(simd, at).max(right.get(simd, at)).plus(Vector::splat(simd, weight)))
        })
    }

    fn margin(&self) -> usize {
        1
    }
}

struct Shifts<T> {
    grid: Grid<T>,
    /// For each vector, the column of its first place; or one beyond `has_left`, if it touches neither side of the grid.
    first_columns: Vec<u32>,
    /// By column, and a vector further: unreachable where a grid row begins, and above every total elsewhere.
    has_left: Buffer<T>,
}

pub(super) fn build<T: Value>(grid: Grid<T>) -> Box<dyn Shape<T>> {
    let Grid { rows, columns, .. } = grid;
    if rows == 1 {
        return Box::new(Line(grid.weight));
    }
    let first_column =
        |place: usize| Some(place % columns).filter(|&column| column == 0 || column + T::LANES >= columns);
    let first_columns =
        (0..rows * columns).step_by(T::LANES).map(|place| first_column(place).unwrap_or(columns + 1) as u32).collect();
    let has_left: Vec<_> =
        (0..=columns + T::LANES).map(|column| if column % columns == 0 { T::NONE } else { T::TOP }).collect();
    Box::new(Shifts { grid, first_columns, has_left: Buffer::from_slice(&has_left) })
}

impl<T: Value> Shifts<T> {
    #[inline(always)]
    fn sweep_with<S: Simd>(&self, simd: S, sweep: &Sweep<T>, diagonals: bool) -> Extremes<T> {
        let (first_columns, has_left, width) =
            (&self.first_columns[..sweep.count()], &self.has_left[..], self.grid.columns as isize);
        let side = isize::from(diagonals);
        let (up_left, up, up_right) =
            (sweep.shifted(-width - side), sweep.shifted(-width), sweep.shifted(-width + side));
        let (weight, left, right) =
            (T::Vector::<S>::splat(simd, self.grid.weight), sweep.shifted(-1), sweep.shifted(1));
        let (down_left, down, down_right) =
            (sweep.shifted(width - side), sweep.shifted(width), sweep.shifted(width + side));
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
                if let Some(has_left) = has_left.get(first_columns[at] as usize..=first_columns[at] as usize + T::LANES)
                {
                    left = left.min(Vector::read(simd, has_left, 0));
                    right = right.min(Vector::read(simd, has_left, 1));
                }
                left.max(right).max(up.get(simd, at).max(down.get(simd, at))).plus(weight)
            },
        )
    }
}

// SAFETY: it writes no frame itself, and leaves `also` and `out` to the sink.
#[allow(unsafe_code)]
unsafe impl<T: Value> Shape<T> for Shifts<T> {
    fn sweep(&self, level: Level, sweep: &Sweep<T>, _: &mut Scratch<T>) -> Extremes<T> {
        with_vectors!(T, level, simd => match sweep.if_plain() {
            Some(plain) if !self.grid.diagonals => self.sweep_with(simd, &plain, false),
            _ => self.sweep_with(simd, sweep, self.grid.diagonals),
        })
    }

    fn margin(&self) -> usize {
        self.grid.columns + 1
    }
}
