//! A value holds over its interval, so its record is copied to each further step that lies within that.

use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE};
use gamblor_table::labels::{Spacing, Times, Zone};
use num_integer::gcd;

use super::bounds::TimeBounds;
use super::gaps::may_be_clock_change;
use super::grid::StepGrid;
use super::timeline::ranked;
use crate::limits::STEPS;
use crate::records::intervals::{self, Direction};
use crate::records::{Arrangement, Records};
use crate::wording::*;
use crate::{Gaps, Missing, Options, Repeats};

/// A record, and when its value stops holding.
struct Interval {
    record: u32,
    end: i64,
    /// Whether its place's next record begins then.
    meets_next: bool,
}

/// Adds the copies that lie within the bounds. They are on the steps of `every`, or else on the longest steps that fit
/// all intervals. Returns the length of those steps, if the keys alone may not show it.
pub(super) fn spread(
    records: &mut Records,
    zone: Option<&Zone>,
    every: Option<&StepGrid>,
    bounds: &TimeBounds,
    options: &Options,
) -> Result<Option<i64>> {
    let has_ends = records.lengths.iter().any(|&length| length > 0);
    let is_one_series = !matches!(records.shape, Arrangement::Long(_)) || records.places.len() == 1;
    // Within one file, an option that says what absent cells are rules out that a place has a spacing of its own.
    let absence_is_explained = options.gaps.is_some() || options.missing == Some(Missing::Zero);
    let spreading = Spreading {
        zone,
        has_every: every.is_some(),
        holds: options.gaps == Some(Gaps::Hold),
        has_ends,
        by_spacing: every.is_some() || records.files_are_places || !(is_one_series || absence_is_explained),
        are_alone: is_one_series || records.files_are_places,
    };
    let are_amounts = matches!(options.repeats, Some(Repeats::Sum | Repeats::Count));
    let is_needed = spreading.holds || (!are_amounts && (has_ends || spreading.by_spacing));
    let ticks = if is_needed { ranked(&records.keys, |record| records.exists(record)).0 } else { Vec::new() };
    if ticks.is_empty() {
        return Ok(None);
    }

    let intervals = spreading.intervals(records, &ticks);
    let all = Times::new(ticks.clone(), zone.cloned());
    let mut own_grid = StepGrid::of(&all, zone);
    let finer = if every.is_none() && has_ends { finer_step(records, &intervals, &all, &own_grid) } else { None };
    own_grid.spacing = finer.map(Spacing::Fixed).or(own_grid.spacing);
    let grid = every.unwrap_or(&own_grid);
    let table_end = grid.next(grid.step_of(ticks[ticks.len() - 1]));
    records.long_intervals = vec![Vec::new(); if is_one_series { 1 } else { records.places.len() }];
    for interval in intervals {
        let place = records.shape.place(interval.record as usize);
        let Some(ticks) = spreading.copy(records, interval, grid, bounds, &all, table_end)? else { continue };
        // The keys are yet to be moved onto the steps of `every`, and will then be ticks of that grid.
        let as_keys = if every.is_some() { ticks } else { grid.key(ticks.start)..grid.key(ticks.end) };
        records.long_intervals[place].push(as_keys);
    }
    if !spreading.holds {
        records.notes.extend(note_on_copies(records));
    }
    Ok(finer.filter(|_| own_grid.by_wall.is_none()))
}

struct Spreading<'a> {
    zone: Option<&'a Zone>,
    has_every: bool,
    /// Whether each value holds until its place's next one, as in a log of changes.
    holds: bool,
    /// Whether the rows say when they end.
    has_ends: bool,
    /// Whether a value with no end lasts for the spacing of its place's rows.
    by_spacing: bool,
    /// Whether each place's rows are a series of their own, and not a part of a table that may be sparse.
    are_alone: bool,
}

impl Spreading<'_> {
    /// `all_ticks` are the keys of all places, in order and each once.
    fn intervals(&self, records: &Records, all_ticks: &[i64]) -> Vec<Interval> {
        let lengths = |ticks: &[i64], is_alone| intervals::lengths(ticks, self.zone, is_alone, Direction::Forward);
        let shared_lengths = if self.has_every { lengths(all_ticks, true) } else { None };
        let mut found = Vec::new();
        records.each_series(|series, ticks| {
            let may_be_coarser = self.has_every || ticks.len() < all_ticks.len();
            let has_own_spacing = self.by_spacing && may_be_coarser && !self.holds;
            let own_lengths = if has_own_spacing { lengths(ticks, self.are_alone) } else { None };
            let mut at = 0;
            for &record in series {
                let key = records.keys[record as usize];
                at += usize::from(ticks[at] < key);
                let stated = records.lengths.get(record as usize).copied().filter(|&length| length > 0);
                let own = || Some(own_lengths.as_ref()?[at]);
                let shared = || Some(shared_lengths.as_ref()?[all_ticks.partition_point(|&tick| tick < key)]);
                let own_end = key + stated.or_else(own).or_else(shared).unwrap_or(0);
                let next = ticks.get(at + 1).copied();
                let end = next.map_or(own_end, |next| if self.holds { next } else { next.min(own_end) });
                found.push(Interval { record, end, meets_next: next == Some(end) });
            }
        });
        found
    }

    /// Copies one record to each further step that lies wholly within its interval. Returns the ticks of the grid that
    /// the record then covers, whatever the bounds are, if that is more than one step.
    fn copy(
        &self,
        records: &mut Records,
        Interval { record, end, meets_next }: Interval,
        grid: &StepGrid,
        bounds: &TimeBounds,
        all: &Times,
        table_end: i64,
    ) -> Result<Option<Range<i64>>> {
        let begin = grid.step_of(records.keys[record as usize]);
        let end = if self.holds && !meets_next { grid.tick(end).max(table_end) } else { grid.tick(end) };
        let first_needed = bounds.from.max(bounds.at).map_or(i64::MIN, |first| grid.step_of(first));
        let mut tick = grid.next(begin).max(first_needed);
        // With no zone, the hour that clocks skip seems to lie within the interval before it.
        let is_an_hour_more = end - tick == HOUR && tick - begin <= HOUR;
        if is_an_hour_more && self.has_ends && !self.has_every && !self.holds && may_be_clock_change(all, tick) {
            return Ok(None);
        }
        while grid.next(tick) <= end && grid.key(tick) < bounds.before && (grid.spacing.is_some() || tick < table_end) {
            records.keys.push(grid.key(tick));
            records.copies.push(record);
            tick = grid.next(tick);
            STEPS.allow(records.lines.len() as u64, records.copies.len() as u64, |limit| {
                let remedy =
                    say!("the limit is {limit} in all. Give a longer {}, or {}", option("every"), option("until"));
                say!("{}: its value lasts too many steps; {}", records.at(record as usize), remedy)
            })?;
        }
        let covered = if grid.key(tick) < bounds.before { tick.min(end) } else { end };
        Ok((covered > grid.next(begin)).then_some(begin..covered))
    }
}

fn note_on_copies(records: &Records) -> Option<Message> {
    let first = records.at(*records.copies.first()? as usize);
    let repeated = format!("values that last longer than a step are repeated on {} more", records.copies.len());
    Some(say!("{repeated}, as is that of {first}; for amounts, give {}", setting("repeats", Repeats::Sum)))
}

/// The longest step that fits the intervals that the rows state, if the spacing of their starts does not.
fn finer_step(records: &Records, intervals: &[Interval], all: &Times, grid: &StepGrid) -> Option<i64> {
    let spacing = match grid.spacing {
        Some(Spacing::Months { .. }) => return None,
        Some(Spacing::Fixed(length)) => length,
        None => 0,
    };
    let length = |interval: &Interval| grid.tick(interval.end) - grid.tick(records.keys[interval.record as usize]);
    let lengths = intervals.iter().map(length);
    // Intervals shorter than the spacing count in two cases: if there are too few rows to show a spacing, or if all are
    // short. But a day is one step even if its row gives only the opening hours.
    let are_few = all.count() <= 8 && intervals.iter().any(|interval| interval.meets_next);
    let are_all_short = spacing < DAY && lengths.clone().all(|length| length < spacing && spacing % length.max(1) == 0);
    let counted = lengths.filter(|&length| length > spacing || are_few || are_all_short);
    let gaps = (1..all.count()).map(|step| all.begin(step) - all.begin(step - 1));
    let step = counted.chain(gaps).fold(0, gcd);
    (step != spacing && (step >= 5 * MINUTE || (all.count() == 1 && step > 0))).then_some(step)
}
