//! The rules in terms of one table: its places, whole numbers of its steps, and every default filled in.

use std::ops::Range;
use std::sync::Arc;

use super::amount::{Amount, Played};
use super::bounds::Bounds;
use super::period::{Demand, Period};
use super::weights::{EnergyMeter, Weights};
use crate::{Number, Place, Step};

/// What came before step 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Before {
    Nothing,
    /// A window is open, and has had this many whole steps: at most the greatest length.
    Running(usize),
    /// A window ended, and this many whole steps went by: at most the longest rest.
    Rested(usize),
}

/// How a step counts toward the limits on its window's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InLength {
    /// Toward the least and the greatest, as a whole step does.
    Both,
    /// Toward the greatest alone, as a short step does.
    Greatest,
    /// Toward neither. It is for a window of one exact length that began within step 0, and could otherwise never end.
    Neither,
}

/// A step 0 that is in progress, so that only a part of it is left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ShortStart {
    /// The present, as a tick of the table's times.
    pub(crate) now: i64,
    /// The part of the step that is left.
    pub(crate) share: Number,
    pub(crate) in_length: InLength,
    /// Whether it is a step of rest if it is not played. It is not if the last window ended within it.
    pub(crate) counts_as_rest: bool,
}

/// Which played steps may be cut short, to make up a period's amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cutting {
    /// Any of them. The gap that follows parts two windows.
    Anywhere,
    /// A window's last step, or its first, which then begins late.
    AtWindowEnds,
}

#[derive(Clone, Debug)]
pub(crate) struct ResolvedRules {
    /// Sorted, or `None` for any place.
    pub(crate) start: Option<Vec<Place>>,
    /// Sorted, or `None` for any place.
    pub(crate) end: Option<Vec<Place>>,
    /// Sorted. Two may share a step, and then no plan is legal.
    pub(crate) pins: Vec<(Step, Place)>,
    /// The steps that are played in full, as sorted runs that share no step.
    pub(crate) on: Vec<Range<usize>>,
    /// They cover all the steps, in order. The amount, the windows and the most moves hold in each.
    pub(crate) periods: Arc<[Period]>,
    pub(crate) length: Bounds,
    /// The quota or the energy. Change it with [`set_amount`](Self::set_amount).
    pub(crate) amount: Amount,
    /// How many steps that amount takes, whole or short.
    pub(crate) quota: Bounds,
    /// Whether a period that cannot have its least amount gets the most that it can.
    pub(crate) fills: bool,
    pub(crate) windows: Bounds,
    /// The stated shortest rest. With `None`, two windows of one period may not touch.
    pub(crate) rest: Option<usize>,
    /// `usize::MAX` for no limit.
    pub(crate) longest_rest: usize,
    pub(crate) before: Before,
    pub(crate) short_start: Option<ShortStart>,
    pub(crate) cutting: Cutting,
    /// How a step that is cut short counts in its window.
    pub(crate) cut_in_length: InLength,
    pub(crate) weights: Weights,
    pub(crate) meter: Option<EnergyMeter>,
    pub(crate) prefers_late: bool,
    pub(crate) window_cost: Number,
    pub(crate) step_cost: Number,
    pub(crate) move_cost: Number,
    pub(crate) edge_cost: Number,
    pub(crate) hops: usize,
    pub(crate) min_stay: usize,
    /// `usize::MAX` for no limit.
    pub(crate) max_moves: usize,
    pub(crate) minimize: bool,
}

impl ResolvedRules {
    pub(crate) fn set_amount(&mut self, least: Number, most: Option<Number>) {
        self.amount.least = least;
        self.amount.most = most;
        self.quota = self.amount.steps();
    }

    /// How many steps the periods cover.
    pub(crate) fn steps(&self) -> usize {
        self.periods.last().map_or(0, |period| period.steps.end)
    }

    /// The index of the period that holds a step.
    pub(crate) fn period_of(&self, step: usize) -> usize {
        self.periods.partition_point(|period| period.steps.end <= step)
    }

    /// Whether this step must be played in full.
    pub(crate) fn is_on(&self, step: usize) -> bool {
        self.on.get(self.on.partition_point(|run| run.end <= step)).is_some_and(|run| run.start <= step)
    }

    /// The whole steps that a running window has had, or `None` if no window is running.
    pub(crate) fn running(&self) -> Option<usize> {
        if let Before::Running(steps) = self.before { Some(steps) } else { None }
    }

    /// How step 0 counts in its window, unless it is cut short.
    pub(crate) fn start_in_length(&self) -> InLength {
        self.short_start.map_or(InLength::Both, |start| start.in_length)
    }

    /// How many windows each planned period must have.
    ///
    /// A least length demands one, unless a period may have to go without. A quota of 0 lifts every demand.
    pub(crate) fn fewest_windows(&self) -> usize {
        if self.quota.most == 0 {
            return 0;
        }
        let for_length = usize::from(self.length.least > 0 && !self.fills);
        self.windows.least.max(for_length)
    }

    /// Whether a minimum is stated that a period with no window would miss.
    pub(crate) fn must_play(&self) -> bool {
        self.fewest_windows() > 0 || self.quota.least > 0
    }

    /// Whether this period must have a window.
    pub(crate) fn must_play_in(&self, period: &Period) -> bool {
        match period.demand {
            Demand::Nothing => false,
            Demand::Reduced(played) => played != Played::NOTHING || self.fewest_windows() > 0,
            Demand::Full => self.must_play(),
        }
    }

    /// The least amount that this period must play.
    pub(crate) fn least_in(&self, period: &Period) -> Number {
        match period.demand {
            Demand::Nothing => Number::ZERO,
            Demand::Reduced(played) => self.amount.of(played),
            Demand::Full => self.amount.least,
        }
    }
}
