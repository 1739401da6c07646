//! Looking into JSON without building it, so that its numbers stay as they are spelt.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Objects within objects are opened to this depth.
pub(super) const DEEPEST: usize = 12;

/// Python writes these bare. In quotes they read as they would in CSV.
const CONSTANTS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// How comments and the lines of a Markdown fence begin and end.
const REMARKS: [(&str, &str); 4] = [("//", "\n"), ("#", "\n"), ("```", "\n"), ("/*", "*/")];

/// Text without what JSON forbids and people write all the same. Each line keeps its number.
pub(super) fn repaired(text: String) -> String {
    let mut repaired = String::new();
    let mut copied = 0;
    let mut in_string = false;
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate() {
        if at < copied {
            continue;
        }
        in_string ^= byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        if in_string || !matches!(byte, b'N' | b'I' | b'-' | b'/' | b'#' | b'`') {
            continue;
        }
        let before = &text[copied..at];
        let rest = &text[at..];
        if let Some(constant) = CONSTANTS.iter().find(|&constant| rest.starts_with(constant)) {
            repaired.extend([before, "\"", constant, "\""]);
            copied = at + constant.len();
        } else if let Some((_, end)) = REMARKS.iter().find(|(start, _)| rest.starts_with(start)) {
            copied = rest.find(end).map_or(text.len(), |length| at + length + end.len());
            repaired.extend([before, " "].into_iter().chain(text[at..copied].matches('\n')));
        }
    }
    if copied == 0 { text } else { repaired + &text[copied..] }
}

/// A string's contents, or any other value as it is spelt.
pub(super) fn string(spelt: &str) -> Cow<'_, str> {
    match spelt.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')) {
        Some(plain) if !plain.contains('\\') => plain.into(),
        Some(escaped) => serde_json::from_str::<String>(spelt).map_or(escaped.into(), Cow::Owned),
        None => spelt.into(),
    }
}

pub(super) fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

pub(super) fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

/// An array's elements, or else the value alone.
pub(super) fn elements(value: &RawValue) -> Vec<&RawValue> {
    if is_array(value) { serde_json::from_str(value.get()).unwrap_or_default() } else { vec![value] }
}

/// An object's members in order, with any key that is repeated.
pub(super) fn members(object: &RawValue) -> Vec<(Cow<'_, str>, &RawValue)> {
    let members = is_object(object).then(|| serde_json::Deserializer::from_str(object.get()).deserialize_map(Pairs));
    members.and_then(Result::ok).unwrap_or_default()
}

struct Pairs;

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<(Cow<'a, str>, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let pairs = std::iter::from_fn(|| map.next_entry::<&RawValue, _>().transpose());
        pairs.map(|pair| pair.map(|(key, value)| (string(key.get()), value))).collect()
    }
}
