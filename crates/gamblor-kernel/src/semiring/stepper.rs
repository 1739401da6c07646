//! One step of the recurrence, in either direction.
//!
//! Scaled steps are cheap and common, so their whole loop is compiled for each instruction set. Steps in logarithms are
//! dear or rare. Only their product is compiled so, once for all passes, which keeps the build short.

use std::marker::PhantomData;

use super::arithmetic::{Log, LogScale, Semiring, Tropical, greatest, lift, rescaling, sum};
use super::weights::StepWeights;
use crate::simd::Backend;

/// Calls an `#[inline(always)]` closure that loops over steps.
#[inline(always)]
pub(super) fn run_steps<S: Semiring, R>(backend: Backend, steps: impl FnOnce() -> R) -> R {
    if const { S::IS_LOGARITHM } { steps() } else { backend.run(steps) }
}

/// Takes a frame one step forwards, or one backwards. The same weights must be given to each of its methods.
pub(super) struct Stepper<S> {
    backend: Backend,
    /// The weights of this step, if they change.
    own_values: Option<Vec<f64>>,
    /// The best path into each cell, for the log semiring.
    best: Vec<f64>,
    semiring: PhantomData<S>,
}

impl<S: Semiring> Stepper<S> {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, own_values: None, best: Vec::new(), semiring: PhantomData }
    }

    /// Takes the weights of the next step from a matrix, if they change. What is divided out goes to `scale`.
    #[inline(always)]
    pub(super) fn load(&mut self, weights: &StepWeights, matrix: Option<&[f64]>, scale: &mut LogScale) {
        if let Some(matrix) = matrix {
            scale.add(self.load_matrix(weights, matrix));
        }
    }

    #[inline(never)]
    fn load_matrix(&mut self, weights: &StepWeights, matrix: &[f64]) -> f64 {
        let values = self.own_values.get_or_insert_with(|| vec![0.0; weights.values.len()]);
        for (value, &entry) in values.iter_mut().zip(&*weights.values) {
            *value = if entry < 0.0 { entry } else { matrix[entry as usize] };
        }
        run_steps::<S, _>(
            self.backend,
            #[inline(always)]
            || lift::<S>(values),
        )
    }

    /// The weights of this step.
    #[inline(always)]
    pub(super) fn values<'a>(&'a self, weights: &'a StepWeights) -> &'a [f64] {
        self.own_values.as_deref().unwrap_or(&weights.values)
    }

    /// Writes what arrives in each cell from a `frame`, and returns the semiring's factor by which it rescaled that.
    /// What is divided out goes to `scale`, except for the `log_scale` of weights that never change.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        weights: &StepWeights,
        step: usize,
        frame: &[f64],
        arrived: &mut [f64],
        scale: &mut LogScale,
    ) -> f64 {
        let is_odd = step % 2 == 1;
        if const { S::IS_LOGARITHM && S::IS_SUM } {
            return self.arrive_in_logarithms(weights, is_odd, frame, arrived, scale);
        }
        arrived.fill(S::ZERO);
        if const { S::IS_LOGARITHM } {
            multiply_apart::<S>(self.backend, weights, self.values(weights), frame, frame, arrived, is_odd);
            return 0.0;
        }
        weights.multiply::<S>(self.values(weights), frame, frame, arrived, is_odd);
        let Some((factor, log_inverse)) = rescaling(sum(frame)) else { return 1.0 };
        arrived.iter_mut().for_each(|total| *total *= factor);
        scale.add(log_inverse);
        factor
    }

    fn arrive_in_logarithms(
        &mut self,
        weights: &StepWeights,
        is_odd: bool,
        frame: &[f64],
        arrived: &mut [f64],
        scale: &mut LogScale,
    ) -> f64 {
        let values = self.own_values.as_deref().unwrap_or(&weights.values);
        self.best.clear();
        self.best.resize(frame.len(), Tropical::ZERO);
        multiply_apart::<Tropical>(self.backend, weights, values, frame, frame, &mut self.best, !is_odd);
        arrived.fill(0.0);
        multiply_apart::<Log>(self.backend, weights, values, frame, &self.best, arrived, is_odd);
        let greatest = greatest(&self.best);
        arrived.iter_mut().zip(&self.best).for_each(|(sum, best)| *sum = (best - greatest) + sum.ln());
        scale.add(greatest);
        -greatest
    }
}

/// [`StepWeights::multiply`] as a call of its own, which all the passes of a semiring share.
#[inline(never)]
fn multiply_apart<S: Semiring>(
    backend: Backend,
    weights: &StepWeights,
    values: &[f64],
    frame: &[f64],
    best: &[f64],
    sums: &mut [f64],
    is_odd: bool,
) {
    backend.run(
        #[inline(always)]
        || weights.multiply::<S>(values, frame, best, sums, is_odd),
    );
}
