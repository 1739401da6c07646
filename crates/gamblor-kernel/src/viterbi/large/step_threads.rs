//! The threads that compute a step: the calling thread alone, or a pool that splits the places.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::parallel::{LateParts, Pool};
use crate::settings::Settings;
use crate::simd::Value;
use crate::viterbi::layout::{FinalTotals, Layout, StepInput, StepResult, Workspace};
use crate::viterbi::shapes::BLOCK;

/// The vector operations of each step that make a thread worth its handovers, which take about a microsecond each.
const STEP_COST_PER_THREAD: usize = 8_000;

/// The vector operations of all steps that make a thread worth starting.
const TOTAL_COST_PER_THREAD: usize = 5_000_000;

/// Where a place depends on all others, threads gain about this many times less than the cost suggests. Each must read
/// the whole row, and pruning often skips most of the work.
const NON_LOCAL_DISCOUNT: usize = 4;

/// A frontier or a cone is shared only if it has more than one in this many of the vectors.
const LEAST_SHARED_FRACTION: usize = 8;

/// One thread's working space and result, on cache lines of its own.
#[repr(align(128))]
struct Part<T> {
    workspace: Workspace<T>,
    result: Option<StepResult<T>>,
}

pub(super) struct StepThreads<'a, T: Value> {
    layout: &'a Layout<T>,
    settings: Settings<'a>,
    /// How many threads a whole step is worth.
    count: usize,
    /// It is started by the first step that is shared.
    pool: Option<Pool>,
    /// One for each thread. The first is the calling thread's.
    parts: Vec<Mutex<Part<T>>>,
}

impl<'a, T: Value> StepThreads<'a, T> {
    pub(super) fn new(layout: &'a Layout<T>, steps: usize, settings: Settings<'a>) -> Self {
        let step_cost = if layout.is_local { layout.cost } else { layout.cost / NON_LOCAL_DISCOUNT };
        let useful = (step_cost / STEP_COST_PER_THREAD)
            .min(step_cost.saturating_mul(steps) / TOTAL_COST_PER_THREAD)
            .min(layout.vectors.len() / BLOCK);
        let mut threads = Self { layout, settings, count: settings.threads_for(useful), pool: None, parts: Vec::new() };
        threads.add_part();
        threads
    }

    fn add_part(&mut self) {
        self.parts.push(Mutex::new(Part { workspace: self.layout.workspace(), result: None }));
    }

    #[inline(always)]
    pub(super) fn step(&mut self, input: &StepInput<T>) -> StepResult<T> {
        if self.count > 1 && LEAST_SHARED_FRACTION * input.vectors.len() > self.layout.vectors.len() {
            return self.share(*input);
        }
        let part = self.parts[0].get_mut().unwrap_or_else(PoisonError::into_inner);
        self.layout.stepper.step(self.settings.backend.level, input, &mut part.workspace)
    }

    /// Splits the vectors of a step evenly among the pool's threads.
    #[inline(never)]
    fn share(&mut self, input: StepInput<T>) -> StepResult<T> {
        let mut pool = self.pool.take().unwrap_or_else(|| Pool::new(self.count));
        while self.parts.len() < pool.size() {
            self.add_part();
        }
        let stepper = &*self.layout.stepper;
        let level = self.settings.backend.level;
        let witness = self.settings.forced.witness.map(|witness| (witness, thread::current().id()));
        let parts = &self.parts[..];
        let part_len = input.vectors.len().div_ceil(parts.len()).next_multiple_of(BLOCK);
        let shared = SharedInput(input);
        let compute_part = move |index: usize| {
            if let Some((witness, caller)) = witness
                && thread::current().id() != caller
            {
                witness.parts_helped.fetch_add(1, Relaxed);
            }
            let mut part = parts[index].lock().unwrap_or_else(PoisonError::into_inner);
            part.result = Some(stepper.step(level, &shared.part(index, part_len), &mut part.workspace));
        };
        pool.run(&compute_part, if witness.is_some() { LateParts::Awaited } else { LateParts::TakenOver });
        self.pool = Some(pool);

        let mut results = self.parts.iter_mut().filter_map(|part| part.get_mut().ok()?.result.take());
        results.try_fold(FinalTotals::NONE, |totals, result| Ok(totals.max(result?)))
    }
}

/// The input of a step, of which each thread computes a different part.
struct SharedInput<'a, T>(StepInput<'a, T>);

// SAFETY: only the frames' cells keep a `StepInput` from being `Sync`. Every move takes a step or more, so it reads an
// earlier frame, which nobody writes. Each `Shape` promises to touch the new frame only in its own vectors, and a layout
// that is not made of shapes lists no vectors to share. An input lists no vector twice, so the parts are disjoint.
#[allow(unsafe_code)]
unsafe impl<T: Sync> Sync for SharedInput<'_, T> {}

impl<'a, T: Value> SharedInput<'a, T> {
    fn part(&self, index: usize, part_len: usize) -> StepInput<'a, T> {
        StepInput { vectors: self.0.vectors.chunks(part_len).nth(index).unwrap_or(&[]), ..self.0 }
    }
}
