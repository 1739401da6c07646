//! The wide table that is the other way round: one row a place.

use super::Form;
use super::columns::Columns;
use super::words::{self, Total};
use crate::cell::{Kind, whole};
use crate::{Options, PlacesIn};
use gamblor_table::{Error, Message, Result};

fn is_time(name: &str) -> bool {
    Kind::of(name) == Kind::Time
}

fn is_step(name: &str) -> bool {
    is_time(name) || words::is_like_a_step(name) || whole(name).is_some()
}

/// The form, if the table has it. `place` is the column that an option says the names are in.
pub(super) fn form(
    columns: &Columns,
    options: &Options,
    place: Option<usize>,
    notes: &mut Vec<Message>,
) -> Result<Option<Form>> {
    let name = |column: usize| if columns.headed { columns.names[column] } else { "?" };
    let names = place.or_else(|| names(columns));
    let is_value = |&column: &usize| Some(column) != names && (columns.holds_values(column) || is_time(name(column)));
    let mut values: Vec<usize> = columns.used().filter(is_value).collect();
    let count = |test: fn(&str) -> bool| values.iter().filter(|&&column| test(name(column))).count();
    let (times, steps) = (count(is_time), count(is_step));
    let first = columns.used().find(|&column| !(name(column).is_empty() && columns.is_index(column)));
    let dated = first.is_some_and(|first| columns.kinds[first] == Kind::Time);
    let by_row = match (options.places_in, names) {
        (Some(stated), _) => stated == PlacesIn::Rows,
        _ if times > 0 && times * 3 >= values.len() && dated => {
            return Err(Error::worded(|shell| {
                format!(
                    "its rows and its columns are both times; say which are the places with {}",
                    shell.option("places-in")
                )
            }));
        }
        _ if times > 0 && times * 3 >= values.len() => true,
        _ if has_labels(columns, names) => false,
        (_, None) => steps > 1 && steps + 1 == values.len() && first.is_some_and(|first| words::is_place(name(first))),
        (_, Some(names)) => {
            (words::is_place(name(names)) && columns.repeats(&[names]) == 0) || (steps > 1 && steps * 2 >= values.len())
        }
    };
    if !by_row {
        return Ok(None);
    }
    if options.places_in.is_none() && times == 0 {
        notes.push(Message::new(|shell| {
            let setting = shell.setting("places-in", PlacesIn::Columns);
            format!("going by the header, each row is taken for a place; if it is a step, give {setting}")
        }));
    }
    // With no names in words, the places are known by their codes.
    let coded = first.filter(|&first| dated || words::is_place(name(first)) || (steps > 0 && !is_step(name(first))));
    let names = names.or(coded).or(columns.used().next().filter(|&index| name(index).is_empty()));
    values.retain(|&column| match name(column) {
        _ if Some(column) == names => false,
        name if !columns.headed || options.keeps(name) || words::total(name) != Total::No => true,
        name if times > 0 => matches!(Kind::of(name), Kind::Time | Kind::Garbled),
        name => !name.is_empty() && !words::is_code(name) && !words::is_counter(name) && (steps < 2 || is_step(name)),
    });
    if values.is_empty() {
        return Err(Error::input("no column holds numbers"));
    }
    Ok(Some(Form::ByPlace { names, steps: values }))
}

/// The column of text that would best name the places.
fn names(columns: &Columns) -> Option<usize> {
    let texts = columns.used().filter(|&column| columns.kinds[column] == Kind::Text && !is_time(columns.names[column]));
    texts.take(8).min_by_key(|&column| {
        let name = columns.names[column];
        let is_code = words::is_code(name) || words::is_counter(name);
        (words::is_remark(name), columns.repeats(&[column]) > 0, is_code, !words::is_place(name))
    })
}

/// Whether some column labels the rows as steps.
fn has_labels(columns: &Columns, names: Option<usize>) -> bool {
    columns.used().any(|column| {
        let worded = columns.headed && (words::is_step(columns.names[column]) || columns.names[column] == "t");
        match columns.kinds[column] {
            Kind::Time => true,
            Kind::Text if Some(column) == names => {
                let numeric = |cell: &str| Kind::of(cell) == Kind::Garbled;
                // Over the names, `day` may head the row of days beside it, if those are 1, 2, 3.
                let heads_the_row = columns.names.get(column + 1).is_some_and(|name| ["0", "1"].contains(name));
                columns.mostly(column, words::is_like_a_step)
                    || (worded && (!heads_the_row || columns.mostly(column, numeric)))
            }
            _ => worded || columns.spells_times(column),
        }
    })
}
