//! What every layout provides: a way to compute one step.

use fearless_simd::Level;

use super::frames::{FrameView, KnownIdle};
use crate::simd::{Buffer, Value, max};
use crate::stop::Stop;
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
    /// The limit that the step must check its rewards against. There is none unless lanes are places.
    pub(crate) limit: Option<T>,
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

impl<T: Value> FinalTotals<T> {
    pub(crate) const NONE: Self = Self { idle: T::NONE, other: T::NONE };

    #[inline]
    pub(crate) fn max(self, more: Self) -> Self {
        Self { idle: max(self.idle, more.idle), other: max(self.other, more.other) }
    }
}

/// What a step gives, unless a reward is beyond its limit.
pub(crate) type StepResult<T> = Result<FinalTotals<T>, Stop>;

/// One thread's working space.
pub(crate) struct Workspace<T> {
    pub(super) buffer: Buffer<T>,
    pub(super) scratch: Scratch<T>,
}

pub(crate) trait Stepper<T>: Send + Sync {
    fn step(&self, level: Level, input: &StepInput<T>, workspace: &mut Workspace<T>) -> StepResult<T>;

    /// How many values [`Workspace::buffer`] must hold.
    fn buffer_len(&self) -> usize;

    /// Makes a new frame's padding unreachable, where a step reads it without writing it.
    fn initialise(&self, _frame: &mut [T]) {}

    /// Computes again what a frame holds beside its cells, after something other than a step has changed the cells.
    fn refresh(&self, _frame: &mut [T]) {}
}
