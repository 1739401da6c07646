//! Steps that are not times: numbered, or labelled by numbers or by text.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexSet;

use super::{DROPPED, Timeline, ranked, turn};
use crate::about::{About, RowKind};
use crate::layout::numbered_step;
use crate::limits::STEPS;
use crate::records::{Records, Scale, Shape};
use crate::{Gaps, Options, cell};
use gamblor_table::{Error, Labels, Message, Result, Shell};

pub(super) fn timeline(records: &Records, options: &Options) -> Result<Timeline> {
    refuse_time_options(options)?;
    let keys = &records.keys;
    let has_place = |record: usize| records.cells(record).next().is_some();
    let in_order =
        |labels| Timeline { steps: (0..keys.len() as u32).collect(), labels, off_hours: vec![], notes: vec![] };
    let is_wide = !matches!(records.shape, Shape::Long(_));
    let is_cyclic = matches!(records.scale, Scale::Counts { cyclic: true });
    if let Some(start) = is_cyclic.then(|| turn::start(records, turn::is_turn)).flatten() {
        let (mut numbers, mut steps) = ranked(keys, has_place);
        let (count, late) = (numbers.len() as u32, numbers.partition_point(|&number| number < start));
        numbers.rotate_left(late);
        steps
            .iter_mut()
            .filter(|step| **step != DROPPED)
            .for_each(|step| *step = (*step + count - late as u32) % count);
        return cut(
            Timeline { steps, labels: Labels::counted(&numbers), off_hours: vec![], notes: vec![turn::note()] },
            options,
        );
    }
    match &records.scale {
        Scale::Text(labels) => {
            // Whoever gave a frame an index put its rows in order.
            let is_index = matches!(&records.files[0].1, About { rows: RowKind::Frame, keys, .. } if !keys.is_empty());
            let timeline = match numbers_in(labels) {
                Some(numbers)
                    if !is_wide || (!is_index && numbers.len() == keys.len() && numbers.is_sorted_by(|a, b| a > b)) =>
                {
                    let mut order: Vec<usize> = (0..labels.len()).collect();
                    order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
                    let mut steps = vec![0; order.len()];
                    order.iter().zip(0..).for_each(|(&label, step)| steps[label] = step);
                    let steps = keys.iter().map(|&key| steps[key as usize]).collect();
                    Timeline { steps, ..in_order(Labels::text(order.iter().map(|&label| &labels[label]))) }
                }
                _ if is_wide && options.repeats.is_none() => {
                    in_order(Labels::text(keys.iter().map(|&key| &labels[key as usize])))
                }
                _ => Timeline { steps: as_they_come(records, labels)?, ..in_order(Labels::text(labels)) },
            };
            let dated = labels
                .iter()
                .find(|label| label.contains(|c: char| c.is_ascii_digit()))
                .filter(|_| !is_index && numbers_in(labels).is_none());
            let notes = Vec::from_iter(dated.map(|label| {
                format!("\"{label}\" is not read as a time, so the steps are in the order of the file").into()
            }));
            cut(Timeline { notes, ..timeline }, options)
        }
        _ if is_cyclic && is_wide && turn::turns_once(keys) => {
            cut(Timeline { notes: vec![turn::note()], ..in_order(Labels::counted(keys)) }, options)
        }
        scale => {
            let (first, last) = (number("from", &options.from)?, number("to", &options.to)?);
            let range = first.unwrap_or(i64::MIN)..=last.unwrap_or(i64::MAX);
            let (numbers, steps) = ranked(keys, |record| range.contains(&keys[record]) && has_place(record));
            if numbers.is_empty() {
                let [least, most] = [keys.iter().min(), keys.iter().max()].map(|key| key.copied().unwrap_or(0));
                return Err(none_within(&format!("they run from {least} to {most}")));
            }
            let unlabelled = matches!(scale, Scale::Rows) && numbers[0] == 1;
            let labels = if unlabelled { Labels::numbered(numbers.len()) } else { Labels::counted(&numbers) };
            let end = keys.iter().max().filter(|&&end| last > Some(end));
            let notes = Vec::from_iter(end.map(|end| beyond_the_end("to", &end.to_string())));
            with_gaps(Timeline { steps, labels, off_hours: vec![], notes }, &numbers, options)
        }
    }
}

fn refuse_time_options(options: &Options) -> Result<()> {
    let given = [
        ("at", options.at.is_some()),
        ("until", options.until.is_some()),
        ("hours", options.hours.is_some()),
        ("every", options.every.is_some()),
        ("tz", options.tz.is_some()),
        ("file-tz", options.file_tz.is_some()),
        ("labels", options.labels.is_some()),
    ];
    match given.iter().find(|(_, given)| *given) {
        Some((option, _)) => Err(Error::worded(|shell| {
            format!("{} needs steps that are times, and these are not", shell.option(option))
        })),
        None => Ok(()),
    }
}

pub(super) fn none_within(reach: &str) -> Error {
    Error::worded(|shell: Shell| {
        let [from, at, to, until] = ["from", "at", "to", "until"].map(|option| shell.option(option));
        format!("no step is left by {from}, {at}, {to} and {until}: {reach}")
    })
}

pub(crate) fn beyond_the_end(option: &str, end: &str) -> Message {
    Message::new(|shell| format!("{} lies beyond the table, which ends at {end}", shell.option(option)))
}

fn number(option: &str, value: &Option<String>) -> Result<Option<i64>> {
    let wrong = |text: &String| {
        Error::input(format!("the steps are numbers, and \"{text}\" is not one")).within(|shell| shell.option(option))
    };
    value.as_ref().map(|text| cell::whole(text.trim()).ok_or_else(|| wrong(text))).transpose()
}

/// The steps that the options keep of a table with no labels, whose rows they count from 1.
pub(crate) fn numbered_range(count: usize, options: &Options) -> Result<Range<usize>> {
    refuse_time_options(options)?;
    let first = number("from", &options.from)?.map_or(0, |first| first.max(1) as usize - 1);
    let range = first..number("to", &options.to)?.map_or(count, |last| count.min(last.max(0) as usize));
    if range.is_empty() { Err(none_within(&format!("they run from 1 to {count}"))) } else { Ok(range) }
}

/// What labels such as `0.5` or `Day 3` count, if they all do.
fn numbers_in(labels: &IndexSet<String>) -> Option<Vec<f64>> {
    let prefix = |label: &str| label.trim_end_matches(|c: char| c.is_ascii_digit()).to_lowercase();
    let numbered = |label: &str| numbered_step(label).filter(|_| prefix(label) == prefix(&labels[0])).map(|n| n as f64);
    // `day,hour` is joined by a space, and is put in order by its parts.
    let joined = |label: &str| {
        label.split(' ').try_fold(0.0, |sum, part| Some(sum * 1e4 + part.replace(',', ".").parse::<f64>().ok()?))
    };
    let numbers: Vec<f64> =
        labels.iter().map(|label| joined(label).or_else(|| numbered(label))).collect::<Option<_>>()?;
    let distinct: HashSet<u64> = numbers.iter().map(|number| number.to_bits()).collect();
    (distinct.len() == numbers.len()).then_some(numbers)
}

/// The steps of labels that have no order but that of the file, in which every place must then have them.
fn as_they_come(records: &Records, labels: &IndexSet<String>) -> Result<Vec<u32>> {
    let mut last = vec![0; records.places.len()];
    for (record, &key) in records.keys.iter().enumerate() {
        let place = records.cells(record).next().filter(|_| matches!(records.shape, Shape::Long(_)));
        if let Some(before) =
            place.map(|(place, _)| std::mem::replace(&mut last[place], key)).filter(|&before| before > key)
        {
            let (this, that) = (&labels[key as usize], &labels[before as usize]);
            let fault = format!(
                "\"{this}\" comes both before and after \"{that}\", so the steps have no order; \
                 label them with numbers or times"
            );
            return Err(Error::input(fault).at(records.at(record)));
        }
    }
    Ok(records.keys.iter().map(|&key| key as u32).collect())
}

/// Numbers may skip for many reasons, so their gaps are closed only on request, or if they are years.
fn with_gaps(mut timeline: Timeline, numbers: &[i64], options: &Options) -> Result<Timeline> {
    let stride = numbers.windows(2).map(|pair| pair[1].abs_diff(pair[0])).min().unwrap_or(1);
    let Some(skip) = numbers.windows(2).find(|pair| pair[1].abs_diff(pair[0]) != stride) else { return Ok(timeline) };
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    let are_years = first >= 1800 && last < 2200 && stride == 1 && options.gaps.is_none();
    timeline.notes.extend(are_years.then(|| {
        Message::new(|shell| {
            format!(
                "absent years, from {} on, are closed steps; {} skips them",
                skip[0] + 1,
                shell.setting("gaps", Gaps::Join)
            )
        })
    }));
    match options.gaps.or(are_years.then_some(Gaps::Closed)) {
        None => timeline.notes.push(Message::new(|shell| {
            let (before, after, setting) = (skip[0], skip[1], shell.setting("gaps", Gaps::Closed));
            format!("the labels skip from {before} to {after}, taken for neighbours; {setting} puts steps between")
        })),
        Some(Gaps::Closed | Gaps::Hold) => {
            let stride = if numbers.iter().all(|number| number.abs_diff(first) % stride == 0) { stride } else { 1 };
            let position = |number: i64| number.abs_diff(first) / stride;
            let count = position(last).saturating_add(1);
            let refusal = |limit| format!("closing the gaps makes {count} steps; the limit is {limit}");
            STEPS.allow(numbers.len() as u64, count, refusal)?;
            timeline
                .steps
                .iter_mut()
                .filter(|step| **step != DROPPED)
                .for_each(|step| *step = position(numbers[*step as usize]) as u32);
            timeline.labels =
                Labels::counted(&(0..count).map(|step| first.wrapping_add_unsigned(step * stride)).collect::<Vec<_>>());
        }
        Some(Gaps::Join) => {}
    }
    Ok(timeline)
}

/// Keeps the steps from one label to another.
fn cut(mut timeline: Timeline, options: &Options) -> Result<Timeline> {
    let find = |option, label: &Option<String>| {
        let step = label.as_ref().map(|label| timeline.labels.find(label)).transpose();
        step.map(|step| step.map(|step| step.0)).map_err(|error| error.within(|shell| shell.option(option)))
    };
    let count = timeline.labels.count();
    let range = find("from", &options.from)?.unwrap_or(0)..find("to", &options.to)?.map_or(count, |last| last + 1);
    if range.is_empty() {
        return Err(none_within("the first comes after the last"));
    }
    if range.len() < count {
        let kept = |step: u32| if range.contains(&(step as usize)) { step - range.start as u32 } else { DROPPED };
        timeline.steps.iter_mut().for_each(|step| *step = kept(*step));
        timeline.labels = Labels::text(range.filter_map(|step| timeline.labels.label(gamblor_table::Step(step))));
    }
    Ok(timeline)
}
