//! From wall ticks to instants, by the records' offsets from UTC or by a zone. Offsets are in minutes here.

use std::collections::HashMap;

use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{DAY, MINUTE};

use super::data::{Records, distinct};

/// The offset of a time that states none, among others that do.
pub(super) const UNSTATED: i16 = i16::MIN;

pub(super) fn in_zone(zone: &Zone, instants: &[i64]) -> Vec<i16> {
    instants.iter().map(|&instant| (zone.offset(instant) / MINUTE) as i16).collect()
}

/// Turns wall ticks into instants by their offsets alone, if they have any.
pub(super) fn subtract(keys: &mut [i64], offsets: &mut [i16]) {
    if offsets.contains(&UNSTATED) {
        fill_unstated(keys, offsets);
    }
    for (key, &mut offset) in keys.iter_mut().zip(offsets) {
        *key -= i64::from(offset) * MINUTE;
    }
}

/// With no zone to go by, a time that has no tag has the offset of the last that has one, or else of the first.
fn fill_unstated(walls: &[i64], offsets: &mut [i16]) {
    let all = walls.iter().copied().zip(offsets.iter().copied());
    let mut tagged: Vec<(i64, i16)> = all.filter(|&(_, offset)| offset != UNSTATED).collect();
    tagged.sort_unstable_by_key(|&(wall, offset)| (wall, -offset));
    for (offset, wall) in offsets.iter_mut().zip(walls).filter(|(offset, _)| **offset == UNSTATED) {
        let earlier = tagged.partition_point(|(other, _)| other <= wall);
        *offset = tagged[earlier.saturating_sub(1)].1;
    }
}

/// Turns wall ticks into instants, by their offsets or else by the zone.
///
/// In the hour that clocks repeat, a place's first mention of a time is the earlier, unless its rows run backwards.
/// A step that ends just as the clocks change may be labelled by either clock.
pub(super) fn localise(records: &mut Records, offsets: &mut Vec<i16>, zone: &Zone, are_ends: bool) {
    let runs_backwards = runs_backwards(records);
    // The records in a repeated hour, by their place and their wall tick.
    let mut repeated = HashMap::<(usize, i64), Vec<usize>>::new();
    let by_old_clock = |wall: i64| zone.instants(wall - i64::from(are_ends))[0] + i64::from(are_ends);
    offsets.resize(records.keys.len(), UNSTATED);
    for (record, (key, offset)) in records.keys.iter_mut().zip(offsets).enumerate() {
        let wall = *key;
        if *offset != UNSTATED {
            *key = wall - i64::from(*offset) * MINUTE;
            continue;
        }
        let [before, after] = zone.instants(wall);
        if before < after || (are_ends && by_old_clock(wall) < after) {
            repeated.entry((records.shape.place(record), wall)).or_default().push(record);
        } else if before > after && !(are_ends && is_just_after_ordinary_time(zone, wall)) {
            records.skipped.push(record);
        }
        if let Some(length) = records.lengths.get_mut(record).filter(|length| **length > 0 && before == after) {
            *length = zone.instants(wall + *length)[0] - before;
        }
        *key = before;
        *offset = ((wall - before) / MINUTE) as i16;
    }
    for ((place, wall), mut mentions) in repeated {
        if runs_backwards[place] {
            mentions.reverse();
        }
        let [before, after] = zone.instants(wall);
        // A lone mention is the earlier time, unless that is so only by the old clock.
        let earlier = if before < after { mentions.len().div_ceil(2) } else { mentions.len() / 2 };
        for (mention, &record) in mentions.iter().enumerate() {
            records.keys[record] = if mention < earlier { by_old_clock(wall) } else { after };
        }
    }
    records.skipped.sort_unstable();
}

/// A step may end at 02:00 on the night when clocks jump from then to 03:00.
fn is_just_after_ordinary_time(zone: &Zone, wall: i64) -> bool {
    let [before, after] = zone.instants(wall - 1);
    before == after
}

/// For each place, whether its keys fall more often than they rise.
fn runs_backwards(records: &Records) -> Vec<bool> {
    let mut last = vec![None; records.places.len()];
    let mut trends = vec![0; records.places.len()];
    for (record, &key) in records.keys.iter().enumerate() {
        let place = records.shape.place(record);
        trends[place] += last[place].replace(key).map_or(0, |last: i64| (key - last).signum());
    }
    trends.into_iter().map(|trend| trend < 0).collect()
}

/// The zone that a file's offsets describe, or UTC if its places disagree.
pub(crate) fn stated_zone(instants: &[i64], offsets: &[i16]) -> Zone {
    let changes = instants.iter().zip(offsets).map(|(&at, &offset)| (at, i64::from(offset) * MINUTE));
    if offsets.iter().all(|offset| *offset == offsets[0]) {
        return Zone::Stated(changes.take(1).collect());
    }
    let mut changes = distinct(changes);
    changes.dedup_by_key(|(_, offset)| *offset);
    // One zone has one offset at a time, and does not change it twice in a day.
    let is_one_zone = changes[0].0 < changes[1].0 && changes[1..].windows(2).all(|pair| pair[1].0 - pair[0].0 > DAY);
    Zone::Stated(if is_one_zone { changes } else { vec![(0, 0)] })
}
