//! The best path of a query, as a search finds it.

use gamblor_kernel::{Leg, Path};

use super::compile::{Compiled, Sum};
use super::query::Count;
use crate::problem::{Played, ResolvedRules};
use crate::{Number, Step, Window};

pub(crate) struct Best {
    /// What the search maximised or minimised, in the unit of the total.
    pub(crate) total: Number,
    pub(crate) legs: Vec<Leg>,
    pub(crate) windows: Vec<Window>,
    /// If a count was relaxed, the multipliers that led to this path. A search much like this one can use them again.
    pub(super) multipliers: Option<Multipliers>,
}

/// A Lagrange multiplier for each period.
#[derive(Clone)]
pub(super) struct Multipliers {
    pub(super) count: Count,
    pub(super) values: Vec<f64>,
}

impl Best {
    /// `None` if the path's total is unreachable.
    pub(super) fn new<T: Sum>(compiled: &Compiled<T>, path: Path<T>) -> Option<Self> {
        let windows = windows_of(&path).collect();
        Some(Self { total: compiled.total(path.total)?, legs: path.legs, windows, multipliers: None })
    }
}

pub(super) fn windows_of<T>(path: &Path<T>) -> impl Iterator<Item = Window> {
    path.windows.iter().map(|run| Window { first: Step(*run.start()), last: Step(*run.end()) })
}

/// The steps that these windows play at a place, in each period.
pub(super) fn played_in_each_period(
    rules: &ResolvedRules,
    mut legs: &[Leg],
    windows: impl Iterator<Item = Window>,
) -> Vec<Played> {
    let mut played = vec![Played::NOTHING; rules.periods.len()];
    for Window { first: Step(first), last: Step(last) } in windows {
        legs = &legs[legs.iter().take_while(|leg| (leg.last as usize) < first).count()..];
        let overlap = |leg: &Leg| last.min(leg.last as usize) + 1 - first.max(leg.first as usize);
        let own = &mut played[rules.period_of(first)];
        own.steps += legs.iter().take_while(|leg| leg.first as usize <= last).map(overlap).sum::<usize>();
        own.has_short_start |= first == 0 && rules.amount.short_start.is_some();
    }
    played
}

/// How many windows each period has. A running window counts, even if it does not go on into step 0.
pub(super) fn windows_in_each_period(rules: &ResolvedRules, windows: impl Iterator<Item = Window>) -> Vec<usize> {
    let mut counts = vec![0; rules.periods.len()];
    let is_running = rules.running().is_some();
    counts[0] = usize::from(is_running);
    for window in windows.filter(|window| !is_running || window.first > Step(0)) {
        counts[rules.period_of(window.first.0)] += 1;
    }
    counts
}
