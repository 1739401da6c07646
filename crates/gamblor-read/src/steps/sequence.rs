//! Steps that are not times: numbered, or labelled by numbers or by text.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexSet;

use super::{Timeline, ranked, renumber, turn};
use crate::layout::numbered_step;
use crate::limits::STEPS;
use crate::records::{Arrangement, Records, Scale};
use crate::wording::*;
use crate::{Gaps, Options, cell};
use gamblor_table::{Labels, Step};

pub(super) fn timeline(records: &Records, options: &Options) -> Result<Timeline> {
    refuse_time_options(options)?;
    let keys = &records.keys;
    let has_place = |record: usize| records.cells(record).next().is_some();
    let in_order = || (0..keys.len() as u32).collect();
    let is_wide = !matches!(records.shape, Arrangement::Long(_));
    let is_cyclic = matches!(records.scale, Scale::Counts { cyclic: true });
    if let Scale::Text(labels) = &records.scale {
        // Whoever gave a frame an index put its rows in order.
        let (is_index, numbers) = (records.files[0].1.is_indexed(), numbers_in(labels));
        let is_dated = |label: &&String| !is_index && numbers.is_none() && label.contains(|c: char| c.is_ascii_digit());
        let note = |label| say!("\"{label}\" is not read as a time, so the steps are in the order of the file");
        let note = labels.iter().find(is_dated).map(note);
        let falls = |numbers: &[f64]| !is_index && numbers.len() == keys.len() && numbers.is_sorted_by(|a, b| a > b);
        let (steps, labels) = match numbers {
            Some(numbers) if !is_wide || falls(&numbers) => {
                let (mut order, mut steps) = (Vec::from_iter(0..labels.len()), vec![0; labels.len()]);
                order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
                order.iter().zip(0..).for_each(|(&label, step)| steps[label] = step);
                let labels = Labels::text(order.iter().map(|&label| &labels[label]));
                (keys.iter().map(|&key| steps[key as usize]).collect(), labels)
            }
            _ if is_wide && options.repeats.is_none() => {
                (in_order(), Labels::text(keys.iter().map(|&key| &labels[key as usize])))
            }
            _ => (as_they_come(records, labels)?, Labels::text(labels)),
        };
        cut(Timeline::new(steps, labels, note), options)
    } else if let Some(start) = is_cyclic.then(|| turn::start(records, turn::is_turn)).flatten() {
        let (mut numbers, mut steps) = ranked(keys, has_place);
        let (count, late) = (numbers.len(), numbers.partition_point(|&number| number < start));
        numbers.rotate_left(late);
        renumber(&mut steps, count, |step| Some((step + count - late) % count));
        cut(Timeline::new(steps, Labels::counted(&numbers), [turn::note()]), options)
    } else {
        let (first, last) = (number("from", &options.from)?, number("to", &options.to)?);
        let range = first.unwrap_or(i64::MIN)..=last.unwrap_or(i64::MAX);
        let (numbers, steps) = ranked(keys, |record| range.contains(&keys[record]) && has_place(record));
        let [least, most] = [keys.iter().min(), keys.iter().max()].map(|key| key.copied().unwrap_or(0));
        let first = numbers.first().ok_or_else(|| none_within(options, &format!("they run from {least} to {most}")))?;
        let unlabelled = matches!(records.scale, Scale::Rows) && *first == 1;
        let labels = if unlabelled { Labels::numbered(numbers.len()) } else { Labels::counted(&numbers) };
        let note = (last > Some(most)).then(|| beyond_the_end("to", &most.to_string()));
        with_gaps(Timeline::new(steps, labels, note), &numbers, options)
    }
}

fn refuse_time_options(options: &Options) -> Result<()> {
    let given = options.first_given(&["at", "until", "hours", "every", "tz", "file-tz", "labels"]);
    given.map_or(Ok(()), |option| Err(fault!("{} needs steps that are times, and these are not", option)))
}

pub(super) fn none_within(options: &Options, reach: &str) -> Error {
    let given = Vec::from_iter(["from", "at", "to", "until"].iter().filter_map(|name| options.first_given(&[name])));
    let by = Message::new(|shell| {
        let names = Vec::from_iter(given.iter().map(|option| option.text(shell)));
        if names.is_empty() { String::new() } else { format!(" by {}", names.join(" and ")) }
    });
    fault!("no step is left{}: {reach}", by)
}

pub(super) fn beyond_the_end(bound: &str, end: &str) -> Message {
    say!("{} lies beyond the table, which ends at {end}", option(bound))
}

fn number(option: &str, value: &Option<String>) -> Result<Option<i64>> {
    let wrong = |text| fault!("the steps are numbers, and \"{text}\" is not one");
    value.as_ref().map(|text| cell::whole(text.trim()).ok_or_else(|| wrong(text))).transpose().in_option(option)
}

/// The steps that the options keep of a table with no labels, whose rows they count from 1.
pub(crate) fn numbered_range(count: usize, options: &Options) -> Result<Range<usize>> {
    refuse_time_options(options)?;
    let first = number("from", &options.from)?.map_or(0, |first| first.max(1) as usize - 1);
    let range = first..number("to", &options.to)?.map_or(count, |last| count.min(last.max(0) as usize));
    if range.is_empty() { Err(none_within(options, &format!("they run from 1 to {count}"))) } else { Ok(range) }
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
        let place = records.cells(record).next().filter(|_| matches!(records.shape, Arrangement::Long(_)));
        let before = place.map_or(0, |(place, _)| std::mem::replace(&mut last[place], key));
        if before > key {
            let (this, that) = (&labels[key as usize], &labels[before as usize]);
            let cause = "so the steps have no order; label them with numbers or times";
            return Err(fault!("\"{this}\" comes both before and after \"{that}\", {cause}").at(records.at(record)));
        }
    }
    Ok(records.keys.iter().map(|&key| key as u32).collect())
}

/// Numbers may skip for many reasons, so their gaps are closed only on request, or if they are years.
fn with_gaps(mut timeline: Timeline, numbers: &[i64], options: &Options) -> Result<Timeline> {
    let stride = numbers.windows(2).map(|pair| pair[1].abs_diff(pair[0])).min().unwrap_or(1);
    let Some(skip) = numbers.windows(2).find(|pair| pair[1].abs_diff(pair[0]) != stride) else { return Ok(timeline) };
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    let (before, after) = (skip[0], skip[1]);
    let [join, close] = [Gaps::Join, Gaps::Closed].map(|gaps| setting("gaps", gaps));
    match options.gaps {
        None if first >= 1800 && last < 2200 && stride == 1 => {
            timeline.notes.push(say!("absent years, from {} on, are closed steps; {} skips them", before + 1, join));
        }
        None => {
            let note =
                say!("the labels skip from {before} to {after}, taken for neighbours; {} puts steps between", close);
            timeline.notes.push(note);
            return Ok(timeline);
        }
        Some(Gaps::Join) => return Ok(timeline),
        Some(Gaps::Closed | Gaps::Hold) => {}
    }
    let stride = if numbers.iter().all(|number| number.abs_diff(first) % stride == 0) { stride } else { 1 };
    let position = |number: i64| number.abs_diff(first) / stride;
    let count = position(last).saturating_add(1);
    STEPS.allow(numbers.len() as u64, count, |limit| {
        say!("closing the gaps makes {count} steps; the limit is {limit}")
    })?;
    let all: Vec<i64> = (0..count).map(|step| first.wrapping_add_unsigned(step * stride)).collect();
    renumber(&mut timeline.steps, all.len(), |step| Some(position(numbers[step]) as usize));
    Ok(Timeline { labels: Labels::counted(&all), ..timeline })
}

/// Keeps the steps from one label to another.
fn cut(mut timeline: Timeline, options: &Options) -> Result<Timeline> {
    let find = |option, label: &Option<String>| {
        label.as_ref().map(|label| Ok(timeline.labels.find(label)?.0)).transpose().in_option(option)
    };
    let count = timeline.labels.count();
    let range = find("from", &options.from)?.unwrap_or(0)..find("to", &options.to)?.map_or(count, |last| last + 1);
    if range.is_empty() {
        return Err(none_within(options, "the first comes after the last"));
    }
    if range.len() < count {
        renumber(&mut timeline.steps, range.len(), |step| step.checked_sub(range.start));
        timeline.labels = Labels::text(range.filter_map(|step| timeline.labels.label(Step(step))));
    }
    Ok(timeline)
}
