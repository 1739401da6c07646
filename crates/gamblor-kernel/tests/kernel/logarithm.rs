//! The vector logarithm against the system's, to the bit. Only Linux's is known to be close enough for that.

#![cfg(target_os = "linux")]

use gamblor_kernel::{Backend, take_logarithms};
use rand::prelude::*;

use crate::seeds;

#[test]
fn logarithms_are_the_systems() {
    let odd = [0.0, -0.0, 1.0, -1.0, 0.5, 2.0, f64::MIN_POSITIVE, 5e-324, f64::MAX, f64::INFINITY, f64::NAN];
    for (seed, mut rng) in seeds(100) {
        let mut value = |kind| match kind % 5 {
            0 => rng.random(),
            1 => f64::from_bits(rng.random()),
            2 => 1.0 + rng.random_range(-0.5..0.5) * 0.5f64.powi(rng.random_range(0..54)),
            // The series converges most slowly here, and its result is near a power of two there.
            3 => rng.random_range(0.70..0.72),
            _ => {
                (-0.5f64.powi(rng.random_range(-6..20))).exp()
                    * (1.0 + f64::from(rng.random_range(-4..4)) * f64::EPSILON)
            }
        };
        let given: Vec<f64> = odd.into_iter().chain((0..3_000 + seed).map(&mut value)).collect();
        for backend in Backend::all() {
            let mut found = given.clone();
            take_logarithms(backend, &mut found);
            for (given, found) in given.iter().zip(found) {
                assert!(
                    found.to_bits() == given.ln().to_bits() || (found.is_nan() && given.ln().is_nan()),
                    "{given:e}"
                );
            }
        }
    }
}
