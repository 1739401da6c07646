//! The columns' names.

use super::extent::TableStart;
use super::totals::{Total, total};
use super::words::HeadingSense;
use crate::about::{About, RowKind};
use crate::cell::Kind;
use crate::evidence::{ColumnFacts, TypedRow};
use crate::wording::*;

pub(super) fn names(lines: &[TypedRow], extent: TableStart, about: &About) -> Vec<String> {
    let (above, body) = lines.split_at(extent.body);
    let reach = |line: &TypedRow| {
        (0..line.row.len()).rfind(|&column| line.kind(column) != Kind::Empty).map_or(0, |last| last + 1)
    };
    let mut data = body.iter().filter(|line| line.is_data());
    let Some(header) = extent.header else {
        // In text the first row sets the width, so that a longer one is reported.
        let widest = data.clone().map(reach).max().unwrap_or(1);
        let first = data.clone().next().filter(|_| about.rows == RowKind::Lines);
        let width = first.map_or(widest, |first| first.row.len().min(widest));
        let margin = (0..width).take_while(|&column| data.clone().all(|line| line.kind(column) == Kind::Empty)).count();
        let numbers = (1..=width - margin).map(|number| number.to_string());
        return std::iter::repeat_n(String::new(), margin).chain(numbers).collect();
    };
    let mut names: Vec<String> = lines[header].row.cells().map(str::to_owned).collect();
    // NumPy comments its header out.
    match names.first().and_then(|first| first.strip_prefix('#')) {
        Some("") if data.clone().all(|line| line.row.len() + 1 == names.len()) => drop(names.remove(0)),
        Some(name) if !name.is_empty() && !about.has_records() => names[0] = name.trim().to_owned(),
        _ => {}
    }
    // R writes no name over its row names.
    let heads_labels = names.first().is_some_and(|name| HeadingSense::of(name).is_corner());
    let columns = ColumnFacts::new(data.clone().filter(|line| total(line.row.first()) == Total::No).collect(), 2);
    let row_names = match columns.kinds[0] {
        Kind::Number => columns.is_index(0) && columns.rows.len() > 1 && !(heads_labels && columns.is_number(1)),
        _ => !heads_labels,
    };
    let is_short = data.clone().next().is_some() && data.all(|line| reach(line) == names.len() + 1);
    if about.rows == RowKind::Lines && row_names && is_short {
        names.insert(0, String::new());
    }
    mark_total(&mut names, above, header);
    names
}

/// Where a header has two rows and the other one calls a column a total, makes its name say so.
fn mark_total(names: &mut [String], above: &[TypedRow], header: usize) {
    let is_header = |line: &&TypedRow| line.kind(0) == Kind::Empty || line.filled() >= above[header].filled().max(3);
    let neighbours = [header.checked_sub(1), Some(header + 1)].into_iter().filter_map(|at| above.get(at?));
    for line in neighbours.filter(is_header) {
        let mut totals = (1..names.len()).filter(|&column| total(line.row.cell(column)) != Total::No);
        // Over several columns, the word says what they all hold.
        if let (Some(column), None) = (totals.next(), totals.next())
            && names.len() > 2
            && total(&names[column]) == Total::No
        {
            names[column] = format!("{} {}", line.row.cell(column), names[column]).trim_end().to_owned();
        }
    }
}

/// pandas heads columns that have no names 0, 1, 2. Such a row is a header if all of the next has decimal points.
pub(super) fn numbered(lines: &[TypedRow], extent: &mut TableStart) -> Option<Message> {
    let [first, next, ..] = &lines[extent.body..] else { return None };
    let counts = first.row.len() > 1 && first.row.cells().zip(0..).all(|(cell, at)| cell == at.to_string());
    if extent.header.is_some() || !counts {
        return None;
    }
    if next.is_data() && next.row.filled().all(|cell| cell.contains('.')) {
        *extent = TableStart { header: Some(extent.body), body: extent.body + 1 };
        return Some("the first row counts from 0, and is taken for a header".into());
    }
    (first.row.len() > 2)
        .then(|| "the first row counts from 0, and is taken for rewards; if it is a header, remove it".into())
}
