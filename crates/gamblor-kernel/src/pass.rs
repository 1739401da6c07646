//! Computing one step after another.

use std::cell::Cell;

use crate::frames::Frames;
use crate::front::Front;
use crate::layout::{Idle, Job, Layout, Summary};
use crate::source::Feed;
use crate::team::Team;
use crate::{Gate, Model, Settings, Source, Stop, Value};

/// The vector operations between two polls of the source.
const WORK_PER_POLL: u64 = 1 << 20;

/// Counts the steps of one or more passes, and tells the source now and then.
pub(crate) struct Meter {
    done: Cell<u64>,
    total: u64,
    next_poll: Cell<u64>,
}

impl Meter {
    pub(crate) fn new(total: usize) -> Self {
        Self { done: Cell::new(0), total: total as u64, next_poll: Cell::new(0) }
    }

    #[inline]
    fn tick<T: Value>(&self, cost: usize, source: &dyn Source<T>) -> Result<(), Stop> {
        let done = self.done.replace(self.done.get() + 1);
        if done < self.next_poll.get() {
            return Ok(());
        }
        self.next_poll.set(done + WORK_PER_POLL / (cost as u64 + 100));
        source.poll(done.min(self.total), self.total)
    }
}

/// A model, its rewards, and the frames of its latest steps.
pub(crate) struct Pass<'a, T: Value> {
    pub(crate) model: &'a Model<T>,
    pub(crate) layout: &'a Layout<T>,
    pub(crate) frames: Frames<T>,
    /// While there is one, a step that is asked for everywhere is computed only where paths have spread.
    pub(crate) front: Option<Front<T>>,
    pub(crate) feed: Feed<'a, T>,
    meter: &'a Meter,
    limit: Option<T>,
    /// The rewards of a barred step.
    closed: Vec<T>,
    team: Team<'a, T>,
}

impl<'a, T: Value> Pass<'a, T> {
    pub(crate) fn new(
        (model, layout): (&'a Model<T>, &'a Layout<T>),
        feed: Feed<'a, T>,
        frames: usize,
        meter: &'a Meter,
        settings: Settings<'a>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            model,
            layout,
            frames: Frames::new(layout.frame_len, frames)?,
            front: None,
            limit: feed.source.limit(),
            feed,
            meter,
            closed: vec![T::NONE; if model.barred.is_empty() { 0 } else { model.places }],
            team: Team::new(layout, model.steps, settings),
        })
    }

    /// Computes `step` from the frames before it: everywhere, or in these vectors of places. The steps up to but not
    /// including `until` come next. Returns [`Summary::best`], which holds only on a step after 0 that has no gate.
    #[inline]
    pub(crate) fn advance(&mut self, step: usize, until: usize, vectors: Option<&[u32]>) -> Result<[T; 2], Stop> {
        self.meter.tick(self.layout.cost, self.feed.source)?;
        if step < self.frames.count() {
            // On first use, while the frame is wanted in cache anyway.
            let frame = self.frames.frame_mut(step);
            if self.front.is_some() { frame.fill(T::NONE) } else { self.layout.prepare(frame) }
        }
        let (model, layout, is_barred) = (self.model, self.layout, self.model.is_barred(step));
        let rewards = if is_barred { &self.closed } else { self.feed.row(step, until)? };
        let summary = if step == 0 {
            begin(model, layout, &rewards[..model.places], self.frames.frame_mut(0))
        } else {
            let (view, clearance) = (self.frames.view(step), model.clearance(step));
            let mut compute = |(vectors, idle)| self.team.step(&Job { view, vectors, idle, rewards, clearance });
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
        let beyond = |limit: T| summary.greatest_reward > limit || summary.least_reward < limit.negated();
        if !is_barred && self.limit.is_some_and(beyond) {
            return Err(Stop::TooNarrow);
        }
        if let Some(gate) = model.gate_on(step) {
            self.close_all_but(gate);
        }
        Ok(summary.best)
    }

    fn close_all_but(&mut self, gate: &Gate) {
        let (layout, frame) = (self.layout, self.frames.frame_mut(gate.step));
        let layers = 0..self.model.layers.len();
        let open = layers.flat_map(|layer| gate.places.iter().map(move |&place| layout.index(layer, place)));
        let kept: Vec<T> = open.clone().map(|index| frame[index]).collect();
        frame.fill(T::NONE);
        open.zip(kept).for_each(|(index, total)| frame[index] = total);
    }
}

fn begin<T: Value>(model: &Model<T>, layout: &Layout<T>, rewards: &[T], frame: &mut [T]) -> Summary<T> {
    frame.fill(T::NONE);
    for (index, layer) in model.layers.iter().enumerate().filter(|(_, layer)| layer.first) {
        for (place, &reward) in rewards.iter().enumerate() {
            let total = model.begin_weight(place).plus(if layer.rewarded { reward } else { T::ZERO });
            frame[layout.index(index, place)] = total.or_better(T::NONE);
        }
    }
    Summary::of_rewards(rewards)
}
