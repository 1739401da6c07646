//! From the times that a file shows to times that can be sorted.

use std::collections::HashMap;

use super::turn;
use crate::Options;
use crate::gather::{Records, Scale, Shape};
use gamblor_table::Result;
use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE};
use gamblor_table::labels::{Extent, Zone};

/// Turns the keys into instants if there is a zone, which it returns with the records whose times clocks skipped.
pub(super) fn settle(records: &mut Records, options: &Options) -> Result<(Option<Zone>, Vec<usize>)> {
    let named =
        options.tz.as_deref().map(Zone::named).transpose().map_err(|error| error.within(|shell| shell.option("tz")))?;
    let Scale::Times { offsets, extent, .. } = &records.keys.scale else { return Ok((None, Vec::new())) };
    let keys = &mut records.keys.keys;
    if !offsets.is_empty() {
        keys.iter_mut().zip(offsets).for_each(|(key, &offset)| *key -= i64::from(offset) * MINUTE);
        return Ok((Some(named.unwrap_or_else(|| stated(keys, offsets))), Vec::new()));
    }
    match (named, extent) {
        (Some(zone), Extent::Moment) => {
            let skipped = localise(keys, &records.shape, &zone);
            Ok((Some(zone), skipped))
        }
        (_, Extent::Clock) if !matches!(records.shape, Shape::Long(_)) => {
            pass_midnight(keys);
            Ok((None, Vec::new()))
        }
        (_, Extent::Clock) => {
            if let Some(start) = turn::start(records, |last, first| first + DAY - last < 12 * HOUR) {
                records.keys.keys.iter_mut().filter(|key| **key < start).for_each(|key| *key += DAY);
                records.notes.push(turn::note());
            }
            Ok((None, Vec::new()))
        }
        _ => Ok((None, Vec::new())),
    }
}

/// The zone that a file's offsets describe, or UTC if its places disagree.
fn stated(instants: &[i64], offsets: &[i16]) -> Zone {
    if offsets.iter().all(|offset| *offset == offsets[0]) {
        return Zone::Stated(vec![(instants[0], i64::from(offsets[0]) * MINUTE)]);
    }
    let mut changes: Vec<(i64, i64)> =
        instants.iter().zip(offsets).map(|(&at, &offset)| (at, i64::from(offset) * MINUTE)).collect();
    changes.sort_unstable();
    changes.dedup_by_key(|(_, offset)| *offset);
    let is_one_zone = changes[1..].windows(2).all(|pair| pair[1].0 - pair[0].0 > DAY) && changes[0].0 < changes[1].0;
    Zone::Stated(if is_one_zone { changes } else { vec![(0, 0)] })
}

/// In the hour that clocks repeat, a place's first mention of a time is the earlier, unless its rows run backwards.
fn localise(keys: &mut [i64], shape: &Shape, zone: &Zone) -> Vec<usize> {
    let place = |record: usize| if let Shape::Long(places) = shape { places[record] } else { 0 };
    let (mut last, mut trend) = (HashMap::new(), HashMap::<u32, i64>::new());
    let (mut mentions, mut skipped) = (HashMap::<_, Vec<usize>>::new(), Vec::new());
    for (record, key) in keys.iter_mut().enumerate() {
        let [before, after] = zone.instants(*key);
        let previous = last.insert(place(record), *key).unwrap_or(*key);
        *trend.entry(place(record)).or_default() += (*key - previous).signum();
        if before < after {
            mentions.entry((place(record), after)).or_default().push(record);
        }
        skipped.extend((before > after).then_some(record));
        *key = before;
    }
    for ((place, later), mut records) in mentions {
        if trend[&place] < 0 {
            records.reverse();
        }
        records[records.len().div_ceil(2)..].iter().for_each(|&record| keys[record] = later);
    }
    skipped
}

/// Puts times of day such as 23:00, 00:00, 01:00 on the days that they imply.
fn pass_midnight(keys: &mut [i64]) {
    let short_steps = |sign: i64| keys.windows(2).all(|pair| (sign * (pair[1] - pair[0])).rem_euclid(DAY) < 12 * HOUR);
    let Some(sign) = [1, -1].into_iter().find(|&sign| short_steps(sign)) else { return };
    for at in 1..keys.len() {
        keys[at] = keys[at - 1] + sign * (sign * (keys[at] - keys[at - 1])).rem_euclid(DAY);
    }
    let days = keys.iter().min().map_or(0, |least| least.div_euclid(DAY));
    keys.iter_mut().for_each(|key| *key -= days * DAY);
}
