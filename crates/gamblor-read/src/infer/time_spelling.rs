//! How a column spells its times: in words, as `20240311`, as seconds since 1970, or as a spreadsheet's days.

use std::ops::Range;
use std::time::Duration;

use gamblor_table::labels::{Spelt, is_calendar_word};

use super::head::Head;
use super::words::{HeadingMeaning, TimePart};
use crate::cell::{Kind, SERIAL_DAYS, Spelling, integer, rough_number};
use crate::evidence::{column_kind, is_monotone};

/// How many of the units that count from 1970 make a second.
const PER_SECOND: [i64; 4] = [1, 1000, 1_000_000, 1_000_000_000];

/// One part of the labels, such as their dates or their hours.
pub(super) struct LabelPart<'a> {
    pub(super) heading: &'a str,
    pub(super) cells: Vec<&'a str>,
}

impl<'a> LabelPart<'a> {
    pub(super) fn of_column(head: &'a Head, column: usize) -> Self {
        Self { heading: head.name(column), cells: head.cells(column).collect() }
    }

    /// The cells that are numbers, if enough are for the rest to be typing errors.
    pub(super) fn numbers(&self) -> Option<Vec<&'a str>> {
        let numbers: Vec<&str> = self.cells.iter().copied().filter(|cell| Kind::of(cell) == Kind::Number).collect();
        let others = self.cells.iter().filter(|cell| matches!(Kind::of(cell), Kind::Text | Kind::Malformed)).count();
        (numbers.len() * 2 > others).then_some(numbers)
    }

    fn holds_months(&self) -> bool {
        let is_month = |cell: &&str| integer(cell).map_or(is_calendar_word(cell), |month| (1..=12).contains(&month));
        // The first weeks or days of a year look like months, so the heading must not say otherwise.
        let meaning = HeadingMeaning::of(self.heading);
        self.cells.iter().all(is_month) && (!meaning.step || meaning.part == Some(TimePart::Month))
    }
}

/// How labels spell times, if they do.
pub(super) fn infer(parts: &[LabelPart]) -> Option<Spelling> {
    let first = &parts[0];
    let holds_times = column_kind(first.cells.iter().map(|cell| Kind::of(cell))) == Kind::Time;
    if holds_times || first.cells.first().is_some_and(|cell| has_iso_shape(cell)) {
        return Some(Spelling::Words);
    }
    let numbers = first.numbers()?;
    let meaning = HeadingMeaning::of(first.heading);
    let are_years = meaning.part == Some(TimePart::Year) && are_within(&numbers, 1000.0..3000.0);
    if are_years && parts.get(1).is_some_and(LabelPart::holds_months) {
        return Some(Spelling::Parts(parts.len().min(3)));
    }
    let only_counts_steps = meaning.step && meaning.part.is_none() && !meaning.date;
    if only_counts_steps { None } else { of_numbers(&numbers, first.heading, meaning) }
}

fn of_numbers(numbers: &[&str], heading: &str, meaning: HeadingMeaning) -> Option<Spelling> {
    if numbers.iter().all(|cell| Spelling::Digits.time(cell).is_some()) {
        return Some(Spelling::Digits);
    }
    let are_integers = numbers.iter().all(|cell| integer(cell).is_some());
    // Seconds under `time` may be as many as a spreadsheet's days, but seldom have a fraction.
    let is_headed_date = heading.is_empty() || heading.to_lowercase().starts_with("da");
    let may_be_days = is_headed_date || ((meaning.date || meaning.mentions_time) && !are_integers);
    if may_be_days && are_within(numbers, SERIAL_DAYS) {
        return Some(Spelling::Serial);
    }
    let fits = |&per_second: &i64| are_within(numbers, 1e8 * per_second as f64..1e10 * per_second as f64);
    let per_second = PER_SECOND.into_iter().find(fits).filter(|_| are_integers)?;
    Some(Spelling::Epoch(Duration::from_secs(1) / per_second as u32))
}

fn are_within(numbers: &[&str], range: Range<f64>) -> bool {
    numbers.iter().all(|cell| rough_number(cell).is_some_and(|number| range.contains(&number)))
}

/// Whether a label is meant for a date such as `2024-03-11`, even if the calendar has no such date.
fn has_iso_shape(cell: &str) -> bool {
    let parts = cell.trim_start_matches(['+', '-']).split(['-', ' ', 'T']).take(3);
    let lengths: Vec<usize> =
        parts.filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).map(str::len).collect();
    matches!(lengths[..], [year, 2, 2] if year >= 4)
}

/// Whether a column of numbers holds times. Its heading and its values must agree, or else its values must be as regular
/// as only a clock's are.
pub(super) fn holds_times_as_numbers(head: &Head, column: usize) -> bool {
    if !head.is_number(column) || !head.has_header {
        return false;
    }
    let meaning = head.meanings[column];
    if meaning.mentions_time && head.counts_days(column) {
        return true;
    }
    if head.cells(column).next().is_none_or(|cell| cell.len() < 8) {
        return false;
    }
    let values = head.distinct(column);
    let is_ordered = head.integers(column).is_some_and(|all| is_monotone(&all));
    if values.is_empty() {
        false
    } else if values.iter().all(|&value| is_date_in_digits(value)) {
        meaning.mentions_time || values.len() > 7 || (values.len() > 2 && is_ordered)
    } else {
        are_since_1970(&values, is_ordered, meaning)
    }
}

fn is_date_in_digits(value: i64) -> bool {
    (19_000_000..21_000_000).contains(&value) && Spelt::parse(&value.to_string()).is_some()
}

/// `values` are sorted and distinct. `is_ordered` says whether the file has them in order.
fn are_since_1970(values: &[i64], is_ordered: bool, meaning: HeadingMeaning) -> bool {
    let least = values[0];
    let most = values[values.len() - 1];
    let fits = |&per_second: &i64| least / per_second >= 100_000_000 && most / per_second < 4_000_000_000;
    let Some(per_second) = PER_SECOND.into_iter().find(fits) else { return false };
    let is_regular = are_spaced_as_steps_are(values, per_second);
    if !meaning.mentions_time {
        return is_regular && is_ordered && values.len() > 2;
    }
    // `Sales to date` rise too, but times that are years apart are seldom given to the second.
    let spans_few_years = least / per_second >= 1_000_000_000 && most - least < least / 20;
    is_regular || (is_ordered && (meaning.clock || spans_few_years))
}

/// Whether all gaps are multiples of one step, which is whole minutes and fits into a day or is whole days.
fn are_spaced_as_steps_are(values: &[i64], per_second: i64) -> bool {
    let mut gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
    let Some(step) = gaps.clone().min() else { return false };
    let day = 86_400 * per_second;
    step % (60 * per_second) == 0 && (day % step == 0 || step % day == 0) && gaps.all(|gap| gap % step == 0)
}
