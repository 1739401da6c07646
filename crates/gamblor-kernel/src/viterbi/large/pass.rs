//! Computing one step of a large frame after another.

use std::ops::Range;
use std::sync::Arc;

use super::frontier::Frontier;
use super::step_threads::StepThreads;
use crate::meter::Meter;
use crate::model::{Rate, Stage};
use crate::simd::{Value, max};
use crate::stop::Stop;
use crate::viterbi::feed::{Direction, RewardFeed, check_limit};
use crate::viterbi::frame_source::{FrameSource, StateRow};
use crate::viterbi::layout::{FinalTotals, Frames, Layout, StepInput, StepResult};
use crate::viterbi::search::Search;

/// What a step costs beside its layout's work, in vector operations.
const STEP_OVERHEAD: usize = 100;

/// A model, its rewards, and the frames of its latest steps.
pub(crate) struct Pass<'a, T: Value> {
    pub(crate) search: Search<'a, T>,
    pub(crate) layout: &'a Layout<T>,
    pub(crate) frames: Frames<T>,
    /// While there is one, a step is computed only where paths have spread.
    pub(super) frontier: Option<Frontier<T>>,
    feed: RewardFeed<'a, T>,
    meter: &'a Meter,
    /// The limit on rewards, if the sweeps are to check it.
    limit: Option<T>,
    /// The stage of the step that was last computed.
    pub(super) stage: &'a Stage,
    /// The steps around that one which have the same stage, and where they are in the timetable.
    stage_steps: Range<usize>,
    run_hint: usize,
    /// The stage's final states, in the form of [`StepInput::final_mask`].
    final_mask: Vec<T>,
    threads: StepThreads<'a, T>,
}

impl<'a, T: Value> Pass<'a, T> {
    /// A pass that holds this many frames.
    pub(crate) fn new(
        search: Search<'a, T>,
        direction: Direction,
        frames: usize,
        meter: &'a Meter,
    ) -> Result<Self, Stop> {
        let model = search.model();
        let layout = search.layout();
        let stage = search.timetable.stage_on(0);
        let mut final_mask = vec![T::NONE; model.states.len().next_multiple_of(T::LANES)];
        set_each(&mut final_mask, &stage.final_states, T::TOP);
        // Sweeps over places check each reward as they add it, unless it has been scaled by then.
        let sweeps_check_limit = !layout.vectors.is_empty() && !model.is_scaled();
        let limit = search.source.limit();
        Ok(Self {
            search,
            layout,
            frames: Frames::new(layout.frame_len, frames)?,
            frontier: None,
            feed: RewardFeed::new(&search, direction, limit.filter(|_| !sweeps_check_limit)),
            meter,
            limit: limit.filter(|_| sweeps_check_limit),
            stage,
            stage_steps: 0..0,
            run_hint: 0,
            final_mask,
            threads: StepThreads::new(layout, search.steps(), search.settings),
        })
    }

    /// Computes `step` from the frames before it: everywhere, or in these vectors of places. The steps before `until`
    /// will be computed next.
    ///
    /// Returns the best totals in the stage's final states. They ignore gates and final places, and step 0 has none.
    pub(super) fn advance(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> StepResult<T> {
        self.meter.tick(1, self.layout.cost + STEP_OVERHEAD, self.search.source)?;
        if !self.stage_steps.contains(&step) {
            self.enter_stage(step);
        }
        if step == 0 {
            return self.begin(until).map(|()| FinalTotals::NONE);
        }
        let totals = self.follow_arcs(step, until, vectors)?;
        if let Some(gate) = &self.stage.gate {
            self.close_all_but(step, gate);
        }
        Ok(totals)
    }

    fn enter_stage(&mut self, step: usize) {
        let (steps, stage) = self.search.timetable.run_on(step, &mut self.run_hint);
        if !Arc::ptr_eq(&stage.final_states, &self.stage.final_states) {
            set_each(&mut self.final_mask, &self.stage.final_states, T::NONE);
            set_each(&mut self.final_mask, &stage.final_states, T::TOP);
        }
        self.stage = stage;
        self.stage_steps = steps;
    }

    /// Computes step 0, at the places that its gate admits.
    #[inline(never)]
    fn begin(&mut self, until: usize) -> Result<(), Stop> {
        let model = self.search.model();
        let layout = self.layout;
        let gate = self.stage.gate.as_deref();
        let rewards = &self.feed.partial_row(0, until, None)?[..model.places];
        let frame = self.frames.frame_mut(0);
        frame.fill(T::NONE);
        for arc in &model.arcs[self.stage.arcs] {
            let rate = model.states[arc.to];
            if layout.has_plain_rows() && gate.is_none() && model.begin.is_none() {
                for (cell, &reward) in frame[layout.start_of(arc.to)..].iter_mut().zip(rewards) {
                    *cell = max(*cell, first_total(T::ZERO, arc.offset, rate, reward));
                }
                continue;
            }
            for index in 0..gate.map_or(model.places, <[usize]>::len) {
                let place = gate.map_or(index, |gate| gate[index]);
                let cell = &mut frame[layout.index(arc.to, place)];
                *cell = max(*cell, first_total(model.begin_weight(place), arc.offset, rate, rewards[place]));
            }
        }
        layout.stepper.refresh(frame);
        check_limit(self.search.settings.backend, rewards, self.limit)
    }

    /// Computes any step but step 0, and ignores its gate.
    #[inline]
    fn follow_arcs(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> StepResult<T> {
        let layout = self.layout;
        if step < self.frames.count() {
            // A frame is initialised on its first use, when it is wanted in cache anyway.
            let frame = self.frames.frame_mut(step);
            if self.frontier.is_some() { frame.fill(T::NONE) } else { layout.stepper.initialise(frame) }
        }
        let rewards = self.feed.partial_row(step, until, vectors.filter(|_| layout.slot_of.is_none()))?;
        let (view, settled_idle) = self.frames.view(step);
        let input = StepInput {
            view,
            vectors: vectors.unwrap_or(&layout.vectors),
            known_idle: settled_idle,
            rewards,
            limit: self.limit,
            arcs: self.stage.arcs,
            final_mask: &self.final_mask,
        };
        let Some(frontier) = &mut self.frontier else { return self.threads.step(&input) };

        frontier.advance(step);
        let border = StepInput { vectors: &frontier.border, ..input };
        let known_idle = settled_idle.or(Some(&frontier.interior_total));
        let interior = StepInput { vectors: &frontier.interior, known_idle, ..input };
        let mut totals = FinalTotals::NONE;
        for part in [&border, &interior] {
            if !part.vectors.is_empty() {
                totals = totals.max(self.threads.step(part)?);
            }
        }
        Ok(totals)
    }

    /// Makes every place unreachable that is not in the gate.
    #[inline(never)]
    fn close_all_but(&mut self, step: usize, gate: &[usize]) {
        let frame = self.frames.frame_mut(step);
        let states = self.search.model().states.len();
        let mut kept = Vec::with_capacity(states * gate.len());
        for state in 0..states {
            for &place in gate {
                let index = self.layout.index(state, place);
                kept.push((index, frame[index]));
            }
        }
        frame.fill(T::NONE);
        for &(index, total) in &kept {
            frame[index] = total;
        }
        self.layout.stepper.refresh(frame);
    }
}

/// From first step to last, leaving none out.
impl<T: Value> FrameSource<T> for Pass<'_, T> {
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        self.advance(step, self.search.steps(), None)?;
        Ok(())
    }

    #[inline]
    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        self.layout.row_from(self.frames.cells_from(step, self.layout.start_of(state)))
    }
}

fn set_each<T: Value>(values: &mut [T], indices: &[usize], value: T) {
    for &index in indices {
        values[index] = value;
    }
}

/// The total of a path that begins with this weight and offset.
#[inline(always)]
fn first_total<T: Value>(weight: T, offset: T, rate: Option<Rate<T>>, reward: T) -> T {
    weight.plus(offset).plus(rate.map_or(T::ZERO, |rate| rate.of(reward)))
}
