//! The forward-backward algorithm: each cell's posterior is what leads up to it, times what can follow it.
//!
//! Scaled numbers are tried first. Both passes then bound the truth from above, and a step's floor adds to the whole sum
//! at most the floor times what can follow that step. If that is next to nothing on every step, the answer is proven. If
//! not, logarithms take over.

use std::ops::Range;

use super::answers::{Answers, LogSum};
use super::arithmetic::{Log, LogScale, Overlap, Scaled, Semiring, earn};
use super::counts::{Counts, Tally};
use super::forward::ForwardPass;
use super::observed::Observed;
use super::reader::Reader;
use super::stepper::{Stepper, run_steps};
use super::tiny::TinyForwardBackward;
use super::trellis::Trellis;
use super::weights::{Direction, FramePairs};
use crate::stop::Stop;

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
        let mut answers = Answers::new(first_rows, posteriors, self.topology.hidden_states, observed.steps());
        let mut tally = counts.map(|Counts { sums, position }| Tally::new(self, Counts { sums, position }));
        match TinyForwardBackward::new(self, observed, first_rows.len())? {
            Some(mut tiny) => answers.solve_missing(&mut |sequence, posteriors| {
                tiny.solve(sequence, posteriors, tally.as_mut().map(|tally| &mut tally.totals[..]))
            })?,
            None => ForwardBackward::<Scaled>::solve_missing(self, observed, &mut answers, tally.as_mut())?,
        }
        if answers.missing() > 0 {
            ForwardBackward::<Log>::solve_missing(self, observed, &mut answers, tally.as_mut())?;
        }
        tally.into_iter().for_each(Tally::finish);
        Ok(answers.into_log_z())
    }
}

struct ForwardBackward<'a, S> {
    forward: ForwardPass<'a, S>,
    stepper: Stepper<'a, S>,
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
    fn solve_missing(
        trellis: &'a Trellis,
        observed: Observed<'a>,
        answers: &mut Answers,
        mut tally: Option<&mut Tally>,
    ) -> Result<(), Stop> {
        let frame_len = trellis.topology.frame_len;
        let mut passes = Self {
            forward: ForwardPass::new(trellis, observed, answers.missing())?,
            stepper: Stepper::new(trellis.weights::<S>(Direction::Backward), observed.settings.backend),
            backward: Vec::new(),
            later: vec![0.0; frame_len],
            rescaled_by: 0.0,
            products: vec![0.0; frame_len],
            uncounted: FramePairs { sources: Vec::new(), targets: Vec::new(), frame_len },
        };
        answers.solve_missing(&mut |sequence, posteriors| {
            let log_z = passes.solve(sequence, posteriors, tally.as_deref_mut())?;
            tally.iter_mut().for_each(|tally| tally.end_sequence(log_z.is_some()));
            Ok(log_z)
        })
    }

    fn solve(&mut self, sequence: usize, posteriors: &mut [f64], mut tally: Option<&mut Tally>) -> LogSum {
        let Reader { topology, observed, .. } = self.forward.reader;
        self.uncounted.clear();
        self.forward.run(sequence)?;
        let mut scale = self.forward.scale;
        self.backward = topology.finishing_frame::<S>(observed.timetable.last_stage(), &mut scale);
        let log_z =
            Overlap::of::<S>(self.forward.frame(observed.steps() - 1), &self.backward, &mut self.products).log_z(scale);
        let mut end = observed.steps();
        while end > 0 {
            let run = self.forward.hold_run_before(end)?;
            end = run.start;
            let is_proven = run_steps::<S, _>(
                observed.settings.backend,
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
        let topology = self.forward.reader.topology;
        let last = self.forward.reader.observed.steps() - 1;
        for step in run.rev() {
            let overlap = Overlap::of::<S>(self.forward.frame(step), &self.backward, &mut self.products);
            if overlap.is_too_small() {
                return Ok(false);
            }
            topology.write_shares(&mut self.products, overlap.sum, step, posteriors);
            if let Some(tally) = tally.as_deref_mut().filter(|_| step < last) {
                self.count_transitions_out_of(step, overlap, tally);
            }
            if step > 0 {
                std::mem::swap(&mut self.later, &mut self.backward);
                earn::<S>(&mut self.later, self.forward.earned(step));
                // Posteriors are shares of one step's sum, so the scale of the backward pass does not matter.
                let scale = &mut LogScale::default();
                let matrix = self.forward.reader.matrix(step)?;
                self.rescaled_by = self.stepper.arrive(matrix, step, &self.later, &mut self.backward, scale);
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
        let topology = self.forward.reader.topology;
        let is_full = self.uncounted.sources.len() >= COUNTED_CELLS.min(COUNTED_STEPS * topology.frame_len);
        if is_full || step == 0 || topology.is_changing {
            self.count_uncounted(&mut tally.edges);
        }
        if topology.is_changing {
            tally.end_step(self.forward.reader.sequence, step);
        }
    }

    #[inline(never)]
    fn count_uncounted(&mut self, counts: &mut [f64]) {
        run_steps::<S, _>(
            self.forward.reader.observed.settings.backend,
            #[inline(always)]
            || self.stepper.weights.count::<S>(self.stepper.values(), &self.uncounted, counts),
        );
        self.uncounted.clear();
    }
}
