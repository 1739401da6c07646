//! Labels that wrap around, as hours do at midnight and months at New Year.

use crate::records::{Arrangement, Records, distinct};
use crate::wording::*;
use gamblor_table::labels::calendar::{DAY, HOUR};

pub(super) fn note() -> Message {
    "the labels come round, as at midnight or New Year, so the steps follow the order of the rows".into()
}

/// Whether a clock or a calendar may go from the one number to the other.
pub(super) fn may_wrap(last: i64, first: i64) -> bool {
    [6, 7, 12, 23, 24, 28, 29, 30, 31, 52, 53, 59, 365, 366].contains(&last) && first <= 1
}

/// The key at which a table begins, if every place's rows run from there and wrap around once. Lesser keys come last.
///
/// `may_wrap` says whether the greatest key may be followed by the least.
pub(super) fn start(records: &Records, may_wrap: impl Fn(i64, i64) -> bool) -> Option<i64> {
    let keys = &records.keys;
    if !may_wrap(*keys.iter().max()?, *keys.iter().min()?) {
        return None;
    }
    let runs_from = |start: i64, backwards: bool| {
        let mut last = vec![None; records.places.len()];
        (0..keys.len()).all(|record| {
            let now = (keys[record] < start, keys[record]);
            let before = last.get_mut(records.shape.place(record)).and_then(|last| last.replace(now));
            before.is_none_or(|before| if backwards { before >= now } else { before <= now })
        })
    };
    let distinct = distinct(keys.iter().copied());
    let after_widest_gap = distinct.windows(2).max_by_key(|pair| pair[1].abs_diff(pair[0]))?[1];
    let least = distinct[0];
    let forwards = [least, keys[0], after_widest_gap].into_iter().find(|&start| runs_from(start, false));
    let backwards =
        || [least, keys[keys.len() - 1], after_widest_gap].into_iter().find(|&start| runs_from(start, true));
    forwards.or_else(backwards).filter(|&start| start != least)
}

/// Puts times of day such as 23:00, 00:00, 01:00 on the days that they imply.
pub(super) fn pass_midnight(records: &mut Records) {
    // A timetable has already done so, with times such as 24:10.
    if records.keys.iter().any(|&key| key > DAY) {
        return;
    }
    if let Arrangement::Long(_) = records.shape {
        let Some(start) = start(records, |last, first| first + DAY - last < 12 * HOUR) else { return };
        records.keys.iter_mut().filter(|key| **key < start).for_each(|key| *key += DAY);
        return records.notes.push(note());
    }
    let keys = &mut records.keys;
    let short_steps = |sign: i64| keys.windows(2).all(|pair| (sign * (pair[1] - pair[0])).rem_euclid(DAY) < 12 * HOUR);
    let Some(sign) = [1, -1].into_iter().find(|&sign| short_steps(sign)) else { return };
    for at in 1..keys.len() {
        keys[at] = keys[at - 1] + sign * (sign * (keys[at] - keys[at - 1])).rem_euclid(DAY);
    }
    let days = keys.iter().min().map_or(0, |least| least.div_euclid(DAY));
    keys.iter_mut().for_each(|key| *key -= days * DAY);
}
