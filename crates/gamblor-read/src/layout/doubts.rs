//! What is said of a column whose part could be another.

use super::columns::Columns;
use super::{Form, words};
use crate::Options;
use crate::cell::Kind;
use gamblor_table::Message;

/// The note on a column of numbers that is taken for labels and may be a place, or the other way round.
pub(super) fn label_or_place(
    columns: &Columns,
    label: &[usize],
    places: &[usize],
    options: &Options,
) -> Option<Message> {
    let may_be_place = |&&column: &&usize| {
        let name = columns.names[column];
        let counts = columns.is_dense(column) && columns.is_orderly(column) && !columns.is_among_initials(column);
        let is_plain = !words::is_equivocal(name) && (words::is_step(name) || words::is_counter(name));
        columns.kinds[column] == Kind::Number && !(name.is_empty() || is_plain || words::is_clock(name) || counts)
    };
    if let Some(&column) = label.first().filter(|_| options.time.is_none()).filter(may_be_place) {
        let name = columns.names[column];
        return Some(Message::new(|shell| {
            format!("the column \"{name}\" labels the steps; if it is a place, give {}", shell.setting("keep", name))
        }));
    }
    let may_count = |&(at, &column): &(usize, &usize)| {
        let name = columns.names[column];
        let is_worded = || match columns.is_among_initials(column) {
            true => words::is_equivocal(name) && columns.is_orderly(column),
            false => words::is_step(name),
        };
        let is_like_labels = match label {
            [] if at == 0 => {
                columns.is_steady(column) || is_worded() || (columns.row_count() > 7 && columns.rises(column))
            }
            _ => columns.row_count() > 7 && columns.is_steady(column),
        };
        is_like_labels && !options.keeps(name)
    };
    // In a table of many places, such a column stands at one edge.
    let mut edges = places.iter().enumerate().filter(|&(at, _)| places.len() > 1 && (at < 8 || at + 8 > places.len()));
    let name = columns.names[*edges.find(may_count)?.1];
    Some(Message::new(|shell| {
        let cure = shell.setting(if label.is_empty() { "time" } else { "exclude" }, name);
        format!("the column \"{name}\" is taken for a place; if it counts the steps, give {cure}")
    }))
}

/// Where many rows share a label, the advice on a column that tells them apart, and so is no reward to be combined.
pub(super) fn distinguishing(columns: &Columns, form: &Form) -> Option<Message> {
    let (label, place, value) = match form {
        Form::Wide { label, .. } => (label, None, None),
        Form::Long { label, place, value } => (label, *place, *value),
        Form::ByPlace { .. } => return None,
    };
    let key: Vec<usize> = label.iter().copied().chain(place).collect();
    let repeats_often = |key: &[usize]| columns.repeats(key) * 3 >= columns.row_count();
    if label.is_empty() || !repeats_often(&key) {
        return None;
    }
    let last = columns.kinds.iter().rposition(|&kind| kind == Kind::Number);
    let tells_apart = |&column: &usize| {
        let is_key = match columns.kinds[column] {
            Kind::Number => Some(column) != value.or(last) && (columns.is_dense(column) || repeats_often(&[column])),
            _ => !words::is_remark(columns.names[column]),
        };
        let is_serial = columns.repeats(&[column]) == 0 && columns.row_count() > 100;
        is_key && !is_serial && columns.repeats(&[&key[..], &[column]].concat()) == 0
    };
    let mut others = columns.used().filter(|&column| !key.contains(&column) && !columns.names[column].is_empty());
    let column = others.by_ref().take(8).find(tells_apart)?;
    let name = columns.names[column];
    let joined = label.iter().chain([&column]).map(|&part| columns.names[part]).collect::<Vec<_>>().join("+");
    Some(Message::new(|shell| {
        let time = format!("{} if it is a part of the time", shell.setting("time", &joined));
        let places = format!("{} if it names places", shell.setting("place", name));
        let cure = if place.is_some() { time } else { format!("{places}, or {time}") };
        format!("\"{name}\" tells apart the rows that share a label, so give {cure}")
    }))
}
