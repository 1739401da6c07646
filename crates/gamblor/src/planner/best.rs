//! The best path of a query, as a search finds it.

use std::ops::RangeInclusive;

use gamblor_kernel::{Leg, Path};

use super::compile::{Compiled, Sum};
use super::query::Count;
use crate::Number;
use crate::problem::{Played, ResolvedRules};

pub(crate) struct Best {
    /// What the search maximised or minimised, in the unit of the total.
    pub(crate) total: Number,
    pub(crate) legs: Vec<Leg>,
    pub(crate) windows: Vec<RangeInclusive<usize>>,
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
        Some(Self { total: compiled.total(path.total)?, legs: path.legs, windows: path.windows, multipliers: None })
    }
}

/// The steps that a path plays at a place, in each period.
pub(super) fn played_in_each_period<T>(rules: &ResolvedRules, path: &Path<T>) -> Vec<Played> {
    let mut played = vec![Played::NOTHING; rules.periods.len()];
    let mut legs = &path.legs[..];
    for window in &path.windows {
        let first = *window.start();
        let last = *window.end();
        legs = &legs[legs.iter().take_while(|leg| (leg.last as usize) < first).count()..];
        let overlap = |leg: &Leg| last.min(leg.last as usize) + 1 - first.max(leg.first as usize);
        let own = &mut played[rules.period_of(first)];
        own.steps += legs.iter().take_while(|leg| leg.first as usize <= last).map(overlap).sum::<usize>();
        own.has_short_start |= first == 0 && rules.amount.short_start.is_some();
    }
    played
}
