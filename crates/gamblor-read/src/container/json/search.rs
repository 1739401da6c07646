//! All the tables that a JSON document holds.

use std::borrow::Cow;

use gamblor_table::labels::Spelt;
use serde_json::value::RawValue;

use super::flat::{flatten, opens_a_list};
use super::raw::{DEEPEST, elements, is_array, is_object, members, string};
use crate::cell::integer;
use crate::container::Request;

/// Unless a table is named, only this many records are searched for tables of their own.
const SEARCHED_RECORDS: usize = 1000;

pub(super) enum Record<'a> {
    /// An object, an array of cells, or one cell.
    Whole(&'a RawValue),
    /// An object or a value that is labelled by its key. The labels' column has no name.
    Keyed(Cow<'a, str>, &'a RawValue),
    Cells(Vec<&'a RawValue>),
}

/// Where a value is in its document.
#[derive(Clone, Default)]
pub(super) struct Location<'a> {
    /// The keys and indexes that lead to it, joined by dots. An array that is a mere wrapper adds no index.
    pub(super) path: String,
    /// The same with every index.
    pub(super) full_path: String,
    /// The objects that it lies within.
    pub(super) objects: Vec<&'a RawValue>,
    /// The one of several records that it lies within, if any.
    pub(super) record: Option<&'a RawValue>,
    depth: usize,
}

impl<'a> Location<'a> {
    fn child(&self, parent: &'a RawValue, key: &str, is_shown: bool) -> Self {
        let joined = |path: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        Self {
            path: if is_shown { joined(&self.path) } else { self.path.clone() },
            full_path: joined(&self.full_path),
            objects: self.objects.iter().copied().chain(is_object(parent).then_some(parent)).collect(),
            record: self.record,
            depth: self.depth + 1,
        }
    }
}

#[derive(Default)]
pub(super) struct Found<'a> {
    pub(super) location: Location<'a>,
    /// The columns' names, where the records do not hold them.
    pub(super) names: Option<Vec<String>>,
    pub(super) records: Vec<Record<'a>>,
    /// Whether it is an object of values that are keyed by time.
    pub(super) is_series: bool,
    /// Whether it is also a part of a larger table, and so is read only if an option names it.
    pub(super) is_part: bool,
    /// How much of the document it takes up.
    pub(super) size: usize,
}

impl Found<'_> {
    /// The names of its columns, as far as the first record shows them.
    pub(super) fn column_names(&self) -> Vec<String> {
        let keys = match self.records.first() {
            Some(Record::Whole(first) | Record::Keyed(_, first)) => flatten(first, ""),
            _ => Vec::new(),
        };
        self.names.iter().flatten().cloned().chain(keys.into_iter().map(|(key, _)| key)).collect()
    }

    /// Whether it has several records, and the first has a time.
    pub(super) fn is_timed(&self) -> bool {
        let cells = match &self.records[..] {
            [] | [_] => return false,
            [Record::Keyed(key, _), ..] => return is_time(key),
            [Record::Whole(object), ..] if is_object(object) => {
                flatten(object, "").into_iter().map(|(_, cell)| cell).collect()
            }
            [Record::Whole(array), ..] => elements(array),
            [Record::Cells(cells), ..] => cells.clone(),
        };
        cells.iter().any(|cell| is_time(&string(cell.get())))
    }
}

/// A time in words, or in seconds or milliseconds since 1970.
fn is_time(cell: &str) -> bool {
    let is_since_1970 = |count| matches!(count, 1_000_000_000..4_000_000_000 | 1_000_000_000_000..4_000_000_000_000);
    Spelt::parse(cell).is_some() || integer(cell).is_some_and(is_since_1970)
}

/// The tables within a value. An empty list and a null count as empty tables.
pub(super) fn tables<'a>(value: &'a RawValue, location: Location<'a>, request: Request<'_>) -> Vec<Found<'a>> {
    if location.depth > DEEPEST {
        return Vec::new();
    }
    let mut table = Found { location, size: value.get().len(), ..Found::default() };
    if is_array(value) {
        in_array(value, table, request)
    } else if value.get() == "null" {
        vec![table]
    } else if let Some((names, records)) = split(value).or_else(|| by_column(value)) {
        table.location.objects.push(value);
        vec![Found { names: Some(names), records, ..table }]
    } else {
        in_object(value, table, request)
    }
}

/// `whole` is the table that the array itself may be.
fn in_array<'a>(array: &'a RawValue, mut whole: Found<'a>, request: Request<'_>) -> Vec<Found<'a>> {
    let items = elements(array);
    // An array of one thing, or of different things, may be no more than a wrapper.
    let is_mixed = items.iter().any(|item| is_array(item)) && items.iter().any(|item| is_object(item));
    let is_wrapper = items.len() == 1 || is_mixed;
    let may_hold_tables = |item: &RawValue| item.get()[1..].contains('{');
    let mut within = Vec::new();
    if !items.iter().any(|item| opens_a_list(item, request)) {
        let searched = if request.sheet.is_some() { items.len() } else { SEARCHED_RECORDS };
        for (index, item) in items.iter().enumerate().take(searched).filter(|(_, item)| may_hold_tables(item)) {
            let mut location = whole.location.child(array, &index.to_string(), !is_wrapper);
            location.record = location.record.or((!is_wrapper).then_some(item));
            let found = tables(item, location, request);
            // A record's own fields may look like a table. Only a series of times is sure to be one.
            within.extend(found.into_iter().filter(|table| is_wrapper || request.sheet.is_some() || table.is_timed()));
        }
    }
    let holds_rows = items.first().is_none_or(|first| is_object(first) || is_array(first)) || whole.location.depth == 0;
    if holds_rows && !(is_wrapper && within.iter().any(|table| !table.records.is_empty())) {
        whole.records = items.into_iter().map(Record::Whole).collect();
        whole.is_part = !whole.is_timed() && within.iter().any(Found::is_timed);
        within.push(whole);
    }
    within
}

/// `whole` is the table that the object itself may be.
fn in_object<'a>(object: &'a RawValue, whole: Found<'a>, request: Request<'_>) -> Vec<Found<'a>> {
    let members = members(object);
    let is_point = |(key, value): &(Cow<'_, str>, &RawValue)| !is_object(value) && !is_array(value) && is_time(key);
    let is_series = members.first().is_some_and(is_point) && members.last().is_some_and(is_point);
    let mut within = Vec::new();
    let names = if is_series {
        vec![String::new(), series_name(&whole.location.path, request)]
    } else {
        for (key, member) in members.iter().filter(|(_, member)| member.get().starts_with(['{', '[', 'n'])) {
            within.extend(tables(member, whole.location.child(object, key, true), request));
        }
        if !are_rows(&members, &within) {
            return within;
        }
        within.iter_mut().for_each(|table| table.is_part = true);
        vec![String::new()]
    };
    let records = members.into_iter().map(|(key, value)| Record::Keyed(key, value)).collect();
    within.push(Found { names: Some(names), records, is_series, ..whole });
    within
}

/// A series is named by its key. The parts of one series must share a name, so they do without theirs.
fn series_name(path: &str, request: Request<'_>) -> String {
    match &request.options.value {
        Some(value) if value == path => value.clone(),
        _ if path.is_empty() || request.options.sheet.len() > 1 => "value".to_owned(),
        _ => path.rsplit('.').next().unwrap_or(path).to_owned(),
    }
}

/// Whether an object's members are the rows of one table: objects that share a key, and have no tables `within` them.
/// They may be series, unless some are by the day and others by the hour.
fn are_rows(rows: &[(Cow<'_, str>, &RawValue)], within: &[Found]) -> bool {
    let [(_, first), (_, second), ..] = rows else { return false };
    let has_tables = within.iter().any(|table| !table.records.is_empty() && !table.is_series);
    if has_tables || !rows.iter().all(|(_, row)| is_object(row)) {
        return false;
    }
    let extent = |table: &Found| match table.records.first()? {
        Record::Keyed(key, _) => Some(Spelt::parse(key)?.extent),
        _ => None,
    };
    let extents: Vec<_> = within.iter().filter_map(extent).collect();
    let others = members(second);
    extents.iter().all(|extent| *extent == extents[0])
        && members(first).iter().any(|(key, _)| others.iter().any(|(other, _)| other == key))
}

/// `{"columns": […], "data": [[…], …]}`, perhaps with an `index`, as pandas and many services write it.
fn split(object: &RawValue) -> Option<(Vec<String>, Vec<Record<'_>>)> {
    let members = members(object);
    let array = |keys: &[&str]| {
        members.iter().find(|(key, value)| keys.contains(&&**key) && is_array(value)).map(|(_, value)| elements(value))
    };
    let plain = |names: &Vec<&RawValue>| !names.iter().any(|name| is_object(name));
    let names = array(&["columns", "column_names", "header", "headers", "fields"]).filter(plain)?;
    let rows = array(&["data", "rows", "values"]).filter(|rows| rows.iter().all(|row| is_array(row)))?;
    let index = array(&["index"]).filter(|index| index.len() == rows.len()).unwrap_or_default();
    let names =
        index.first().map(|_| String::new()).into_iter().chain(names.iter().map(|name| string(name.get()).into()));
    let cells = |(at, row)| Record::Cells(index.get(at).copied().into_iter().chain(elements(row)).collect());
    Some((names.collect(), rows.into_iter().enumerate().map(cells).collect()))
}

/// `{"time": […], "price": […]}`, or pandas' `{"time": {"0": …}, "price": {"0": …}}`.
fn by_column(object: &RawValue) -> Option<(Vec<String>, Vec<Record<'_>>)> {
    let counted = |value| {
        let cells = members(value);
        let counts = !cells.is_empty() && (0..).zip(&cells).all(|(at, (key, _)): (usize, _)| key.parse() == Ok(at));
        counts.then(|| cells.into_iter().map(|(_, cell)| cell).collect())
    };
    let column = |value| if is_array(value) { Some(elements(value)) } else { counted(value) };
    let (names, columns): (Vec<String>, Vec<Vec<&RawValue>>) =
        members(object).into_iter().filter_map(|(key, value)| Some((key.into_owned(), column(value)?))).unzip();
    let length = columns.first()?.len();
    let fits = |column: &Vec<&RawValue>| {
        column.len() == length && !column.iter().any(|cell| is_object(cell) || is_array(cell))
    };
    let records = (0..length).map(|at| Record::Cells(columns.iter().map(|column| column[at]).collect()));
    (length > 0 && columns.iter().all(fits)).then(|| (names, records.collect()))
}
