//! JSON records and JSON Lines. Values stay as they are spelt, so no decimal is rounded on its way.

mod search;

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexSet;
use serde::de::{Deserialize, Deserializer, MapAccess};
use serde_json::value::RawValue;

use super::{About, Container, Purpose, RowBuf, Rows, Visitor};
use crate::file::Input;
use crate::limits::CELLS;
use crate::{Options, text};
use gamblor_table::message::counted;
use gamblor_table::{Error, Result};
use search::Record;

/// Objects within objects are opened to this depth.
const DEEPEST: usize = 12;

/// Whether text begins as JSON does, and not as a title in brackets.
pub(super) fn begins(sample: &str) -> bool {
    let mut marks = sample.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | ']' | '"' | '-' | '0'..='9'))
    )
}

pub(super) struct Json<'a> {
    options: &'a Options,
    purpose: Purpose,
    about: About,
    text: String,
}

impl<'a> Json<'a> {
    pub(super) fn open(input: &Input, options: &'a Options, purpose: Purpose) -> Result<Self> {
        let mut json = Self {
            options,
            purpose,
            about: About::new(input, "JSON", Rows::Records),
            text: with_quoted_constants(text::whole(input, options)?),
        };
        let found = search::table(&json.text, options, purpose).map_err(|error| error.at(&input.name))?;
        if found.names.is_none() && !matches!(found.records.first(), Some(Record::Whole(first)) if is_object(first)) {
            json.about.rows = Rows::Sheet;
        }
        if !found.path.is_empty() {
            json.about.format = format!("JSON, under \"{}\"", found.path);
        }
        json.about.notes = found.notes;
        Ok(json)
    }
}

impl Container for Json<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn rows(&self, visit: &mut Visitor<'_>) -> Result<()> {
        let found = search::table(&self.text, self.options, self.purpose)?;
        let mut names: IndexSet<String> = found.names.into_iter().flatten().collect();
        for record in &found.records {
            if let Record::Whole(object) | Record::Keyed(_, object) = record {
                flatten(object, &mut String::new(), 0, &mut |name, _| {
                    if !names.contains(name) {
                        names.insert(name.to_owned());
                    }
                });
            }
        }
        let (count, mut row) = (found.records.len() as u64, RowBuf::default());
        let refusal = |limit| format!("its {count} records have {} keys; the limit is {limit} cells", names.len());
        let size = CELLS.allow(self.text.len() as u64 / 100, count * names.len() as u64, refusal);
        size.map_err(|error| error.at(&self.about.name))?;
        names.iter().for_each(|name| row.push(name));
        if self.about.rows == Rows::Records && visit(row.row())?.is_break() {
            return Ok(());
        }
        let mut width = (self.about.rows == Rows::Records).then_some(names.len());
        for (line, record) in (1..).zip(found.records) {
            self.options.resources.report("reading", line, count)?;
            row.restart(line);
            let at_line = |error: Error| error.at(self.about.at(line));
            let cells = match record {
                Record::Whole(object) if is_object(object) => in_order(object, &names).map_err(at_line)?,
                Record::Whole(array) => elements(array).into_iter().map(Some).collect(),
                Record::Cells(cells) => cells.into_iter().map(Some).collect(),
                Record::Keyed(key, object) => {
                    row.push(key);
                    in_order(object, &names).map_err(at_line)?.split_off(1)
                }
            };
            cells.into_iter().for_each(|cell| push(&mut row, cell));
            let (found, due) = (row.row().len(), *width.get_or_insert(row.row().len()));
            if found != due {
                return Err(at_line(Error::input(format!("it has {}, but {due} are due", counted(found, "cell")))));
            }
            if visit(row.row())?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

/// Python writes `NaN` and `Infinity` bare, which JSON forbids. In quotes they read as they would in CSV.
fn with_quoted_constants(text: String) -> String {
    const CONSTANTS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];
    if !CONSTANTS.iter().any(|constant| text.contains(constant)) {
        return text;
    }
    let (mut quoted, mut copied, mut in_string, mut escaped) = (String::with_capacity(text.len()), 0, false, false);
    for (at, character) in text.char_indices() {
        (in_string, escaped) = (in_string != (character == '"' && !escaped), character == '\\' && !escaped);
        if let Some(constant) =
            CONSTANTS.iter().find(|&word| !in_string && at >= copied && text[at..].starts_with(word))
        {
            quoted.extend([&text[copied..at], "\"", constant, "\""]);
            copied = at + constant.len();
        }
    }
    quoted + &text[copied..]
}

fn in_order<'a>(record: &'a RawValue, names: &IndexSet<String>) -> Result<Vec<Option<&'a RawValue>>> {
    let (mut cells, mut twice) = (vec![None; names.len()], None);
    flatten(record, &mut String::new(), 0, &mut |name, value| {
        if names.get_index_of(name).and_then(|column| cells[column].replace(value)).is_some() {
            twice = Some(Error::input(format!("the key \"{name}\" occurs twice")));
        }
    });
    twice.map_or(Ok(cells), Err)
}

/// Shows `visit` each value within an object, under its keys joined by dots.
fn flatten<'a>(object: &'a RawValue, path: &mut String, depth: usize, visit: &mut impl FnMut(&str, &'a RawValue)) {
    for (key, value) in members(object) {
        let length = path.len();
        path.push_str(&key);
        if is_object(value) && depth < DEEPEST {
            path.push('.');
            flatten(value, path, depth + 1, visit);
        } else {
            visit(path, value);
        }
        path.truncate(length);
    }
}

fn push(row: &mut RowBuf, value: Option<&RawValue>) {
    match value.map_or("null", RawValue::get) {
        "null" => row.push(""),
        spelt => row.push_typed(string(spelt), spelt.starts_with(|c: char| c == '-' || c.is_ascii_digit())),
    }
}

/// A string's contents, or any other value as it is spelt.
fn string(spelt: &str) -> Cow<'_, str> {
    match spelt.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(escaped) => serde_json::from_str::<String>(spelt).map_or(escaped.into(), Cow::Owned),
        None => spelt.into(),
    }
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

/// An array's elements, or else the value alone.
fn elements(value: &RawValue) -> Vec<&RawValue> {
    if is_array(value) { serde_json::from_str(value.get()).unwrap_or_default() } else { vec![value] }
}

/// An object's members in order, with any key that is repeated.
fn members(object: &RawValue) -> Vec<(Cow<'_, str>, &RawValue)> {
    struct Members<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

    impl<'de> serde::de::Visitor<'de> for Members<'de> {
        type Value = Self;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
            while let Some((key, value)) = map.next_entry::<&RawValue, _>()? {
                self.0.push((string(key.get()), value));
            }
            Ok(self)
        }
    }

    impl<'de> Deserialize<'de> for Members<'de> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_map(Members(Vec::new()))
        }
    }

    if !is_object(object) {
        return Vec::new();
    }
    serde_json::from_str(object.get()).map_or(Vec::new(), |Members(members)| members)
}
