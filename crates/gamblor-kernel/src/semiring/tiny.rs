//! Scaled forward-backward for a plain model of at most eight states.
//!
//! With so few, a step is a short chain of operations, and its overhead is everything. So the loops are compiled for each
//! number of states, and keep the frame in registers. The forward frames are stored where their posteriors will go, so
//! nothing is computed twice but the rewards' exponentials. Every sum is made in the same order as in the general pass.

use std::array;
use std::ops::Range;

use super::answers::LogSum;
use super::arithmetic::{
    LANES, LogScale, Overlap, Scaled, Semiring, exponentiate, lower_rows, rescaling, sum, without_floors,
};
use super::observed::Observed;
use super::reader::Reader;
use super::trellis::Trellis;
use super::weights::{Direction, StepWeights};
use crate::stop::Stop;

pub(super) struct TinyForwardBackward<'a> {
    trellis: &'a Trellis,
    reader: Reader<'a>,
    /// What each place earns on each step of one run.
    earned: Vec<f64>,
}

impl<'a> TinyForwardBackward<'a> {
    /// `None` if the model is not tiny.
    pub(super) fn new(trellis: &'a Trellis, observed: Observed<'a>, sequences: usize) -> Result<Option<Self>, Stop> {
        let topology = &trellis.topology;
        let weights = trellis.weights::<Scaled>(Direction::Forward);
        if !topology.is_plain() || topology.is_changing || !weights.is_one_vector() {
            return Ok(None);
        }
        let reader = Reader::new(topology, weights, observed, 2 * sequences)?;
        Ok(Some(Self { trellis, earned: vec![0.0; reader.run_len * topology.places], reader }))
    }

    /// If it finds the sum, it adds to the `counts`, which lie as the backward weights do.
    pub(super) fn solve(&mut self, sequence: usize, posteriors: &mut [f64], counts: Option<&mut [f64]>) -> LogSum {
        self.reader.sequence = sequence;
        let solve = match self.trellis.topology.places {
            1 => Self::solve_for::<1>,
            2 => Self::solve_for::<2>,
            3 => Self::solve_for::<3>,
            4 => Self::solve_for::<4>,
            5 => Self::solve_for::<5>,
            6 => Self::solve_for::<6>,
            7 => Self::solve_for::<7>,
            _ => Self::solve_for::<8>,
        };
        solve(self, posteriors, counts)
    }

    fn solve_for<const N: usize>(&mut self, posteriors: &mut [f64], counts: Option<&mut [f64]>) -> LogSum {
        let frames = posteriors.as_chunks_mut::<N>().0;
        let mut scale = self.forward(frames)?;
        let finishing =
            self.reader.topology.finishing_frame::<Scaled>(self.reader.observed.timetable.last_stage(), &mut scale);
        let log_z =
            Overlap::of::<Scaled>(&padded(frames[frames.len() - 1]), &finishing, &mut [0.0; LANES]).log_z(scale);
        let mut pass = BackwardPass {
            weights: square(self.trellis.weights::<Scaled>(Direction::Backward)),
            backward: array::from_fn(|place| finishing[place]),
            later: [0.0; N],
            pair_sums: counts.is_some().then_some([[0.0; N]; N]),
        };
        for run in self.reader.runs(0..frames.len()).rev() {
            self.reader.tick(run.len())?;
            // The forward pass has left the last run's earnings.
            if run.end < frames.len() {
                self.read_earnings::<N>(run.clone(), &mut LogScale::default())?;
            }
            if !pass.go_back(&mut frames[run.clone()], &self.earned.as_chunks().0[..run.len()]) {
                return Ok(None);
            }
        }
        counts.into_iter().for_each(|counts| pass.add_counts(counts));
        Ok(Some(log_z))
    }

    /// Writes every frame, and returns what was divided out.
    fn forward<const N: usize>(&mut self, frames: &mut [[f64; N]]) -> Result<LogScale, Stop> {
        let weights = self.trellis.weights::<Scaled>(Direction::Forward);
        let matrix = square::<N>(weights);
        let mut scale = weights.scale_of_steps(frames.len());
        for run in self.reader.runs(0..frames.len()) {
            self.reader.tick(run.len())?;
            self.read_earnings::<N>(run.clone(), &mut scale)?;
            let mut earned = &self.earned.as_chunks::<N>().0[..run.len()];
            if run.start == 0 {
                let mut arrived = [0.0; LANES];
                scale.add(self.reader.topology.begin::<Scaled>(&mut arrived));
                frames[0] = array::from_fn(|place| Scaled::total(arrived[place], earned[0][place]));
                earned = &earned[1..];
            }
            let first = run.start.max(1);
            let mut frame = frames[first - 1];
            for (stored, earned) in frames[first..].iter_mut().zip(earned) {
                let mut arrived = multiply(&matrix, frame);
                if let Some((factor, log_inverse)) = rescaling(sum(&padded(frame))) {
                    arrived = arrived.map(|total| total * factor);
                    scale.add(log_inverse);
                }
                frame = array::from_fn(|place| Scaled::total(arrived[place], earned[place]));
                *stored = frame;
            }
        }
        Ok(scale)
    }

    #[inline(always)]
    fn read_earnings<const N: usize>(&mut self, run: Range<usize>, scale: &mut LogScale) -> Result<(), Stop> {
        let earned = &mut self.earned[..run.len() * N];
        self.reader.observed.read_rewards(self.reader.sequence, run, earned)?;
        lower_rows(earned, N, scale);
        exponentiate_with(&self.reader.observed, earned);
        Ok(())
    }
}

/// It is not generic, so there is one copy for each instruction set.
#[inline(never)]
fn exponentiate_with(observed: &Observed, values: &mut [f64]) {
    observed.settings.backend.run(
        #[inline(always)]
        || exponentiate(values),
    );
}

struct BackwardPass<const N: usize> {
    weights: [[f64; N]; N],
    /// What can follow each state of the current step.
    backward: [f64; N],
    /// The same for the step after it, with each state's own earnings, and rescaled as `backward` was.
    later: [f64; N],
    /// If transitions are counted: each one's count divided by its weight, by its later state and then its earlier one.
    pair_sums: Option<[[f64; N]; N]>,
}

impl<const N: usize> BackwardPass<N> {
    /// Turns some forward frames into posteriors, last first, and says whether they can be trusted.
    fn go_back(&mut self, frames: &mut [[f64; N]], earned: &[[f64; N]]) -> bool {
        let mut backward = self.backward;
        let mut later = self.later;
        for (frame, earned) in frames.iter_mut().zip(earned).rev() {
            let products: [f64; N] = array::from_fn(|place| frame[place] * backward[place]);
            let overlap = Overlap { sum: sum(&padded(products)), log_scale: 0.0 };
            if overlap.is_too_small() {
                return false;
            }
            let inverse = 1.0 / overlap.sum;
            if let Some(pair_sums) = &mut self.pair_sums {
                let normalised = frame.map(|forward| forward * inverse);
                for (sums, later) in pair_sums.iter_mut().zip(later) {
                    *sums = array::from_fn(|place| sums[place] + normalised[place] * later);
                }
            }
            *frame = products.map(|product| without_floors(product * inverse));
            later = array::from_fn(|place| Scaled::total(backward[place], earned[place]));
            backward = multiply(&self.weights, later);
            if let Some((factor, _)) = rescaling(sum(&padded(later))) {
                backward = backward.map(|total| total * factor);
                later = later.map(|total| total * factor);
            }
        }
        self.backward = backward;
        self.later = later;
        true
    }

    fn add_counts(&self, counts: &mut [f64]) {
        let rows = self.pair_sums.iter().flatten().zip(&self.weights);
        for (counts, (sums, weights)) in counts.chunks_mut(LANES).zip(rows) {
            (0..N).for_each(|place| counts[place] += sums[place] * weights[place]);
        }
    }
}

/// The weights by source and then by target.
fn square<const N: usize>(weights: &StepWeights) -> [[f64; N]; N] {
    array::from_fn(|source| array::from_fn(|target| weights.values[source * LANES + target]))
}

#[inline(always)]
fn multiply<const N: usize>(weights: &[[f64; N]; N], frame: [f64; N]) -> [f64; N] {
    let mut sums = weights[0].map(|weight| frame[0] * weight);
    for source in 1..N {
        sums = array::from_fn(|target| sums[target] + frame[source] * weights[source][target]);
    }
    sums
}

/// A whole vector. Adding −0 changes nothing, so the compiler drops the padding from sums.
#[inline(always)]
fn padded<const N: usize>(frame: [f64; N]) -> [f64; LANES] {
    array::from_fn(|lane| if lane < N { frame[lane] } else { -0.0 })
}
