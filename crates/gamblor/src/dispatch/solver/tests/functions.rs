//! The operations on functions, against their definitions at single points.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::convolution::Convolver;
use super::super::envelope::lower;
use super::super::piecewise::{Segment, Tolerance, clip, push, touching};

const TOLERANCE: Tolerance = Tolerance { energy: 1e-11, money: 1e-11 };
/// Breakpoints are multiples of this. No double holds it, so sums are rounded.
const UNIT: f64 = 0.3;

/// A function with bends both ways, jumps, gaps and lone points.
fn function(random: &mut ChaCha8Rng, most_segments: usize) -> Vec<Segment> {
    let mut function = Vec::new();
    let mut level = -UNIT * f64::from(random.random_range(0..4));
    let mut value = 0.0;
    for _ in 0..random.random_range(1..=most_segments) {
        if random.random_bool(0.1) {
            level += UNIT;
        }
        if random.random_bool(0.2) {
            value += UNIT * f64::from(random.random_range(-3..=3));
        }
        let end = level + UNIT * f64::from(random.random_range(0..4));
        let segment = Segment::new(level, end, value, f64::from(random.random_range(-3..=3)));
        push(&mut function, segment, &TOLERANCE);
        level = end;
        value = segment.end_value();
    }
    function
}

fn value(function: &[Segment], level: f64) -> f64 {
    touching(function, level - 1e-9, level + 1e-9).map(|segment| segment.at(level)).fold(f64::INFINITY, f64::min)
}

#[track_caller]
fn assert_is(function: &[Segment], expected: impl Fn(f64) -> f64, seed: u64) {
    assert!(function.iter().all(|segment| segment.start <= segment.end), "seed {seed}");
    assert!(function.windows(2).all(|pair| pair[0].end <= pair[1].start + 1e-10), "seed {seed}");
    for level in (-24..120).map(|thirds| f64::from(thirds) * UNIT / 3.0) {
        let found = value(function, level);
        let wanted = expected(level);
        assert!(found == wanted || (found - wanted).abs() < 1e-8, "seed {seed}: {found} at {level}, not {wanted}");
    }
}

#[test]
fn a_convolution_is_the_least_sum_at_every_level() {
    let mut convolver = Convolver::new(TOLERANCE);
    let mut result = Vec::new();
    for seed in 0..600 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let long = function(&mut random, 9);
        let kernel = function(&mut random, 4);
        convolver.convolve(&long, &kernel, &mut result);
        // Some best split of a level puts one of the two parts at the end of a segment.
        let from_ends = |ends: &[Segment], other: &[Segment], level: f64| {
            let parts = ends.iter().flat_map(|segment| [segment.start, segment.end]);
            parts.map(|part| value(ends, part) + value(other, level - part)).fold(f64::INFINITY, f64::min)
        };
        assert_is(&result, |level| from_ends(&long, &kernel, level).min(from_ends(&kernel, &long, level)), seed);
    }
}

#[test]
fn an_envelope_is_the_lower_value_and_clipping_keeps_what_is_inside() {
    for seed in 0..600 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let ours = function(&mut random, 7);
        let theirs = function(&mut random, 7);
        let mut envelope = ours.clone();
        lower(&mut envelope, &theirs, &mut Vec::new(), &TOLERANCE);
        assert_is(&envelope, |level| value(&ours, level).min(value(&theirs, level)), seed);

        let low = UNIT * f64::from(random.random_range(-2..4));
        let high = low + UNIT * f64::from(random.random_range(0..5));
        let mut clipped = Vec::new();
        clip(&ours, low, high, &mut clipped, &TOLERANCE);
        let inside = low - 1e-9..high + 1e-9;
        assert_is(&clipped, |level| if inside.contains(&level) { value(&ours, level) } else { f64::INFINITY }, seed);
    }
}
