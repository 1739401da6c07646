//! What every layout provides: a way to compute one step.

use fearless_simd::Level;

use super::frames::{FrameView, KnownIdle};
use crate::simd::{Buffer, Value, max, min};
use crate::viterbi::shapes::Scratch;

/// The input of one step, or of one thread's part of it.
#[derive(Clone, Copy)]
pub(crate) struct StepInput<'a, T> {
    pub(crate) view: FrameView<'a, T>,
    /// The vectors of places to compute, each listed once. It is empty unless lanes are places.
    pub(crate) vectors: &'a [u32],
    /// `None` if the idle states must be computed in these vectors.
    pub(crate) known_idle: Option<KnownIdle<'a, T>>,
    /// One for each place. The slice may go on after the last place.
    pub(crate) rewards: &'a [T],
    /// Which of the model's lists of arcs the step has.
    pub(crate) arcs: usize,
    /// For each state, padded to whole vectors: [`Value::TOP`] if it is final, and otherwise unreachable.
    pub(crate) final_mask: &'a [T],
}

/// The best total among the final states that are idle, and among the other final states.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FinalTotals<T> {
    pub(crate) idle: T,
    pub(crate) other: T,
}

/// The extreme values that a step saw.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepSummary<T> {
    pub(crate) final_totals: FinalTotals<T>,
    pub(crate) least_reward: T,
    pub(crate) greatest_reward: T,
}

impl<T: Value> StepSummary<T> {
    pub(crate) const EMPTY: Self = Self {
        final_totals: FinalTotals { idle: T::NONE, other: T::NONE },
        least_reward: T::ZERO,
        greatest_reward: T::ZERO,
    };

    #[inline]
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            final_totals: FinalTotals {
                idle: max(self.final_totals.idle, other.final_totals.idle),
                other: max(self.final_totals.other, other.final_totals.other),
            },
            least_reward: min(self.least_reward, other.least_reward),
            greatest_reward: max(self.greatest_reward, other.greatest_reward),
        }
    }

    /// The summary of rewards alone.
    #[inline(always)]
    pub(crate) fn of_rewards(rewards: &[T]) -> Self {
        let mut summary = Self::EMPTY;
        for &reward in rewards {
            summary.least_reward = min(summary.least_reward, reward);
            summary.greatest_reward = max(summary.greatest_reward, reward);
        }
        summary
    }
}

/// One thread's working space.
pub(crate) struct Workspace<T> {
    pub(super) buffer: Buffer<T>,
    pub(super) scratch: Scratch<T>,
}

pub(crate) trait Stepper<T>: Send + Sync {
    fn step(&self, level: Level, input: &StepInput<T>, workspace: &mut Workspace<T>) -> StepSummary<T>;

    /// How many values [`Workspace::buffer`] must hold.
    fn buffer_len(&self) -> usize;

    /// Makes a new frame's padding unreachable, where a step reads it without writing it.
    fn initialise(&self, _frame: &mut [T]) {}

    /// Computes again what a frame holds beside its cells, after something other than a step has changed the cells.
    fn refresh(&self, _frame: &mut [T]) {}
}
