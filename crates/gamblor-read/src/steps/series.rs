//! Steps that are times: spread, gathered, cut to a range, sorted, and with their gaps closed.

use gamblor_table::Horizon;
use gamblor_table::labels::{Coverage, Extent, Hours, Spacing, Times, Zone};

use super::bounds::{self, LabelFacts, TimeBounds};
use super::grid::StepGrid;
use super::sequence::{beyond_the_end, none_within};
use super::{Timeline, gaps, ranked, renumber, spread, turn};
use crate::records::{Records, Scale, stated_zone};
use crate::wording::*;
use crate::{Gaps, Options};

pub(super) fn timeline(records: &mut Records, options: &Options) -> Result<Timeline> {
    let Scale::Times { extent, order, offsets } = &records.scale else { unreachable!("only times make a series") };
    let ([shown, written], extent, order) = (options.zones()?, *extent, *order);
    let zone = (!offsets.is_empty()).then(|| shown.or(written).unwrap_or_else(|| stated_zone(&records.keys, offsets)));
    let dateless = extent == Extent::Clock;
    if dateless {
        turn::pass_midnight(records);
    }
    let first = records.keys.iter().copied().min().unwrap_or(0);
    let [named, _] = options.zones()?;
    let horizon = bounds::horizon(options, zone.as_ref().or(named.as_ref().filter(|_| !dateless)))?;
    let facts = LabelFacts { are_instants: zone.is_some(), order, first, is_dateless: dateless };
    let mut bounds = TimeBounds::new(options, &facts, &horizon)?;
    let is_start_chosen = bounds.from.max(bounds.at).is_some_and(|start| start >= first);
    refuse_skipped(records, &bounds, options)?;
    let every = bounds::every(options)?;
    let grid =
        every.map(|length| StepGrid::every(length, zone.as_ref(), bounds.from.map_or(first, |from| from.max(first))));
    let length = spread::spread(records, zone.as_ref(), grid.as_ref(), &bounds, options)?.or(every);
    let mut kept = zone.as_ref();
    if let Some(grid) = &grid {
        records.keys.iter_mut().for_each(|key| *key = grid.floor(grid.scale(*key)));
        (bounds, kept) = (bounds.on_wall(grid.by_wall), kept.filter(|_| grid.by_wall.is_none()));
    }
    // The step that is in progress is the last to have begun, unless that has ended, which only its length will show.
    let keys = &records.keys;
    bounds.from = bounds.from.max(bounds.at.and_then(|at| keys.iter().copied().filter(|&key| key <= at).max()));
    let series = |ticks| match length {
        Some(length) => Times::spaced(ticks, kept.cloned(), Some(Spacing::Fixed(length))),
        None => Times::new(ticks, kept.cloned()),
    };
    let whole = || series(ranked(keys, |record| records.exists(record)).0).spelt(order, dateless);
    let (ticks, steps) = ranked(keys, |record| records.exists(record) && bounds.contain(keys[record]));
    let times = if ticks.len() < 3 && length.is_none() { few(ticks, kept, &whole(), extent) } else { series(ticks) };
    let reaches_end = keys.iter().all(|&key| key < bounds.before);
    let bounds = bounds.on_wall(kept.filter(|_| times.zone().is_none()));
    let mut series = TimedSteps { times: times.spelt(order, dateless), steps, notes: Vec::new() };
    if !series.end_by(&bounds, reaches_end) {
        let (whole, spell) = (whole(), |times: &Times, step| times.spell(times.begin(step)));
        let reach = |last| format!("they run from {} to {}", spell(&whole, 0), spell(&whole, last));
        return Err(none_within(options, &whole.count().checked_sub(1).map_or("there are none".to_owned(), reach)));
    }
    series.close_gaps(records, options)?;
    bounds.at.inspect(|&at| {
        series.begin_at(at, horizon.zone.is_none() && options.at.as_deref().is_some_and(bounds::is_now))
    });
    let deadline_beyond = bounds.deadline().filter(|&deadline| reaches_end && deadline > series.times.extent().end);
    let is_end_chosen = bounds.deadline().is_some() && deadline_beyond.is_none();
    let TimeBounds { at, until, .. } = bounds;
    Ok(series.timeline(Horizon { at, until, is_start_chosen, is_end_chosen, deadline_beyond, ..horizon }))
}

/// A row for the hour that clocks skip is passed over only if it is empty.
fn refuse_skipped(records: &Records, bounds: &TimeBounds, options: &Options) -> Result<()> {
    let is_needed = |&&record: &&usize| bounds.contain(records.keys[record]) && records.has_value(record);
    let Some(&record) = records.void.iter().find(is_needed) else { return Ok(()) };
    let zone = options.file_tz.as_deref().or(options.tz.as_deref()).unwrap_or_default();
    let cure = say!("if the labels ignore summer time, give their offset, as in {}", setting("file-tz", "UTC+1"));
    Err(fault!("clocks skipped this time in {zone}; {}", cure).at(records.at(record)))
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

/// Some times, and which of them each record has.
struct TimedSteps {
    times: Times,
    steps: Vec<u32>,
    notes: Vec<Message>,
}

impl TimedSteps {
    fn renumber(&mut self, times: Times, number: impl Fn(usize) -> Option<usize>) {
        renumber(&mut self.steps, times.count(), number);
        self.times = times;
    }

    /// The steps that lie partly within the horizon are kept open here, as finer steps could use those parts.
    fn timeline(self, horizon: Horizon) -> Timeline {
        let coverage = if horizon.hours.is_empty() { Vec::new() } else { Hours::coverage(&horizon.hours, &self.times) };
        let ends_late = horizon.until.is_some_and(|until| self.times.extent().end > until);
        Timeline {
            has_partial_steps: ends_late || coverage.contains(&Coverage::Part),
            off_hours: coverage.iter().map(|&covered| covered == Coverage::Nothing).collect(),
            horizon,
            ..Timeline::new(self.steps, self.times.into(), self.notes)
        }
    }

    /// Notes a bound that lies beyond the steps. False if there are none, or no time is left in them.
    fn end_by(&mut self, bounds: &TimeBounds, reaches_end: bool) -> bool {
        let Some(last) = self.times.count().checked_sub(1) else { return false };
        let begin = self.times.begin(last);
        let end = self.times.end(last);
        let beyond = [("until", bounds.until > Some(end)), ("to", bounds.to >= Some(end.max(begin + 1)))];
        let beyond = beyond.iter().filter(|(_, is_beyond)| *is_beyond && reaches_end);
        self.notes.extend(beyond.map(|(option, _)| beyond_the_end(option, &self.times.spell(end))));
        Some(bounds.until.map_or(end, |until| until.min(end))) > bounds.at
    }

    fn close_gaps(&mut self, records: &Records, options: &Options) -> Result<()> {
        let at = |step: usize| records.at(self.steps.iter().position(|&other| other as usize == step).unwrap_or(0));
        if options.gaps.is_none() && options.every.is_none() {
            let in_file =
                |error: Error| if let [(_, about)] = &records.files[..] { error.at(&about.name) } else { error };
            gaps::refuse_two_spacings(&self.times).map_err(in_file)?;
            gaps::stray(&self.times).map_or(Ok(()), |(step, error)| Err(error.at(at(step))))?;
        }
        match self.times.filled() {
            None if self.times.count() > 1 => {
                let uneven = "the times are not evenly spaced, so each is one step and no gap is closed";
                self.notes.push(say!("{uneven}; see {}", option("every")));
            }
            Some(filled) if filled.count() > self.times.count() && options.gaps != Some(Gaps::Join) => {
                self.notes.push(gaps::note(&self.times, at, options)?);
                let positions: Vec<u64> = (0..self.times.count()).map(|step| self.times.position(step)).collect();
                self.renumber(filled, |step| Some(positions[step] as usize));
            }
            _ => {}
        }
        Ok(())
    }

    /// Drops the steps that have ended by a tick, which may be `by_machine`'s clock.
    fn begin_at(&mut self, at: i64, by_machine: bool) {
        let ended = (0..self.times.count()).take_while(|&step| self.times.end(step) <= at).count();
        self.renumber(self.times.part(ended..self.times.count()), |step| step.checked_sub(ended));
        if self.times.begin(0) > at {
            let (at, first) = (option("at"), self.times.spell(self.times.begin(0)));
            self.notes.push(say!("no step is in progress at the time of {}; the first begins at {first}", at));
        }
        let note = say!("the times have no zone, so \"now\" is by this machine's clock; see {}", option("tz"));
        self.notes.extend(by_machine.then_some(note));
    }
}
