//! Steps that are times: gathered, cut to a range, sorted, and with their gaps closed.

use super::bounds::{self, Bounds};
use super::sequence::{beyond_the_end, none_within};
use super::{DROPPED, Timeline, instants, ranked};
use crate::gather::{Records, Scale};
use crate::limits::STEPS;
use crate::{Gaps, Options};
use gamblor_table::labels::calendar::{DAY, HOUR, civil, midnight};
use gamblor_table::labels::{Extent, Spacing, Times, Zone};
use gamblor_table::{Error, Message, Result, Shell};

/// Two spacings that each occur this many times running are two series.
const RUN: usize = 5;

pub(super) fn timeline(records: &mut Records, options: &Options) -> Result<Timeline> {
    let Scale::Times { extent, order, .. } = records.keys.scale else { unreachable!("only times make a series") };
    let (mut zone, skipped) = instants::settle(records, options)?;
    let first = records.keys.keys.iter().copied().min().unwrap_or(0);
    let mut bounds = Bounds::new(options, zone.as_ref(), order, first, extent == Extent::Clock)?;
    // The step that is in progress is the last to have begun, unless that has ended, which only its length will show.
    let reach_back = |bounds: &mut Bounds, keys: &[i64]| {
        bounds.from = bounds.from.max(keys.iter().copied().filter(|&key| Some(key) <= bounds.at).max());
    };
    let origin = bounds.from.map_or(first, |from| from.max(first));
    reach_back(&mut bounds, &records.keys.keys);
    let valued = |&&record: &&usize| records.cells(record).any(|(_, value)| records.values.get(value).is_some());
    if let Some(&record) = skipped.iter().filter(valued).find(|&&record| bounds.contain(records.keys.keys[record])) {
        let zone = options.tz.as_deref().unwrap_or_default();
        let error = Error::worded(|s| {
            format!(
                "clocks skipped this time in {zone}; if the labels ignore summer time, leave out {}",
                s.option("tz")
            )
        });
        return Err(error.at(records.at(record)));
    }
    let every = bounds::every(options)?;
    if let Some(length) = every {
        zone = gather(&mut records.keys.keys, zone, length, origin);
        bounds = Bounds::new(options, zone.as_ref(), order, first, extent == Extent::Clock)?;
        reach_back(&mut bounds, &records.keys.keys);
    }
    let (keys, dateless) = (&records.keys.keys, extent == Extent::Clock);
    let exists = |record: usize| records.cells(record).next().is_some() && skipped.binary_search(&record).is_err();
    let series = |ticks| match every {
        Some(length) => Times::spaced(ticks, zone.clone(), Some(Spacing::Fixed(length))),
        None => Times::new(ticks, zone.clone()),
    };
    let whole = || series(ranked(keys, exists).0).spelt(order, dateless);
    let (ticks, mut steps) = ranked(keys, |record| exists(record) && bounds.contain(keys[record]));
    let mut times =
        if ticks.len() < 3 && every.is_none() { few(ticks, zone.as_ref(), &whole(), extent) } else { series(ticks) };
    let by_wall = zone.as_ref().filter(|_| times.zone().is_none());
    let on_scale = |tick: Option<i64>| tick.map(|tick| by_wall.map_or(tick, |zone| zone.wall(tick)));
    let (at, mut notes) = (on_scale(bounds.at), Vec::new());
    if let Some(last) = times.count().checked_sub(1).filter(|_| bounds.contain(keys.iter().copied().max().unwrap_or(0)))
    {
        let end = times.end(last);
        let beyond = [
            ("until", on_scale(bounds.until) > Some(end)),
            ("to", on_scale(bounds.to) >= Some(end.max(times.begin(last) + 1))),
        ];
        notes.extend(
            beyond
                .iter()
                .filter(|(_, is_beyond)| *is_beyond)
                .map(|(option, _)| beyond_the_end(option, &times.spell(end))),
        );
    }
    if let Some(until) = on_scale(bounds.until) {
        times = times.part(0..(0..times.count()).rfind(|&step| times.end(step) <= until).map_or(0, |last| last + 1));
        steps.iter_mut().filter(|step| **step as usize >= times.count()).for_each(|step| *step = DROPPED);
    }
    if times.count().checked_sub(1).is_none_or(|last| Some(times.end(last)) <= at) {
        let whole = whole();
        let ends = whole.count().checked_sub(1).map(|last| [0, last].map(|step| whole.spell(whole.begin(step))));
        return Err(none_within(
            &ends.map_or("there are none".to_owned(), |[first, last]| format!("they run from {first} to {last}")),
        ));
    }
    let mut times = times.spelt(order, dateless);
    let in_file = |error: Error| if let [(_, about)] = &records.files[..] { error.at(&about.name) } else { error };
    if options.gaps.is_none() && every.is_none() {
        refuse_two_spacings(&times).map_err(in_file)?;
    }
    match times.filled() {
        None if times.count() > 1 => notes.push(Message::new(|shell| {
            format!(
                "the times are not evenly spaced, so each is one step and no gap is closed; see {}",
                shell.option("every")
            )
        })),
        Some(filled) if filled.count() > times.count() && options.gaps != Some(Gaps::Join) => {
            notes.push(gaps(&times, options).map_err(in_file)?);
            let positions: Vec<u32> = (0..times.count()).map(|step| times.position(step) as u32).collect();
            steps.iter_mut().filter(|step| **step != DROPPED).for_each(|step| *step = positions[*step as usize]);
            times = filled;
        }
        _ => {}
    }
    if let Some(at) = at {
        let ended = (0..times.count()).take_while(|&step| times.end(step) <= at).count();
        times = times.part(ended..times.count());
        steps
            .iter_mut()
            .filter(|step| **step != DROPPED)
            .for_each(|step| *step = step.checked_sub(ended as u32).unwrap_or(DROPPED));
        notes.extend((times.begin(0) > at).then(|| {
            let first = times.spell(times.begin(0));
            Message::new(|shell| {
                format!("no step is in progress at the time of {}; the first begins at {first}", shell.option("at"))
            })
        }));
        notes.extend((zone.is_none() && options.at.as_deref().is_some_and(bounds::is_now)).then(|| {
            Message::new(|shell| {
                format!("the times have no zone, so \"now\" is by this machine's clock; see {}", shell.option("tz"))
            })
        }));
    }
    let off_hours = options.hours.as_ref().map(|hours| bounds::off_hours(hours, &times)).transpose();
    let off_hours = off_hours.map_err(|error| error.within(|shell| shell.option("hours")))?.unwrap_or_default();
    Ok(Timeline { steps, labels: times.into(), off_hours, notes })
}

/// Moves each tick back to the beginning of its step, counting from the midnight before `start`.
///
/// Steps of over an hour follow the clock on the wall, so that a day is a day; the zone that is left is returned.
fn gather(ticks: &mut [i64], zone: Option<Zone>, length: i64, start: i64) -> Option<Zone> {
    let wall = |tick: i64| zone.as_ref().map_or(tick, |zone| zone.wall(tick));
    let origin = midnight(wall(start));
    let by_instant = zone.is_some() && length <= HOUR;
    let origin = if by_instant { start - (wall(start) - origin) } else { origin };
    for tick in ticks {
        let time = if by_instant { *tick } else { wall(*tick) };
        *tick = time - (time - origin).rem_euclid(length);
    }
    zone.filter(|_| by_instant)
}

/// One or two times show little of their spacing, so it is that of the series they were cut from, or of their spelling.
fn few(ticks: Vec<i64>, zone: Option<&Zone>, whole: &Times, extent: Extent) -> Times {
    let Some(spacing) = whole.spacing().or(extent.length().filter(|_| ticks.len() == 1)) else {
        return Times::new(ticks, zone.cloned());
    };
    let by_wall = zone.filter(|_| whole.zone().is_none());
    let ticks = ticks.into_iter().map(|tick| by_wall.map_or(tick, |zone| zone.wall(tick))).collect();
    Times::spaced(ticks, whole.zone().cloned(), Some(spacing))
}

fn refuse_two_spacings(times: &Times) -> Result<()> {
    if times.spacing().is_some() && times.span() == times.count() as u64 {
        return Ok(());
    }
    let spacing = |step: usize| match times.spacing() {
        Some(Spacing::Months { count, at_end }) => {
            Spacing::Months { count: count * (times.position(step + 1) - times.position(step)) as i64, at_end }
        }
        _ => Spacing::Fixed(times.begin(step + 1) - times.begin(step)),
    };
    let starts = 0..times.count().saturating_sub(RUN);
    let mut runs = starts.filter(|&start| (start + 1..start + RUN).all(|step| spacing(step) == spacing(start)));
    let Some(first) = runs.next().map(spacing) else { return Ok(()) };
    let Some(change) = runs.find(|&start| spacing(start) != first) else { return Ok(()) };
    Err(Error::worded(|shell| {
        let (second, when) = (spacing(change), times.spell(times.begin(change)));
        let [every, repeats, gaps] = ["every", "repeats", "gaps"].map(|option| shell.option(option));
        format!(
            "the times are {first} apart and then, from {when}, {second} apart; \
             give one length with {every} and {repeats}, or say what the gaps are with {gaps}"
        )
    }))
}

/// The note on the steps that fill the gaps, unless there would be too many.
fn gaps(times: &Times, options: &Options) -> Result<Message> {
    let (given, span) = (times.count() as u64, times.span());
    let join = |shell: Shell| shell.setting("gaps", Gaps::Join);
    let [first, last] = [0, times.count() - 1].map(|step| times.spell(times.begin(step)));
    STEPS.allow(given, span, |limit| {
        Message::new(|shell| {
            let sizes =
                format!("its {given} times, from {first} to {last}, make {span} steps once the gaps are closed");
            format!("{sizes}; the limit is {limit}. Look for a mistyped date, or give {}", join(shell))
        })
    })?;
    let before = (0..times.count()).take_while(|&step| times.position(step) == step as u64).last().unwrap_or(0);
    let (absent, first) = (span - given, times.end(before));
    let is_clock_change =
        options.tz.is_none() && times.begin(before + 1) - first == HOUR && may_be_clock_change(times, first);
    Ok(Message::new(|shell| {
        let first = times.spell(first);
        let what = if absent == 1 {
            format!("{first} is absent, and is a closed step")
        } else {
            format!("{absent} times are absent, from {first} on, and are closed steps")
        };
        if is_clock_change {
            format!("{what}; if the clocks changed, give {}", shell.option("tz"))
        } else {
            format!("{what}; {} skips them", join(shell))
        }
    }))
}

/// Whether a tick is at the time of night, and of year, at which clocks are changed.
pub(super) fn may_be_clock_change(times: &Times, tick: i64) -> bool {
    let within_days = !matches!(times.spacing(), Some(Spacing::Months { .. } | Spacing::Fixed(DAY..)));
    let time = civil(tick);
    times.zone().is_none()
        && within_days
        && [3, 4, 9, 10, 11].contains(&time.month())
        && (time.hour() <= 3 || time.hour() == 23)
}
