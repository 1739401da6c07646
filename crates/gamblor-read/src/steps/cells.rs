//! Each value in its cell.

use std::collections::BTreeSet;

use super::gaps::may_be_clock_change;
use super::timeline::{DROPPED, Timeline};
use crate::limits::CELLS;
use crate::records::{Arrangement, Numbers, Records};
use crate::wording::*;
use crate::{Gaps, Missing, Options, Repeats};
use gamblor_table::{Number, Step, Table};

/// A table with no names or labels yet. `is_in_order` says that each record is the step of its own number.
pub(super) fn fill(
    records: &mut Records,
    timeline: &mut Timeline,
    is_in_order: bool,
    options: &Options,
) -> Result<Table> {
    let places = records.places.len();
    let is_in_place = matches!(records.shape, Arrangement::Wide) && is_in_order;
    let mut cells =
        if is_in_place { std::mem::take(&mut records.values) } else { scatter(records, timeline, options)? };
    // Where the steps are times, the values were already held over their intervals.
    if options.gaps == Some(Gaps::Hold) && timeline.labels.as_times().is_none() && !is_in_place {
        fill_forward(&mut cells, records, timeline)?;
    }
    let is_open = close_steps(&mut cells, timeline, places);
    let (infinite, infinities) = infinities(records, timeline, &is_open);
    infinite.iter().for_each(|&cell| cells.close(cell));
    let note = treat_empty_cells(&mut cells, &is_open, &infinite, records, timeline, options)?;
    timeline.notes.extend(note);
    Ok(Table { infinities, ..cells.into_table(places)? })
}

/// Gives each cell that no record mentions the value of the step before.
fn fill_forward(cells: &mut Numbers, records: &Records, timeline: &Timeline) -> Result<()> {
    let places = records.places.len();
    let mut is_given = vec![false; cells.len()];
    placed(records, timeline).for_each(|(_, cell, _)| is_given[cell] = true);
    for cell in (places..cells.len()).filter(|&cell| !is_given[cell]) {
        if let Some(last) = cells.get(cell - places) {
            cells.set(cell, last)?;
        }
    }
    Ok(())
}

/// Closes the steps outside the hours. Returns for each step whether it has a record and is within them.
fn close_steps(cells: &mut Numbers, timeline: &Timeline, places: usize) -> Vec<bool> {
    let mut is_open = vec![false; timeline.labels.count()];
    for &step in timeline.steps.iter().filter(|&&step| step != DROPPED) {
        is_open[step as usize] = true;
    }
    for (step, _) in timeline.off_hours.iter().enumerate().filter(|(_, is_off)| **is_off) {
        is_open[step] = false;
        (step * places..(step + 1) * places).for_each(|cell| cells.close(cell));
    }
    is_open
}

/// Does what the option `missing` says with the empty cells of open steps. Without it, returns the note on them.
fn treat_empty_cells(
    cells: &mut Numbers,
    is_open: &[bool],
    infinite: &BTreeSet<usize>,
    records: &Records,
    timeline: &Timeline,
    options: &Options,
) -> Result<Option<Message>> {
    let places = records.places.len();
    let open_rows = || (0..is_open.len()).filter(|&step| is_open[step]).map(|step| step * places..(step + 1) * places);
    let count = open_rows().map(|row| cells.closed_in(row)).sum::<usize>() - infinite.len();
    let is_empty = |cells: &Numbers, cell: usize| cells.get(cell).is_none() && !infinite.contains(&cell);
    if count == 0 || options.missing == Some(Missing::Closed) {
        return Ok(None);
    }
    if options.missing == Some(Missing::Zero) {
        for cell in open_rows().flatten() {
            if is_empty(cells, cell) {
                cells.set(cell, Number::ZERO)?;
            }
        }
        return Ok(None);
    }
    let first = cell_name(records, timeline, open_rows().flatten().find(|&cell| is_empty(cells, cell)).unwrap_or(0));
    let zero = setting("missing", Missing::Zero);
    Ok(Some(match count {
        1 => say!("the empty cell of {} is closed; {} makes it 0", first, zero),
        _ => say!("{count} empty cells, from that of {} on, are closed; {} makes them 0", first, zero),
    }))
}

fn cell_name(records: &Records, timeline: &Timeline, cell: usize) -> Message {
    let step = Step(cell / records.places.len());
    let place = &records.places[cell % records.places.len()];
    match timeline.labels.label(step) {
        Some(label) if timeline.labels.as_times().is_some() => say!("\"{place}\" at {label}"),
        Some(label) => say!("\"{place}\" on step {label}"),
        None => Message::new(|shell| format!("\"{place}\" on step {}", shell.step(step))),
    }
}

/// Each value that is in a step, as its record, its cell and its index.
fn placed<'a>(records: &'a Records, timeline: &'a Timeline) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let steps = timeline.steps.iter().enumerate().filter(|&(_, &step)| step != DROPPED);
    steps.flat_map(move |(record, &step)| {
        records.cells(record).map(move |(place, value)| (record, step as usize * records.places.len() + place, value))
    })
}

/// Puts each value in its cell, and combines those that share one.
fn scatter(records: &Records, timeline: &Timeline, options: &Options) -> Result<Numbers> {
    let steps = timeline.labels.count();
    let places = records.places.len();
    let given = records.values.len() as u64;
    let count = (steps as u64).saturating_mul(places as u64);
    let file = &records.files[0].1.name;
    let spread = format!("its {given} values are spread over {steps} steps and {places} places");
    let is_mean = options.repeats == Some(Repeats::Mean);
    let keys = records.keys.len() as u64;
    let width = records.values.width() + if is_mean { 12 } else { 0 };
    CELLS.allow(given.max(keys), count, |limit| say!("{spread}; the limit is {limit} cells")).at(file)?;
    options.afford((given + count) * width + keys * 24 + records.held).at(file)?;
    let mut cells = records.values.closed_like(count as usize);
    let mut counts = vec![0u32; if is_mean { count as usize } else { 0 }];
    for (record, cell, value) in placed(records, timeline) {
        let Some(value) = records.values.get(value) else { continue };
        let combined = match (cells.get(cell), options.repeats) {
            (held, Some(Repeats::Count)) => held.unwrap_or(Number::ZERO).plus(1.into()),
            (None, _) => Ok(value),
            (Some(_), None) => return Err(repeated(records, timeline, options, record, cell)),
            (Some(held), Some(Repeats::Sum | Repeats::Mean)) => held.plus(value),
            (Some(held), Some(Repeats::Min)) => Ok(if value < held { value } else { held }),
            (Some(held), Some(Repeats::Max)) => Ok(if value > held { value } else { held }),
        };
        combined.and_then(|number| cells.set(cell, number)).map_err(|error| error.at(records.at(record)))?;
        if is_mean {
            counts[cell] += 1;
        }
    }
    for (cell, &count) in counts.iter().enumerate() {
        if let Some(sum) = cells.get(cell) {
            cells.set(cell, Number::float(sum.to_f64() / f64::from(count)))?;
        }
    }
    Ok(cells)
}

/// The refusal of a record whose cell already has a value.
fn repeated(records: &Records, timeline: &Timeline, options: &Options, record: usize, cell: usize) -> Error {
    let earlier =
        placed(records, timeline).find(|&(_, other, value)| other == cell && records.values.get(value).is_some());
    let (file, line) = records.source(earlier.map_or(record, |(earlier, ..)| earlier));
    let earlier =
        if file.name == records.source(record).0.name { file.position(line) } else { file.at(line).to_string() };
    let times = timeline.labels.as_times().filter(|_| options.every.is_none());
    let is_clock_change =
        times.is_some_and(|times| may_be_clock_change(times, times.begin(cell / records.places.len())));
    let combine = say!("combine them with {} (sum, mean, min, max or count)", option("repeats"));
    let zone = setting("tz", "Europe/Berlin");
    let remedy = match (&records.shape, &records.advice) {
        (_, Some(advice)) => say!("{}; or else {}", advice, combine),
        _ if is_clock_change => say!("if the clocks went back, give the zone, as in {}, or else {}", zone, combine),
        (Arrangement::Wide, _) if options.every.is_none() => {
            say!("{}, or if a column names the places, give {}", combine, option("place"))
        }
        _ => combine,
    };
    let cell = cell_name(records, timeline, cell);
    fault!("{} already has a value, from {earlier}; {}", cell, remedy).at(records.at(record))
}

/// The cells that are infinite, and where the first negative one is, and the first positive.
fn infinities(records: &Records, timeline: &Timeline, is_open: &[bool]) -> (BTreeSet<usize>, [Option<String>; 2]) {
    let mut cells = BTreeSet::new();
    let mut firsts = [None, None];
    for (record, cell, value) in placed(records, timeline).take_while(|_| !records.infinite.is_empty()) {
        if let Some(&positive) = records.infinite.get(&value).filter(|_| is_open[cell / records.places.len()]) {
            cells.insert(cell);
            let place = &records.places[cell % records.places.len()];
            firsts[usize::from(positive)].get_or_insert_with(|| format!("{}, place \"{place}\"", records.at(record)));
        }
    }
    (cells, firsts)
}
