//! What the page calls its places, its table and its periods.

use crate::message::{counted, printable};
use crate::write::names::{isolated, shared_unit, short_name};
use crate::{Per, Place, Problem, Table};

/// Cuts text that is longer than any screen would show, so that the page's size has a bound.
pub(super) fn clipped(text: String) -> String {
    const MOST_LETTERS: usize = 40;
    text.char_indices().nth(MOST_LETTERS).map(|(end, _)| format!("{}…", &text[..end])).unwrap_or(text)
}

/// A name that is too long for the page's size loses its middle, and takes its place's number so that it stays distinct.
pub(super) fn name(table: &Table, place: Place) -> String {
    let most = if table.places.count() <= 1_000 { 200 } else { 80 };
    let letters: Vec<char> = short_name(table, place).chars().collect();
    if letters.len() <= most {
        return String::from_iter(letters);
    }
    let head = String::from_iter(&letters[..most / 2]);
    let tail = String::from_iter(&letters[letters.len() - most / 3..]);
    format!("{head}…{tail} #{}", place.0 + 1)
}

/// A [`name`] that can stand in a sentence, whichever way its letters run.
pub(super) fn shown_name(table: &Table, place: Place) -> String {
    isolated(name(table, place))
}

pub(super) fn load_name(name: &str) -> String {
    isolated(clipped(printable(name)))
}

/// `168 steps, 83 places`.
pub(super) fn table_size(table: &Table) -> String {
    let steps = counted(table.steps(), "step");
    match table.places.count() {
        1 if table.places.is_named() => format!("{steps} of {}", shown_name(table, Place(0))),
        places => {
            let unit = printable(&shared_unit(table).unwrap_or_default());
            format!("{steps}, {}{unit}", counted(places, "place"))
        }
    }
}

/// What the table's numbers are in, such as `€/MWh`, if its headings say.
pub(super) fn reward_unit(problem: &Problem) -> Option<String> {
    let metered =
        problem.resolved.meter.as_ref().and_then(|meter| Some(format!("{}/{}", meter.currency.as_ref()?, meter.per)));
    let unit = metered.or_else(|| Some(shared_unit(&problem.table)?.trim_matches([' ', '[', ']']).to_owned()));
    unit.map(|unit| clipped(printable(&unit)))
}

pub(super) fn period_noun(problem: &Problem) -> &'static str {
    match problem.rules.per {
        Some(Per::Day(_)) => "day",
        Some(Per::Week(_)) => "week",
        Some(Per::Month(_)) => "month",
        _ => "period",
    }
}
