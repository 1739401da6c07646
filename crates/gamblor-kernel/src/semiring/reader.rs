//! What a pass reads, and how it cuts its steps: into segments that it holds, and those into runs between which it polls.

use std::ops::Range;

use super::arithmetic::{LANES, LogScale, Semiring, exponentiate, lower_rows};
use super::observed::{Matrices, Observed};
use super::topology::Topology;
use super::weights::StepWeights;
use crate::meter::Meter;
use crate::stop::Stop;

/// A segment of this many bytes stays in cache.
const SEGMENT_BYTES: usize = 128 << 10;

/// A step is worth storing if each of its vectors takes this many operations.
const DEAR_VECTOR: usize = 32;

/// Dear steps are all kept, if they take at most this many bytes.
const MOST_KEPT_BYTES: u64 = 256 << 20;

/// A run takes about this many vector operations.
const RUN_COST: usize = 1 << 16;

pub(super) struct Reader<'a> {
    pub(super) topology: &'a Topology,
    pub(super) observed: Observed<'a>,
    /// The sequence that is being read.
    pub(super) sequence: usize,
    /// The steps of a segment, and the most steps of a run.
    pub(super) segment_len: usize,
    pub(super) run_len: usize,
    pub(super) meter: Meter,
    /// About how many vector operations a step takes.
    step_cost: usize,
    matrices: Matrices<'a>,
}

impl<'a> Reader<'a> {
    /// For this many `passes` through every sequence.
    pub(super) fn new(
        topology: &'a Topology,
        weights: &StepWeights,
        observed: Observed<'a>,
        passes: usize,
    ) -> Result<Self, Stop> {
        let segment_len = segment_len(topology, weights, &observed)?;
        let step_cost = weights.cost + topology.frame_len / LANES;
        Ok(Self {
            topology,
            observed,
            sequence: 0,
            segment_len,
            run_len: RUN_COST.div_ceil(step_cost).min(segment_len),
            meter: Meter::new(passes * observed.steps()),
            step_cost,
            matrices: Matrices::new(&observed, topology.hidden_states),
        })
    }

    /// Some steps, cut into runs.
    pub(super) fn runs(&self, steps: Range<usize>) -> impl DoubleEndedIterator<Item = Range<usize>> + use<> {
        let len = self.run_len;
        steps.clone().step_by(len).map(move |first| first..steps.end.min(first + len))
    }

    /// Counts some steps of any pass as done.
    pub(super) fn tick(&self, steps: usize) -> Result<(), Stop> {
        self.meter.tick(steps, self.step_cost, self.observed.rewards)
    }

    /// The matrix that leads to a step, if the weights change.
    #[inline]
    pub(super) fn matrix(&mut self, step: usize) -> Result<Option<&[f64]>, Stop> {
        self.matrices.leading_to(self.sequence, step)
    }

    /// Writes a run's rewards in the semiring's numbers, and a vector of padding. What is divided out goes to `scale`.
    #[inline(always)]
    pub(super) fn read_earnings<S: Semiring>(
        &self,
        run: Range<usize>,
        earned: &mut [f64],
        scale: &mut LogScale,
    ) -> Result<(), Stop> {
        let (rows, padding) = earned.split_at_mut(run.len() * self.topology.places);
        self.observed.read_rewards(self.sequence, run, rows)?;
        if S::IS_SUM {
            lower_rows(rows, self.topology.places, scale);
        }
        if !S::IS_LOGARITHM {
            exponentiate(rows);
        }
        // The last row's padding is read, and must not make NaN of anything.
        padding[..LANES].fill(0.0);
        Ok(())
    }
}

fn segment_len(topology: &Topology, weights: &StepWeights, observed: &Observed) -> Result<usize, Stop> {
    let steps = observed.steps();
    let settings = observed.settings;
    let step_bytes = (topology.frame_len + topology.places) * size_of::<f64>();
    // A segment, the checkpoints and a few more frames.
    let bytes = |len: usize| (len as u64 + (steps / len) as u64 / 2 + 4).saturating_mul(step_bytes as u64);
    let is_dear = weights.cost * LANES >= DEAR_VECTOR * topology.frame_len;
    let len = match settings.forced.segment {
        Some(len) => len.min(steps),
        None if is_dear && bytes(steps) <= MOST_KEPT_BYTES && (settings.afford)(bytes(steps)) => steps,
        None => steps.isqrt().max(SEGMENT_BYTES / step_bytes).min(steps),
    };
    settings.require_memory(bytes(len))?;
    Ok(len)
}
