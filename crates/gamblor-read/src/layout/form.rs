//! Which form a table has, and what each of its columns is for.

use super::{Head, by_place, crossed, label, words};
use crate::about::RowKind;
use crate::cell::Kind;
use crate::wording::*;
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
    let (options, names) = (head.options, &head.names);
    let named = |option, name: Option<&str>| name.map(|name| selection::one(option, "column", name, names)).transpose();
    let (place, value) = (named("place", options.place.as_deref())?, named("value", options.value.as_deref())?);
    let time = options.time.as_ref().map(|time| label::named(time, head)).transpose()?;
    let is_named = |column: usize| [place, value].contains(&Some(column));
    if (place.is_some() && place == value) || time.iter().flatten().copied().any(is_named) {
        let [time, place, value] = ["time", "place", "value"].map(option);
        return Err(fault!("{}, {} and {} must name different columns", time, place, value));
    }
    // A frame's index labels its steps, unless it holds names and the columns are all headed by times.
    let is_turned = head.kinds.first() == Some(&Kind::Text) && head.says.iter().skip(1).all(|says| says.is_time);
    let is_indexed = head.about.is_indexed() && options.places_in.is_none() && !is_turned;
    let may_turn = time.is_none() && value.is_none() && !is_one_place && !is_indexed;
    let mut free: Vec<usize> = head.used().filter(|&column| !is_named(column)).collect();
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
        (None, others) => {
            let others = listing(head.some(others.to_vec())?.iter().map(|&column| &names[column]), "and");
            let cure = say!("name the column of rewards with {}; the numbers are in {others}", option("value"));
            let join = say!("If the files are parts of one table, give {}", option("join"));
            return Err(match is_one_place {
                true => fault!("each of several files holds one place, so {}. {}", cure, join),
                false => fault!("it has one row a cell, so {}", cure),
            });
        }
    };
    if label.is_empty() && place.is_some() {
        return Err(fault!("it has one row a cell, so name the column of steps with {}", option("time")));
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
    if let [best, next, ..] = candidates[..]
        && rank(&best) == rank(&next)
        && head.repeats(&[best, next]) != head.repeats(&[best]).max(head.repeats(&[next]))
    {
        let both = listing([best, next].map(|column| &head.names[column]), "or");
        return Err(fault!("the places may be in {both}; name the column with {}", option("place")));
    }
    Ok(candidates.first().copied())
}

/// `date,who,takings` with no date twice may be a sparse long table, or one place with a remark on each row.
fn refuse_unsure_place(head: &Head, label: &[usize], free: &[usize], values: &[usize]) -> Result<()> {
    let &[value] = values else { return Ok(()) };
    let may_name = |&&column: &&usize| head.is_text(column) && !head.is_remark(column) && !head.is_constant(column);
    let text = free.iter().take_while(|&&column| column < value).find(may_name);
    let Some(&text) = text.filter(|_| !label.is_empty() && head.options.places_in.is_none()) else { return Ok(()) };
    let (place, value) = (setting("place", &head.names[text]), setting("value", &head.names[value]));
    Err(fault!("a column of text may name places; give {} if it does, or {} if the file is one place", place, value))
}

fn wide(head: &Head, label: Vec<usize>, values: Vec<usize>, notes: &mut Vec<Message>) -> Result<Roles> {
    let (values, is_sure) = (head.some(values)?, head.options.places_in.is_some() || head.options.time.is_some());
    if let [label] = label[..]
        && head.is_text(label)
        && !is_sure
        && !(head.about.rows == RowKind::Frame && head.about.keys.contains(&label))
        && !head.mostly(label, words::is_like_a_step)
        && !head.mostly(label, |cell| Kind::of(cell) == Kind::Garbled)
    {
        let example = head.cells(label).next().unwrap_or_default();
        let [rows, columns] = [PlacesIn::Rows, PlacesIn::Columns].map(|way| setting("places-in", way));
        if head.repeats(&[label]) > 0 || !head.is_headed {
            let long = say!("{} and {} for a long table", option("time"), option("place"));
            return Err(fault!("\"{example}\" may be a place or a step; give {} or {}, or {}", rows, columns, long));
        } else if !head.says[label].step {
            notes.push(say!("\"{example}\" is taken for a step; if it is a place, give {}", rows));
        }
    }
    Ok(Roles { form: Form::Wide, label, place: None, values })
}
