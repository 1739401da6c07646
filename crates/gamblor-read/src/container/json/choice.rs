//! Which of a JSON document's tables is read.

use gamblor_table::names::fold;
use serde_json::value::RawValue;

use super::flat::listed_number;
use super::raw::{elements, is_array, is_object, members};
use super::search::{self, Found, Location, Record};
use crate::cell::{Kind, RowBuf, integer};
use crate::container::Request;
use crate::selection;
use crate::wording::*;

/// The table, and a note if there are others.
pub(super) fn table<'a>(text: &'a str, request: Request<'_>) -> Result<(Found<'a>, Option<Message>)> {
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    let state = |cause: &serde_json::Error| if cause.is_eof() { "cut short" } else { "not well formed" };
    let values = values.map_err(|cause| fault!("the JSON is {}: {cause}", state(&cause)))?;
    let [document] = values[..] else { return Ok((lines(values), None)) };
    let mut tables = search::tables(document, Location::default(), request);
    if let Some(name) = request.sheet.filter(|_| tables.iter().any(|table| !table.location.path.is_empty())) {
        let index = named(name, &tables)?;
        return Ok((tables.swap_remove(index), None));
    }
    let has_empty_list = tables.iter().any(|table| table.records.is_empty() && table.size != "null".len());
    tables.retain(|table| !table.records.is_empty());
    if !tables.is_empty() {
        largest(tables, request)
    } else if has_empty_list && request.options.join {
        Ok((Found::default(), None))
    } else if is_object(document) && !request.edges {
        Ok((numbered(document)?, None))
    } else {
        Ok((lines(values), None))
    }
}

/// JSON Lines, whose lines may each hold a page of records.
fn lines(values: Vec<&RawValue>) -> Found<'_> {
    let is_page = |value: &RawValue| is_array(value) && value.get()[1..].trim_start().starts_with(['{', ']']);
    let records = values.into_iter().flat_map(|value| if is_page(value) { elements(value) } else { vec![value] });
    Found { records: records.map(Record::Whole).collect(), ..Found::default() }
}

/// An object with no table in it is one if its keys are the labels of steps.
fn numbered(object: &RawValue) -> Result<Found<'_>> {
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

/// The table that has this path, or else the one whose path ends so.
fn named(name: &str, tables: &[Found]) -> Result<usize> {
    let paths: Vec<&str> = tables.iter().map(|table| &*table.location.path).collect();
    if let Some(exact) = paths.iter().position(|path| *path == name) {
        return Ok(exact);
    }
    let ends_so = |path: &str| path.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    let fits = |&at: &usize| ends_so(paths[at]) || ends_so(&tables[at].location.full_path);
    match (0..tables.len()).filter(fits).collect::<Vec<_>>()[..] {
        [] => selection::one("sheet", "table", name, &paths),
        [only] => Ok(only),
        ref several => {
            let meanings = listing(several.iter().map(|&at| paths[at]), "or");
            Err(fault!("\"{name}\" could mean {meanings}")).in_option("sheet")
        }
    }
}

/// Of the tables that suit the request, the largest, unless another may as well be meant.
fn largest<'a>(mut tables: Vec<Found<'a>>, request: Request<'_>) -> Result<(Found<'a>, Option<Message>)> {
    let mut prefer = |is_preferred: &dyn Fn(&Found) -> bool| {
        if tables.len() > 1 && tables.iter().any(is_preferred) {
            tables.retain(is_preferred);
        }
    };
    prefer(&|table| request.edges && (request.is_header_of_edges)(RowBuf::of(0, table.column_names()).row()));
    for wanted in request.options.columns() {
        prefer(&|table| table.column_names().iter().any(|name| fold(name) == fold(wanted)));
    }
    prefer(&|table| !table.is_part);

    let at = (0..tables.len()).max_by_key(|&at| tables[at].size).unwrap_or(0);
    let is_rival = |other: &&Found| other.size * 2 > tables[at].size || (other.is_timed() && tables[at].is_timed());
    if tables.iter().filter(is_rival).count() > 1 {
        return Err(refusal_of_several(&tables, request));
    }
    let table = tables.remove(at);
    let others = all_of(&Vec::from_iter(tables.iter().map(|other| &other.location.path)));
    let note = others.map(|others| say!("read \"{}\" and not {others}; see {}", table.location.path, option("sheet")));
    Ok((table, note))
}

fn refusal_of_several(tables: &[Found], request: Request<'_>) -> Error {
    let paths = tables.iter().map(|table| &table.location.path).filter(|path| !path.is_empty());
    let paths = listing(paths, "and");
    let remedy = if request.edges {
        say!("edges need just one, with the keys source and target")
    } else if request.options.value.is_none() && tables.iter().all(|table| table.is_series) {
        say!("choose one with {}", option("value"))
    } else if let Some(key) = tables.iter().find_map(|table| listed_number(table.location.record?)) {
        say!("choose one with {}, or read the lists of all records with {}", option("sheet"), setting("value", &key))
    } else {
        say!("choose one with {}", option("sheet"))
    };
    fault!("it has tables under {paths}; {}", remedy)
}
