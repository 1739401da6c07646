//! An object as a row: nested keys are joined by dots, and a list that the options open gives a row for each item.

use gamblor_table::names::fold;
use serde_json::value::RawValue;

use super::raw::{DEEPEST, elements, is_array, is_object, members};
use crate::container::Request;

/// Values under their keys.
pub(super) type Flat<'a> = Vec<(String, &'a RawValue)>;

pub(super) fn flatten<'a>(object: &'a RawValue, prefix: &str) -> Flat<'a> {
    let mut flat = Vec::new();
    add_members(object, prefix, 0, &mut flat);
    flat
}

fn add_members<'a>(object: &'a RawValue, prefix: &str, depth: usize, flat: &mut Flat<'a>) {
    for (key, value) in members(object) {
        match is_object(value) && depth < DEEPEST {
            true => add_members(value, &[prefix, &key, "."].concat(), depth + 1, flat),
            false => flat.push(([prefix, &key].concat(), value)),
        }
    }
}

/// Where the first list is of which an option names a key, as `regions.name` does.
fn opened_list(flat: &Flat, request: Request<'_>) -> Option<usize> {
    let is_opened = |list: &str| {
        request
            .options
            .columns()
            .any(|name| fold(name).strip_prefix(&fold(list)).is_some_and(|key| key.starts_with('.')))
    };
    flat.iter().position(|(name, value)| is_array(value) && is_opened(name))
}

pub(super) fn opens_a_list(record: &RawValue, request: Request<'_>) -> bool {
    request.options.columns().any(|name| name.contains('.'))
        && record.get().contains('[')
        && opened_list(&flatten(record, ""), request).is_some()
}

/// An object as one row, or as a row for each item of the list in it that the options open.
pub(super) fn rows_of<'a>(object: &'a RawValue, prefix: &str, request: Request<'_>) -> Vec<Flat<'a>> {
    let mut flat = flatten(object, prefix);
    let Some(at) = opened_list(&flat, request) else { return vec![flat] };
    let (name, list) = flat.remove(at);
    let items = elements(list).into_iter().flat_map(|item| rows_of(item, &format!("{name}."), request));
    items.map(|item| [&flat[..], &item].concat()).collect()
}

/// The name of a number within one of an object's lists, such as `regions.forecast`, for a message.
pub(super) fn listed_number(object: &RawValue) -> Option<String> {
    let is_number = |value: &RawValue| value.get().starts_with(|c: char| c == '-' || c.is_ascii_digit());
    flatten(object, "").into_iter().filter(|(_, value)| is_array(value)).find_map(|(name, list)| {
        let item = flatten(elements(list).first()?, &format!("{name}."));
        // The first numbers of an item are often its code or its time.
        item.into_iter().rfind(|(_, value)| is_number(value)).map(|(name, _)| name)
    })
}
