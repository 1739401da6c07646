//! From the times that a file shows to when each record begins, and how long it says that it lasts.

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, SECOND};
use gamblor_table::labels::{Extent, Zone};

use super::data::{KeyKind, Records, distinct};
use super::day_parts::DayParts;
use super::intervals::{self, Direction};
use super::offsets;
use crate::cell::Spelling;
use crate::file_info::RowKind;
use crate::infer::Timing;
use crate::wording::*;
use crate::{DateOrder, LabelsAt, Options};

/// What times say beside their wall ticks. A list is empty if no time says that.
#[derive(Default)]
pub(super) struct TimeDetails {
    pub(super) extent: Option<Extent>,
    pub(super) order: Option<DateOrder>,
    /// In minutes.
    pub(super) offsets: Vec<i16>,
    /// From each time to its end, where it has one.
    pub(super) lengths: Vec<Option<i64>>,
    /// How much time the spelling of an end names.
    pub(super) end_extent: Option<Extent>,
    pub(super) day_parts: DayParts,
    /// Which part of its hour each is, from 1.
    pub(super) hour_parts: Vec<u8>,
}

/// Turns the keys from the labels' wall ticks into the records' starts: instants if there is a zone, and else wall ticks.
pub(super) fn resolve(
    records: &mut Records,
    details: TimeDetails,
    timing: &Timing,
    options: &Options,
) -> Result<KeyKind> {
    let TimeDetails { extent, order, mut offsets, mut lengths, end_extent, day_parts, hour_parts } = details;
    let mut extent = extent.unwrap_or(Extent::Moment);
    let [shown_zone, written_zone] = options.zones()?;
    let own_zone = written_zone.or(timing.zone.map(|offset| Zone::Stated(vec![(0, offset)])));
    let zone = own_zone.clone().or(shown_zone.clone());
    if timing.spelling == Spelling::Serial || records.files[0].1.rows == RowKind::Sheet {
        undo_drift(&mut records.keys);
    }
    move_onto_boundaries(&mut records.keys, &mut lengths);
    records.lengths = stated_lengths(&records.keys, lengths, end_extent);

    let added = day_parts.add_to(records, timing, zone.as_ref().filter(|_| offsets.is_empty()))?;
    let are_stated_ends = timing.are_ends == Some(true) && !added.are_starts;
    let may_be_ends = timing.is_unstated && !added.are_starts && hour_parts.is_empty();
    let mut are_ends = are_stated_ends;
    if may_be_ends || (are_stated_ends && timing.time_of_day.is_some()) {
        are_ends = are_ends_on_wall(records, extent, are_stated_ends)?;
    }
    // The parts of an hour are counted from its start.
    if are_ends && !hour_parts.is_empty() {
        move_to_starts(records, None, Some(HOUR))?;
        are_ends = false;
    }
    add_hour_parts(&mut records.keys, &hour_parts);
    // A day or a month that is given as an end is included.
    if let Some(length) = extent.length().filter(|_| are_ends) {
        records.keys.iter_mut().for_each(|key| *key = length.after(*key, 1));
    }

    let is_local = own_zone.is_none() && offsets.is_empty() && !added.are_instants;
    if extent == Extent::Moment && is_local && records.keys.iter().all(|tick| tick % DAY == 0) {
        extent = Extent::Days(1);
    }
    match zone.as_ref().filter(|_| extent == Extent::Moment) {
        Some(zone) if added.are_instants => offsets = offsets::in_zone(zone, &records.keys),
        Some(zone) => offsets::localise(records, &mut offsets, zone, are_ends),
        None => offsets::subtract(&mut records.keys, &mut offsets),
    }
    if may_be_ends && !are_ends {
        let register = timing.register.as_deref().filter(|_| extent == Extent::Moment);
        are_ends = show_later_signs_of_ends(records, shown_zone.filter(|_| !is_local), register)?;
    }
    if are_ends {
        ends_to_starts(records, &mut offsets, zone, extent, timing)?;
    }
    records.has_ends = are_ends || timing.are_ends == Some(true) || timing.end.is_some();
    records.may_have_ends = may_be_ends && !are_ends;
    Ok(KeyKind::Times { offsets, extent, order })
}

/// Whether the wall ticks are ends, as they may be stated to be. If so, a midnight that ends a day is moved to the next.
fn are_ends_on_wall(records: &mut Records, extent: Extent, are_stated: bool) -> Result<bool> {
    let mut walls = records.keys.clone();
    carry_midnights(&mut walls);
    // Times with no date may begin in the evening and pass midnight. Then the earliest is not the first.
    let passes_midnight = extent == Extent::Clock && walls.iter().min() != walls.first();
    let are_ends = are_stated || (!passes_midnight && end_whole_days(&walls, records)?);
    if are_ends {
        records.keys = walls;
    }
    Ok(are_ends)
}

/// Times in UTC may make whole days only by the clock of the user's `zone`. Values beside the `register` that they come
/// from may be labelled by either end, and are refused.
fn show_later_signs_of_ends(records: &mut Records, zone: Option<Zone>, register: Option<&str>) -> Result<bool> {
    let step = zone.and_then(|zone| step_of_whole_days(telling_times(&records.keys).map(|instant| zone.wall(instant))));
    if step.is_some_and(|step| step < HOUR) {
        records.notes.push(note_on_ends());
        return Ok(true);
    }
    let Some(register) = register else { return Ok(false) };
    let sign = format!("each value is what {} has gained since the row above", quoted(register));
    Err(refusal_of_possible_ends(&sign, records))
}

/// Whether wall ticks run from one step past midnight to midnight, as the ends of whole days' steps do.
///
/// Hourly ones may as well be the starts of days in the next zone, and are refused.
fn end_whole_days(walls: &[i64], records: &mut Records) -> Result<bool> {
    match step_of_whole_days(telling_times(walls)) {
        Some(..HOUR) => records.notes.push(note_on_ends()),
        Some(HOUR) => return Err(refusal_of_possible_ends("its times run from 01:00 to midnight", records)),
        _ => return Ok(false),
    }
    Ok(true)
}

/// The first, the second and the last of some times.
fn telling_times(ticks: &[i64]) -> [i64; 3] {
    let first = ticks.iter().copied().min().unwrap_or(0);
    let second = ticks.iter().copied().filter(|&tick| tick > first).min().unwrap_or(first);
    [first, second, ticks.iter().copied().max().unwrap_or(first)]
}

/// The length of the first step, if it ends that long after midnight and the last time is a midnight.
fn step_of_whole_days([first, second, last]: [i64; 3]) -> Option<i64> {
    let step = second - first;
    (step > 0 && first.rem_euclid(DAY) == step && last % DAY == 0).then_some(step)
}

fn refusal_of_possible_ends(sign: &str, records: &Records) -> Error {
    let [end, start] = [LabelsAt::End, LabelsAt::Start].map(|labels| setting("labels", labels));
    let error = fault!("{sign}, so a time may be when its step ends; give {} if so, or else {}", end, start);
    error.at(&records.files[0].1.name)
}

fn note_on_ends() -> Message {
    let reading = "the times run from one step past midnight to midnight, so each is taken for when its step ends";
    say!("{reading}; if it begins then, give {}", setting("labels", LabelsAt::Start))
}

/// A step from `01:00:01` to `01:30:00` begins as the one before it ends.
fn move_onto_boundaries(starts: &mut [i64], lengths: &mut [Option<i64>]) {
    for (start, length) in starts.iter_mut().zip(lengths) {
        if let Some(length) = length.as_mut().filter(|length| **length % MINUTE == MINUTE - SECOND)
            && start.rem_euclid(MINUTE) == SECOND
        {
            *start -= SECOND;
            *length += SECOND;
        }
    }
}

/// Dates that were filled down a spreadsheet drift by milliseconds. Times that are really so close keep theirs.
fn undo_drift(ticks: &mut [i64]) {
    let nearest = |tick: i64| (tick + SECOND / 2).div_euclid(SECOND) * SECOND;
    let is_near = ticks.iter().all(|&tick| (tick - nearest(tick)).abs() < SECOND / 50);
    if is_near && ticks.windows(2).all(|pair| pair[0] == pair[1] || nearest(pair[0]) != nearest(pair[1])) {
        ticks.iter_mut().for_each(|tick| *tick = nearest(*tick));
    }
}

/// How long each record lasts, or 0 if it does not say.
///
/// A date as an end includes its day, unless some row begins on the date that its neighbour ends on.
fn stated_lengths(keys: &[i64], lengths: Vec<Option<i64>>, end_extent: Option<Extent>) -> Vec<i64> {
    const LONGEST: i64 = 50 * 366 * DAY;
    let meets = |from: usize, to: usize| keys[to] > keys[from] && lengths[from] == Some(keys[to] - keys[from]);
    let any_meet = || (1..lengths.len()).any(|at| meets(at - 1, at) || meets(at, at - 1));
    let included = end_extent.and_then(Extent::length).filter(|_| !any_meet());
    let length = |(length, &start): (&Option<i64>, &i64)| {
        let end = start + length.filter(|&length| length < LONGEST)?;
        let end = included.map_or(end, |unit| unit.after(end, 1));
        Some(rounded_end(start, end) - start)
    };
    lengths.iter().zip(keys).map(|pair| length(pair).unwrap_or(0)).collect()
}

/// An end such as `00:59` or `23:59:59` includes its last minute or second.
fn rounded_end(start: i64, end: i64) -> i64 {
    const ROUND: i64 = 5 * MINUTE;
    let short_by = (-end).rem_euclid(ROUND);
    if start % ROUND == 0 && short_by <= MINUTE && end - start > ROUND { end + short_by } else { end }
}

/// The last step of a day may end at 00:00 of that same date, which means the next midnight.
fn carry_midnights(keys: &mut [i64]) {
    let ends_day = |&at: &usize| {
        let follows_evening = (20 * HOUR..DAY).contains(&(keys[at - 1] - keys[at]));
        keys[at] % DAY == 0 && follows_evening && keys.get(at + 1) != Some(&(keys[at] + DAY))
    };
    let midnights: Vec<usize> = (1..keys.len()).filter(ends_day).collect();
    for at in midnights {
        keys[at] += DAY;
    }
}

/// The greatest of the parts says how many an hour has.
fn add_hour_parts(keys: &mut [i64], parts: &[u8]) {
    let count = parts.iter().copied().max().map_or(1, i64::from);
    for (key, &part) in keys.iter_mut().zip(parts) {
        *key += (i64::from(part) - 1) * HOUR / count;
    }
}

/// Moves keys that are instants, or wall ticks with no zone, from ends to starts.
fn ends_to_starts(
    records: &mut Records,
    offsets: &mut Vec<i16>,
    zone: Option<Zone>,
    extent: Extent,
    timing: &Timing,
) -> Result<()> {
    let lone_length = if extent == Extent::Days(1) { Some(DAY) } else { timing.time_of_day.as_ref().map(|_| HOUR) };
    let zone = (!offsets.is_empty()).then(|| zone.unwrap_or_else(|| offsets::stated_zone(&records.keys, offsets)));
    move_to_starts(records, zone.as_ref(), lone_length)?;
    if extent == Extent::Clock {
        records.keys.iter_mut().filter(|key| **key < 0).for_each(|key| *key += DAY);
    }
    // A step that ends as the clocks change began by the offset before.
    if let Some(zone) = zone {
        *offsets = offsets::in_zone(&zone, &records.keys);
    }
    Ok(())
}

/// Moves each key from the end of its interval to the beginning. If there is only one, its interval is `lone_length`.
fn move_to_starts(records: &mut Records, zone: Option<&Zone>, lone_length: Option<i64>) -> Result<()> {
    let all_ends = distinct(records.keys.iter().copied());
    let gap_before = |at: usize| all_ends[at.max(1)] - all_ends[at.max(1) - 1];
    let uneven = || (all_ends.len() > 1).then(|| (0..all_ends.len()).map(gap_before).collect());
    let shared = intervals::lengths(&all_ends, zone, true, Direction::Backward).or_else(uneven);
    let Some(shared) = shared.or(lone_length.map(|length| vec![length])) else {
        let error = fault!(
            "its one time is an end, and does not show when the step begins; if it begins then, give {}",
            setting("labels", LabelsAt::Start)
        );
        return Err(error.at(records.at(0)));
    };
    let mut starts = records.keys.clone();
    records.each_series(|series, ends| {
        let own = intervals::lengths(ends, zone, false, Direction::Backward);
        let (ends, lengths) = own.as_ref().map_or((&all_ends[..], &shared), |own| (ends, own));
        for &record in series {
            let key = &mut starts[record as usize];
            *key -= lengths[ends.partition_point(|end| end < key)];
        }
    });
    records.keys = starts;
    Ok(())
}
