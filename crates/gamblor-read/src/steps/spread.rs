//! A value holds over its interval, so its record is copied to each further step that lies within that.

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, greatest_divisor};
use gamblor_table::labels::{Spacing, Times, Zone};

use super::bounds::TimeBounds;
use super::gaps::may_be_clock_change;
use super::grid::StepGrid;
use super::ranked;
use crate::limits::STEPS;
use crate::records::{Arrangement, Records, intervals};
use crate::wording::*;
use crate::{Gaps, Missing, Options, Repeats};

/// Adds the copies that lie within the bounds, on the steps of `every` or else on the longest that fit all intervals.
/// Returns the length of those, if the keys alone may not show it.
pub(super) fn spread(
    records: &mut Records,
    zone: Option<&Zone>,
    every: Option<&StepGrid>,
    bounds: &TimeBounds,
    options: &Options,
) -> Result<Option<i64>> {
    let (holds, is_stated) = (options.gaps == Some(Gaps::Hold), records.lengths.iter().any(|&length| length > 0));
    let is_one = !matches!(records.shape, Arrangement::Long(_)) || records.places.len() == 1;
    // Within one file, an option that says what absent cells are rules out that a place has a spacing of its own.
    let is_told = options.gaps.is_some() || options.missing == Some(Missing::Zero);
    let by_runs = every.is_some() || records.files_are_places || !(is_one || is_told);
    if !holds && (matches!(options.repeats, Some(Repeats::Sum | Repeats::Count)) || !(is_stated || by_runs)) {
        return Ok(None);
    }
    let ticks = ranked(&records.keys, |record| records.exists(record)).0;
    let Some(&last) = ticks.last() else { return Ok(None) };
    let shared = intervals::lengths(&ticks, zone, true, 1).filter(|_| every.is_some());
    let all = Times::new(ticks.clone(), zone.cloned());
    // Each record with when its interval ends, and whether its place's next label is then. One that is held has no end.
    let mut ends: Vec<(u32, i64, bool)> = Vec::new();
    records.each_series(|series, own| {
        let is_coarser = every.is_some() || own.len() < ticks.len();
        let is_alone = is_one || records.files_are_places;
        let lengths = if by_runs && is_coarser && !holds { intervals::lengths(own, zone, is_alone, 1) } else { None };
        let mut at = 0;
        for &record in series {
            let key = records.keys[record as usize];
            at += usize::from(own[at] < key);
            let stated = records.lengths.get(record as usize).copied().filter(|&length| length > 0);
            let of_all = || Some(shared.as_ref()?[ticks.partition_point(|&tick| tick < key)]);
            let inferred = || lengths.as_ref().map(|own| own[at]).or_else(of_all);
            let (end, next) = (key + stated.or_else(inferred).unwrap_or(0), own.get(at + 1).copied());
            let end = if holds { next.unwrap_or(end) } else { end.min(next.unwrap_or(end)) };
            ends.push((record, end, next == Some(end)));
        }
    });
    let mut own = StepGrid::of(&all, zone);
    let finer = (every.is_none() && is_stated).then(|| finer_step(records, &ends, &all, &own)).flatten();
    own.spacing = finer.map(Spacing::Fixed).or(own.spacing);
    let grid = every.unwrap_or(&own);
    let (table_end, given) = (grid.next(grid.floor(grid.scale(last))), records.lines.len() as u64);
    let first = bounds.from.max(bounds.at).map_or(i64::MIN, |first| grid.floor(grid.scale(first)));
    for (record, end, has_next) in ends {
        let (begin, end) = (grid.floor(grid.scale(records.keys[record as usize])), grid.scale(end));
        let (mut tick, end) = (grid.next(begin).max(first), if holds && !has_next { end.max(table_end) } else { end });
        // With no zone, the hour that clocks skip seems to lie within the interval before it.
        let is_an_hour_more = end - tick == HOUR && tick - begin <= HOUR;
        if is_an_hour_more && every.is_none() && !holds && is_stated && may_be_clock_change(&all, tick) {
            continue;
        }
        while grid.next(tick) <= end && grid.key(tick) < bounds.before && (grid.spacing.is_some() || tick < table_end) {
            records.keys.push(grid.key(tick));
            records.copies.push(record);
            tick = grid.next(tick);
            STEPS.allow(given, records.copies.len() as u64, |limit| {
                let cure =
                    say!("the limit is {limit} in all. Give a longer {}, or {}", option("every"), option("until"));
                say!("{}: its value lasts too many steps; {}", records.at(record as usize), cure)
            })?;
        }
    }
    if let Some(&record) = records.copies.first().filter(|_| !holds) {
        let (at, count) = (records.at(record as usize), records.copies.len());
        let cure = say!("for amounts, give {}", setting("repeats", Repeats::Sum));
        let repeated = format!("values that last longer than a step are repeated on {count} more");
        records.notes.push(say!("{repeated}, as is that of {at}; {}", cure));
    }
    Ok(finer.filter(|_| own.by_wall.is_none()))
}

/// The longest step that fits the intervals that the rows state, if their spacing does not.
fn finer_step(records: &Records, ends: &[(u32, i64, bool)], all: &Times, grid: &StepGrid) -> Option<i64> {
    let apart = match grid.spacing {
        Some(Spacing::Months { .. }) => return None,
        Some(Spacing::Fixed(length)) => length,
        None => 0,
    };
    let lengths = ends.iter().map(|&(record, end, _)| grid.scale(end) - grid.scale(records.keys[record as usize]));
    // Short rows count if all are so, or if a few rows show no spacing. A day's opening hours are a step all the same.
    let is_few = all.count() <= 8 && ends.iter().any(|&(.., meets)| meets);
    let are_short = apart < DAY && lengths.clone().all(|length| length < apart && apart % length.max(1) == 0);
    let gaps = (1..all.count()).map(|step| all.begin(step) - all.begin(step - 1));
    let step = lengths.filter(|&length| length > apart || is_few || are_short).chain(gaps).fold(0, greatest_divisor);
    (step != apart && (step >= 5 * MINUTE || (all.count() == 1 && step > 0))).then_some(step)
}
