//! The system's logarithms, to the last bit, three times as fast.
//!
//! A decoder's ties turn on that bit, so no other logarithm will do. But a good library's is within 0.52 units in the last
//! place, and so has no choice of result unless the truth lies near the midpoint of two doubles. Here each logarithm is
//! taken in vectors, to several bits more than a double holds. Only the one in twenty that is near a midpoint is left to
//! the library.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::simd::Backend;

/// Each stage is a long chain of operations. Taking this many values through one before the next lets chains overlap.
const BLOCK: usize = 64;

/// Nearer than this many units to a double, the truth leaves the library no other. glibc and musl state 0.52 for theirs.
const NEAR: f64 = 0.478;

/// The most by which the series' tail can be out, as a share of itself: eight roundings.
const TAIL_ERROR: f64 = 4.0 * f64::EPSILON;

/// ln 2 in two parts, the first so short that its product with an exponent is exact.
const LN_2: (f64, f64) = (f64::from_bits(0x3fe6_2e42_fefa_3800), 5.497_923_018_708_371e-14);

const EXPONENT: u64 = 0x7ff << 52;

/// Replaces each value by its `ln`, if the system's `ln` is within 0.52 units in the last place. It is slower than that
/// on a processor with no fused multiplication and addition.
pub fn take_logarithms(backend: Backend, values: &mut [f64]) {
    let (blocks, rest) = values.as_chunks_mut::<BLOCK>();
    backend.run(
        #[inline(always)]
        || {
            for block in blocks {
                let (given, mut in_doubt) = (*block, estimate(block));
                while in_doubt != 0 {
                    let lane = in_doubt.trailing_zeros() as usize;
                    (block[lane], in_doubt) = (given[lane].ln(), in_doubt & (in_doubt - 1));
                }
            }
        },
    );
    rest.iter_mut().for_each(|value| *value = value.ln());
}

/// With x = 2ᵏ m, and s = (m − 1) / (m + 1), ln x = k ln 2 + 2s + 2s³/3 + 2s⁵/5 + … Returns a bit for each in doubt.
#[inline(always)]
fn estimate(block: &mut [f64; BLOCK]) -> u64 {
    let ([mut twos, mut ratios, mut slips, mut tails], mut in_doubt) = ([[0.0; BLOCK]; 4], 0);
    for lane in 0..BLOCK {
        // This puts m between √½ and √2, and so s within 0.172 of 0.
        let bits = block[lane].to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits());
        twos[lane] = f64::from_bits(bits >> 52 | 0x433 << 52) - ((1u64 << 52) + 1023) as f64;
        let above = f64::from_bits((bits & ((1 << 52) - 1)) + FRAC_1_SQRT_2.to_bits()) - 1.0;
        let (below, inverse) = (above + 2.0, 1.0 / (above + 2.0));
        ratios[lane] = above * inverse;
        // What rounding took from s.
        slips[lane] = ratios[lane].mul_add((below - 2.0) - above, ratios[lane].mul_add(-below, above)) * inverse;
    }
    for (tail, &s) in tails.iter_mut().zip(&ratios) {
        let (z, z2) = (s * s, (s * s) * (s * s));
        let pair = |power: f64| z.mul_add(2.0 / (power + 2.0), 2.0 / power);
        let later = z2.mul_add(2.0 / 21.0 * z2 + pair(17.0), pair(13.0));
        *tail = (s * z) * z.mul_add((z2 * z2).mul_add(later, z2.mul_add(pair(9.0), pair(5.0))), 2.0 / 3.0);
    }
    for lane in 0..BLOCK {
        let (k, s, tail) = (twos[lane], ratios[lane], tails[lane]);
        let head = k.mul_add(LN_2.0, s + s);
        let dropped = k.mul_add(LN_2.0, -head) + (s + s);
        let small = slips[lane].mul_add((s + s).mul_add(s, 2.0), k.mul_add(LN_2.1, dropped)) + tail;
        let (sum, is_normal) = (head + small, (block[lane] >= f64::MIN_POSITIVE) & (block[lane] <= f64::MAX));
        // Below a power of two, the unit is the smaller one.
        let unit = f64::from_bits(sum.to_bits().wrapping_sub(1) & EXPONENT) * f64::EPSILON;
        let is_near = tail.abs().mul_add(TAIL_ERROR, ((head - sum) + small).abs()) < NEAR * unit;
        (block[lane], in_doubt) = (sum, in_doubt | u64::from(!(is_near & is_normal)) << lane);
    }
    in_doubt
}
