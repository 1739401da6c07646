//! Where in a JSON document its table is.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::is_opened;
use super::raw::{DEEPEST, elements, is_array, is_object, members, string};
use crate::cell::{Kind, RowBuf, integer};
use crate::container::Request;
use crate::selection;
use crate::wording::*;

pub(super) enum Record<'a> {
    /// An object, an array of cells, or one cell.
    Whole(&'a RawValue),
    /// An object or a value that is labelled by its key. The labels' column has no name.
    Keyed(Cow<'a, str>, &'a RawValue),
    Cells(Vec<&'a RawValue>),
}

#[derive(Default)]
pub(super) struct Found<'a> {
    /// The keys that lead to the table, joined by dots.
    pub(super) path: String,
    /// The columns' names, where the records do not hold them.
    pub(super) names: Option<Vec<String>>,
    pub(super) records: Vec<Record<'a>>,
    pub(super) notes: Vec<Message>,
    /// Whether the document says `"directed": true`.
    pub(super) directed: bool,
    /// How much of the document it takes up.
    size: usize,
}

impl Found<'_> {
    fn lists_edges(&self, request: Request<'_>) -> bool {
        let keys = match self.records.first() {
            Some(Record::Whole(first) | Record::Keyed(_, first)) => members(first),
            _ => Vec::new(),
        };
        let names = self.names.iter().flatten().map(String::as_str).chain(keys.iter().map(|(key, _)| &**key));
        (request.is_header_of_edges)(RowBuf::of(0, names).row())
    }
}

pub(super) fn table<'a>(text: &'a str, request: Request<'_>) -> Result<Found<'a>> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let state = |cause: &serde_json::Error| if cause.is_eof() { "cut short" } else { "not well formed" };
    let values = values.map_err(|cause| fault!("the JSON is {}: {cause}", state(&cause)))?;
    let mut tables = Vec::new();
    if let [document] = values[..] {
        search(document, String::new(), 0, request, &mut tables);
    }
    let has_rows = |table: &Found| !table.records.is_empty();
    if let Some(name) = request.sheet.filter(|_| tables.iter().any(|table| has_rows(table) && !table.path.is_empty())) {
        // A table within a wrapper is known by its own key too.
        let is_within = |path: &str| path.strip_suffix(name).is_some_and(|wrapper| wrapper.ends_with('.'));
        let is_exact = tables.iter().any(|table| table.path == name);
        let paths = tables.iter().map(|table| if !is_exact && is_within(&table.path) { name } else { &*table.path });
        let index = selection::one("sheet", "table", name, &paths.collect::<Vec<_>>())?;
        return Ok(tables.swap_remove(index));
    }
    tables.retain(has_rows);
    match values[..] {
        _ if !tables.is_empty() => {}
        [document] if is_object(document) && !request.edges => return lone(document),
        _ => {
            // JSON Lines, whose lines may each hold a page of records.
            let is_page = |value: &RawValue| is_array(value) && value.get()[1..].trim_start().starts_with('{');
            let records =
                values.into_iter().flat_map(|value| if is_page(value) { elements(value) } else { vec![value] });
            return Ok(Found { records: records.map(Record::Whole).collect(), ..Found::default() });
        }
    }
    if request.edges && tables.iter().any(|table| table.lists_edges(request)) {
        tables.retain(|table| table.lists_edges(request));
    }
    tables.sort_by_key(|table| std::cmp::Reverse(table.size));
    let paths = |tables: &[Found]| listing(tables.iter().map(|table| &table.path), "and");
    if tables.get(1).is_some_and(|second| second.size * 2 > tables[0].size) {
        let remedy = match request.edges {
            false => say!("choose one with {}", option("sheet")),
            true => say!("edges need just one, with the keys source and target"),
        };
        return Err(fault!("it has tables under {}; {}", paths(&tables), remedy));
    }
    let mut largest = tables.remove(0);
    if !tables.is_empty() {
        largest.notes.push(say!("read \"{}\" and not {}; see {}", largest.path, paths(&tables), option("sheet")));
    }
    let is_directed = |(key, value): &(Cow<'_, str>, &RawValue)| key == "directed" && value.get() == "true";
    Ok(Found { directed: request.edges && members(values[0]).iter().any(is_directed), ..largest })
}

/// An object with no table in it is one if its keys are times or numbers, as those of a series are.
fn lone(object: &RawValue) -> Result<Found<'_>> {
    let members = members(object);
    if members.is_empty() || !members.iter().all(|(key, _)| Kind::of(key) == Kind::Time || integer(key).is_some()) {
        let start = quoted(&object.get().split_whitespace().take(40).collect::<Vec<_>>().join(" "));
        return Err(fault!(
            "it holds no table, only one object, as a service's error is: {start}; if that is a record, put it in [ ]"
        ));
    }
    let names = [""].into_iter().chain((!is_object(members[0].1)).then_some("value")).map(str::to_owned);
    let records = members.into_iter().map(|(key, value)| Record::Keyed(key, value)).collect();
    Ok(Found { names: Some(names.collect()), records, ..Found::default() })
}

fn search<'a>(value: &'a RawValue, path: String, depth: usize, request: Request<'_>, tables: &mut Vec<Found<'a>>) {
    let before = tables.len();
    let has_found = |tables: &[Found]| tables[before..].iter().any(|table| !table.records.is_empty());
    let within = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    let (names, records) = if depth > DEEPEST {
        return;
    } else if is_array(value) {
        let items = elements(value);
        // An array of one thing, or of different things, may be no more than a wrapper.
        if items.len() == 1 || (items.iter().any(|item| is_array(item)) && items.iter().any(|item| is_object(item))) {
            let is_record = |item| members(item).iter().any(|(key, value)| is_array(value) && is_opened(key, request));
            let wrappers = items.iter().filter(|item| item.get()[1..].contains('{') && !is_record(item));
            wrappers.for_each(|item| search(item, path.clone(), depth + 1, request, tables));
        }
        let is_table = items.first().is_none_or(|first| is_object(first) || is_array(first) || depth == 0);
        if !is_table || has_found(tables) {
            return;
        }
        (None, items.into_iter().map(Record::Whole).collect())
    } else if value.get() == "null" {
        (None, Vec::new())
    } else if let Some((names, records)) = split(value).or_else(|| by_column(value)) {
        (Some(names), records)
    } else {
        let members = members(value);
        members.iter().for_each(|(key, member)| search(member, within(key), depth + 1, request, tables));
        let keys = |object| self::members(object).into_iter().map(|(key, _)| key).collect::<Vec<_>>();
        let alike = members.len() > 1 && members.iter().all(|(_, member)| is_object(member));
        if has_found(tables) || !alike || !keys(members[0].1).iter().any(|key| keys(members[1].1).contains(key)) {
            return;
        }
        (Some(vec![String::new()]), members.into_iter().map(|(key, object)| Record::Keyed(key, object)).collect())
    };
    tables.push(Found { path, names, records, size: value.get().len(), ..Found::default() });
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
