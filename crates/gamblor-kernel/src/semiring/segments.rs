//! How a pass cuts its steps: into segments that it holds, and those into runs between which it polls.

use std::ops::Range;

use super::arithmetic::LANES;
use super::observed::Observed;
use super::topology::Topology;
use super::weights::StepWeights;
use crate::stop::Stop;

/// A segment of this many bytes stays in cache.
const SEGMENT_BYTES: usize = 128 << 10;

/// A step is worth storing if each of its vectors takes this many operations.
const DEAR_VECTOR: usize = 32;

/// Dear steps are all kept, if they take at most this many bytes.
const MOST_KEPT_BYTES: u64 = 256 << 20;

/// A run takes about this many vector operations.
const RUN_COST: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Segments {
    steps: usize,
    /// The steps of a segment.
    pub(super) len: usize,
    /// The most steps of a run.
    pub(super) run_len: usize,
    /// About how many vector operations a step takes.
    pub(super) step_cost: usize,
}

impl Segments {
    pub(super) fn new(topology: &Topology, weights: &StepWeights, observed: &Observed) -> Result<Self, Stop> {
        let steps = observed.steps();
        let afford = observed.settings.afford;
        let step_bytes = (topology.frame_len + topology.places) * size_of::<f64>();
        // A segment, the checkpoints and a few more frames.
        let bytes = |len: usize| (len as u64 + (steps / len) as u64 / 2 + 4).saturating_mul(step_bytes as u64);
        let is_dear = weights.cost * LANES >= DEAR_VECTOR * topology.frame_len;
        let len = match observed.settings.forced.segment {
            Some(len) => len.min(steps),
            None if is_dear && bytes(steps) <= MOST_KEPT_BYTES && afford(bytes(steps)) => steps,
            None => steps.isqrt().max(SEGMENT_BYTES / step_bytes).min(steps),
        };
        if !afford(bytes(len)) {
            return Err(Stop::Memory(bytes(len)));
        }
        let step_cost = weights.cost + topology.frame_len / LANES;
        Ok(Self { steps, len, run_len: RUN_COST.div_ceil(step_cost).min(len), step_cost })
    }

    /// The steps of one segment.
    pub(super) fn steps(self, segment: usize) -> Range<usize> {
        segment * self.len..self.steps.min((segment + 1) * self.len)
    }

    /// The runs of one segment.
    pub(super) fn runs(self, segment: usize) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let steps = self.steps(segment);
        steps.clone().step_by(self.run_len).map(move |first| first..steps.end.min(first + self.run_len))
    }

    pub(super) fn all_runs(self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        (0..self.steps.div_ceil(self.len)).flat_map(move |segment| self.runs(segment))
    }
}

/// How many transitions lead to the steps of a run.
pub(super) fn transitions_into(run: &Range<usize>) -> f64 {
    (run.end - run.start.max(1)) as f64
}
