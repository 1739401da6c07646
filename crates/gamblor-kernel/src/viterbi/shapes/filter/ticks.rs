//! Doubles rounded to 16 bits.

/// The targets in a block. In ticks they fill one vector.
pub(crate) const WIDTH: usize = 32;

/// The nearest whole number that fits in 16 bits. NaN, which a target with no edge comes to, gives the greatest.
#[inline(always)]
pub(super) fn rounded(ticks: f64) -> i16 {
    const LOW: f32 = i16::MIN as f32;
    const HIGH: f32 = i16::MAX as f32;
    // Adding 1.5 × 2²³ leaves the whole number in the lowest bits. Unlike a cast, that is done in vectors.
    const SHIFTER: f32 = 12_582_912.0;

    let ticks = ticks as f32;
    let ticks = if ticks < HIGH { ticks } else { HIGH };
    let ticks = if ticks > LOW { ticks } else { LOW };
    (ticks + SHIFTER).to_bits() as i16
}
