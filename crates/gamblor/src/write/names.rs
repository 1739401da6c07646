//! Places' names as people read them.

use std::collections::HashSet;

use crate::message::printable;
use crate::{Place, Table};

/// A unit such as ` [€/MWh]` that is in the name of each of a few places, if the names differ before it.
pub(super) fn shared_unit(table: &Table) -> Option<String> {
    let count = table.places.count();
    if !(2..=200).contains(&count) {
        return None;
    }
    let first = table.places.name(Place(0));
    let rest = &first[first.find(" [")?..];
    let unit = &rest[..=rest.find(']')?];
    let stem = |place| Some(table.places.name(Place(place)).split_once(unit)?.0.to_owned());
    let stems: HashSet<String> = (0..count).map(stem).collect::<Option<_>>()?;
    (stems.len() == count).then(|| unit.to_owned())
}

/// A place's name up to the unit that all share. Options take that spelling too.
pub(super) fn short_name(table: &Table, place: Place) -> String {
    let name = table.places.name(place);
    printable(shared_unit(table).and_then(|unit| name.split_once(&unit)).map_or(&name, |(stem, _)| stem))
}

/// Wraps text that has right-to-left letters in Unicode's isolates. Without them, a browser would draw two Hebrew
/// names and the arrow between them as one phrase, from right to left.
pub(super) fn isolated(text: String) -> String {
    let is_right_to_left = |letter| {
        matches!(letter, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
            || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    if text.contains(is_right_to_left) { format!("\u{2068}{text}\u{2069}") } else { text }
}
