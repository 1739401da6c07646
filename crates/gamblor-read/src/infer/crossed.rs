//! The table whose steps run through both its rows and its columns, as with a row a day and a column an hour.

use gamblor_table::labels::{Extent, Spelt};

use super::head::Head;
use super::roles::Form;
use super::time_column::{TimeColumn, is_day};
use super::totals::is_total;
use super::value_columns::{at_least_one, holds_rewards, is_numeric};
use super::words::{self, TimePart};
use crate::PlacesIn;
use crate::cell::hour_number;
use crate::wording::*;

/// The form and its columns of rewards, if the table has it.
pub(super) fn columns(
    head: &Head,
    label: &[usize],
    free: &[usize],
    notes: &mut Vec<Message>,
) -> Result<Option<(Form, Vec<usize>)>> {
    let options = head.options;
    let is_stated = options.places_in == Some(PlacesIn::Neither);
    let may_guess = options.places_in.is_none() && head.has_header;
    if options.value.is_some() || !(is_stated || may_guess) {
        return Ok(None);
    }
    let numeric: Vec<usize> = free.iter().copied().filter(|&column| is_numeric(head, column)).collect();
    let mut heading_first = false;
    let mut values = if let Some(hours) = hours_across(head, label, &numeric) {
        hours
    } else if let Some(days) = days_across(head, label, &numeric, is_stated) {
        heading_first = true;
        days
    } else if is_stated {
        let is_step = |name: &str| !is_total(name) && !words::is_summary(name);
        numeric
            .into_iter()
            .filter(|&column| is_step(&head.names[column]) && holds_rewards(head, column, label))
            .collect()
    } else {
        return Ok(None);
    };
    // If `only` and `exclude` name columns, they choose among these.
    if let Ok(selected) = options.selected(&head.names) {
        values.retain(|&column| selected[column]);
    }
    if !is_stated {
        refuse_two_prefixes(head, &values)?;
        let remedy = say!("if the columns are places, give {}", setting("places-in", PlacesIn::Columns));
        notes.push(say!("its rows and columns are days and hours, which make one series; {}", remedy));
    }
    Ok(Some((Form::Crossed { heading_first }, at_least_one(head, values)?)))
}

/// `Price_Hour01` and `Load_Hour01` are the hours of two series.
fn refuse_two_prefixes(head: &Head, columns: &[usize]) -> Result<()> {
    let firsts = columns.iter().map(|&column| &head.names[column]).filter(|name| hour_number(name) == Some(1));
    let patterns: Vec<String> = firsts.map(|name| format!("{}*", words::before_number(name))).collect();
    let [first, second, ..] = &patterns[..] else { return Ok(()) };
    Err(fault!(
        "it has several series of hours; choose one, as with {} or {}",
        setting("only", first),
        setting("only", second)
    ))
}

/// The columns that are hours, if the rows are days.
fn hours_across(head: &Head, label: &[usize], numeric: &[usize]) -> Option<Vec<usize>> {
    let rows_are_days = match *label {
        [date] => TimeColumn::of(head, date).is_some_and(|times| times.extent == Extent::Days(1)),
        [_, _, day] => head.meanings[day].part == Some(TimePart::Day),
        _ => false,
    };
    if !rows_are_days {
        return None;
    }
    most_headed(head, numeric, |name| words::is_an_hour(name, numeric.len() > 22)).filter(|hours| hours.len() > 1)
}

/// The columns that are days, if the rows are hours.
fn days_across(head: &Head, label: &[usize], numeric: &[usize], is_stated: bool) -> Option<Vec<usize>> {
    let rows_are_hours = matches!(*label, [hour] if is_stated || head.meanings[hour].hour || head.holds_hours(hour));
    if !rows_are_hours {
        return None;
    }
    most_headed(head, numeric, |name| Spelt::parse(name).is_some_and(|time| is_day(&time)))
}

/// The columns whose headings pass a test, if at least two in three do.
fn most_headed(head: &Head, columns: &[usize], test: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
    let passes = |column: &usize| test(&head.names[*column]);
    // Most tables show within a few headings that they are not of this form.
    columns.iter().take(50).copied().find(passes)?;
    let passing: Vec<usize> = columns.iter().copied().filter(passes).collect();
    (passing.len() * 3 >= columns.len() * 2).then_some(passing)
}
