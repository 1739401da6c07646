//! Which form a table has, and what each of its columns is for.

use super::head::Head;
use super::roles::{Form, Roles};
use super::value_columns::{at_least_one, holds_rewards};
use super::{by_place, crossed, label_columns, words};
use crate::cell::Kind;
use crate::file_info::RowKind;
use crate::wording::*;
use crate::{PlacesIn, Repeats, selection};

/// The columns that the options name.
struct Named {
    time: Option<Vec<usize>>,
    place: Option<usize>,
    value: Option<usize>,
}

impl Named {
    fn by_options(head: &Head) -> Result<Self> {
        let column = |option, name: &Option<String>| {
            name.as_ref().map(|name| selection::column(option, name, &head.names)).transpose()
        };
        let named = Self {
            place: column("place", &head.options.place)?,
            value: column("value", &head.options.value)?,
            time: head.options.time.as_ref().map(|time| label_columns::named(time, head)).transpose()?,
        };
        let place_is_value = named.place.is_some() && named.place == named.value;
        if place_is_value || named.time.iter().flatten().any(|&column| named.is_place_or_value(column)) {
            return Err(fault!(
                "{}, {} and {} must name different columns",
                option("time"),
                option("place"),
                option("value")
            ));
        }
        Ok(named)
    }

    fn is_place_or_value(&self, column: usize) -> bool {
        self.place == Some(column) || self.value == Some(column)
    }
}

/// Tries each form in turn: crossed, one row a place, and then wide or long.
pub(super) fn roles(head: &Head, is_one_place: bool, notes: &mut Vec<Message>) -> Result<Roles> {
    let named = Named::by_options(head)?;
    let mut free: Vec<usize> = head.used().filter(|&column| !named.is_place_or_value(column)).collect();
    free.retain(|&column| named.value.is_none_or(|value| !head.is_of_other_table(column, value)));
    let label = named.time.clone().unwrap_or_else(|| label_columns::guess(head, &free, named.place));
    free.retain(|column| !label.contains(column));
    let find_place = |has_one_value| match named.place {
        None if !is_one_place && head.options.places_in.is_none() => place_column(head, &label, &free, has_one_value),
        place => Ok(place),
    };

    if let Some((form, values)) = crossed::columns(head, &label, &free, notes)? {
        return Ok(Roles { form, place: find_place(true)?, label, values });
    }
    let rows_are_steps = named.time.is_some() || named.value.is_some() || is_one_place || index_labels_steps(head);
    if !rows_are_steps && let Some(roles) = by_place::roles(head, named.place, notes)? {
        return Ok(roles);
    }

    let place = find_place(named.value.is_some())?;
    let is_value = |&column: &usize| Some(column) != place && holds_rewards(head, column, &label);
    let values: Vec<usize> = free.iter().copied().filter(is_value).collect();
    let counts_rows = head.options.repeats == Some(Repeats::Count) && values.is_empty();
    if place.is_none() && named.value.is_none() && !is_one_place && !counts_rows {
        refuse_possible_place_column(head, &label, &free, &values)?;
        return wide(head, label, values, notes);
    }
    let value = match named.value {
        Some(value) => Some(value),
        None => only_value_column(head, values, is_one_place)?,
    };
    if label.is_empty() && place.is_some() {
        return Err(fault!("it has one row a cell, so name the column of steps with {}", option("time")));
    }
    Ok(Roles { form: Form::Long, label, place, values: Vec::from_iter(value) })
}

/// A frame's index labels its steps, unless it holds names and the columns are all headed by times.
fn index_labels_steps(head: &Head) -> bool {
    let holds_names = head.kinds.first() == Some(&Kind::Text);
    let is_transposed = holds_names && head.meanings.iter().skip(1).all(|meaning| meaning.is_time);
    head.info.is_indexed() && head.options.places_in.is_none() && !is_transposed
}

/// The rewards of a long table, or `None` if its rows are to be counted.
fn only_value_column(head: &Head, mut values: Vec<usize>, is_one_place: bool) -> Result<Option<usize>> {
    let is_filled = |column: &usize| head.kinds[*column] != Kind::Empty;
    if values.iter().any(is_filled) {
        values.retain(is_filled);
    }
    if let [only] = values[..] {
        return Ok(Some(only));
    }
    if head.options.repeats == Some(Repeats::Count) {
        return Ok(None);
    }
    let names = listing(at_least_one(head, values)?.iter().take(1000).map(|&column| head.reference(column)), "and");
    let remedy = say!("name the column of rewards with {}; the numbers are in {names}", option("value"));
    Err(if is_one_place {
        let join = say!("If the files are parts of one table, give {}", option("join"));
        fault!("each of several files holds one place, so {}. {}", remedy, join)
    } else {
        fault!("it has one row a cell, so {}", remedy)
    })
}

/// The column that names the places, if the table is a long one.
fn place_column(head: &Head, label: &[usize], free: &[usize], has_one_value: bool) -> Result<Option<usize>> {
    let values = free.iter().filter(|&&column| holds_rewards(head, column, label));
    let has_one_value = has_one_value || values.take(2).count() == 1;
    let label_repeats = head.repeats(label);
    let repeats_with = |column: usize| head.repeats(&[label, &[column]].concat());
    // Beside several columns of numbers, it takes more repeats to show that the table is long.
    let share = if has_one_value { 10 } else { 4 };
    let labels_repeat_often = !label.is_empty() && label_repeats * share >= head.rows.len();
    let tells_rows_apart = |column: usize| labels_repeat_often && repeats_with(column) < label_repeats;
    let is_candidate = |&column: &usize| {
        let meaning = head.meanings[column];
        match head.kinds[column] {
            Kind::Text if meaning.place => true,
            Kind::Number if meaning.place => tells_rows_apart(column) || head.is_constant(column),
            Kind::Number => (meaning.code || meaning.counter) && tells_rows_apart(column) && !head.is_index(column),
            Kind::Text if !head.is_remark(column) => {
                // A table that is sorted by place may show only one of them in its first rows.
                let may_be_sorted = head.rows.len() > 900 && head.is_constant(column);
                tells_rows_apart(column)
                    || (has_one_value && (may_be_sorted || meaning.code))
                    || (label.is_empty() && head.repeats(&[column]) > 0)
            }
            _ => false,
        }
    };
    let rank = |column: usize| (repeats_with(column), !head.is_text(column), !head.meanings[column].place);
    let mut candidates: Vec<usize> = free.iter().take(200).copied().filter(is_candidate).collect();
    candidates.sort_by_cached_key(|&column| (rank(column), head.meanings[column].code));
    // Two columns may name the same places, as a station's code and its name do.
    let are_synonyms = |one, other| head.repeats(&[one, other]) == head.repeats(&[one]).max(head.repeats(&[other]));
    if let [best, next, ..] = candidates[..]
        && rank(best) == rank(next)
        && !are_synonyms(best, next)
    {
        let both = listing([head.reference(best), head.reference(next)], "or");
        return Err(fault!("the places may be in {both}; name the column with {}", option("place")));
    }
    Ok(candidates.first().copied())
}

/// `date,who,takings` with no date twice may be a sparse long table, or one place with a remark on each row.
fn refuse_possible_place_column(head: &Head, label: &[usize], free: &[usize], values: &[usize]) -> Result<()> {
    let &[value] = values else { return Ok(()) };
    if label.is_empty() || head.options.places_in.is_some() {
        return Ok(());
    }
    let may_name = |&column: &usize| head.is_text(column) && !head.is_remark(column) && !head.is_constant(column);
    let Some(text) = free.iter().copied().take_while(|&column| column < value).find(may_name) else { return Ok(()) };
    let place = setting("place", head.reference(text));
    let value = setting("value", head.reference(value));
    Err(fault!("a column of text may name places; give {} if it does, or {} if the file is one place", place, value))
}

fn wide(head: &Head, label: Vec<usize>, values: Vec<usize>, notes: &mut Vec<Message>) -> Result<Roles> {
    let values = at_least_one(head, values)?;
    if let [column] = label[..]
        && labels_may_be_places(head, column)
    {
        let example = head.cells(column).next().unwrap_or_default();
        let rows = setting("places-in", PlacesIn::Rows);
        let as_steps = setting("places-in", PlacesIn::Columns);
        let doubt = format!("\"{example}\" may be a place or a step");
        match (head.repeats(&[column]) > 0, head.used().filter(|&at| head.kinds[at] != Kind::Empty).count() > 2) {
            (true, true) => {
                let long = setting("place", head.reference(column));
                return Err(fault!("{doubt}; give {} if it is a place, or {} if it is a step", long, as_steps));
            }
            (true, false) => return Err(fault!("{doubt}, and it is repeated; if it is a step, give {}", as_steps)),
            (false, _) if !head.has_header => return Err(fault!("{doubt}; give {} or {}", rows, as_steps)),
            (false, _) => {}
        }
        if !head.meanings[column].step {
            notes.push(say!("\"{example}\" is taken for a step; if it is a place, give {}", rows));
        }
    }
    Ok(Roles { form: Form::Wide, label, place: None, values })
}

/// Whether a column of labels holds words that may as well name places.
fn labels_may_be_places(head: &Head, column: usize) -> bool {
    let is_stated = head.options.places_in.is_some() || head.options.time.is_some();
    let is_index = head.info.rows == RowKind::Frame && head.info.keys.contains(&column);
    head.is_text(column)
        && !is_stated
        && !is_index
        && !head.mostly(column, words::is_like_a_step)
        && !head.mostly(column, |cell| Kind::of(cell) == Kind::Malformed)
}
