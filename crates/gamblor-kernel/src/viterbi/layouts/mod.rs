//! How a frame is laid out, and so what the lanes of a vector are.
//!
//! With many places, lanes are places and each state is swept by a [shape](crate::shape). With few places and many
//! states, as for one job of 72 hours among 15 zones, that would leave most lanes empty, so lanes are states.

mod by_layer;
mod by_place;
mod columns;
mod spread;

use fearless_simd::Level;

use crate::model::Model;
use crate::settings::{Lanes, Settings};
use crate::simd::{Buffer, Value, max, min};
use crate::viterbi::large::frames::{Frames, View};
use crate::viterbi::shapes::{Extremes, Scratch, SweepChoice};

/// With fewer places than this, a cone or a front soon covers them all.
const SPACIOUS: usize = 4_096;

/// One step, or one thread's part of it.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a, T> {
    pub(crate) view: View<'a, T>,
    /// The vectors of places to compute, each once, where lanes are places.
    pub(crate) vectors: &'a [u32],
    pub(crate) idle: Idle<T>,
    /// One for each place, and perhaps more after them, which mean nothing.
    pub(crate) rewards: &'a [T],
    /// Which of the model's lists of arcs the step has.
    pub(crate) arcs: usize,
    /// For each state, in whole vectors: above every total if it counts in [`Summary::best`], and else unreachable.
    pub(crate) final_states: &'a [T],
}

/// What is known of the idle states in a job's vectors, before they have settled everywhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Idle<T> {
    Changing,
    /// The frame already holds their totals.
    Steady,
    /// It does, there is one such state, and this is its total at each of those places.
    Uniform(T),
}

/// What a step saw: the best total in a last state that is idle and in one that is not, and the rewards' range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary<T> {
    pub(crate) best: [T; 2],
    pub(crate) least_reward: T,
    pub(crate) greatest_reward: T,
}

impl<T: Value> Summary<T> {
    pub(crate) const EMPTY: Self = Self { best: [T::NONE; 2], least_reward: T::ZERO, greatest_reward: T::ZERO };

    #[inline]
    pub(crate) fn merged(self, other: Self) -> Self {
        Self {
            best: [0, 1].map(|group| max(self.best[group], other.best[group])),
            least_reward: min(self.least_reward, other.least_reward),
            greatest_reward: max(self.greatest_reward, other.greatest_reward),
        }
    }

    /// The summary of a sweep, whose best total counts in `group` if it has one.
    #[inline]
    fn of_sweep(seen: Extremes<T>, group: Option<usize>) -> Self {
        let best = [0, 1].map(|each| if group == Some(each) { seen.best_total } else { T::NONE });
        Self { best, least_reward: seen.least_reward, greatest_reward: seen.greatest_reward }
    }

    /// The summary of rewards alone.
    #[inline(always)]
    pub(crate) fn of_rewards(rewards: &[T]) -> Self {
        let least_reward = rewards.iter().copied().fold(T::ZERO, min);
        Self { least_reward, greatest_reward: rewards.iter().copied().fold(T::ZERO, max), ..Self::EMPTY }
    }
}

/// One thread's working space.
pub(crate) struct Workspace<T> {
    buffer: Buffer<T>,
    scratch: Scratch<T>,
}

trait Stepper<T>: Send + Sync {
    fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T>;

    /// How many values [`Workspace::buffer`] must hold.
    fn buffer_len(&self) -> usize;

    /// Makes the cells of a frame unreachable that a step may read without having written them.
    fn prepare(&self, _frame: &mut [T]) {}

    /// Works out again whatever a frame holds beside its cells, once those have been set by other means than a step.
    fn amend(&self, _frame: &mut [T]) {}
}

/// A model compiled for vectors.
pub(crate) struct Layout<T> {
    stepper: Box<dyn Stepper<T>>,
    pub(crate) frame_len: usize,
    /// How many cells at the head of a frame belong to idle states and may settle.
    pub(crate) idle_len: usize,
    origin: usize,
    state_stride: usize,
    place_stride: usize,
    /// Where each place comes in a row, if not in the caller's order.
    slot_of: Option<Vec<u32>>,
    /// Every vector of places; or none, if a step cannot be split by place.
    pub(crate) vectors: Vec<u32>,
    /// Whether a cell depends on nearby places only.
    is_local: bool,
    /// About how many vector operations a step takes.
    pub(crate) cost: usize,
}

impl<T: Value> Layout<T> {
    pub(crate) fn choose(model: &Model<T>, settings: Settings) -> Self {
        let choices: Vec<_> = model.graphs.iter().map(|graph| SweepChoice::new(graph, settings.forced.shape)).collect();
        let by_place_cost = by_place::cost(model, &choices);
        let by_layer = match settings.forced.lanes {
            Some(Lanes::States) => by_layer::build(model, usize::MAX),
            Some(Lanes::Places) => None,
            Some(Lanes::Cells) | None => by_layer::build(model, by_place_cost),
        };
        by_layer.unwrap_or_else(|| by_place::build(model, &choices, by_place_cost))
    }

    /// Whether a path takes so long to cross the places that it pays to work out which of them a step needs.
    pub(crate) fn is_spacious(&self, model: &Model<T>, settings: Settings) -> bool {
        self.is_local && (model.places >= SPACIOUS || settings.forced.as_if_large)
    }

    pub(crate) fn workspace(&self) -> Workspace<T> {
        Workspace { buffer: Buffer::filled(self.stepper.buffer_len(), T::NONE), scratch: Scratch::default() }
    }

    #[inline]
    pub(crate) fn step(&self, level: Level, job: &Job<T>, workspace: &mut Workspace<T>) -> Summary<T> {
        self.stepper.step(level, job, workspace)
    }

    pub(crate) fn prepare(&self, frame: &mut [T]) {
        self.stepper.prepare(frame);
    }

    pub(crate) fn amend(&self, frame: &mut [T]) {
        self.stepper.amend(frame);
    }

    /// Whether a state's places lie together, in the caller's order.
    pub(crate) fn has_rows(&self) -> bool {
        self.place_stride == 1 && self.is_in_order()
    }

    /// Whether a row has the places in the caller's order.
    pub(crate) fn is_in_order(&self) -> bool {
        self.slot_of.is_none()
    }

    /// Where a place comes in a row.
    #[inline]
    pub(crate) fn slot(&self, place: usize) -> usize {
        self.slot_of.as_ref().map_or(place, |slots| slots[place] as usize)
    }

    /// Where a state's first slot lies in a frame.
    #[inline]
    pub(crate) fn start_of(&self, state: usize) -> usize {
        self.origin + state * self.state_stride
    }

    /// Where a cell lies in a frame.
    #[inline]
    pub(crate) fn index(&self, state: usize, place: usize) -> usize {
        self.start_of(state) + self.slot(place) * self.place_stride
    }

    /// The totals in this state on this step.
    #[inline]
    pub(crate) fn row<'a>(&'a self, frames: &'a Frames<T>, step: usize, state: usize) -> StateRow<'a, T> {
        self.row_from(frames.from(step, self.start_of(state)))
    }

    /// The state that begins with these cells.
    #[inline]
    pub(crate) fn row_from<'a>(&'a self, cells: &'a [T]) -> StateRow<'a, T> {
        StateRow { cells, stride: self.place_stride, slot_of: self.slot_of.as_deref() }
    }
}

/// One state's totals on one step, by place.
#[derive(Clone, Copy)]
pub struct StateRow<'a, T> {
    cells: &'a [T],
    stride: usize,
    slot_of: Option<&'a [u32]>,
}

impl<'a, T: Value> StateRow<'a, T> {
    #[inline(always)]
    pub(crate) fn strided(cells: &'a [T], stride: usize) -> Self {
        Self { cells, stride, slot_of: None }
    }

    /// The total at one place.
    #[inline(always)]
    pub fn at(self, place: usize) -> T {
        self.cells[self.slot_of.map_or(place, |slots| slots[place] as usize) * self.stride]
    }

    /// The totals in order of place, and more after them, if that is how they lie.
    #[inline(always)]
    pub(crate) fn as_slice(self) -> Option<&'a [T]> {
        (self.stride == 1 && self.slot_of.is_none()).then_some(self.cells)
    }
}
