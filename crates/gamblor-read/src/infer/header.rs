//! The columns' names.

use std::iter::repeat_n;

use super::table_start::TableStart;
use super::totals::is_total;
use super::words::HeadingMeaning;
use crate::cell::Kind;
use crate::evidence::{ColumnFacts, TypedRow};
use crate::file_info::{FileInfo, RowKind};
use crate::wording::*;

pub(super) fn names(lines: &[TypedRow], start: TableStart, info: &FileInfo) -> Vec<String> {
    let (above, body) = lines.split_at(start.body);
    let data: Vec<&TypedRow> = body.iter().filter(|line| line.is_data()).collect();
    let Some(header) = start.header else { return numbers_as_names(&data, info) };
    let mut names: Vec<String> = lines[header].row.cells().map(str::to_owned).collect();
    remove_comment_mark(&mut names, &data, info);
    if info.rows == RowKind::Lines && lacks_first_heading(&names, &data) {
        names.insert(0, String::new());
    }
    mark_total(&mut names, above, header);
    names
}

/// How many cells a row has up to the last that holds anything.
fn filled_width(line: &TypedRow) -> usize {
    (0..line.row.len()).rfind(|&column| line.kind(column) != Kind::Empty).map_or(0, |last| last + 1)
}

/// With no header, the columns are named 1, 2, 3, after any empty margin.
fn numbers_as_names(data: &[&TypedRow], info: &FileInfo) -> Vec<String> {
    let widest = data.iter().map(|line| filled_width(line)).max().unwrap_or(1);
    // In text the first row sets the width, so that a longer one is reported.
    let first = data.first().filter(|_| info.rows == RowKind::Lines);
    let width = first.map_or(widest, |first| first.row.len().min(widest));
    let margin = (0..width).take_while(|&column| data.iter().all(|line| line.kind(column) == Kind::Empty)).count();
    let numbers = (1..=width - margin).map(|number| number.to_string());
    repeat_n(String::new(), margin).chain(numbers).collect()
}

/// NumPy writes its header as a comment.
fn remove_comment_mark(names: &mut Vec<String>, data: &[&TypedRow], info: &FileInfo) {
    match names.first().and_then(|first| first.strip_prefix('#')) {
        Some("") if data.iter().all(|line| line.row.len() + 1 == names.len()) => drop(names.remove(0)),
        Some(name) if !name.is_empty() && !info.has_records() => names[0] = name.trim().to_owned(),
        _ => {}
    }
}

/// R writes no heading over its row names, so its header is one cell short.
fn lacks_first_heading(names: &[String], data: &[&TypedRow]) -> bool {
    let is_one_short = !data.is_empty() && data.iter().all(|line| filled_width(line) == names.len() + 1);
    if !is_one_short {
        return false;
    }
    let first_heads_labels = names.first().is_some_and(|name| HeadingMeaning::of(name).is_corner());
    let columns = ColumnFacts::new(data.iter().copied().filter(|line| !is_total(line.row.first())).collect(), 2);
    if columns.is_number(0) {
        columns.is_index(0) && columns.rows.len() > 1 && !(first_heads_labels && columns.is_number(1))
    } else {
        !first_heads_labels
    }
}

/// Where a header has two rows and the other one calls a column a total, makes its name say so.
fn mark_total(names: &mut [String], above: &[TypedRow], header: usize) {
    let is_header = |line: &&TypedRow| line.kind(0) == Kind::Empty || line.filled() >= above[header].filled().max(3);
    let neighbours = [header.checked_sub(1), Some(header + 1)].into_iter().filter_map(|at| above.get(at?));
    for line in neighbours.filter(is_header) {
        let totals: Vec<usize> = (1..names.len()).filter(|&column| is_total(line.row.cell(column))).take(2).collect();
        // Over several columns, the word says what they all hold.
        if let [column] = totals[..]
            && names.len() > 2
            && !is_total(&names[column])
        {
            names[column] = format!("{} {}", line.row.cell(column), names[column]).trim_end().to_owned();
        }
    }
}

/// pandas heads columns that have no names 0, 1, 2. Such a row is a header if all of the next has decimal points.
pub(super) fn take_numbered(lines: &[TypedRow], start: &mut TableStart) -> Option<Message> {
    let [first, next, ..] = &lines[start.body..] else { return None };
    let counts = first.row.len() > 1 && first.row.cells().zip(0..).all(|(cell, at)| cell == at.to_string());
    if start.header.is_some() || !counts {
        return None;
    }
    if next.is_data() && next.row.filled().all(|cell| cell.contains('.')) {
        *start = TableStart::under(start.body);
        return Some("the first row counts from 0, and is taken for a header".into());
    }
    (first.row.len() > 2)
        .then(|| "the first row counts from 0, and is taken for rewards; if it is a header, remove it".into())
}
