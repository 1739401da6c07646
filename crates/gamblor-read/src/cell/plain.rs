//! The fast path for a number that has nothing but digits, a minus sign and a decimal mark.

use std::hint::select_unpredictable;
use std::ops::Range;

/// A 1 in each byte of a word.
pub(crate) const EACH: u64 = u64::MAX / 0xff;

/// `-123.45` as `(-12345, 2)`, for up to 18 digits. The cell is a part of some text.
#[inline(always)]
pub(crate) fn plain(text: &[u8], cell: Range<usize>, mark: u8) -> Option<(i64, u8)> {
    match text[..cell.end].last_chunk() {
        Some(&word) if (1..=8).contains(&cell.len()) => in_word(u64::from_le_bytes(word), cell.len() as u32, mark),
        _ => by_bytes(&text[cell], mark),
    }
}

fn by_bytes(cell: &[u8], mark: u8) -> Option<(i64, u8)> {
    let negative = cell.first() == Some(&b'-');
    let figures = &cell[usize::from(negative)..];
    if figures.len() > 18 || !figures.last()?.is_ascii_digit() {
        return None;
    }
    let (mut units, mut decimals) = (0, 0);
    for (at, &byte) in figures.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..=9 => units = units * 10 + i64::from(digit),
            _ if byte == mark && decimals == 0 => decimals = figures.len() - at - 1,
            _ => return None,
        }
    }
    Some((if negative { -units } else { units }, decimals as u8))
}

/// Reads the last bytes of a word all at once. Signs and lengths vary at random, so no branch depends on them.
#[inline(always)]
fn in_word(word: u64, length: u32, mark: u8) -> Option<(i64, u8)> {
    let negative = (word >> (64 - 8 * length)) as u8 == b'-';
    let figures = (word ^ (EACH * 0x30)) & !u64::MAX.unbounded_shr(8 * (length - u32::from(negative)));
    // A 1 in each byte that is over 9. There may be one such, which is the mark.
    let point = ((figures.wrapping_add(EACH * 0x76) | figures) >> 7) & EACH;
    let (marked, whole) = (figures & (point * 0xff), figures & point.saturating_sub(1));
    let ends_well = ((word >> 56) as u8).is_ascii_digit();
    if !ends_well || point & point.wrapping_sub(1) != 0 || marked != point * u64::from(mark ^ 0x30) {
        return None;
    }
    // The whole part moves up over the mark. Then neighbouring digits join in twos, in fours, and as one.
    let digits = (figures ^ marked ^ whole) | (whole << 8);
    let twos = (digits.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    let units = (fours.wrapping_mul((10_000 << 32) + 1) >> 32) as i64;
    Some((select_unpredictable(negative, -units, units), (point.leading_zeros() / 8 % 8) as u8))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_word_reads_as_its_bytes_do_whatever_comes_before_them() {
        let (mut random, mut numbers) = (ChaCha8Rng::seed_from_u64(5), 0);
        for _ in 0..50_000 {
            let word: [u8; 8] = std::array::from_fn(|_| match random.random_range(0..17) {
                16 => random.random(),
                usual => b"01234567899-.,/:"[usual],
            });
            let (length, mark) = (random.random_range(1..=8), b".,"[random.random_range(0..2)]);
            let expected = by_bytes(&word[8 - length..], mark);
            assert_eq!(plain(&word, 8 - length..8, mark), expected, "{word:?}, {length}");
            numbers += usize::from(expected.is_some());
        }
        assert!(numbers > 10_000);
    }
}
