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

/// Takes a frame one step forwards, or one backwards.
pub(super) struct Stepper<'a, S> {
    pub(super) weights: &'a StepWeights,
    backend: Backend,
    /// The weights of this step, if they change.
    own_values: Option<Vec<f64>>,
    /// The best path into each cell, for the log semiring.
    best: Vec<f64>,
    semiring: PhantomData<S>,
}

impl<'a, S: Semiring> Stepper<'a, S> {
    pub(super) fn new(weights: &'a StepWeights, backend: Backend) -> Self {
        Self { weights, backend, own_values: None, best: Vec::new(), semiring: PhantomData }
    }

    /// The weights of the latest step.
    #[inline(always)]
    pub(super) fn values(&self) -> &[f64] {
        self.own_values.as_deref().unwrap_or(&self.weights.values)
    }

    /// Writes what arrives in each cell from a `frame`, and returns the semiring's factor by which it rescaled that.
    /// `matrix` has the weights, if they change. What is divided out of it and of the frame goes to `scale`.
    #[inline(always)]
    pub(super) fn arrive(
        &mut self,
        matrix: Option<&[f64]>,
        step: usize,
        frame: &[f64],
        arrived: &mut [f64],
        scale: &mut LogScale,
    ) -> f64 {
        if let Some(matrix) = matrix {
            scale.add(self.load_matrix(matrix));
        }
        let is_odd = step % 2 == 1;
        if const { S::IS_LOGARITHM && S::IS_SUM } {
            let greatest = self.arrive_in_logarithms(is_odd, frame, arrived);
            scale.add(greatest);
            return -greatest;
        }
        arrived.fill(S::ZERO);
        if const { S::IS_LOGARITHM } {
            self.multiply_apart::<S>(frame, frame, arrived, is_odd);
            return 0.0;
        }
        self.weights.multiply::<S>(self.values(), frame, frame, arrived, is_odd);
        let Some((factor, log_inverse)) = rescaling(sum(frame)) else { return 1.0 };
        arrived.iter_mut().for_each(|total| *total *= factor);
        scale.add(log_inverse);
        factor
    }

    /// Returns the logarithm of what it divided out.
    #[inline(never)]
    fn load_matrix(&mut self, matrix: &[f64]) -> f64 {
        let entries = &*self.weights.values;
        let values = self.own_values.get_or_insert_with(|| vec![0.0; entries.len()]);
        for (value, &entry) in values.iter_mut().zip(entries) {
            *value = if entry < 0.0 { entry } else { matrix[entry as usize] };
        }
        run_steps::<S, _>(
            self.backend,
            #[inline(always)]
            || lift::<S>(values),
        )
    }

    /// Returns what it took off every cell.
    fn arrive_in_logarithms(&mut self, is_odd: bool, frame: &[f64], arrived: &mut [f64]) -> f64 {
        let mut best = std::mem::take(&mut self.best);
        best.clear();
        best.resize(frame.len(), Tropical::ZERO);
        self.multiply_apart::<Tropical>(frame, frame, &mut best, !is_odd);
        arrived.fill(0.0);
        self.multiply_apart::<Log>(frame, &best, arrived, is_odd);
        let greatest = greatest(&best);
        arrived.iter_mut().zip(&best).for_each(|(sum, best)| *sum = (best - greatest) + sum.ln());
        self.best = best;
        greatest
    }

    /// [`StepWeights::multiply`] as a call of its own, which all passes share.
    #[inline(never)]
    fn multiply_apart<Sums: Semiring>(&self, frame: &[f64], best: &[f64], sums: &mut [f64], is_odd: bool) {
        self.backend.run(
            #[inline(always)]
            || self.weights.multiply::<Sums>(self.values(), frame, best, sums, is_odd),
        );
    }
}
