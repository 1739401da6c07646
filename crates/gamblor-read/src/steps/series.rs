//! Steps that are times. Values are repeated over their intervals, resampled, cut to a range and sorted, and then the
//! gaps are closed.

use gamblor_table::Horizon;
use gamblor_table::labels::calendar::{DAY, MINUTE};
use gamblor_table::labels::{Coverage, Extent, Hours, Spacing, Times, Zone};

use super::bounds::{self, LabelFacts, TimeBounds};
use super::grid::StepGrid;
use super::sequence::{beyond_the_end, none_within};
use super::timeline::{Timeline, ranked, renumber};
use super::{gaps, spread, wrap};
use crate::records::{KeyKind, Records, stated_zone};
use crate::wording::*;
use crate::{DateOrder, Gaps, Options};

pub(super) fn timeline(records: &mut Records, options: &Options) -> Result<Timeline> {
    let mut axis = TimeAxis::of(records, options)?;
    let is_dateless = axis.extent == Extent::Clock;
    if is_dateless {
        wrap::pass_midnight(records);
    }
    let first = records.keys.iter().copied().min().unwrap_or(0);
    let [named, _] = options.zones()?;
    let horizon = bounds::horizon(options, axis.zone.as_ref().or(named.as_ref().filter(|_| !is_dateless)))?;
    let facts = LabelFacts { are_instants: axis.zone.is_some(), order: axis.order, first, is_dateless };
    let mut bounds = TimeBounds::new(options, &facts, &horizon)?;
    let is_start_chosen = bounds.from.max(bounds.at).is_some_and(|start| start >= first);
    refuse_skipped(records, &bounds, options)?;

    axis.resample(records, &mut bounds, first, options)?;
    let (mut series, reaches_end) = axis.steps_within(records, &mut bounds);
    if !series.end_by(&bounds, reaches_end) {
        return Err(none_within(options, &describe_range(&axis.all_times(records))));
    }
    series.close_gaps(records, options)?;
    if let Some(at) = bounds.at {
        series.begin_at(at, horizon.zone.is_none() && options.at.as_deref().is_some_and(bounds::is_now));
    }

    let deadline_beyond = bounds.deadline().filter(|&deadline| reaches_end && deadline > series.times.extent().end);
    let is_end_chosen = bounds.deadline().is_some() && deadline_beyond.is_none();
    let TimeBounds { at, until, .. } = bounds;
    Ok(series.timeline(Horizon { at, until, is_start_chosen, is_end_chosen, deadline_beyond, ..horizon }))
}

/// How the records' keys stand for times.
struct TimeAxis {
    /// Present if the keys are instants.
    zone: Option<Zone>,
    extent: Extent,
    order: Option<DateOrder>,
    /// The length of a step, if the keys alone may not show it.
    length: Option<i64>,
}

impl TimeAxis {
    fn of(records: &Records, options: &Options) -> Result<Self> {
        let KeyKind::Times { extent, order, ref offsets } = records.key_kind else {
            unreachable!("only times make a series")
        };
        let [shown, written] = options.zones()?;
        let zone =
            (!offsets.is_empty()).then(|| shown.or(written).unwrap_or_else(|| stated_zone(&records.keys, offsets)));
        Ok(Self { zone, extent, order, length: None })
    }

    /// Repeats each value over its interval, and moves each key to the start of its step of `every`. If those steps
    /// follow the wall clock, as days do, the keys and the bounds become wall ticks.
    fn resample(
        &mut self,
        records: &mut Records,
        bounds: &mut TimeBounds,
        first: i64,
        options: &Options,
    ) -> Result<()> {
        let every = bounds::every(options)?;
        let start = bounds.from.map_or(first, |from| from.max(first));
        let grid = every.map(|length| StepGrid::every(length, self.zone.as_ref(), start));
        self.length = spread::spread(records, self.zone.as_ref(), grid.as_ref(), bounds, options)?.or(every);
        let Some(grid) = grid else { return Ok(()) };
        records.keys.iter_mut().for_each(|key| *key = grid.step_of(*key));
        *bounds = bounds.on_wall(grid.by_wall);
        if grid.by_wall.is_some() {
            self.zone = None;
        }
        Ok(())
    }

    /// The steps within the bounds, and whether the last record is among them. The bounds and the records'
    /// intervals are put in the steps' ticks.
    fn steps_within(&self, records: &mut Records, bounds: &mut TimeBounds) -> (TimedSteps, bool) {
        let keys = &records.keys;
        // The step in progress is the last to have begun. It may have ended, but only its length will show that.
        let in_progress = bounds.at.and_then(|at| keys.iter().copied().filter(|&key| key <= at).max());
        bounds.from = bounds.from.max(in_progress);
        let (ticks, steps) = ranked(keys, |record| records.exists(record) && bounds.contain(keys[record]));
        let times =
            if ticks.len() < 3 && self.length.is_none() { self.few_times(ticks, records) } else { self.times(ticks) };
        let reaches_end = keys.iter().all(|&key| key < bounds.before);
        if let Some(zone) = self.zone.as_ref().filter(|_| times.zone().is_none()) {
            *bounds = bounds.on_wall(Some(zone));
            let intervals = records.long_intervals.iter_mut().flatten();
            intervals.for_each(|keys| *keys = zone.wall(keys.start)..zone.wall(keys.end));
        }
        (TimedSteps { times, steps, notes: Vec::new() }, reaches_end)
    }

    fn times(&self, ticks: Vec<i64>) -> Times {
        let times = match self.length {
            Some(length) => Times::spaced(ticks, self.zone.clone(), Some(Spacing::Fixed(length))),
            None => Times::new(ticks, self.zone.clone()),
        };
        times.spelt(self.order, self.extent == Extent::Clock)
    }

    fn all_times(&self, records: &Records) -> Times {
        self.times(ranked(&records.keys, |record| records.exists(record)).0)
    }

    /// One or two times show little of their spacing. So they take that of the whole series, or of their spelling.
    fn few_times(&self, ticks: Vec<i64>, records: &Records) -> Times {
        let all = self.all_times(records);
        let Some(spacing) = all.spacing().or(self.extent.length().filter(|_| ticks.len() == 1)) else {
            return self.times(ticks);
        };
        let by_wall = self.zone.as_ref().filter(|_| all.zone().is_none());
        let ticks = ticks.into_iter().map(|tick| by_wall.map_or(tick, |zone| zone.wall(tick))).collect();
        Times::spaced(ticks, all.zone().cloned(), Some(spacing)).spelt(self.order, self.extent == Extent::Clock)
    }
}

fn describe_range(times: &Times) -> String {
    let Some(last) = times.count().checked_sub(1) else { return "there are none".to_owned() };
    format!("they run from {} to {}", times.spell(times.begin(0)), times.spell(times.begin(last)))
}

/// A row for the hour that clocks skip is passed over only if it is empty.
fn refuse_skipped(records: &Records, bounds: &TimeBounds, options: &Options) -> Result<()> {
    let is_needed = |&&record: &&usize| bounds.contain(records.keys[record]) && records.has_value(record);
    let Some(&record) = records.skipped.iter().find(is_needed) else { return Ok(()) };
    let zone = options.file_tz.as_deref().or(options.tz.as_deref()).unwrap_or_default();
    let minutes = Zone::named(zone)?.offset(records.keys[record] - DAY) / MINUTE;
    let sign = if minutes < 0 { '-' } else { '+' };
    let winter = setting("file-tz", format!("UTC{sign}{}:{:02}", minutes.abs() / 60, minutes.abs() % 60));
    let remedy = say!("if the labels ignore summer time, give {}, or else remove this row", winter);
    Err(fault!("clocks skipped this time in {zone}; {}", remedy).at(records.at(record)))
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
                |error: Error| if let [(_, info)] = &records.files[..] { error.at(&info.name) } else { error };
            gaps::refuse_two_spacings(&self.times).map_err(in_file)?;
            if let Some((step, error)) = gaps::outlier(&self.times) {
                return Err(error.at(at(step)));
            }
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

    /// Drops the steps that have ended by a tick. `by_machine` says that it was read from this machine's clock.
    fn begin_at(&mut self, at: i64, by_machine: bool) {
        let ended = (0..self.times.count()).take_while(|&step| self.times.end(step) <= at).count();
        self.renumber(self.times.part(ended..self.times.count()), |step| step.checked_sub(ended));
        if self.times.begin(0) > at {
            let at = option("at");
            let first = self.times.spell(self.times.begin(0));
            self.notes.push(say!("no step is in progress at the time of {}; the first begins at {first}", at));
        }
        let note = say!("the times have no zone, so \"now\" is by this machine's clock; see {}", option("tz"));
        self.notes.extend(by_machine.then_some(note));
    }
}
