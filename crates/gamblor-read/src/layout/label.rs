//! Which columns label the steps.

use super::columns::Columns;
use super::words;
use crate::cell::Kind;
use crate::{Options, selection};
use gamblor_table::Result;
use gamblor_table::labels::calendar::DAY;
use gamblor_table::labels::{Extent, Spelt};

/// The columns that `time` names: one, or several joined by `+`.
pub(super) fn named(time: &str, columns: &Columns) -> Result<Vec<usize>> {
    let column = |name: &str| selection::one("time", "column", name.trim(), &columns.names);
    let mut parts = match column(time) {
        Err(_) if time.contains('+') => time.split('+').map(column).collect::<Result<Vec<_>>>()?,
        whole => vec![whole?],
    };
    if parts.len() == 2 && extent(columns, parts[1]).is_some_and(|extent| extent != Extent::Clock) {
        parts.reverse();
    }
    Ok(parts)
}

fn extent(columns: &Columns, column: usize) -> Option<Extent> {
    let mut cells = columns.cells(column).take_while(|_| columns.kinds[column] == Kind::Time);
    cells.find_map(Spelt::parse).map(|spelt| spelt.extent)
}

/// The columns that label the steps, among those that are `free`; none if the steps have no labels.
///
/// If the options say that the places are in columns, a first column headed `name` holds labels.
pub(super) fn guess(columns: &Columns, free: &[usize], options: &Options) -> Vec<usize> {
    let names_are_labels = options.places_in.is_some();
    let is_kept = |column: usize| {
        let name = columns.names[column];
        columns.kinds[column] == Kind::Number
            && options.keeps(name)
            && (words::is_equivocal(name) || !(name.is_empty() || words::is_step(name)))
    };
    // In a table of many places, labels that are numbers stand at one edge.
    let is_candidate = |&(at, &column): &(usize, &usize)| {
        at < 32 || at + 8 > free.len() || !matches!(columns.kinds[column], Kind::Number | Kind::Empty)
    };
    let free: Vec<usize> = free
        .iter()
        .enumerate()
        .filter(is_candidate)
        .map(|(_, &column)| column)
        .filter(|&column| !is_kept(column))
        .collect();
    let name = |column: usize| if columns.headed { columns.names[column] } else { "?" };
    let find = |test: &dyn Fn(usize) -> bool| free.iter().copied().find(|&column| test(column));
    let part =
        |rank| find(&|column| words::part_of_time(name(column)) == Some(rank) && columns.kinds[column] != Kind::Empty);
    let within =
        |column: usize, most| columns.wholes(column).is_some_and(|all| all.iter().all(|n| (0..=most).contains(n)));
    let clock = find(&|column| extent(columns, column) == Some(Extent::Clock));
    let hour = find(&|column| (words::is_hour(name(column)) || words::is_date(name(column))) && within(column, 25));
    let time_of_day: Vec<usize> = match (clock, hour) {
        (Some(clock), _) => vec![clock],
        (None, Some(hour)) => [hour].into_iter().chain(part(4).filter(|&minute| within(minute, 59))).collect(),
        (None, None) => Vec::new(),
    };
    let is_text = |column: usize| columns.kinds[column] == Kind::Text;
    let date = find(&|column| extent(columns, column).is_some_and(|extent| extent != Extent::Clock));
    let date = date.or_else(|| {
        find(&|column| {
            let is_named = words::is_date(name(column)) && columns.wholes(column).is_some() && !within(column, 9999);
            is_named || (columns.headed && columns.spells_times(column))
        })
    });
    if let Some(date) = date {
        let at_midnight =
            |cell| Spelt::parse(cell).is_none_or(|time| time.readings.iter().flatten().all(|tick| tick % DAY == 0));
        let joins = columns.cells(date).all(at_midnight) && (columns.repeats(&[date]) > 0 || clock == Some(date + 1));
        return [date].into_iter().chain(time_of_day.into_iter().filter(|_| joins)).collect();
    }
    // Beside a year, `MO` may be Missouri.
    let is_month = |year: usize, month: usize| {
        let is_state = columns.is_among_initials(month) && columns.repeats(&[year]) == 0 && columns.row_count() > 1;
        !words::is_equivocal(name(month)) || is_text(month) || (within(month, 12) && !is_state)
    };
    if let Some((year, month)) = part(0).zip(part(1)).filter(|&(year, month)| is_month(year, month)) {
        let day = part(2).map(|day| [day].into_iter().chain(time_of_day));
        return [year, month].into_iter().chain(day.into_iter().flatten()).collect();
    }
    let has_names = free.iter().any(|&column| is_text(column) && !columns.is_remark(column));
    let first = free.iter().copied().find(|&column| !name(column).is_empty());
    let leads = |column: usize| Some(column) == first;
    let is_belied = |column: usize| !has_names && columns.belies_its_name(column);
    let worded = find(&|column| {
        let believable = leads(column) || is_text(column) || has_names || columns.is_orderly(column);
        words::is_step(name(column)) && columns.kinds[column] != Kind::Empty && believable && !is_belied(column)
    });
    if let Some(worded) = worded.or(clock) {
        // `day,hour`: the first alone does not tell the rows apart.
        let finer = find(&|column| column > worded && (words::is_step(name(column)) || Some(column) == clock));
        let finer = finer.filter(|&finer| columns.repeats(&[worded, finer]) < columns.repeats(&[worded]));
        return [worded].into_iter().chain(finer).collect();
    }
    let counts = |column| {
        let stands_out = columns.is_index(column) || (columns.is_orderly(column) && columns.row_count() > 5);
        let is_counter = words::is_counter(name(column)) && !is_belied(column);
        (is_counter && leads(column) && stands_out)
            || (words::is_clock(name(column))
                && columns.kinds[column] == Kind::Number
                && leads(column)
                && (has_names || columns.rises(column)))
            || (has_names && name(column) == "t")
    };
    let by_values = find(&|column| is_text(column) && columns.mostly(column, words::is_like_a_step));
    let by_position = free.first().copied().filter(|&column| {
        name(column).is_empty() || (is_text(column) && (names_are_labels || !words::is_place(name(column))))
    });
    let text_after_index =
        free.get(1).copied().filter(|&column| is_text(column) && columns.is_index(free[0]) && name(free[0]).is_empty());
    by_values.or(find(&counts)).or(text_after_index).or(by_position).into_iter().collect()
}
