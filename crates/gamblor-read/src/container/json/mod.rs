//! JSON records and JSON Lines.

mod raw;
mod search;

use gamblor_table::message::counted;
use gamblor_table::names::{fold, listing};
use gamblor_table::{Error, Result};
use indexmap::{IndexMap, IndexSet};
use raw::{DEEPEST, elements, is_array, is_object, members, string};
use search::Record;
use serde_json::value::RawValue;

use super::file::InputFile;
use super::{Container, RowVisitor, Wanted, text};
use crate::about::{About, RowKind};
use crate::cell::{Need, RowBuf, Typed};
use crate::limits::CELLS;

/// Values under their keys, which are joined by dots.
type Flat<'a> = Vec<(String, &'a RawValue)>;

/// Whether text begins as JSON does, and not as a title in brackets.
pub(super) fn begins(sample: &str) -> bool {
    let mut marks = sample.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']' | '"' | '-' | '0'..='9'))
    )
}

pub(super) struct Json<'a> {
    wanted: Wanted<'a>,
    about: About,
    text: String,
    names: IndexSet<String>,
}

impl<'a> Json<'a> {
    pub(super) fn open(input: &InputFile, wanted: Wanted<'a>) -> Result<Self> {
        let text = raw::with_quoted_constants(text::whole(input, wanted.options)?);
        let found = search::table(&text, wanted).map_err(|error| error.at(&input.name))?;
        let is_named =
            found.names.is_some() || matches!(found.records[..], [Record::Whole(first), ..] if is_object(first));
        let format = if found.path.is_empty() { "JSON".to_owned() } else { format!("JSON, under \"{}\"", found.path) };
        let mut about = wanted.about(input, format, if is_named { RowKind::Records } else { RowKind::Sheet })?;
        (about.notes, about.directed) = (found.notes, found.directed);
        about.held = (text.len() + size_of_val(&found.records[..])) as u64;
        let (mut names, mut lists): (IndexSet<_>, _) = (found.names.into_iter().flatten().collect(), IndexMap::new());
        let mut count = 0;
        for (at, record) in (0..).zip(&found.records) {
            wanted.options.resources.report("looking", at, found.records.len() as u64)?;
            let (Record::Whole(object) | Record::Keyed(_, object)) = record else { continue };
            for (name, value) in rows_of(object, "", wanted).into_iter().inspect(|_| count += 1).flatten() {
                if is_array(value) {
                    lists.entry(name).or_insert(value);
                } else {
                    names.insert(name);
                }
            }
        }
        let refusal = |limit| format!("its {count} records have {} keys; the limit is {limit} cells", names.len());
        CELLS
            .allow(text.len() as u64 / 100, count * names.len() as u64, refusal)
            .map_err(|error| error.at(&input.name))?;
        lists.retain(|name, _| !names.contains(name));
        about.listed = lists
            .iter()
            .find_map(|(name, list)| Some(format!("{name}.{}", members(elements(list).first()?).first()?.0)));
        about.notes.extend(
            (!lists.is_empty()).then(|| format!("passed over the lists {}", listing(lists.keys(), "and")).into()),
        );
        Ok(Self { wanted, about, text, names })
    }

    fn in_order<'b>(&self, record: Flat<'b>) -> Result<Vec<Option<&'b RawValue>>> {
        let mut cells = vec![None; self.names.len()];
        for (name, value) in record {
            if self.names.get_index_of(&name).and_then(|column| cells[column].replace(value)).is_some() {
                return Err(Error::input(format!("the key \"{name}\" occurs twice")));
            }
        }
        Ok(cells)
    }
}

impl Container for Json<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn all_rows(&self, _: &[Need], visit: &mut RowVisitor<'_>) -> Result<()> {
        let records = search::table(&self.text, self.wanted)?.records;
        let (count, mut row) = (records.len() as u64, RowBuf::default());
        self.names.iter().for_each(|name| row.push(name));
        if self.about.has_records() && visit(row.row())?.is_break() {
            return Ok(());
        }
        let mut width = self.about.has_records().then_some(self.names.len());
        for (line, record) in (1..).zip(records) {
            self.wanted.options.resources.report("reading", line, count)?;
            let at_line = |error: Error| error.at(self.about.at(line));
            let of = |object| rows_of(object, "", self.wanted).into_iter().map(|flat| self.in_order(flat)).collect();
            let (key, rows): (_, Result<Vec<_>>) = match record {
                Record::Whole(object) if is_object(object) => (None, of(object)),
                Record::Keyed(key, object) if is_object(object) => (Some(key), of(object)),
                Record::Keyed(key, value) => (Some(key), Ok(vec![vec![None, Some(value)]])),
                Record::Whole(array) => (None, Ok(vec![elements(array).into_iter().map(Some).collect()])),
                Record::Cells(cells) => (None, Ok(vec![cells.into_iter().map(Some).collect()])),
            };
            for cells in rows.map_err(at_line)? {
                row.restart(line);
                key.iter().for_each(|key| row.push(key));
                cells.into_iter().skip(usize::from(key.is_some())).for_each(|cell| push(&mut row, cell));
                let (found, due) = (row.row().len(), *width.get_or_insert(row.row().len()));
                if found != due {
                    return Err(at_line(Error::input(format!("it has {}, but {due} are due", counted(found, "cell")))));
                }
                if visit(row.row())?.is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

/// Whether an option names a key within the items of the list that has this name.
fn is_opened(list: &str, wanted: Wanted<'_>) -> bool {
    let options = [&wanted.options.place, &wanted.options.value, &wanted.options.time];
    options
        .into_iter()
        .flatten()
        .any(|name| fold(name).strip_prefix(&fold(list)).is_some_and(|key| key.starts_with('.')))
}

/// An object as one row, or as a row for each item of the list in it that the options open.
fn rows_of<'a>(object: &'a RawValue, prefix: &str, wanted: Wanted<'_>) -> Vec<Flat<'a>> {
    let mut flat = Vec::new();
    flatten(object, prefix, 0, &mut flat);
    let Some(at) = flat.iter().position(|(name, value)| is_array(value) && is_opened(name, wanted)) else {
        return vec![flat];
    };
    let (name, list) = flat.remove(at);
    let items = elements(list).into_iter().flat_map(|item| rows_of(item, &format!("{name}."), wanted));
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
