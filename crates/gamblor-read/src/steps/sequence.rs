//! Steps that are not times: numbered, or labelled by numbers or by text.

use std::collections::HashSet;
use std::ops::Range;

use indexmap::IndexSet;

use super::timeline::{Timeline, ranked, renumber};
use super::wrap;
use crate::infer::numbered_step;
use crate::limits::STEPS;
use crate::records::{Arrangement, KeyKind, Records};
use crate::wording::*;
use crate::{Gaps, Options, cell};
use gamblor_table::{Labels, Step};

pub(super) fn timeline(records: &Records, options: &Options) -> Result<Timeline> {
    refuse_time_options(options)?;
    match &records.key_kind {
        KeyKind::Text(labels) => cut(of_text(records, labels, options)?, options),
        KeyKind::Counts { cyclic: true } => match wrap::start(records, wrap::may_wrap) {
            Some(start) => cut(of_wrapping_numbers(records, start), options),
            None => of_numbers(records, options),
        },
        _ => of_numbers(records, options),
    }
}

fn has_place(records: &Records, record: usize) -> bool {
    records.cells(record).next().is_some()
}

/// Labels in text keep the order of the file, unless they count and the file is long or runs backwards.
fn of_text(records: &Records, labels: &IndexSet<String>, options: &Options) -> Result<Timeline> {
    let keys = &records.keys;
    let is_wide = !matches!(records.shape, Arrangement::Long(_));
    // Whoever gave a frame an index put its rows in order.
    let is_index = records.files[0].1.is_indexed();
    let numbers = numbers_in(labels);
    let may_be_time = |label: &&String| !is_index && numbers.is_none() && label.contains(|c: char| c.is_ascii_digit());
    let note = |label| say!("\"{label}\" is not read as a time, so the steps are in the order of the file");
    let note = labels.iter().find(may_be_time).map(note);
    let runs_backwards =
        |numbers: &[f64]| !is_index && numbers.len() == keys.len() && numbers.is_sorted_by(|a, b| a > b);
    if let Some(numbers) = numbers.filter(|numbers| !is_wide || runs_backwards(numbers)) {
        let mut order = Vec::from_iter(0..labels.len());
        order.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
        let mut step_of_label = vec![0; labels.len()];
        order.iter().zip(0..).for_each(|(&label, step)| step_of_label[label] = step);
        let steps = keys.iter().map(|&key| step_of_label[key as usize]).collect();
        return Ok(Timeline::new(steps, Labels::text(order.iter().map(|&label| &labels[label])), note));
    }
    if is_wide && options.repeats.is_none() {
        let each_row = Labels::text(keys.iter().map(|&key| &labels[key as usize]));
        return Ok(Timeline::new((0..keys.len() as u32).collect(), each_row, note));
    }
    Ok(Timeline::new(in_file_order(records, labels)?, Labels::text(labels), note))
}

/// Numbers that run from `start` to their greatest, and then on from their least.
fn of_wrapping_numbers(records: &Records, start: i64) -> Timeline {
    let (mut numbers, mut steps) = ranked(&records.keys, |record| has_place(records, record));
    let count = numbers.len();
    let after_wrap = numbers.partition_point(|&number| number < start);
    numbers.rotate_left(after_wrap);
    renumber(&mut steps, count, |step| Some((step + count - after_wrap) % count));
    Timeline::new(steps, Labels::counted(&numbers), [wrap::note()])
}

fn of_numbers(records: &Records, options: &Options) -> Result<Timeline> {
    let keys = &records.keys;
    let from = number("from", &options.from)?;
    let to = number("to", &options.to)?;
    let range = from.unwrap_or(i64::MIN)..=to.unwrap_or(i64::MAX);
    let (numbers, steps) = ranked(keys, |record| range.contains(&keys[record]) && has_place(records, record));
    let least = keys.iter().copied().min().unwrap_or(0);
    let most = keys.iter().copied().max().unwrap_or(0);
    let first = numbers.first().ok_or_else(|| none_within(options, &format!("they run from {least} to {most}")))?;
    let is_unlabelled = matches!(records.key_kind, KeyKind::Rows) && *first == 1;
    let labels = if is_unlabelled { Labels::numbered(numbers.len()) } else { Labels::counted(&numbers) };
    let note = (to > Some(most)).then(|| beyond_the_end("to", &most.to_string()));
    with_gaps(Timeline::new(steps, labels, note), &numbers, options)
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
    value.as_ref().map(|text| cell::integer(text.trim()).ok_or_else(|| wrong(text))).transpose().in_option(option)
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
    let joined = |label: &str| label.split(' ').try_fold(0.0, |sum, part| Some(sum * 1e4 + cell::rough_number(part)?));
    let numbers: Vec<f64> =
        labels.iter().map(|label| joined(label).or_else(|| numbered(label))).collect::<Option<_>>()?;
    let distinct: HashSet<u64> = numbers.iter().map(|number| number.to_bits()).collect();
    (distinct.len() == numbers.len()).then_some(numbers)
}

/// The steps of labels that have no order of their own. Every place must then have them in the same order.
fn in_file_order(records: &Records, labels: &IndexSet<String>) -> Result<Vec<u32>> {
    let mut last = vec![0; records.places.len()];
    for (record, &key) in records.keys.iter().enumerate() {
        let place = records.cells(record).next().filter(|_| matches!(records.shape, Arrangement::Long(_)));
        let before = place.map_or(0, |(place, _)| std::mem::replace(&mut last[place], key));
        if before > key {
            let this = &labels[key as usize];
            let that = &labels[before as usize];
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
    let first = numbers[0];
    let last = numbers[numbers.len() - 1];
    let before = skip[0];
    let after = skip[1];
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
