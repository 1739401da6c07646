//! From the times that a file shows to when each record begins, and how long it says that it lasts.

use std::collections::HashMap;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, SECOND};
use gamblor_table::labels::{Extent, Zone};

use super::keys::{Stamps, UNSTATED};
use super::{Records, Scale, distinct, intervals};
use crate::Options;
use crate::about::RowKind;
use crate::cell::Spelling;
use crate::layout::Timing;
use crate::wording::*;

pub(super) fn settle(records: &mut Records, stamps: Stamps, timing: &Timing, options: &Options) -> Result<Scale> {
    let Stamps { extent, order, mut offsets, lengths, end_extent, day_parts, parts } = stamps;
    let ([shown, written], mut extent) = (options.zones()?, extent.unwrap_or(Extent::Moment));
    let own = written.or(timing.zone.map(|offset| Zone::Stated(vec![(0, offset)])));
    let zone = own.clone().or(shown);
    if timing.spelling == Spelling::Serial || records.files[0].1.rows == RowKind::Sheet {
        undo_drift(&mut records.keys);
    }
    records.lengths = stated_lengths(&records.keys, lengths, end_extent);
    let numbered = day_parts.add_to(records, timing, zone.as_ref().filter(|_| offsets.is_empty()))?;
    let are_ends = timing.are_ends == Some(true) && !numbered.are_starts;
    // Beside its date, an hour that ends is named by the clock that it ran on, even if that changes as it ends.
    let ends_by_wall = are_ends && timing.time_of_day.is_some();
    if ends_by_wall {
        let keys = &mut records.keys;
        // The last hour of a day may end at 00:00 of that same date.
        let ends_day = |at: usize| {
            keys[at] % DAY == 0
                && (20 * HOUR..DAY).contains(&(keys[at - 1] - keys[at]))
                && keys.get(at + 1).is_none_or(|&next| next != keys[at] + DAY)
        };
        (1..keys.len()).filter(|&at| ends_day(at)).collect::<Vec<_>>().into_iter().for_each(|at| keys[at] += DAY);
        move_to_starts(records, None, Some(HOUR))?;
    }
    let count = parts.iter().copied().max().map_or(1, i64::from);
    records.keys.iter_mut().zip(parts).for_each(|(key, part)| *key += (i64::from(part) - 1) * HOUR / count);
    if let Some(length) = extent.length().filter(|_| are_ends) {
        records.keys.iter_mut().for_each(|key| *key = length.after(*key, 1));
    }
    let is_local = own.is_none() && offsets.is_empty() && !numbered.are_instants;
    if extent == Extent::Moment && is_local && records.keys.iter().all(|tick| tick % DAY == 0) {
        extent = Extent::Days(1);
    }
    let offsets_in = |zone: &Zone, keys: &[i64]| keys.iter().map(|&key| (zone.offset(key) / MINUTE) as i16).collect();
    match zone.as_ref().filter(|_| extent == Extent::Moment) {
        Some(zone) if numbered.are_instants => offsets = offsets_in(zone, &records.keys),
        Some(zone) => localise(records, &mut offsets, zone, are_ends && !ends_by_wall),
        None if !offsets.is_empty() => {
            follow_tags(&records.keys, &mut offsets);
            records.keys.iter_mut().zip(&offsets).for_each(|(key, &offset)| *key -= i64::from(offset) * MINUTE);
        }
        None => {}
    }
    if are_ends && !ends_by_wall {
        let stated = (!offsets.is_empty()).then(|| zone.unwrap_or_else(|| stated(&records.keys, &offsets)));
        move_to_starts(records, stated.as_ref(), (extent == Extent::Days(1)).then_some(DAY))?;
        records.keys.iter_mut().filter(|key| extent == Extent::Clock && **key < 0).for_each(|key| *key += DAY);
        // A step that ends as the clocks change began by the offset before.
        offsets = stated.map_or(offsets, |zone| offsets_in(&zone, &records.keys));
    }
    Ok(Scale::Times { offsets, extent, order })
}

/// Dates that were filled down a spreadsheet drift by milliseconds. Times that are really so close keep theirs.
fn undo_drift(ticks: &mut [i64]) {
    let nearest = |tick: i64| (tick + SECOND / 2).div_euclid(SECOND) * SECOND;
    let is_near = ticks.iter().all(|&tick| (tick - nearest(tick)).abs() < SECOND / 50);
    if is_near && ticks.windows(2).all(|pair| pair[0] == pair[1] || nearest(pair[0]) != nearest(pair[1])) {
        ticks.iter_mut().for_each(|tick| *tick = nearest(*tick));
    }
}

/// A date as an end includes its day, unless the file's rows begin on the dates that those beside them end on. An end
/// such as `00:59` or `23:59:59` includes its minute or second.
fn stated_lengths(keys: &[i64], lengths: Vec<Option<i64>>, extent: Option<Extent>) -> Vec<i64> {
    let meets = |from: usize, to: usize| keys[to] > keys[from] && lengths[from] == Some(keys[to] - keys[from]);
    let any_meet = || (1..lengths.len()).any(|at| meets(at - 1, at) || meets(at, at - 1));
    let included = extent.and_then(Extent::length).filter(|_| !any_meet());
    let length = |(length, &key): (&Option<i64>, &i64)| {
        let end = key + length.filter(|&length| length < 50 * 366 * DAY)?;
        let (end, round) = (included.map_or(end, |unit| unit.after(end, 1)), 5 * MINUTE);
        let short = (-end).rem_euclid(round);
        Some(end - key + if key % round == 0 && short <= MINUTE && end - key > round { short } else { 0 })
    };
    lengths.iter().zip(keys).map(|pair| length(pair).unwrap_or(0)).collect()
}

/// Moves each key from the end of its interval to the beginning. A time that stands alone lasts `otherwise`.
fn move_to_starts(records: &mut Records, zone: Option<&Zone>, otherwise: Option<i64>) -> Result<()> {
    let all = distinct(records.keys.iter().copied());
    let uneven = || (all.len() > 1).then(|| (0..all.len()).map(|at| all[at.max(1)] - all[at.max(1) - 1]).collect());
    let shared = intervals::lengths(&all, zone, true, -1).or_else(uneven).or(otherwise.map(|length| vec![length]));
    let lone = || fault!("its one time is an end, and does not show when the step begins; see {}", option("labels"));
    let (shared, mut starts) = (shared.ok_or_else(lone).at(records.at(0))?, records.keys.clone());
    records.each_series(|series, ticks| {
        let own = intervals::lengths(ticks, zone, false, -1);
        let (ticks, lengths) = own.as_ref().map_or((&all[..], &shared), |own| (ticks, own));
        for &record in series {
            let key = &mut starts[record as usize];
            *key -= lengths[ticks.partition_point(|tick| tick < key)];
        }
    });
    records.keys = starts;
    Ok(())
}

/// With no zone to go by, a time that has no tag has the offset of the last that has one, or else of the first.
fn follow_tags(walls: &[i64], offsets: &mut [i16]) {
    if offsets.contains(&UNSTATED) {
        let mut tagged: Vec<_> =
            walls.iter().copied().zip(offsets.iter().copied()).filter(|tag| tag.1 != UNSTATED).collect();
        tagged.sort_unstable_by_key(|&(wall, offset)| (wall, -offset));
        for (offset, wall) in offsets.iter_mut().zip(walls).filter(|(offset, _)| **offset == UNSTATED) {
            *offset = tagged[tagged.partition_point(|tag| tag.0 <= *wall).saturating_sub(1)].1;
        }
    }
}

/// Turns wall ticks into instants, by their offsets or else by the zone.
///
/// In the hour that clocks repeat, a place's first mention of a time is the earlier, unless its rows run backwards.
pub(super) fn localise(records: &mut Records, offsets: &mut Vec<i16>, zone: &Zone, are_ends: bool) {
    let Records { keys, shape, lengths, void, .. } = records;
    let (mut trends, mut mentions) = (vec![(None, 0); records.places.len()], HashMap::<_, Vec<usize>>::new());
    offsets.resize(keys.len(), UNSTATED);
    for (record, (key, offset)) in keys.iter_mut().zip(offsets).enumerate() {
        let (last, trend) = &mut trends[shape.place(record)];
        *trend += (*key - last.replace(*key).unwrap_or(*key)).signum();
        if *offset != UNSTATED {
            *key -= i64::from(*offset) * MINUTE;
            continue;
        }
        let [before, after] = zone.instants(*key);
        if before < after {
            mentions.entry((shape.place(record), after)).or_default().push(record);
        }
        let ends_as_clocks_change =
            || are_ends && matches!(zone.instants(*key - 1), [before, after] if before == after);
        void.extend((before > after && !ends_as_clocks_change()).then_some(record));
        if let Some(length) = lengths.get_mut(record).filter(|length| **length > 0 && before == after) {
            *length = zone.instants(*key + *length)[0] - before;
        }
        (*key, *offset) = (before, ((*key - before) / MINUTE) as i16);
    }
    for ((place, later), mut records) in mentions {
        if trends[place].1 < 0 {
            records.reverse();
        }
        records[records.len().div_ceil(2)..].iter().for_each(|&record| keys[record] = later);
    }
    void.sort_unstable();
}

/// The zone that a file's offsets describe, or UTC if its places disagree.
pub(crate) fn stated(instants: &[i64], offsets: &[i16]) -> Zone {
    let changes = instants.iter().zip(offsets).map(|(&at, &offset)| (at, i64::from(offset) * MINUTE));
    if offsets.iter().all(|offset| *offset == offsets[0]) {
        return Zone::Stated(changes.take(1).collect());
    }
    let mut changes = distinct(changes);
    changes.dedup_by_key(|(_, offset)| *offset);
    let is_one_zone = changes[1..].windows(2).all(|pair| pair[1].0 - pair[0].0 > DAY) && changes[0].0 < changes[1].0;
    Zone::Stated(if is_one_zone { changes } else { vec![(0, 0)] })
}
