//! JSON records and JSON Lines.

mod choice;
mod flat;
mod raw;
mod search;

use flat::{Flat, listed_number, opens_a_list, rows_of};
use indexmap::IndexSet;
use raw::{elements, is_array, is_object, members, string};
use search::{Location, Record};
use serde_json::value::RawValue;

use super::file::InputFile;
use super::request::Request;
use super::rows::{Container, Visit};
use super::text;
use crate::cell::{RowBuf, Typed};
use crate::file_info::{FileInfo, RowKind};
use crate::limits::CELLS;
use crate::wording::*;

/// Whether text begins as JSON does, and not as a title in brackets.
pub(super) fn is_in(sample: &str) -> bool {
    let is_wrapped = sample.trim_start().starts_with(['/', '#', '`']);
    let start = if is_wrapped { &raw::repaired(sample.to_owned()) } else { sample };
    match start.chars().filter(|c| !c.is_whitespace()).take(2).collect::<Vec<_>>()[..] {
        ['{', '"' | '}'] | ['[', '{' | '[' | ']' | '"'] => true,
        // Under the header `#,A,B`, a label may be `[1]`.
        ['[', '-' | '0'..='9'] => !is_wrapped || !sample.trim_start().starts_with('#'),
        _ => false,
    }
}

pub(super) fn open<'a>(input: &InputFile, request: Request<'a>) -> Result<Container<'a>> {
    let text = raw::repaired(text::whole(input, Some(request.options))?);
    let (found, note) = choice::table(&text, request).at(&input.name)?;
    let Location { path, objects, .. } = &found.location;
    let is_named = found.names.is_some() || matches!(found.records[..], [Record::Whole(first), ..] if is_object(first));
    let format = if path.is_empty() { "JSON".to_owned() } else { format!("JSON, under \"{path}\"") };
    let mut info = request.info(input, format, if is_named { RowKind::Records } else { RowKind::Sheet })?;
    info.notes.extend(note);
    info.beside = objects.iter().flat_map(|object| plain_members(object)).collect();
    info.directed = info.beside.iter().any(|(key, value)| key == "directed" && value == "true");
    info.held = (text.len() + size_of_val(&found.records[..])) as u64;

    let mut names = IndexSet::from_iter(found.names.unwrap_or_default());
    let mut lists = IndexSet::new();
    let mut count = 0;
    let total = found.records.len() as u64;
    for (line, record) in numbered(found.records, request) {
        request.options.resources.report("looking", line - 1, total)?;
        let (Record::Whole(object) | Record::Keyed(_, object)) = record else { continue };
        for (name, value) in rows_of(object, "", request).into_iter().inspect(|_| count += 1).flatten() {
            if !is_array(value) {
                names.insert(name);
            } else if lists.insert(name) && info.listed.is_none() {
                info.listed = listed_number(object);
            }
        }
    }
    let refusal = |limit| say!("its {count} records have {} keys; the limit is {limit} cells", names.len());
    CELLS.allow(text.len() as u64 / 100, count * names.len() as u64, refusal).at(&input.name)?;
    lists.retain(|name| !names.contains(name));
    info.notes.extend(all_of(&Vec::from_iter(lists)).map(|lists| say!("passed over the lists {lists}")));
    Ok(Container::new(info, move |info, _, visit| walk(&text, &names, request, info, visit)))
}

/// An object's members that are neither objects nor arrays.
fn plain_members(object: &RawValue) -> impl Iterator<Item = (String, String)> {
    let plain = members(object).into_iter().filter(|(_, value)| !is_object(value) && !is_array(value));
    plain.map(|(key, value)| (key.into_owned(), string(value.get()).into_owned()))
}

/// The records with their numbers from 1. If the options open a list, those that lack it are passed over.
fn numbered<'a>(records: Vec<Record<'a>>, request: Request<'_>) -> impl Iterator<Item = (u64, Record<'a>)> {
    let has_list = move |record: &Record| match record {
        Record::Whole(object) | Record::Keyed(_, object) => opens_a_list(object, request),
        Record::Cells(_) => false,
    };
    let needs_list = records.iter().any(has_list);
    (1..).zip(records).filter(move |(_, record)| !needs_list || has_list(record))
}

fn walk(
    text: &str,
    names: &IndexSet<String>,
    request: Request<'_>,
    info: &FileInfo,
    visit: &mut Visit<'_>,
) -> Result<()> {
    let records = choice::table(text, request)?.0.records;
    let mut row = RowBuf::of(0, names);
    if info.has_records() && !visit(row.row())? {
        return Ok(());
    }
    let count = records.len() as u64;
    let mut width = info.has_records().then_some(names.len());
    let last = info.lines.as_ref().map_or(count, |lines| *lines.end());
    for (line, record) in numbered(records, request).take_while(|(line, _)| *line <= last) {
        request.options.resources.report("reading", line, count)?;
        let of = |object| rows_of(object, "", request).into_iter().map(|flat| in_order(flat, names)).collect();
        let (key, rows): (_, Result<Vec<_>>) = match record {
            Record::Whole(object) if is_object(object) => (None, of(object)),
            Record::Keyed(key, object) if is_object(object) => (Some(key), of(object)),
            Record::Keyed(key, value) => (Some(key), Ok(vec![vec![None, Some(value)]])),
            Record::Whole(array) => (None, Ok(vec![elements(array).into_iter().map(Some).collect()])),
            Record::Cells(cells) => (None, Ok(vec![cells.into_iter().map(Some).collect()])),
        };
        for cells in rows.at(info.at(line))? {
            row.restart(line);
            key.iter().for_each(|key| row.push(key));
            cells.into_iter().skip(usize::from(key.is_some())).for_each(|cell| push(&mut row, cell));
            let found = row.row().len();
            let due = *width.get_or_insert(row.row().len());
            if found != due {
                return Err(fault!("it has {}, but the table has {due}", counted(found, "cell")).at(info.at(line)));
            }
            if !visit(row.row())? {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn in_order<'a>(record: Flat<'a>, names: &IndexSet<String>) -> Result<Vec<Option<&'a RawValue>>> {
    let mut cells = vec![None; names.len()];
    for (name, value) in record {
        if names.get_index_of(&name).and_then(|column| cells[column].replace(value)).is_some() {
            return Err(fault!("the key \"{name}\" occurs twice"));
        }
    }
    Ok(cells)
}

fn push(row: &mut RowBuf, value: Option<&RawValue>) {
    match value.map_or("null", RawValue::get) {
        "null" => row.push_raw("", Typed::Text),
        spelt if spelt.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => row.push_raw(spelt, Typed::Spelt),
        spelt => row.push_raw(&string(spelt), Typed::Text),
    }
}
