//! Each value in its cell.

use super::gaps::may_be_clock_change;
use super::{DROPPED, Timeline};
use crate::limits::{self, CELLS};
use crate::records::{Numbers, Records, Shape};
use crate::{Gaps, Missing, Options, Repeats};
use gamblor_table::{Error, Message, Number, Result, Step};

/// The table's cells, step by step, and where it first has a negative infinity and a positive one. A table
/// that `stands` has its records in the order of their steps, one each.
pub(super) fn fill(
    records: &mut Records,
    timeline: &mut Timeline,
    stands: bool,
    options: &Options,
) -> Result<(Numbers, [Option<String>; 2])> {
    let (steps, places) = (timeline.labels.count(), records.places.len());
    let in_place = matches!(records.shape, Shape::Wide) && stands;
    let mut cells = if in_place { std::mem::take(&mut records.values) } else { scatter(records, timeline, options)? };
    let mut is_open = vec![false; steps];
    timeline.steps.iter().filter(|&&step| step != DROPPED).for_each(|&step| is_open[step as usize] = true);
    let row = |step: usize| step * places..(step + 1) * places;
    // Times were held over their intervals; other labels have none.
    if options.gaps == Some(Gaps::Hold) && timeline.labels.as_times().is_none() && !in_place {
        let mut is_given = vec![false; steps * places];
        placed(records, timeline).for_each(|(_, cell, _)| is_given[cell] = true);
        for cell in (places..steps * places).filter(|&cell| !is_given[cell]) {
            cells.get(cell - places).map_or(Ok(()), |last| cells.set(cell, last))?;
        }
    }
    for (step, _) in timeline.off_hours.iter().enumerate().filter(|(_, off)| **off) {
        is_open[step] = false;
        row(step).for_each(|cell| cells.close(cell));
    }
    let (infinite, infinities) = infinities(records, timeline, &is_open);
    infinite.iter().for_each(|&cell| cells.close(cell));
    let open_steps = || (0..steps).filter(|&step| is_open[step]);
    let empty = open_steps().map(|step| cells.closed_in(row(step))).sum::<usize>() - infinite.len();
    let is_empty = |cells: &Numbers, cell: usize| cells.get(cell).is_none() && infinite.binary_search(&cell).is_err();
    match options.missing {
        _ if empty == 0 => {}
        Some(Missing::Zero) => {
            for cell in open_steps().flat_map(row) {
                if is_empty(&cells, cell) {
                    cells.set(cell, Number::ZERO)?;
                }
            }
        }
        Some(Missing::Closed) => {}
        None => {
            let first = open_steps().flat_map(row).find(|&cell| is_empty(&cells, cell)).unwrap_or(0);
            let note = Message::new(|shell| {
                let first = cell_name(records, timeline, first, shell);
                let what = if empty == 1 {
                    format!("the empty cell of {first} is")
                } else {
                    format!("{empty} empty cells, from that of {first} on, are")
                };
                let them = if empty == 1 { "it" } else { "them" };
                format!("{what} closed; {} makes {them} 0", shell.setting("missing", Missing::Zero))
            });
            timeline.notes.push(note);
        }
    }
    Ok((cells, infinities))
}

fn cell_name(records: &Records, timeline: &Timeline, cell: usize, shell: gamblor_table::Shell) -> String {
    let (step, place) = (Step(cell / records.places.len()), &records.places[cell % records.places.len()]);
    match timeline.labels.label(step) {
        Some(label) if timeline.labels.as_times().is_some() => format!("\"{place}\" at {label}"),
        Some(label) => format!("\"{place}\" on step {label}"),
        None => format!("\"{place}\" on step {}", shell.step(step)),
    }
}

/// Each value that is in a step, as its record, its cell and its index.
fn placed<'a>(records: &'a Records, timeline: &'a Timeline) -> impl Iterator<Item = (usize, usize, usize)> + 'a {
    let steps = timeline.steps.iter().enumerate().filter(|&(_, &step)| step != DROPPED);
    steps.flat_map(move |(record, &step)| {
        records.cells(record).map(move |(place, value)| (record, step as usize * records.places.len() + place, value))
    })
}

fn scatter(records: &Records, timeline: &Timeline, options: &Options) -> Result<Numbers> {
    let (steps, places, given) = (timeline.labels.count(), records.places.len(), records.values.len() as u64);
    let (count, file) = ((steps as u64).saturating_mul(places as u64), &records.files[0].1.name);
    let refusal = |limit| {
        format!("its {given} values are spread over {steps} steps and {places} places; the limit is {limit} cells")
    };
    let is_mean = options.repeats == Some(Repeats::Mean);
    let width = records.values.width() + if is_mean { 12 } else { 0 };
    CELLS
        .allow(given.max(records.keys.len() as u64), count, refusal)
        .and_then(|()| {
            limits::afford(&options.resources, (given + count) * width + records.keys.len() as u64 * 24 + records.held)
        })
        .map_err(|error| error.at(file))?;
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
        counts.get_mut(cell).into_iter().for_each(|count| *count += 1);
    }
    for (cell, &count) in counts.iter().enumerate() {
        if let Some(sum) = cells.get(cell) {
            cells.set(cell, Number::float(sum.to_f64() / f64::from(count)))?;
        }
    }
    Ok(cells)
}

fn repeated(records: &Records, timeline: &Timeline, options: &Options, record: usize, cell: usize) -> Error {
    let earlier =
        placed(records, timeline).find(|&(_, other, value)| other == cell && records.values.get(value).is_some());
    let (file, line) = records.source(earlier.map_or(record, |(earlier, ..)| earlier));
    let earlier = if file.name == records.source(record).0.name { file.position(line) } else { file.at(line) };
    let times = timeline.labels.as_times().filter(|_| options.every.is_none());
    let is_clock_change =
        times.is_some_and(|times| may_be_clock_change(times, times.begin(cell / records.places.len())));
    let error = Error::worded(|shell| {
        let said = format!("{} already has a value, from {earlier}", cell_name(records, timeline, cell, shell));
        let combine = format!("combine them with {} (sum, mean, min, max or count)", shell.option("repeats"));
        match (&records.shape, &records.advice) {
            (_, Some(advice)) => format!("{said}; {}; or else {combine}", advice.text(shell)),
            _ if is_clock_change => format!(
                "{said}; if the clocks went back, give the zone, as in {}, or else {combine}",
                shell.setting("tz", "Europe/Berlin")
            ),
            (Shape::Wide, _) if options.every.is_none() => {
                format!("{said}; {combine}, or if a column names the places, give {}", shell.option("place"))
            }
            _ => format!("{said}; {combine}"),
        }
    });
    error.at(records.at(record))
}

/// The cells that are infinite, sorted, and where the first of each sign is.
fn infinities(records: &Records, timeline: &Timeline, is_open: &[bool]) -> (Vec<usize>, [Option<String>; 2]) {
    let (mut cells, mut firsts) = (Vec::new(), [None, None]);
    for (record, cell, value) in placed(records, timeline).take_while(|_| !records.infinite.is_empty()) {
        let found = records.infinite.binary_search_by_key(&value, |&(value, _)| value);
        if let Some(at) = found.ok().filter(|_| is_open[cell / records.places.len()]) {
            cells.push(cell);
            let place = &records.places[cell % records.places.len()];
            firsts[usize::from(records.infinite[at].1)]
                .get_or_insert_with(|| format!("{}, place \"{place}\"", records.at(record)));
        }
    }
    cells.sort_unstable();
    cells.dedup();
    (cells, firsts)
}
