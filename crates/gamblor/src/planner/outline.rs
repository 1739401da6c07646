//! The part of a model that the rules settle, whatever the edges weigh and whatever type the sums are in.

use std::ops::Range;

use gamblor_kernel::{Backend, Forced, Leg, Settings, Stop, least_memory};

use super::automaton::Tastes;
use super::calendar::{Calendar, Dates};
use super::gates::Gates;
use super::rules::Counters;
use crate::problem::Terms;
use crate::{Resources, Table};

/// What a layer and its transitions take while they are being built, in bytes, for each way of travelling.
const LAYER_BYTES: u64 = 400;

/// Which plans are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim<'a> {
    /// Any.
    Best,
    /// Those that have a window.
    WithAWindow,
    /// Those that play the first step.
    BeginningAtOnce,
    /// Any, for the totals at every cell, so that paths must run to the last step.
    EveryCell,
    /// Those that have a window along this route, and of equal ones the latest. Its moves cost nothing.
    LatestAlong(&'a [Leg]),
}

/// The size of the work, and what makes it so.
pub(crate) struct Outline<'a> {
    pub(super) table: &'a Table,
    pub(super) terms: &'a Terms,
    pub(super) resources: &'a Resources,
    pub(super) durations: Vec<usize>,
    pub(super) counters: Counters,
}

/// What the rules make of each step, for one aim.
pub(super) struct Course {
    pub(super) calendar: Calendar,
    pub(super) tastes: Tastes,
}

impl<'a> Outline<'a> {
    /// `None` if the rules' minimums cannot be met in so few steps.
    pub(crate) fn new(
        table: &'a Table,
        terms: &'a Terms,
        resources: &'a Resources,
        mut durations: Vec<usize>,
    ) -> Option<Self> {
        durations.retain(|_| terms.max_moves > 0);
        let counters = Counters::new(terms, durations.iter().any(|&duration| duration > 1))?;
        Some(Self { table, terms, resources, durations, counters })
    }

    /// Refuses at once if the layers cannot fit in memory.
    pub(crate) fn afford<T>(&self) -> Result<(), Stop> {
        let (layers, depth) = (self.counters.layers(), self.durations.last().copied().unwrap_or(1));
        // The layer after the last window, which this counts, is often not needed.
        let frame = (layers - 1).max(1).saturating_mul((self.table.places.count() * size_of::<T>()) as u64);
        let automaton = layers
            .saturating_mul(LAYER_BYTES * (1 + self.durations.len() as u64) * self.terms.periods.len().min(3) as u64);
        // Each step within the longest rest of the end has its own list of the layers that may finish.
        let endings = Some(self.counters.longest_rest()).filter(|&rest| rest < usize::MAX).unwrap_or(0);
        let finishes = layers.saturating_mul(endings.min(self.table.steps()) as u64 * 4);
        let bytes = least_memory(self.table.steps(), depth, frame).saturating_add(automaton).saturating_add(finishes);
        self.resources.afford(bytes).map_err(|_| Stop::Memory(bytes))
    }

    /// `barred` is the steps that no window may cover, and `may_stay` the places that allow it, unless all do.
    pub(super) fn course(&self, aim: Aim, barred: &[Range<usize>], may_stay: Option<Vec<usize>>) -> Course {
        let (terms, room) = (self.terms, &self.counters.room);
        let along = if let Aim::LatestAlong(legs) = aim { Some(legs) } else { None };
        let gates = along.map_or_else(|| Gates::new(terms, room.all_steps, may_stay), Gates::along);
        let finishes_early = aim != Aim::EveryCell && !room.is_whole;
        let tastes = Tastes {
            must_play: aim == Aim::WithAWindow || along.is_some(),
            may_always_stop: finishes_early && gates.may_always_stop(),
            is_late: along.is_some(),
        };
        let most_left = if finishes_early { self.counters.longest_rest() } else { 0 };
        let (durations, must_begin_playing) = (&self.durations, aim == Aim::BeginningAtOnce);
        let dates = Dates { terms, durations, barred, along, most_left, must_begin_playing };
        Course { calendar: Calendar::new(&dates, gates), tastes }
    }

    /// Calls `work` with the kernel's settings for these resources.
    pub(crate) fn with_settings<R>(&self, work: impl FnOnce(Settings) -> R) -> R {
        let afford = |bytes| self.resources.afford(bytes).is_ok();
        work(Settings {
            backend: Backend::chosen(),
            threads: self.resources.thread_limit(),
            afford: &afford,
            forced: Forced::default(),
        })
    }
}
