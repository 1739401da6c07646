//! The table whose steps run through both its rows and its columns, as with a row a day and a column an hour.

use gamblor_table::labels::{Extent, Spelt};

use super::totals::{Total, total};
use super::{Form, Head, moments, words};
use crate::PlacesIn;
use crate::wording::*;

/// The form and its columns of rewards, if the table has it.
pub(super) fn columns(
    head: &Head,
    label: &[usize],
    free: &[usize],
    notes: &mut Vec<Message>,
) -> Result<Option<(Form, Vec<usize>)>> {
    let (options, is_stated) = (head.options, head.options.places_in == Some(PlacesIn::Neither));
    if options.value.is_some() || (!is_stated && (options.places_in.is_some() || !head.is_headed)) {
        return Ok(None);
    }
    let all: Vec<usize> = free.iter().copied().filter(|&column| head.holds_values(column)).collect();
    let most = |test: &dyn Fn(&str) -> bool, least: usize| {
        // Most tables show within a few headings that they are not of this form.
        all.iter().take(50).find(|&&column| test(&head.names[column]))?;
        let those: Vec<usize> = all.iter().copied().filter(|&column| test(&head.names[column])).collect();
        (those.len() >= least && those.len() * 3 >= all.len() * 2).then_some(those)
    };
    let is_day = |name: &str| Spelt::parse(name).is_some_and(|time| moments::is_day(&time));
    let rows_are_days = match label {
        &[date] => moments::Moment::of(head, date).is_some_and(|moment| moment.extent == Extent::Days(1)),
        _ => label.len() == 3 && head.says[label[2]].part == Some(2),
    };
    let rows_are_hours = matches!(label, &[hour] if is_stated || head.says[hour].hour || head.holds_hours(hour));
    let hours = rows_are_days.then(|| most(&|name| words::is_an_hour(name, all.len() > 22), 2)).flatten();
    let (heading_first, mut values) = match (hours, rows_are_hours.then(|| most(&is_day, 1)).flatten()) {
        (Some(hours), _) => (false, hours),
        (_, Some(days)) => (true, days),
        _ if !is_stated => return Ok(None),
        _ => {
            let is_step = |name: &str| total(name) == Total::No && !words::is_summary(name);
            let is_step = |&column: &usize| is_step(&head.names[column]) && head.is_value(column, label);
            (false, all.into_iter().filter(is_step).collect())
        }
    };
    // With no column of places to choose among, the options can mean only these.
    if let Ok(selected) = options.selected(&head.names) {
        values.retain(|&column| selected[column]);
    }
    if !is_stated {
        let cure = say!("if the columns are places, give {}", setting("places-in", PlacesIn::Columns));
        notes.push(say!("its rows and columns are days and hours, which make one series; {}", cure));
    }
    Ok(Some((Form::Crossed { heading_first }, head.some(values)?)))
}
