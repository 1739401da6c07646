//! Which columns hold rewards, and which only look so: row numbers, codes, and parts of the time.

use super::head::Head;
use super::time_spelling::holds_times_as_numbers;
use super::words;
use crate::cell::Kind;
use crate::wording::*;

/// Whether a column holds rewards, given the columns that `label` the steps.
pub(super) fn holds_rewards(head: &Head, column: usize, label: &[usize]) -> bool {
    let is_kept = !head.names[column].is_empty() && head.is_kept(column);
    is_kept || (is_numeric(head, column) && !is_bookkeeping(head, column, label))
}

/// Whether a column is meant to hold numbers. Text with some numbers in it is, so that its typing errors are reported.
pub(super) fn is_numeric(head: &Head, column: usize) -> bool {
    if head.info.keys.contains(&column) {
        return false;
    }
    match head.kinds[column] {
        Kind::Number => true,
        Kind::Time => false,
        _ if head.names[column].is_empty() || column >= head.body_width || head.is_remark(column) => false,
        Kind::Empty => true,
        _ if head.meanings[column].place || head.meanings[column].code => false,
        _ => head.cells(column).any(|cell| Kind::of(cell) == Kind::Number) || head.mostly(column, is_failed_number),
    }
}

/// A mistyped number, a formula, or a spreadsheet's error. A long cell is an identifier that begins with a digit.
fn is_failed_number(cell: &str) -> bool {
    (cell.len() < 32 && Kind::of(cell) == Kind::Malformed) || cell.starts_with(['=', '#'])
}

/// These columns of rewards, or the refusal if there are none.
pub(super) fn at_least_one(head: &Head, values: Vec<usize>) -> Result<Vec<usize>> {
    if !values.is_empty() {
        return Ok(values);
    }
    Err(match &head.info.listed {
        Some(key) => fault!("its numbers are in lists; name a key within one, as in {}", setting("value", key)),
        None => fault!("no column holds numbers; to count the rows, give {}", setting("repeats", "count")),
    })
}

/// Whether a column of numbers that does not label the steps is a row number, a code or a part of the time.
fn is_bookkeeping(head: &Head, column: usize, label: &[usize]) -> bool {
    if !head.has_header || !head.is_number(column) {
        return false;
    }
    let meaning = head.meanings[column];
    let is_first = head.used().take_while(|&other| other < column).all(|other| head.names[other].is_empty());
    let is_time = || holds_times_as_numbers(head, column) || (meaning.clock && head.rises(column));
    if is_row_number(head, column, is_first, label) || is_time() {
        return true;
    }
    if meaning.code {
        return head.integers(column).is_some() && !head.is_among_initials(column);
    }
    counts_as_its_heading_says(head, column, is_first && meaning.counter)
}

/// `is_first` says that no column before this one has a name.
fn is_row_number(head: &Head, column: usize, is_first: bool, label: &[usize]) -> bool {
    let name = &head.names[column];
    let meaning = head.meanings[column];
    if is_first && words::is_unnamed(name) {
        return true;
    }
    // Rewards are seldom on both sides of the labels.
    let has_rewards_beyond = |&last: &usize| column < last && head.kinds[last + 1..].contains(&Kind::Number);
    let precedes_labels = is_first && label.iter().max().is_some_and(has_rewards_beyond);
    let is_plainly_named = meaning.counter && meaning.initials.is_none() && name.len() > 2;
    let may_be_index = (precedes_labels && head.rows.len() > 1) || (is_plainly_named && head.rows.len() > 7);
    (may_be_index && head.is_index(column)) || (precedes_labels && meaning.counter && head.is_orderly(column))
}

/// Whether a column is headed like `week` or `id`, and its numbers agree. The vaguer the heading, the more rows it takes.
fn counts_as_its_heading_says(head: &Head, column: usize, is_leading_counter: bool) -> bool {
    let meaning = head.meanings[column];
    let rows = head.rows.len();
    if !is_leading_counter && !meaning.step {
        meaning.period && rows > 2 && head.counts(column)
    } else if head.only_sounds_like_steps(column) {
        false
    } else if head.is_among_initials(column) {
        (is_leading_counter || rows > 3) && head.counts(column)
    } else if is_leading_counter {
        head.is_orderly(column) && (head.is_index(column) || rows > 3)
    } else {
        head.is_orderly(column) && (head.is_dense(column) || rows > 7 || !meaning.ambiguous)
    }
}
