//! Which columns label the steps.

use gamblor_table::labels::Extent;

use super::moments::{self, Moment};
use super::{Head, words};
use crate::about::RowKind;
use crate::cell::Kind;
use crate::selection;
use crate::wording::*;

/// The columns that `time` names: one, or several joined by `+`.
pub(super) fn named(time: &str, head: &Head) -> Result<Vec<usize>> {
    let column = |name: &str| selection::one("time", "column", name.trim(), &head.names);
    let mut parts = match column(time) {
        Err(_) if time.contains('+') => time.split('+').map(column).collect::<Result<Vec<_>>>()?,
        whole => vec![whole?],
    };
    if parts.len() == 2 && Moment::of(head, parts[1]).is_some_and(|moment| moment.extent != Extent::Clock) {
        parts.reverse();
    }
    Ok(parts)
}

/// The columns that label the steps, among those that are `free`; none if the steps have no labels.
pub(super) fn guess(head: &Head, free: &[usize], place: Option<usize>) -> Vec<usize> {
    let is_kept = |column: usize| {
        let (name, says) = (head.name(column), head.says[column]);
        head.is_number(column)
            && head.options.keeps(&head.names[column])
            && (says.equivocal || !(name.is_empty() || says.step))
    };
    // In a table of many places, labels that are numbers stand at one edge.
    let is_candidate = |&(at, &column): &(usize, &usize)| {
        (at < 32 || at + 8 > free.len() || !matches!(head.kinds[column], Kind::Number | Kind::Empty))
            && !is_kept(column)
    };
    let free: Vec<usize> = free.iter().enumerate().filter(is_candidate).map(|(_, &column)| column).collect();
    times(head, &free, place).unwrap_or_else(|clock| others(head, &free, clock))
}

/// The columns that give a date, and perhaps a time of day; or else any column that gives only that.
fn times(head: &Head, free: &[usize], place: Option<usize>) -> Result<Vec<usize>, Option<usize>> {
    let find = |test: &dyn Fn(usize) -> bool| free.iter().copied().find(|&column| test(column));
    let part = |rank| find(&|column| head.says[column].part == Some(rank) && head.kinds[column] != Kind::Empty);
    let within =
        |column: usize, most| head.wholes(column).is_some_and(|all| all.iter().all(|n| (0..=most).contains(n)));
    let mut moments: Vec<Moment> = free.iter().filter_map(|&column| Moment::of(head, column)).take(12).collect();
    moments.sort_by_key(|moment| head.kinds[moment.column] != Kind::Time);
    let (clocks, dates): (Vec<_>, Vec<_>) = moments.into_iter().partition(|moment| moment.extent == Extent::Clock);
    // A row's number or its hour would tell any rows apart, and is no place.
    let may_be_place = |&column: &usize| {
        let is_named = head.is_text(column) || head.says[column].place || head.says[column].code;
        is_named && !head.is_remark(column) && !head.holds_hours(column) && head.repeats(&[column]) > 0
    };
    let places: Vec<usize> =
        place.map_or_else(|| free.iter().copied().filter(may_be_place).take(4).collect(), |place| vec![place]);
    let repeats = |label: &[usize]| head.repeats(&[label, &places].concat());
    let day = Vec::from_iter(dates.first().map(|date| date.column));
    let clock = moments::choose(head, &clocks, |clock| repeats(&[&day[..], &[clock.column]].concat()))
        .map(|clock| clock.column);
    let clock = clock.or_else(|| find(&|column| head.is_text(column) && head.holds_hours(column)));
    let hour = find(&|column| (head.says[column].hour || head.says[column].date) && within(column, 25));
    let time_of_day: Vec<usize> = match (clock, hour) {
        (Some(clock), _) => vec![clock],
        (None, Some(hour)) => [hour].into_iter().chain(part(4).filter(|&minute| within(minute, 59))).collect(),
        (None, None) => Vec::new(),
    };
    let joined = |date: &Moment| {
        let joins =
            date.extent == Extent::Days(1) && (head.repeats(&[date.column]) > 0 || clock == Some(date.column + 1));
        [&[date.column][..], if joins { &time_of_day[..] } else { &[] }].concat()
    };
    if let Some(date) = moments::choose(head, &dates, |date| repeats(&joined(date))) {
        return Ok(joined(date));
    }
    let is_count = |column: usize| head.says[column].date && head.wholes(column).is_some() && !within(column, 9999);
    if let Some(count) = find(&is_count) {
        return Ok(vec![count]);
    }
    // Beside a year, `MO` may be Missouri.
    let is_month = |&(year, month): &(usize, usize)| {
        let is_state = head.is_among_initials(month) && head.repeats(&[year]) == 0 && head.rows.len() > 1;
        !head.says[month].equivocal || head.is_text(month) || (within(month, 12) && !is_state)
    };
    let (year, month) = part(0).zip(part(1)).filter(is_month).ok_or(clock)?;
    let day = part(2).map(|day| [day].into_iter().chain(time_of_day));
    Ok([year, month].into_iter().chain(day.into_iter().flatten()).collect())
}

/// Labels with no date. If the options say that the places are in columns, a first column headed `name` holds them.
fn others(head: &Head, free: &[usize], clock: Option<usize>) -> Vec<usize> {
    let find = |test: &dyn Fn(usize) -> bool| free.iter().copied().find(|&column| test(column));
    let (is_text, says) = (|column: usize| head.is_text(column), &head.says);
    let keys: Vec<usize> = head.about.keys.iter().copied().filter(|key| free.contains(key)).collect();
    let levels: Vec<usize> =
        keys.iter().copied().filter(|&key| keys.len() == 1 || !is_text(key) || says[key].step).collect();
    if levels.len() > 1 || (levels.len() == 1 && head.about.rows == RowKind::Frame) {
        return levels;
    }
    let has_names = free.iter().any(|&column| is_text(column) && !head.is_remark(column));
    let first = find(&|column| !head.is_nameless(column));
    let is_belied = |column: usize| !has_names && head.belies_its_name(column);
    let worded = find(&|column| {
        let believable = || Some(column) == first || is_text(column) || has_names || head.is_orderly(column);
        says[column].step && head.kinds[column] != Kind::Empty && believable() && !is_belied(column)
    });
    let is_other_clock = |&column: &usize| clock.is_some() && head.kinds[column] == Kind::Time;
    if let Some(worded) = worded.filter(|column| !is_other_clock(column)).or(clock) {
        // `day,hour`: the first alone does not tell the rows apart.
        let finer = find(&|column| column > worded && (says[column].step || Some(column) == clock));
        let finer = finer.filter(|&finer| head.repeats(&[worded, finer]) < head.repeats(&[worded]));
        return [worded].into_iter().chain(finer).collect();
    }
    let counts = |column: usize| {
        let stands_out = || head.is_index(column) || (head.is_orderly(column) && head.rows.len() > 5);
        let is_clock = says[column].clock && head.is_number(column);
        let leads = Some(column) == first
            && ((says[column].counter && !is_belied(column) && stands_out())
                || (is_clock && (has_names || head.rises(column))));
        leads || (has_names && head.name(column) == "t")
    };
    let by_values = find(&|column| is_text(column) && head.mostly(column, words::is_like_a_step));
    let names_are_labels = head.options.places_in.is_some();
    let by_position = free.first().copied().filter(|&column| {
        words::is_unnamed(head.name(column)) || (is_text(column) && (names_are_labels || !says[column].place))
    });
    let text_after_index =
        free.get(1).copied().filter(|&column| is_text(column) && head.is_index(free[0]) && head.is_nameless(free[0]));
    let level = levels.first().copied().filter(|&level| !is_text(level));
    by_values.or(find(&counts)).or(text_after_index).or(level).or(by_position).into_iter().collect()
}
