//! The last check: a layout must explain the whole file.
//!
//! What it leaves unexplained may show it to be the wrong layout. Then the file is refused, with the option that settles
//! the matter. Anything else that is left over is said in a note.

use std::collections::HashSet;

use gamblor_table::labels::Tag;
use gamblor_table::labels::calendar::DAY;

use super::file_layout::FileLayout;
use super::head::Head;
use super::labelling::Labelling;
use super::roles::{Form, Roles};
use super::time_column::TimeColumn;
use super::words;
use crate::cell::Kind;
use crate::wording::*;
use crate::{PlacesIn, Repeats};

/// Also adds to the layout its notes, and the advice for rows that share a label. Only reading all rows can show
/// whether that is needed.
pub(super) fn check(head: &Head, layout: &mut FileLayout, is_one_place: bool) -> Result<()> {
    if let Labelling::Times(timing) = &layout.labelling {
        refuse_hours_as_places(head, &layout.roles)?;
        if timing.zone.is_none() {
            refuse_another_zone(head, &layout.roles)?;
        }
    }
    refuse_text_as_rewards(head, &layout.roles)?;
    layout.notes.extend(note_on_unused_columns(head, layout));
    check_shared_labels(head, layout, is_one_place)?;
    if layout.roles.form == Form::Wide {
        let note = label_may_be_place(head, &layout.roles).or_else(|| place_may_be_label(head, &layout.roles));
        layout.notes.extend(note);
    }
    layout.notes.extend(note_on_hidden_columns(head, &layout.roles));
    Ok(())
}

fn refuse_hours_as_places(head: &Head, roles: &Roles) -> Result<()> {
    let is_stated = head.options.places_in.is_some() || head.options.selects();
    if roles.form != Form::Wide || is_stated {
        return Ok(());
    }
    let values = &roles.values[..roles.values.len().min(200)];
    let hours = values.iter().filter(|&&column| words::is_an_hour(head.name(column), values.len() > 22)).count();
    if hours * 2 < values.len().max(3) {
        return Ok(());
    }
    let none = setting("places-in", PlacesIn::Neither);
    let columns = setting("places-in", PlacesIn::Columns);
    Err(fault!("its columns are headed by hours; give {} if they are steps, or {} if they are places", none, columns))
}

/// A column that has several words and no number is not one of numbers with some slips or marks among them.
fn refuse_text_as_rewards(head: &Head, roles: &Roles) -> Result<()> {
    if head.options.repeats == Some(Repeats::Count) {
        return Ok(());
    }
    for &column in roles.values.iter().filter(|&&column| head.is_text(column)) {
        let cells = head.cells(column).filter(|cell| !head.options.is_na(cell) && !Kind::of(cell).is_blank());
        let Some(first) = cells.clone().next().filter(|first| !first.starts_with('=')) else { continue };
        if cells.clone().all(|cell| cell == first) || cells.clone().any(|cell| Kind::of(cell) == Kind::Number) {
            continue;
        }
        let remedy = match roles.form {
            Form::Wide if roles.values.len() > 1 && head.has_header && roles.label.is_empty() => {
                say!("if it labels the steps, give {}", setting("time", head.reference(column)))
            }
            Form::Wide if roles.values.len() > 1 && head.has_header => {
                say!("to do without it, give {}", setting("exclude", &head.names[column]))
            }
            _ => say!("rewards must be numbers"),
        };
        let name = quoted(&head.names[column]);
        let cause = format!("{} is not a number or a time, nor is anything else in the column {name}", quoted(first));
        return Err(fault!("{cause}; {}", remedy));
    }
    Ok(())
}

/// Times headed `Time (CET)` are not local times of `--tz Europe/London`.
fn refuse_another_zone(head: &Head, roles: &Roles) -> Result<()> {
    let [Some(zone), None] = head.options.zones()? else { return Ok(()) };
    let Some(times) = roles.label.first().and_then(|&column| TimeColumn::of(head, column)) else { return Ok(()) };
    let tags: Vec<Tag> = roles.label.iter().flat_map(|&column| words::tags(head.name(column))).collect();
    let first = times.ticks.iter().flatten().next().copied().unwrap_or(0);
    let seasons = [0, 1, 2, 3].map(|season| first + season * 91 * DAY);
    // The database has only English tags, so one such as MEZ is recognised by its offset.
    let winter = seasons.iter().map(|&tick| zone.offset(tick)).min();
    let is_used = |tag: &Tag| tag.offset() == winter || seasons.iter().any(|&tick| zone.meaning(*tag, tick).is_some());
    if times.has_zone || tags.is_empty() || tags.iter().any(is_used) {
        return Ok(());
    }
    let tag = tags[0];
    Err(fault!(
        "its times are headed {tag}, which is not the zone of {}; name theirs with {}",
        option("tz"),
        option("file-tz")
    ))
}

fn note_on_unused_columns(head: &Head, layout: &FileLayout) -> Option<Message> {
    let roles = &layout.roles;
    // Whoever names the column of rewards knows that the rest are not.
    if head.options.value.is_some() && (roles.place.is_some() || !head.kinds.contains(&Kind::Text)) {
        return None;
    }
    let mut used: HashSet<usize> = roles.label.iter().chain(&roles.place).chain(&roles.values).copied().collect();
    used.extend(layout.labelling.end_column());
    used.extend(layout.unit_columns());
    used.extend(layout.places.left_out.iter().map(|(column, _)| column));
    let unused = head.used().filter(|column| !used.contains(column));
    let (unnamed, named): (Vec<usize>, Vec<usize>) = unused.partition(|&column| head.names[column].is_empty());

    let mut phrases = Vec::new();
    if !named.is_empty() {
        let names = listing(named.iter().map(|&column| &head.names[column]), "and");
        phrases.push(format!("the column{} {names}", if named.len() > 1 { "s" } else { "" }));
    }
    if !unnamed.is_empty() {
        phrases.push(format!("{} with no name", counted(unnamed.len(), "column")));
    }
    let columns = Some(phrases.join(", and ")).filter(|columns| !columns.is_empty())?;
    let holds = |kind| named.iter().any(|&column| head.kinds[column] == kind);
    let remedy = match roles.form {
        Form::Long | Form::Wide if roles.place.is_none() && roles.values.len() < 2 && holds(Kind::Text) => "place",
        Form::Wide | Form::ByPlace if holds(Kind::Number) => "keep",
        _ if holds(Kind::Time) => "time",
        _ => return Some(say!("passed over {columns}")),
    };
    Some(say!("passed over {columns}; see {}", option(remedy)))
}

fn note_on_hidden_columns(head: &Head, roles: &Roles) -> Option<Message> {
    let is_hidden = |column: &&usize| head.info.hidden.iter().any(|columns| columns.contains(column));
    let hidden: Vec<&String> = roles.values.iter().filter(is_hidden).map(|&column| &head.names[column]).collect();
    let hidden = all_of(&hidden)?;
    Some(say!("the sheet has hidden {hidden}, which is read all the same; see {}", option("exclude")))
}

/// The note on a column of numbers that is taken for the labels, and may be a place.
fn label_may_be_place(head: &Head, roles: &Roles) -> Option<Message> {
    let column = *roles.label.first().filter(|_| head.options.time.is_none())?;
    let name = &head.names[column];
    let meaning = head.meanings[column];
    let is_plainly_named = meaning.clock || (!meaning.ambiguous && (meaning.step || meaning.counter));
    let counts = head.counts(column) && !head.is_among_initials(column);
    if !head.is_number(column) || name.is_empty() || is_plainly_named || counts || head.info.keys.contains(&column) {
        return None;
    }
    Some(say!("the column \"{name}\" labels the steps; if it is a place, give {}", setting("keep", name)))
}

/// The note on a column of numbers that is taken for a place, and may be the labels.
fn place_may_be_label(head: &Head, Roles { label, values, .. }: &Roles) -> Option<Message> {
    let has_many_rows = head.rows.len() > 7;
    let is_headed_as_steps = |column: usize| match head.is_among_initials(column) {
        true => head.meanings[column].ambiguous && head.is_orderly(column),
        false => head.meanings[column].step,
    };
    let looks_like_labels = |at: usize| {
        let column = values[at];
        if label.is_empty() && at == 0 {
            head.is_steady(column) || is_headed_as_steps(column) || (has_many_rows && head.rises(column))
        } else {
            has_many_rows && head.is_steady(column)
        }
    };
    // In a table of many places, such a column stands at one edge.
    let mut at_edges = (0..values.len()).filter(|&at| values.len() > 1 && (at < 8 || at + 8 > values.len()));
    let at = at_edges.find(|&at| looks_like_labels(at) && !head.is_kept(values[at]))?;
    let name = &head.names[values[at]];
    let remedy = setting(if label.is_empty() { "time" } else { "exclude" }, name);
    Some(say!("the column \"{name}\" is taken for a place; if it counts the steps, give {}", remedy))
}

/// Where many rows share a label and another column tells them apart, that column was probably meant to be used.
fn check_shared_labels(head: &Head, layout: &mut FileLayout, is_one_place: bool) -> Result<()> {
    let roles = &layout.roles;
    let Some(column) = distinguishing_column(head, roles, layout.labelling.end_column()) else { return Ok(()) };
    let advice = advice_on(head, roles, column);
    let is_wide = roles.form == Form::Wide;
    let is_period_taken_for_place = is_wide && head.meanings[column].period && roles.is_value(column);
    if head.options.time.is_none() && (head.holds_hours(column) || is_period_taken_for_place) {
        return Err(Error::input(advice));
    }
    // The user asked to combine the rows. That is a surprise only if it merges a place's column, or a file's places.
    let may_surprise = is_wide || (is_one_place && roles.place.is_none());
    if head.options.repeats.is_some() && may_surprise {
        layout.notes.push(advice.clone());
    }
    layout.advice = Some(advice);
    Ok(())
}

fn distinguishing_column(head: &Head, roles: &Roles, end: Option<usize>) -> Option<usize> {
    let key: Vec<usize> = roles.label.iter().chain(&roles.place).copied().collect();
    let repeats_often = |key: &[usize]| head.repeats(key) * 3 >= head.rows.len();
    if roles.label.is_empty() || !repeats_often(&key) {
        return None;
    }
    let named_value = roles.values.first().copied().filter(|_| roles.form == Form::Long);
    let value = named_value.or(head.kinds.iter().rposition(|&kind| kind == Kind::Number));
    let tells_rows_apart = |&column: &usize| {
        let may_be_key = match head.kinds[column] {
            Kind::Number => Some(column) != value && (head.is_dense(column) || repeats_often(&[column])),
            _ => !head.meanings[column].remark && Some(column) != end,
        };
        let is_serial_number = head.repeats(&[column]) == 0 && head.rows.len() > 100;
        may_be_key && !is_serial_number && head.repeats(&[&key[..], &[column]].concat()) == 0
    };
    let others = head.used().filter(|&column| !key.contains(&column) && !head.names[column].is_empty());
    others.take(8).find(tells_rows_apart)
}

fn advice_on(head: &Head, roles: &Roles, column: usize) -> Message {
    let name = &head.names[column];
    let parts: Vec<String> = roles.label.iter().chain([&column]).map(|&part| head.reference(part)).collect();
    let as_time = say!("{} if it is a part of the time", setting("time", parts.join("+")));
    let remedy = match roles.place {
        Some(_) => as_time,
        None => say!("{} if it names places, or {}", setting("place", head.reference(column)), as_time),
    };
    say!("\"{name}\" tells apart the rows that share a label, so give {}", remedy)
}
