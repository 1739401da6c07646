//! The last check: a layout must explain the whole file. What it leaves over either shows it to be the wrong one, and
//! is refused with the option that settles the matter, or is said in a note.

use std::collections::HashSet;

use gamblor_table::labels::Tag;
use gamblor_table::labels::calendar::DAY;

use super::moments::Moment;
use super::{FileLayout, Form, Head, Labelling, Roles, words};
use crate::PlacesIn;
use crate::cell::Kind;
use crate::wording::*;

/// Adds to the layout its notes, and the advice for rows that share a label, which only reading them all can show to be
/// needed.
pub(super) fn check(head: &Head, layout: &mut FileLayout, is_one_place: bool) -> Result<()> {
    let FileLayout { roles, labelling, places, notes, advice, .. } = layout;
    if let Labelling::Times(timing) = labelling {
        refuse_hours_as_places(head, roles)?;
        if timing.zone.is_none() {
            refuse_another_zone(head, roles)?;
        }
    }
    let (end, is_wide) = (labelling.end_column(), roles.form == Form::Wide);
    notes.extend(passed_over(head, roles, end, &places.left_out));
    if let Some((column, cure)) = distinguishing(head, roles, end) {
        // A finer time is left over, or is taken for a place.
        let is_place = head.says[column].period && is_wide && roles.values.contains(&column);
        if head.options.time.is_none() && (head.holds_hours(column) || is_place) {
            return Err(Error::input(cure));
        }
        // Combining is what was asked for, unless that column is combined too, or is the places of several files.
        let is_suspect = is_wide || (is_one_place && roles.place.is_none());
        notes.extend((head.options.repeats.is_some() && is_suspect).then(|| cure.clone()));
        *advice = Some(cure);
    }
    notes.extend(is_wide.then(|| label_or_place(head, roles)).flatten());
    let is_hidden = |column: &&usize| head.about.hidden.iter().any(|columns| columns.contains(column));
    let hidden: Vec<&String> = roles.values.iter().filter(is_hidden).map(|&column| &head.names[column]).collect();
    let note = |hidden| say!("the sheet has hidden {hidden}, which is read all the same; see {}", option("exclude"));
    notes.extend(all_of(&hidden).map(note));
    Ok(())
}

fn refuse_hours_as_places(head: &Head, roles: &Roles) -> Result<()> {
    let values = &roles.values[..roles.values.len().min(200)];
    let hours = || values.iter().filter(|&&column| words::is_an_hour(head.name(column), values.len() > 22)).count();
    let is_said = head.options.places_in.is_some() || head.options.selects();
    if roles.form != Form::Wide || is_said || hours() * 2 < values.len().max(3) {
        return Ok(());
    }
    let [none, columns] = [PlacesIn::Neither, PlacesIn::Columns].map(|way| setting("places-in", way));
    Err(fault!("its columns are headed by hours; give {} if they are steps, or {} if they are places", none, columns))
}

/// `Time (CET)` under `--tz Europe/London` is not local to that zone.
fn refuse_another_zone(head: &Head, roles: &Roles) -> Result<()> {
    let [Some(zone), None] = head.options.zones()? else { return Ok(()) };
    let Some(first) = roles.label.first().and_then(|&column| Moment::of(head, column)) else { return Ok(()) };
    let tags: Vec<_> = roles.label.iter().flat_map(|&column| words::tags(head.name(column))).collect();
    let now = first.ticks.iter().flatten().next().copied().unwrap_or(0);
    let seasons = [0, 1, 2, 3].map(|season| now + season * 91 * DAY);
    // The tags of other languages are known by their winter offsets.
    let winter = seasons.iter().map(|&tick| zone.offset(tick)).min();
    let is_used = |tag: &Tag| tag.offset() == winter || seasons.iter().any(|&tick| zone.meaning(*tag, tick).is_some());
    if first.is_zoned || tags.is_empty() || tags.iter().any(is_used) {
        return Ok(());
    }
    let (tag, tz, theirs) = (tags[0], option("tz"), option("file-tz"));
    Err(fault!("its times are headed {tag}, which is not the zone of {}; name theirs with {}", tz, theirs))
}

/// The note on the columns that play no part.
fn passed_over(head: &Head, roles: &Roles, end: Option<usize>, left_out: &[(usize, String)]) -> Option<Message> {
    // Whoever names the column of rewards knows that the rest are not.
    if head.options.value.is_some() && (roles.place.is_some() || !head.kinds.contains(&Kind::Text)) {
        return None;
    }
    let used = roles.label.iter().chain(&roles.place).chain(&roles.values).chain(&end);
    let used: HashSet<usize> = used.chain(left_out.iter().map(|(column, _)| column)).copied().collect();
    let (unnamed, named): (Vec<usize>, Vec<usize>) =
        head.used().filter(|column| !used.contains(column)).partition(|&column| head.names[column].is_empty());
    let names = all_of(&Vec::from_iter(named.iter().map(|&column| &head.names[column])));
    let names = names.map(|names| format!("the column{} {names}", if named.len() > 1 { "s" } else { "" }));
    let others = (!unnamed.is_empty()).then(|| format!("{} with no name", counted(unnamed.len(), "column")));
    let columns = names.into_iter().chain(others).reduce(|names, others| names + ", and " + &others)?;
    let holds = |kind| named.iter().any(|&column| head.kinds[column] == kind);
    let cure = match roles.form {
        Form::Long | Form::Wide if roles.place.is_none() && roles.values.len() < 2 && holds(Kind::Text) => "place",
        Form::Wide | Form::ByPlace if holds(Kind::Number) => "keep",
        _ if holds(Kind::Time) => "time",
        _ => return Some(say!("passed over {columns}")),
    };
    Some(say!("passed over {columns}; see {}", option(cure)))
}

/// The note on a column of numbers that is taken for labels and may be a place, or the other way round.
fn label_or_place(head: &Head, Roles { label, values, .. }: &Roles) -> Option<Message> {
    let may_be_place = |&&column: &&usize| {
        let says = head.says[column];
        let counts = head.counts(column) && !head.is_among_initials(column);
        let is_plain =
            says.clock || (!says.equivocal && (says.step || says.counter)) || head.about.keys.contains(&column);
        head.is_number(column) && !(head.names[column].is_empty() || is_plain || counts)
    };
    if let Some(&column) = label.first().filter(|_| head.options.time.is_none()).filter(may_be_place) {
        let name = &head.names[column];
        return Some(say!("the column \"{name}\" labels the steps; if it is a place, give {}", setting("keep", name)));
    }
    let may_count = |&(at, &column): &(usize, &usize)| {
        let (says, is_long) = (head.says[column], head.rows.len() > 7);
        let is_worded =
            || if head.is_among_initials(column) { says.equivocal && head.is_orderly(column) } else { says.step };
        let is_like_labels = match label[..] {
            [] if at == 0 => head.is_steady(column) || is_worded() || (is_long && head.rises(column)),
            _ => is_long && head.is_steady(column),
        };
        is_like_labels && !head.options.keeps(&head.names[column])
    };
    // In a table of many places, such a column stands at one edge.
    let mut edges = values.iter().enumerate().filter(|&(at, _)| values.len() > 1 && (at < 8 || at + 8 > values.len()));
    let name = &head.names[*edges.find(may_count)?.1];
    let cure = setting(if label.is_empty() { "time" } else { "exclude" }, name);
    Some(say!("the column \"{name}\" is taken for a place; if it counts the steps, give {}", cure))
}

/// Where many rows share a label, a column that tells them apart, and so is no reward to be combined, and the advice.
fn distinguishing(head: &Head, roles: &Roles, end: Option<usize>) -> Option<(usize, Message)> {
    let Roles { form, label, place, values } = roles;
    let key: Vec<usize> = label.iter().chain(place).copied().collect();
    let repeats_often = |key: &[usize]| head.repeats(key) * 3 >= head.rows.len();
    if label.is_empty() || !repeats_often(&key) {
        return None;
    }
    let value = values.first().copied().filter(|_| *form == Form::Long);
    let value = value.or(head.kinds.iter().rposition(|&kind| kind == Kind::Number));
    let tells_apart = |&column: &usize| {
        let is_key = match head.kinds[column] {
            Kind::Number => Some(column) != value && (head.is_dense(column) || repeats_often(&[column])),
            _ => !head.says[column].remark && Some(column) != end,
        };
        let is_serial = head.repeats(&[column]) == 0 && head.rows.len() > 100;
        is_key && !is_serial && head.repeats(&[&key[..], &[column]].concat()) == 0
    };
    let others = head.used().filter(|&column| !key.contains(&column) && !head.names[column].is_empty());
    let column = others.take(8).find(tells_apart)?;
    let name = &head.names[column];
    let joined = label.iter().chain([&column]).map(|&part| &*head.names[part]).collect::<Vec<_>>().join("+");
    let time = say!("{} if it is a part of the time", setting("time", &joined));
    let cure = if place.is_some() { time } else { say!("{} if it names places, or {}", setting("place", name), time) };
    Some((column, say!("\"{name}\" tells apart the rows that share a label, so give {}", cure)))
}
