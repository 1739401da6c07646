//! Smaller numbers and lists, from which each problem builds its smaller cases. The largest changes come first.
//!
//! The judge runs a program on each one, so a long list offers only a few dozen.

use std::iter::successors;

const MOST_PIECES: usize = 16;

/// The least numbers that 32 bits and a double can't hold. Above them, a program may fail on one number and pass
/// on the next, so halving does not find the smallest.
pub(crate) const BEYOND_A_TYPE: [u64; 2] = [1 << 32, (1 << 53) + 1];

/// Numbers from `least` up to just below `value`, closing in on it by halves.
pub(crate) fn numbers(value: u64, least: u64) -> impl Iterator<Item = u64> {
    let drops = successors(Some(value.saturating_sub(least)), |drop| Some(drop / 2));
    drops.take_while(|&drop| drop > 0).map(move |drop| value - drop)
}

/// The list without one of its halves, then without one of its quarters, and so on. None is empty.
pub(crate) fn sublists<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let len = items.len();
    let widths = successors(Some(len.div_ceil(2)), |&width| (width > 1).then(|| width.div_ceil(2)));
    let widths = widths.take_while(move |&width| width < len && len / width <= MOST_PIECES);
    let holes = widths.flat_map(move |width| (0..len).step_by(width).map(move |start| start..len.min(start + width)));
    holes.map(|hole| [&items[..hole.start], &items[hole.end..]].concat())
}

/// The list with one item replaced by a smaller one, once the list is short enough for that to be worth the runs.
pub(crate) fn items<T: Clone, I: Iterator<Item = T>>(
    items: &[T],
    smaller: impl Fn(T) -> I,
) -> impl Iterator<Item = Vec<T>> {
    let count = if items.len() <= MOST_PIECES { items.len() } else { 0 };
    (0..count).flat_map(move |at| {
        smaller(items[at].clone()).map(move |item| [&items[..at], &[item], &items[at + 1..]].concat())
    })
}

/// A list of positive numbers with fewer numbers, then with all of them scaled down, then with one of them lowered.
pub(crate) fn positives(list: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    let scaled = [1000, 10, 2].into_iter().map(|by| list.iter().map(|number| number.div_ceil(by)).collect());
    let scaled = scaled.filter(move |scaled: &Vec<u64>| scaled != list);
    sublists(list).chain(scaled).chain(items(list, |number| numbers(number, 1)))
}
