//! The last check: a layout must explain the whole file. What it leaves over either shows it to be the wrong one, and
//! is refused with the option that settles the matter, or is said in a note.

use std::collections::HashSet;

use gamblor_table::labels::Tag;
use gamblor_table::labels::calendar::DAY;
use gamblor_table::message::counted;
use gamblor_table::names::listing;
use gamblor_table::{Error, Message, Result};

use super::moments::Moment;
use super::{Form, Head, Labelling, Roles, words};
use crate::PlacesIn;
use crate::cell::Kind;

/// Returns the advice for rows that share a label, which only reading them all can show to be needed.
pub(super) fn check(
    head: &Head,
    roles: &Roles,
    labelling: &Labelling,
    left_out: &[(usize, String)],
    is_one_place: bool,
    notes: &mut Vec<Message>,
) -> Result<Option<Message>> {
    if let Labelling::Times(timing) = labelling {
        refuse_hours_as_places(head, roles)?;
        if timing.zone.is_none() {
            refuse_another_zone(head, roles)?;
        }
    }
    let end = labelling.end_column();
    notes.extend(passed_over(head, roles, end, left_out));
    let advice = match distinguishing(head, roles, end) {
        // A finer time is left over, or is taken for a place.
        Some((column, advice))
            if head.options.time.is_none()
                && (head.holds_hours(column)
                    || (head.says[column].period && roles.form == Form::Wide && roles.values.contains(&column))) =>
        {
            return Err(Error::input(advice));
        }
        found => found.map(|(_, advice)| advice),
    };
    // Combining is what was asked for, unless that column is combined too, or is the places of several files.
    let is_suspect = roles.form == Form::Wide || (is_one_place && roles.place.is_none());
    notes.extend(advice.clone().filter(|_| head.options.repeats.is_some() && is_suspect));
    notes.extend((roles.form == Form::Wide).then(|| label_or_place(head, roles)).flatten());
    let is_hidden = |column: &&usize| head.about.hidden.iter().any(|columns| columns.contains(column));
    let hidden: Vec<&String> = roles.values.iter().filter(is_hidden).map(|&column| &head.names[column]).collect();
    notes.extend((!hidden.is_empty()).then(|| {
        Message::new(|s| {
            format!(
                "the sheet has hidden {}, which is read all the same; see {}",
                listing(&hidden, "and"),
                s.option("exclude")
            )
        })
    }));
    Ok(advice)
}

fn refuse_hours_as_places(head: &Head, roles: &Roles) -> Result<()> {
    let values = &roles.values[..roles.values.len().min(200)];
    let hours = || values.iter().filter(|&&column| words::is_an_hour(head.name(column), values.len() > 22)).count();
    if roles.form != Form::Wide
        || head.options.places_in.is_some()
        || head.options.selects()
        || hours() * 2 < values.len().max(3)
    {
        return Ok(());
    }
    Err(Error::worded(|shell| {
        let [none, columns] = [PlacesIn::Neither, PlacesIn::Columns].map(|way| shell.setting("places-in", way));
        format!("its columns are headed by hours; give {none} if they are steps, or {columns} if they are places")
    }))
}

/// `Time (CET)` under `--tz Europe/London` is not local to that zone.
fn refuse_another_zone(head: &Head, roles: &Roles) -> Result<()> {
    let ([Some(zone), None], Some(first)) =
        (head.options.zones()?, roles.label.first().and_then(|&column| Moment::of(head, column)))
    else {
        return Ok(());
    };
    let tags: Vec<_> = roles.label.iter().flat_map(|&column| words::tags(head.name(column))).collect();
    let now = first.ticks.iter().flatten().next().copied().unwrap_or(0);
    let seasons = [0, 1, 2, 3].map(|season| now + season * 91 * DAY);
    // The tags of other languages are known by their winter offsets.
    let winter = seasons.iter().map(|&tick| zone.offset(tick)).min();
    let is_used = |tag: &Tag| tag.offset() == winter || seasons.iter().any(|&tick| zone.meaning(*tag, tick).is_some());
    if first.is_zoned || tags.is_empty() || tags.iter().any(is_used) {
        return Ok(());
    }
    Err(Error::worded(|shell| {
        format!(
            "its times are headed {}, which is not the zone of {}; name theirs with {}",
            tags[0],
            shell.option("tz"),
            shell.option("file-tz")
        )
    }))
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
    let names = listing(named.iter().map(|&column| &head.names[column]), "and");
    let mut parts = Vec::from_iter(
        (!named.is_empty()).then(|| format!("the column{} {names}", if named.len() > 1 { "s" } else { "" })),
    );
    parts.extend((!unnamed.is_empty()).then(|| format!("{} with no name", counted(unnamed.len(), "column"))));
    let holds = |kind| named.iter().any(|&column| head.kinds[column] == kind);
    let option = match roles.form {
        Form::Long | Form::Wide if roles.place.is_none() && roles.values.len() < 2 && holds(Kind::Text) => {
            Some("place")
        }
        Form::Wide | Form::ByPlace if holds(Kind::Number) => Some("keep"),
        _ => holds(Kind::Time).then_some("time"),
    };
    (!parts.is_empty()).then(|| {
        Message::new(|shell| {
            let hint = option.map_or(String::new(), |option| format!("; see {}", shell.option(option)));
            format!("passed over {}{hint}", parts.join(", and "))
        })
    })
}

/// The note on a column of numbers that is taken for labels and may be a place, or the other way round.
fn label_or_place(head: &Head, Roles { label, values, .. }: &Roles) -> Option<Message> {
    let may_be_place = |&&column: &&usize| {
        let says = head.says[column];
        let counts = head.is_dense(column) && head.is_orderly(column) && !head.is_among_initials(column);
        let is_plain =
            says.clock || (!says.equivocal && (says.step || says.counter)) || head.about.keys.contains(&column);
        head.kinds[column] == Kind::Number && !(head.names[column].is_empty() || is_plain || counts)
    };
    if let Some(&column) = label.first().filter(|_| head.options.time.is_none()).filter(may_be_place) {
        let name = &head.names[column];
        return Some(Message::new(|shell| {
            format!("the column \"{name}\" labels the steps; if it is a place, give {}", shell.setting("keep", name))
        }));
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
    Some(Message::new(|shell| {
        let cure = shell.setting(if label.is_empty() { "time" } else { "exclude" }, name);
        format!("the column \"{name}\" is taken for a place; if it counts the steps, give {cure}")
    }))
}

/// Where many rows share a label, a column that tells them apart, and so is no reward to be combined, and the advice.
fn distinguishing(
    head: &Head,
    Roles { form, label, place, values }: &Roles,
    end: Option<usize>,
) -> Option<(usize, Message)> {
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
    let advice = Message::new(|shell| {
        let time = format!("{} if it is a part of the time", shell.setting("time", &joined));
        let places = format!("{} if it names places", shell.setting("place", name));
        let cure = if place.is_some() { time } else { format!("{places}, or {time}") };
        format!("\"{name}\" tells apart the rows that share a label, so give {cure}")
    });
    Some((column, advice))
}
