//! Putting each problem's rewards in a lane of its own.

use fearless_simd::Simd;

use crate::simd::{Backend, MOST_LANES, Value, Vector, max, min, with_vectors};

/// The least and the greatest of some rewards and zero.
pub(super) struct RewardRange<T> {
    pub(super) least: T,
    pub(super) greatest: T,
}

/// `problems` has up to a vector of problems, of `len` rewards each. `lanes` gets a vector for each of those `len`.
pub(super) fn transpose<T: Value>(backend: Backend, problems: &[T], len: usize, lanes: &mut [T]) -> RewardRange<T> {
    if problems.len() == T::LANES * len && len >= T::SHORT_LANES {
        with_vectors!(T, backend.level, simd => by_squares(simd, problems, len, lanes))
    } else {
        one_by_one(problems, len, lanes)
    }
}

fn one_by_one<T: Value>(problems: &[T], len: usize, lanes: &mut [T]) -> RewardRange<T> {
    let mut range = RewardRange { least: T::ZERO, greatest: T::ZERO };
    for (lane, problem) in problems.chunks_exact(len).enumerate() {
        for (&reward, vector) in problem.iter().zip(lanes.chunks_exact_mut(T::LANES)) {
            vector[lane] = reward;
            range.least = min(range.least, reward);
            range.greatest = max(range.greatest, reward);
        }
    }
    range
}

/// Transposes a full vector of problems in squares of short vectors, as such a square fits in the registers.
#[inline(always)]
fn by_squares<S: Simd, T: Value>(simd: S, problems: &[T], len: usize, lanes: &mut [T]) -> RewardRange<T> {
    let side = T::SHORT_LANES;
    let zero = T::ShortVector::<S>::splat(simd, T::ZERO);
    let mut least = zero;
    let mut greatest = zero;
    for first_lane in (0..T::LANES).step_by(side) {
        let problems = &problems[first_lane * len..][..side * len];
        for first in (0..len).step_by(side) {
            // The last square overlaps the one before.
            let first = first.min(len - side);
            let mut square = [zero; MOST_LANES / 2];
            for (lane, row) in square[..side].iter_mut().enumerate() {
                *row = Vector::read(simd, problems, lane * len + first);
                least = least.min(*row);
                greatest = greatest.max(*row);
            }
            transpose_square::<S, T>(&mut square);
            let vectors = lanes[first * T::LANES..][..side * T::LANES].chunks_exact_mut(T::LANES);
            for (vector, row) in vectors.zip(&square[..side]) {
                row.write(vector, first_lane);
            }
        }
    }
    RewardRange { least: least.least(), greatest: greatest.greatest() }
}

/// Each round of interleaving rotates the bits of a value's index by one, until row and column have changed places.
#[inline(always)]
fn transpose_square<S: Simd, T: Value>(square: &mut [T::ShortVector<S>; MOST_LANES / 2]) {
    let half = T::SHORT_LANES / 2;
    for _ in 0..T::SHORT_LANES.ilog2() {
        let rows = *square;
        for row in 0..half {
            (square[2 * row], square[2 * row + 1]) = rows[row].interleave(rows[row + half]);
        }
    }
}
