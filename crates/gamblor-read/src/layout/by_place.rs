//! The wide table that is the other way round: one row a place.

use super::totals::{Total, total};
use super::{Form, Head, Roles, words};
use crate::PlacesIn;
use crate::cell::Kind;
use crate::wording::*;

/// The roles, if the table has this form. `place` is the column that an option says the names are in.
pub(super) fn roles(head: &Head, place: Option<usize>, notes: &mut Vec<Message>) -> Result<Option<Roles>> {
    let (options, says) = (head.options, &head.says);
    let names = place.or_else(|| names(head));
    let is_value = |&column: &usize| Some(column) != names && (head.holds_values(column) || says[column].is_time);
    let mut values: Vec<usize> = head.used().filter(is_value).collect();
    let times = values.iter().filter(|&&column| says[column].is_time).count();
    let steps = values.iter().filter(|&&column| says[column].is_label).count();
    let first = head.used().find(|&column| !(head.is_nameless(column) && head.is_index(column)));
    let dated = first.is_some_and(|first| head.kinds[first] == Kind::Time);
    let by_row = match (options.places_in, names) {
        (Some(stated), _) => stated == PlacesIn::Rows,
        _ if times > 0 && times * 3 >= values.len() && dated => {
            let cure = say!("say with {} which are the places: rows, columns or none", option("places-in"));
            return Err(fault!("its rows and its columns are both times; {}", cure));
        }
        _ if times > 0 && times * 3 >= values.len() => true,
        _ if has_labels(head, names) => false,
        (_, None) => steps > 1 && steps + 1 == values.len() && first.is_some_and(|first| says[first].place),
        (_, Some(names)) if says[names].place && head.repeats(&[names]) == 0 => true,
        _ => steps > 1 && steps * 2 >= values.len(),
    };
    if !by_row {
        return Ok(None);
    }
    if options.places_in.is_none() && times == 0 {
        let cure = setting("places-in", PlacesIn::Columns);
        notes.push(say!("going by the header, each row is taken for a place; if it is a step, give {}", cure));
    }
    // With no names in words, the places are known by their codes.
    let coded = first.filter(|&first| dated || says[first].place || (steps > 0 && !says[first].is_label));
    let place = names.or(coded).or(head.used().next().filter(|&index| head.is_nameless(index)));
    values.retain(|&column| match (&*head.names[column], says[column]) {
        _ if Some(column) == place => false,
        (name, _) if !head.is_headed || options.keeps(name) || total(name) != Total::No => true,
        (name, _) if times > 0 => matches!(Kind::of(name), Kind::Time | Kind::Garbled),
        (name, says) => !name.is_empty() && !says.code && !says.counter && (steps < 2 || says.is_label),
    });
    Ok(Some(Roles { form: Form::ByPlace, label: Vec::new(), place, values: head.some(values)? }))
}

/// The column of text that would best name the places.
fn names(head: &Head) -> Option<usize> {
    let texts = head.used().filter(|&column| head.is_text(column) && !head.says[column].is_time);
    texts.take(8).min_by_key(|&column| {
        let says = head.says[column];
        (says.remark, head.repeats(&[column]) > 0, says.code || says.counter, !says.place)
    })
}

/// Whether some column labels the rows as steps.
fn has_labels(head: &Head, names: Option<usize>) -> bool {
    head.used().any(|column| {
        let worded = head.says[column].step || head.names[column] == "t";
        match head.kinds[column] {
            Kind::Time => true,
            Kind::Text if Some(column) == names => {
                let numeric = |cell: &str| Kind::of(cell) == Kind::Garbled;
                // Over the names, `day` may head the row of days beside it, if those are 1, 2, 3.
                let heads_the_row = head.names.get(column + 1).is_some_and(|name| name == "0" || name == "1");
                head.mostly(column, words::is_like_a_step)
                    || (worded && (!heads_the_row || head.mostly(column, numeric)))
            }
            _ => worded || head.spells_times(column),
        }
    })
}
