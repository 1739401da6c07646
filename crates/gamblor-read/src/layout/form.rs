//! Which form a table has, and what each of its columns is for.

use gamblor_table::names::listing;
use gamblor_table::{Error, Message, Result};

use super::{Head, by_place, crossed, label, words};
use crate::about::RowKind;
use crate::cell::Kind;
use crate::{PlacesIn, Repeats, selection};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One row a step, and one column a place.
    Wide,
    /// One row a place, and one column a step.
    ByPlace,
    /// One row a cell.
    Long,
    /// One cell a step, whose label is the row's and the column's together.
    Crossed { heading_first: bool },
}

pub(crate) struct Roles {
    pub(crate) form: Form,
    /// The columns that together label a row, if any do.
    pub(crate) label: Vec<usize>,
    /// The column that names a row's place. With none, a long or a crossed table is one place.
    pub(crate) place: Option<usize>,
    /// The columns of rewards. With none, the rows are counted.
    pub(crate) values: Vec<usize>,
}

pub(super) fn roles(head: &Head, is_one_place: bool, notes: &mut Vec<Message>) -> Result<Roles> {
    let (options, names) = (head.options, head.all_names());
    let named = |option, name: &Option<String>| {
        name.as_ref().map(|name| selection::one(option, "column", name, &names)).transpose()
    };
    let (place, value) = (named("place", &options.place)?, named("value", &options.value)?);
    let time = options.time.as_ref().map(|time| label::named(time, head)).transpose()?;
    if (place.is_some() && place == value)
        || time.iter().flatten().any(|&column| [place, value].contains(&Some(column)))
    {
        return Err(Error::worded(|shell| {
            let [time, place, value] = ["time", "place", "value"].map(|option| shell.option(option));
            format!("{time}, {place} and {value} must name different columns")
        }));
    }
    // A frame's index labels its steps, unless it holds names and the columns are all headed by times.
    let is_turned = head.kinds.first() == Some(&Kind::Text) && head.says.iter().skip(1).all(|says| says.is_time);
    let is_indexed =
        head.about.rows == RowKind::Frame && !head.about.keys.is_empty() && options.places_in.is_none() && !is_turned;
    let may_turn = time.is_none() && value.is_none() && !is_one_place && !is_indexed;
    let mut free: Vec<usize> = head.used().filter(|&column| ![place, value].contains(&Some(column))).collect();
    let label = time.unwrap_or_else(|| label::guess(head, &free, place));
    free.retain(|column| !label.contains(column));
    let guessed_place = |has_value| match place {
        None if !is_one_place && options.places_in.is_none() => self::place(head, &label, &free, has_value),
        place => Ok(place),
    };
    if let Some((form, values)) = crossed::columns(head, &label, &free, notes)? {
        return Ok(Roles { form, place: guessed_place(true)?, label, values });
    }
    if may_turn && let Some(roles) = by_place::roles(head, place, notes)? {
        return Ok(roles);
    }
    let place = guessed_place(value.is_some())?;
    let values: Vec<usize> =
        free.iter().copied().filter(|&column| Some(column) != place && head.is_value(column, &label)).collect();
    let counts = options.repeats == Some(Repeats::Count);
    if place.is_none() && value.is_none() && !is_one_place && !(counts && values.is_empty()) {
        refuse_unsure_place(head, &label, &free, &values)?;
        return wide(head, label, values, notes);
    }
    let filled: Vec<usize> = values.iter().copied().filter(|&column| head.kinds[column] != Kind::Empty).collect();
    let value = match (value, if filled.is_empty() { &values[..] } else { &filled[..] }) {
        (Some(value), _) | (None, &[value]) => Some(value),
        (None, _) if counts => None,
        (None, []) => return Err(head.no_numbers()),
        (None, others) => {
            let form = if is_one_place { "each of several files holds one place" } else { "it has one row a cell" };
            let others = listing(others.iter().map(|&column| names[column]), "and");
            return Err(Error::worded(|s| {
                let join = if is_one_place {
                    format!(". If the files are parts of one table, give {}", s.option("join"))
                } else {
                    String::new()
                };
                format!(
                    "{form}, so name the column of rewards with {}; the numbers are in {others}{join}",
                    s.option("value")
                )
            }));
        }
    };
    if label.is_empty() && place.is_some() {
        return Err(Error::worded(|s| {
            format!("it has one row a cell, so name the column of steps with {}", s.option("time"))
        }));
    }
    Ok(Roles { form: Form::Long, label, place, values: Vec::from_iter(value) })
}

/// The column that names the places, if the table is a long one.
fn place(head: &Head, label: &[usize], free: &[usize], has_value: bool) -> Result<Option<usize>> {
    let (repeats, rows) = (head.repeats(label), head.rows.len());
    let one_value = has_value || free.iter().filter(|&&column| head.is_value(column, label)).take(2).count() == 1;
    let with = |column: usize| head.repeats(&[label, &[column]].concat());
    let is_candidate = |&column: &usize| {
        let (says, share) = (head.says[column], if one_value { 10 } else { 4 });
        let tells_apart = || !label.is_empty() && repeats * share >= rows && with(column) < repeats;
        match head.kinds[column] {
            Kind::Text if says.place => true,
            Kind::Number if says.place => tells_apart() || head.is_constant(column),
            Kind::Number => (says.code || says.counter) && tells_apart() && !head.is_index(column),
            Kind::Text if !head.is_remark(column) => {
                // A table that is sorted by place may show only one of them in its head.
                let is_sorted = rows > 900 && head.is_constant(column);
                tells_apart()
                    || (one_value && (is_sorted || says.code))
                    || (label.is_empty() && head.repeats(&[column]) > 0)
            }
            _ => false,
        }
    };
    let rank = |&column: &usize| (with(column), head.kinds[column] != Kind::Text, !head.says[column].place);
    let mut candidates: Vec<usize> = free.iter().take(200).copied().filter(is_candidate).collect();
    candidates.sort_by_cached_key(|column| (rank(column), head.says[*column].code));
    match candidates[..] {
        [best, next, ..]
            if rank(&best) == rank(&next)
                && head.repeats(&[best, next]) != head.repeats(&[best]).max(head.repeats(&[next])) =>
        {
            let both = listing([best, next].map(|column| &head.names[column]), "or");
            Err(Error::worded(|s| format!("the places may be in {both}; name the column with {}", s.option("place"))))
        }
        _ => Ok(candidates.first().copied()),
    }
}

/// `date,who,takings` with no date twice may be a sparse long table, or one place with a remark on each row.
fn refuse_unsure_place(head: &Head, label: &[usize], free: &[usize], values: &[usize]) -> Result<()> {
    let &[value] = values else { return Ok(()) };
    let may_name =
        |&&column: &&usize| head.kinds[column] == Kind::Text && !head.is_remark(column) && !head.is_constant(column);
    match free.iter().take_while(|&&column| column < value).find(may_name) {
        Some(&text) if !label.is_empty() && head.options.places_in.is_none() => Err(Error::worded(|shell| {
            let (place, value) =
                (shell.setting("place", &head.names[text]), shell.setting("value", &head.names[value]));
            format!("a column of text may name places; give {place} if it does, or {value} if the file is one place")
        })),
        _ => Ok(()),
    }
}

fn wide(head: &Head, label: Vec<usize>, values: Vec<usize>, notes: &mut Vec<Message>) -> Result<Roles> {
    if values.is_empty() {
        return Err(head.no_numbers());
    }
    let is_sure = head.options.places_in.is_some() || head.options.time.is_some();
    if let [label] = label[..]
        && head.kinds[label] == Kind::Text
        && !is_sure
        && !(head.about.rows == RowKind::Frame && head.about.keys.contains(&label))
        && !head.mostly(label, words::is_like_a_step)
        && !head.mostly(label, |cell| Kind::of(cell) == Kind::Garbled)
    {
        let example = head.cells(label).next().unwrap_or_default();
        if head.repeats(&[label]) > 0 || !head.is_headed {
            return Err(Error::worded(|s| {
                let [rows, columns] = [PlacesIn::Rows, PlacesIn::Columns].map(|way| s.setting("places-in", way));
                let [time, place] = ["time", "place"].map(|option| s.option(option));
                format!(
                    "\"{example}\" may be a place or a step; give {rows} or {columns}, or {time} and {place} for a long table"
                )
            }));
        }
        notes.extend((!head.says[label].step).then(|| {
            Message::new(|s| {
                format!(
                    "\"{example}\" is taken for a step; if it is a place, give {}",
                    s.setting("places-in", PlacesIn::Rows)
                )
            })
        }));
    }
    Ok(Roles { form: Form::Wide, label, place: None, values })
}
