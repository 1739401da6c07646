//! Looking into JSON without building it, so that its numbers stay as they are spelt.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess};
use serde_json::value::RawValue;

/// Objects within objects are opened to this depth.
pub(super) const DEEPEST: usize = 12;

/// Python writes `NaN` and `Infinity` bare, which JSON forbids. In quotes they read as they would in CSV.
pub(super) fn with_quoted_constants(text: String) -> String {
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
