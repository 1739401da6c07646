//! The forward-backward algorithm: each cell's posterior is what leads up to it, times what can follow it.
//!
//! Scaled numbers are tried first. Both passes then bound the truth from above, and a step's floor adds to the whole sum
//! at most the floor times what can follow that step. If that is next to nothing on every step, the answer is proven. If
//! not, logarithms take over.

use std::ops::Range;

use super::arithmetic::{Log, LogScale, Overlap, Scaled, Semiring, earn, lift};
use super::counts::{Counts, Tally};
use super::forward::ForwardPass;
use super::observed::{Matrices, Observed};
use super::stepper::{Stepper, run_steps};
use super::tiny::TinyForwardBackward;
use super::trellis::Trellis;
use super::weights::{Direction, FramePairs, StepWeights};
use crate::stop::Stop;

/// With more posteriors than this in a sequence, the passes of the two semirings are not held at the same time.
const FEW_POSTERIORS: usize = 1 << 12;

/// Transitions are counted for this many steps at a time, unless their frames have more cells than this.
const COUNTED_STEPS: usize = 16;
const COUNTED_CELLS: usize = 1 << 14;

impl Trellis {
    /// The logarithm of the summed exponentials of each sequence's totals.
    ///
    /// Each hidden state's share of that sum on each step is written to `posteriors`, from the row that `first_rows`
    /// gives for the sequence; or 0, if it has no path. The expected uses of each transition are added to `counts`.
    pub fn posteriors(
        &self,
        observed: Observed,
        first_rows: &[usize],
        posteriors: &mut [f64],
        counts: Option<Counts>,
    ) -> Result<Vec<f64>, Stop> {
        self.search(observed);
        let states = self.topology.hidden_states;
        let mut solver = Solver {
            trellis: self,
            observed,
            sequences: first_rows.len(),
            tiny: TinyForwardBackward::new(self, observed, first_rows.len())?,
            scaled: None,
            log: None,
            tally: counts.map(|Counts { sums, position }| Tally::new(self, Counts { sums, position })),
        };
        let mut log_z = Vec::with_capacity(first_rows.len());
        for (sequence, row) in first_rows.iter().enumerate() {
            log_z.push(solver.solve(sequence, &mut posteriors[row * states..][..observed.steps() * states])?);
        }
        solver.tally.into_iter().for_each(Tally::finish);
        Ok(log_z)
    }
}

/// The passes of each semiring, which are made when a sequence first needs them.
struct Solver<'a> {
    trellis: &'a Trellis,
    observed: Observed<'a>,
    sequences: usize,
    tiny: Option<TinyForwardBackward<'a>>,
    scaled: Option<ForwardBackward<'a, Scaled>>,
    log: Option<ForwardBackward<'a, Log>>,
    tally: Option<Tally<'a>>,
}

impl Solver<'_> {
    fn solve(&mut self, sequence: usize, posteriors: &mut [f64]) -> Result<f64, Stop> {
        let scaled = self.solve_scaled(sequence, posteriors)?;
        self.tally.iter_mut().for_each(|tally| tally.end_sequence(scaled.is_some()));
        if let Some(log_z) = scaled {
            return Ok(log_z);
        }
        let is_large = posteriors.len() > FEW_POSTERIORS;
        self.scaled.take_if(|_| is_large);
        let exact = self.solve_in_logarithms(sequence, posteriors)?;
        self.tally.iter_mut().for_each(|tally| tally.end_sequence(exact.is_some()));
        self.log.take_if(|_| is_large);
        if exact.is_none() {
            posteriors.fill(0.0);
        }
        Ok(exact.unwrap_or(f64::NEG_INFINITY))
    }

    fn solve_scaled(&mut self, sequence: usize, posteriors: &mut [f64]) -> Result<Option<f64>, Stop> {
        if let Some(tiny) = &mut self.tiny {
            return tiny.solve(sequence, posteriors, self.tally.as_mut().map(|tally| &mut tally.edges[..]));
        }
        let passes = match &mut self.scaled {
            Some(passes) => passes,
            empty => empty.insert(ForwardBackward::new(self.trellis, self.observed, self.sequences)?),
        };
        passes.solve(sequence, posteriors, self.tally.as_mut())
    }

    fn solve_in_logarithms(&mut self, sequence: usize, posteriors: &mut [f64]) -> Result<Option<f64>, Stop> {
        let passes = match &mut self.log {
            Some(passes) => passes,
            empty => empty.insert(ForwardBackward::new(self.trellis, self.observed, self.sequences)?),
        };
        passes.solve(sequence, posteriors, self.tally.as_mut())
    }
}

struct ForwardBackward<'a, S> {
    forward: ForwardPass<'a, S>,
    weights: &'a StepWeights,
    stepper: Stepper<S>,
    matrices: Matrices<'a>,
    /// What finishing adds to each cell, and the logarithm of what was divided out of that.
    finishing: (Vec<f64>, f64),
    /// What can follow each cell of the current step.
    backward: Vec<f64>,
    /// The same for the step after it, with each cell's own earnings.
    later: Vec<f64>,
    /// The semiring's factor by which `backward` was rescaled when it was made from `later`.
    rescaled_by: f64,
    /// Room for one frame.
    products: Vec<f64>,
    /// The steps whose transitions are still to be counted.
    uncounted: FramePairs,
}

impl<'a, S: Semiring> ForwardBackward<'a, S> {
    fn new(trellis: &'a Trellis, observed: Observed<'a>, sequences: usize) -> Result<Self, Stop> {
        let topology = &trellis.topology;
        let forward = ForwardPass::new(trellis, observed, sequences)?;
        let mut finishing = topology.finishing_frame(observed.last_stage());
        let log_scale = lift::<S>(&mut finishing);
        Ok(Self {
            forward,
            weights: trellis.weights::<S>(Direction::Backward),
            stepper: Stepper::new(observed.settings.backend),
            matrices: Matrices::new(&observed, topology.hidden_states),
            finishing: (finishing, log_scale),
            backward: vec![0.0; topology.frame_len],
            later: vec![0.0; topology.frame_len],
            rescaled_by: 0.0,
            products: vec![0.0; topology.frame_len],
            uncounted: FramePairs { sources: Vec::new(), targets: Vec::new(), frame_len: topology.frame_len },
        })
    }

    /// The logarithm of the sum, or `None` if there is no path or the sum is too small for the semiring.
    fn solve(
        &mut self,
        sequence: usize,
        posteriors: &mut [f64],
        mut tally: Option<&mut Tally>,
    ) -> Result<Option<f64>, Stop> {
        let last = self.forward.observed.steps() - 1;
        self.forward.turn_to(sequence);
        self.uncounted.clear();
        self.forward.hold(last)?;
        let (finishing, finishing_scale) = &self.finishing;
        self.backward.copy_from_slice(finishing);
        let mut scale = self.forward.scale;
        scale.add(*finishing_scale);
        let log_z = Overlap::of::<S>(self.forward.frame(last), finishing, &mut self.products).log_z(scale);
        for run in self.forward.segments.all_runs().rev() {
            self.forward.hold(run.start)?;
            self.forward.tick(run.len())?;
            let is_proven = run_steps::<S, _>(
                self.forward.observed.settings.backend,
                #[inline(always)]
                || self.go_back(run, posteriors, tally.as_deref_mut()),
            )?;
            if !is_proven {
                return Ok(None);
            }
        }
        Ok(Some(log_z))
    }

    /// Writes the posteriors of some steps, last first, and says whether they can be trusted.
    #[inline(always)]
    fn go_back(
        &mut self,
        run: Range<usize>,
        posteriors: &mut [f64],
        mut tally: Option<&mut Tally>,
    ) -> Result<bool, Stop> {
        let topology = self.forward.topology;
        let states = topology.hidden_states;
        let last = self.forward.observed.steps() - 1;
        for step in run.rev() {
            let overlap = Overlap::of::<S>(self.forward.frame(step), &self.backward, &mut self.products);
            if overlap.is_too_small() {
                return Ok(false);
            }
            topology.write_shares(&mut self.products, overlap.sum, &mut posteriors[step * states..][..states]);
            if let Some(tally) = tally.as_deref_mut().filter(|_| step < last) {
                self.count_transitions_out_of(step, overlap, tally);
            }
            if step > 0 {
                std::mem::swap(&mut self.later, &mut self.backward);
                earn::<S>(&mut self.later, self.forward.earned(step));
                // Posteriors are shares of one step's sum, so the scale of the backward pass does not matter.
                let scale = &mut LogScale::default();
                self.stepper.load(self.weights, self.matrices.leading_to(self.forward.sequence, step)?, scale);
                self.rescaled_by = self.stepper.arrive(self.weights, step, &self.later, &mut self.backward, scale);
            }
        }
        Ok(true)
    }

    /// An edge's probability is forward × weight × later, as a share of the step's `overlap`.
    #[inline(always)]
    fn count_transitions_out_of(&mut self, step: usize, overlap: Overlap, tally: &mut Tally) {
        let inverse = if S::IS_LOGARITHM { -(overlap.log_scale + overlap.sum.ln()) } else { 1.0 / overlap.sum };
        let factor = S::times(self.rescaled_by, inverse);
        self.uncounted.sources.extend_from_slice(&self.later);
        self.uncounted.targets.extend(self.forward.frame(step).iter().map(|&forward| S::times(forward, factor)));
        let topology = self.forward.topology;
        let is_full = self.uncounted.sources.len() >= COUNTED_CELLS.min(COUNTED_STEPS * topology.frame_len);
        if is_full || step == 0 || topology.is_changing {
            self.count_uncounted(&mut tally.edges);
        }
        if topology.is_changing {
            tally.end_step(self.forward.sequence, step);
        }
    }

    #[inline(never)]
    fn count_uncounted(&mut self, counts: &mut [f64]) {
        run_steps::<S, _>(
            self.forward.observed.settings.backend,
            #[inline(always)]
            || self.weights.count::<S>(self.stepper.values(self.weights), &self.uncounted, counts),
        );
        self.uncounted.clear();
    }
}
