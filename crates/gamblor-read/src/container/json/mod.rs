//! JSON records and JSON Lines.

mod raw;
mod search;

use gamblor_table::names::fold;
use indexmap::{IndexMap, IndexSet};
use raw::{DEEPEST, elements, is_array, is_object, members, string};
use search::Record;
use serde_json::value::RawValue;

use super::file::InputFile;
use super::request::Request;
use super::rows::{Container, Visit};
use super::text;
use crate::cell::{RowBuf, Typed};
use crate::file_info::{FileInfo, RowKind};
use crate::limits::CELLS;
use crate::wording::*;

/// Values under their keys, which are joined by dots.
type Flat<'a> = Vec<(String, &'a RawValue)>;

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
    let found = search::table(&text, request).at(&input.name)?;
    let is_named = found.names.is_some() || matches!(found.records[..], [Record::Whole(first), ..] if is_object(first));
    let format = if found.path.is_empty() { "JSON".to_owned() } else { format!("JSON, under \"{}\"", found.path) };
    let mut info = request.info(input, format, if is_named { RowKind::Records } else { RowKind::Sheet })?;
    info.notes = found.notes;
    info.directed = found.directed;
    info.held = (text.len() + size_of_val(&found.records[..])) as u64;
    let mut names = IndexSet::from_iter(found.names.unwrap_or_default());
    let mut lists = IndexMap::new();
    let mut count = 0;
    for (at, record) in (0..).zip(&found.records) {
        request.options.resources.report("looking", at, found.records.len() as u64)?;
        let (Record::Whole(object) | Record::Keyed(_, object)) = record else { continue };
        for (name, value) in rows_of(object, "", request).into_iter().inspect(|_| count += 1).flatten() {
            if is_array(value) {
                lists.entry(name).or_insert(value);
            } else {
                names.insert(name);
            }
        }
    }
    let refusal = |limit| say!("its {count} records have {} keys; the limit is {limit} cells", names.len());
    CELLS.allow(text.len() as u64 / 100, count * names.len() as u64, refusal).at(&input.name)?;
    lists.retain(|name, _| !names.contains(name));
    let first_key = |list| Some(members(elements(list).first()?).first()?.0.clone());
    info.listed = lists.iter().find_map(|(name, list)| Some(format!("{name}.{}", first_key(list)?)));
    info.notes.extend(all_of(&Vec::from_iter(lists.keys())).map(|lists| say!("passed over the lists {lists}")));
    Ok(Container::new(info, move |info, _, visit| walk(&text, &names, request, info, visit)))
}

fn walk(
    text: &str,
    names: &IndexSet<String>,
    request: Request<'_>,
    info: &FileInfo,
    visit: &mut Visit<'_>,
) -> Result<()> {
    let records = search::table(text, request)?.records;
    let mut row = RowBuf::of(0, names);
    if info.has_records() && !visit(row.row())? {
        return Ok(());
    }
    let count = records.len() as u64;
    let mut width = info.has_records().then_some(names.len());
    for (line, record) in (1..=info.lines.as_ref().map_or(count, |lines| *lines.end())).zip(records) {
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
                return Err(fault!("it has {}, but {due} are due", counted(found, "cell")).at(info.at(line)));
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

/// Whether an option names a key within the items of the list that has this name.
fn is_opened(list: &str, request: Request<'_>) -> bool {
    let is_within = |name: &String| fold(name).strip_prefix(&fold(list)).is_some_and(|key| key.starts_with('.'));
    [&request.options.place, &request.options.value, &request.options.time].into_iter().flatten().any(is_within)
}

/// An object as one row, or as a row for each item of the list in it that the options open.
fn rows_of<'a>(object: &'a RawValue, prefix: &str, request: Request<'_>) -> Vec<Flat<'a>> {
    let mut flat = Vec::new();
    flatten(object, prefix, 0, &mut flat);
    let Some(at) = flat.iter().position(|(name, value)| is_array(value) && is_opened(name, request)) else {
        return vec![flat];
    };
    let (name, list) = flat.remove(at);
    let items = elements(list).into_iter().flat_map(|item| rows_of(item, &format!("{name}."), request));
    items.map(|item| [&flat[..], &item].concat()).collect()
}

fn flatten<'a>(object: &'a RawValue, prefix: &str, depth: usize, flat: &mut Flat<'a>) {
    for (key, value) in members(object) {
        match is_object(value) && depth < DEEPEST {
            true => flatten(value, &[prefix, &key, "."].concat(), depth + 1, flat),
            false => flat.push(([prefix, &key].concat(), value)),
        }
    }
}

fn push(row: &mut RowBuf, value: Option<&RawValue>) {
    match value.map_or("null", RawValue::get) {
        "null" => row.push_raw("", Typed::Text),
        spelt if spelt.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => row.push_raw(spelt, Typed::Spelt),
        spelt => row.push_raw(&string(spelt), Typed::Text),
    }
}
