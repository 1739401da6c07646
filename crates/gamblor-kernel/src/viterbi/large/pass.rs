//! Computing one step of a large frame after another.

use std::ops::Range;
use std::sync::Arc;

use crate::meter::Meter;
use crate::model::Stage;
use crate::simd::{Value, max};
use crate::stop::Stop;
use crate::viterbi::feed::Feed;
use crate::viterbi::large::frames::Frames;
use crate::viterbi::large::frontier::Front;
use crate::viterbi::large::team::Team;
use crate::viterbi::layouts::{Idle, Job, Layout, Summary};
use crate::viterbi::search::Search;

/// A model, its rewards, and the frames of its latest steps.
pub(crate) struct Pass<'a, T: Value> {
    pub(crate) search: Search<'a, T>,
    pub(crate) layout: &'a Layout<T>,
    pub(crate) frames: Frames<T>,
    /// While there is one, a step that is asked for everywhere is computed only where paths have spread.
    pub(crate) front: Option<Front<T>>,
    pub(crate) feed: Feed<'a, T>,
    meter: &'a Meter,
    /// The limit on rewards, if it is for the sweeps to check.
    limit: Option<T>,
    /// The stage of the step last computed, and its run of the timetable.
    pub(crate) stage: &'a Stage,
    stage_steps: Range<usize>,
    near: usize,
    /// Its last states, as a [`Job`] wants them.
    final_states: Vec<T>,
    team: Team<'a, T>,
}

impl<'a, T: Value> Pass<'a, T> {
    pub(crate) fn new(search: Search<'a, T>, backwards: bool, frames: usize, meter: &'a Meter) -> Result<Self, Stop> {
        let (model, layout, stage) = (search.model(), search.layout(), search.timetable.stage_on(0));
        // A sweep sees a reward only once it has been scaled.
        let is_scaled = model.is_scaled();
        let mut final_states = vec![T::NONE; model.states.len().next_multiple_of(T::LANES)];
        stage.final_states.iter().for_each(|&state| final_states[state] = T::TOP);
        Ok(Self {
            search,
            layout,
            frames: Frames::new(layout.frame_len, frames)?,
            front: None,
            feed: Feed::new(&search, backwards, is_scaled),
            meter,
            limit: search.source.limit().filter(|_| !is_scaled),
            stage,
            stage_steps: 0..0,
            near: 0,
            final_states,
            team: Team::new(layout, search.steps(), search.settings),
        })
    }

    /// Computes `step` from the frames before it: everywhere, or in these vectors of places. The steps up to but not
    /// including `until` come next. Returns [`Summary::best`], which takes no account of gates, places or step 0.
    #[inline]
    pub(crate) fn advance(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> Result<[T; 2], Stop> {
        self.meter.tick(1, self.layout.cost + 100, self.search.source)?;
        if (1..self.frames.count()).contains(&step) {
            // On first use, while the frame is wanted in cache anyway.
            let frame = self.frames.frame_mut(step);
            if self.front.is_some() { frame.fill(T::NONE) } else { self.layout.prepare(frame) }
        }
        if !self.stage_steps.contains(&step) {
            self.enter_stage(step);
        }
        let (model, layout, stage) = (self.search.model(), self.layout, self.stage);
        let rewards = self.feed.part(step, until, vectors.filter(|_| layout.is_in_order()))?;
        let summary = if step == 0 {
            begin(&self.search, stage, &rewards[..model.places], self.frames.frame_mut(0))
        } else {
            let (view, arcs, final_states) = (self.frames.view(step), stage.arcs, &self.final_states[..]);
            let mut compute =
                |(vectors, idle)| self.team.step(&Job { view, vectors, idle, rewards, arcs, final_states });
            match &mut self.front {
                Some(front) => front
                    .on(step)
                    .into_iter()
                    .filter(|part| !part.0.is_empty())
                    .map(compute)
                    .fold(Summary::EMPTY, Summary::merged),
                None => compute((vectors.unwrap_or(&layout.vectors), Idle::Changing)),
            }
        };
        if self.limit.is_some_and(|limit| summary.greatest_reward > limit || summary.least_reward < limit.negated()) {
            return Err(Stop::TooNarrow);
        }
        if let Some(gate) = stage.gate.as_ref().filter(|_| step > 0) {
            self.close_all_but(step, gate);
        }
        if step == 0 || stage.gate.is_some() {
            layout.amend(self.frames.frame_mut(step));
        }
        Ok(summary.best)
    }

    fn enter_stage(&mut self, step: usize) {
        let timetable = self.search.timetable;
        let (steps, stage) = timetable.run_on(step, &mut self.near);
        let stage = &timetable.stages()[stage];
        if !Arc::ptr_eq(&stage.final_states, &self.stage.final_states) {
            self.stage.final_states.iter().for_each(|&state| self.final_states[state] = T::NONE);
            stage.final_states.iter().for_each(|&state| self.final_states[state] = T::TOP);
        }
        (self.stage, self.stage_steps) = (stage, steps);
    }

    fn close_all_but(&mut self, step: usize, gate: &[usize]) {
        let (layout, frame) = (self.layout, self.frames.frame_mut(step));
        let states = 0..self.search.model().states.len();
        let open = states.flat_map(|state| gate.iter().map(move |&place| layout.index(state, place)));
        let kept: Vec<T> = open.clone().map(|index| frame[index]).collect();
        frame.fill(T::NONE);
        open.zip(kept).for_each(|(index, total)| frame[index] = total);
    }
}

/// Computes step 0, at the places that its gate admits.
fn begin<T: Value>(search: &Search<T>, stage: &Stage, rewards: &[T], frame: &mut [T]) -> Summary<T> {
    let (model, layout) = (search.model(), search.layout());
    frame.fill(T::NONE);
    for each in &model.arcs[stage.arcs] {
        let (rate, offset) = (model.states[each.to], each.offset);
        let raise = |cell: &mut T, weight: T, reward: T| {
            *cell = max(*cell, weight.plus(offset).plus(rate.map_or(T::ZERO, |rate| rate.of(reward))));
        };
        if layout.has_rows() && stage.gate.is_none() && model.begin.is_none() {
            let row = &mut frame[layout.start_of(each.to)..];
            row.iter_mut().zip(rewards).for_each(|(cell, &reward)| raise(cell, T::ZERO, reward));
            continue;
        }
        for index in 0..stage.gate.as_ref().map_or(model.places, |gate| gate.len()) {
            let place = stage.gate.as_ref().map_or(index, |gate| gate[index]);
            raise(&mut frame[layout.index(each.to, place)], model.begin_weight(place), rewards[place]);
        }
    }
    search.settings.backend.run(
        #[inline(always)]
        || Summary::of_rewards(rewards),
    )
}
