//! The fast paths, for a number that has nothing but digits, a minus sign and a decimal mark.

use std::hint::select_unpredictable;
use std::ops::Range;

/// A 1 in each byte of a word.
pub(crate) const EACH: u64 = u64::MAX / 0xff;

/// `-123.45` as `(-12345, 2)`, for up to 18 digits.
#[inline]
pub(crate) fn plain(cell: &[u8], mark: u8) -> Option<(i64, u8)> {
    let negative = cell.first() == Some(&b'-');
    let figures = &cell[usize::from(negative)..];
    if figures.len() > 18 || !figures.last()?.is_ascii_digit() {
        return None;
    }
    let mut units = 0;
    let mut decimals = 0;
    for (at, &byte) in figures.iter().enumerate() {
        match byte.wrapping_sub(b'0') {
            digit @ 0..=9 => units = units * 10 + i64::from(digit),
            _ if byte == mark && decimals == 0 => decimals = figures.len() - at - 1,
            _ => return None,
        }
    }
    Some((if negative { -units } else { units }, decimals as u8))
}

/// The units of a cell that has just this many decimals, and up to eight bytes after its sign.
///
/// The eight bytes that end with the cell are loaded as one word, and all digits are converted at once (SWAR). Signs and
/// lengths vary at random, so the code does not branch on them.
#[inline(always)]
pub(super) fn fixed(text: &[u8], cell: Range<usize>, mark: u8, decimals: u8) -> Option<i64> {
    // `first` is the lowest bit of the byte that holds the decimal mark, or with no decimals, of the last digit.
    // `point` is that bit only if there is a mark.
    let first = (1u64 << 56).unbounded_shr(8 * u32::from(decimals));
    let point = if decimals > 0 { first } else { 0 };
    let word = u64::from_le_bytes(*text[..cell.end].last_chunk()?);
    let negative = *text.get(cell.start)? == b'-';
    let length = (cell.end - cell.start).wrapping_sub(negative.into());
    let within = (1..=8).contains(&length).then(|| u64::MAX << (64 - 8 * length))?;
    // Each digit becomes its value, and the mark 0. A byte that is more than that then gets its top bit set.
    let figures = (word ^ (EACH * 0x30) ^ (point * u64::from(mark ^ 0x30))) & within;
    if (figures.wrapping_add(EACH * 0x76 + point * 9) | figures) & (EACH * 0x80) != 0 || within & first == 0 {
        return None;
    }
    // The whole part moves up a byte, over the mark. Then neighbouring digits are joined into numbers below 100, and
    // two multiplications add those up with their powers of 100.
    let digits = figures + (figures & point.saturating_sub(1)) * 0xff;
    let twos = digits * 10 + (digits >> 8);
    let weighed = |twos: u64, high: u64, low: u64| (twos & 0xff_0000_00ff).wrapping_mul((high << 32) + low);
    let units = (weighed(twos, 1_000_000, 100).wrapping_add(weighed(twos >> 16, 10_000, 1)) >> 32) as i64;
    Some(select_unpredictable(negative, -units, units))
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_word_reads_as_its_bytes_do_whatever_is_around_them() {
        let mut random = ChaCha8Rng::seed_from_u64(5);
        let mut numbers = [0; 10];
        for _ in 0..30_000 {
            let text: [u8; 11] = std::array::from_fn(|_| match random.random_range(0..21) {
                20 => random.random(),
                usual => b"01234567890999--.,/:"[usual],
            });
            let cell = random.random_range(0..=10)..10;
            let mark = b".,"[random.random_range(0..2)];
            let is_short = cell.len() <= 8 + usize::from(text[cell.start] == b'-');
            for decimals in 0..=9 {
                let expected = plain(&text[cell.clone()], mark).filter(|exact| is_short && exact.1 == decimals);
                assert_eq!(fixed(&text, cell.clone(), mark, decimals), expected.map(|exact| exact.0), "{text:?}");
                numbers[usize::from(decimals)] += usize::from(expected.is_some());
            }
        }
        assert!(numbers[..8].iter().all(|&count| count > 5), "{numbers:?}");
    }
}
