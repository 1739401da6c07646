//! One sort for every type of record. A generic sort is several kilobytes of code for each type that it is used with.

/// The indices of `keys`, from the least key to the greatest. Equal keys keep their order.
pub(crate) fn sorted_indices(keys: &[u64]) -> Vec<usize> {
    let mut pairs: Vec<(u64, usize)> = keys.iter().copied().zip(0..).collect();
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, index)| index).collect()
}
