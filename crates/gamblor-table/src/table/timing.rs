//! A table and its [`Horizon`]: which steps lie wholly within it, and the same table in finer steps.

use std::ops::Range;
use std::sync::Arc;

use num_integer::gcd;

use super::resampled::Resampled;
use super::{LONGEST_SIDE, Source, Table};
use crate::horizon::Horizon;
use crate::labels::calendar::{DAY, MINUTE};
use crate::labels::{Coverage, Hours, Spacing, Times, Zone};
use crate::message::listed;
use crate::{Error, ErrorKind, Resources, Result};

/// What a step takes while a table is made finer.
const STEP_BYTES: u64 = 32;

impl Table {
    /// Whether any part of an interval lies within the hours. It may reach beyond the table's ends.
    pub fn has_open_hours(&self, interval: Range<i64>) -> bool {
        let zone = self.labels.as_times().and_then(Times::zone);
        match &self.horizon.hours[..] {
            [] => !interval.is_empty(),
            hours => !Hours::ranges(hours, zone, interval).is_empty(),
        }
    }

    /// The longest spacing, in ticks, at which the deadline and the hours begin and end between steps. It is never
    /// made shorter than a minute. `None` unless the steps are evenly spaced times.
    pub fn whole_spacing(&self) -> Option<i64> {
        let times = self.whole().labels.as_times()?;
        let spans = Hours::ranges(&self.horizon.hours, times.zone(), times.extent());
        let deadline = self.horizon.until.map(|until| until - until.rem_euclid(MINUTE));
        let spacing = self.spacing_at(spans.iter().flat_map(|span| [span.start, span.end]).chain(deadline))?;
        Some(if spacing % MINUTE == 0 { spacing } else { gcd(self.spacing_at([])?, MINUTE) })
    }

    /// The longest spacing that divides the steps and has each of these ticks between two steps. Ticks outside the
    /// table do not count. `None` unless the steps are evenly spaced times.
    pub fn spacing_at(&self, ticks: impl IntoIterator<Item = i64>) -> Option<i64> {
        let times = self.whole().labels.as_times()?;
        let Spacing::Fixed(spacing) = times.spacing()? else { return None };
        let extent = times.extent();
        let within = ticks.into_iter().filter(|tick| extent.contains(tick));
        Some(within.map(|tick| tick - extent.start).fold(spacing, gcd))
    }

    /// The same table in steps of this many ticks, which divides its own. Each value is repeated. The present, the
    /// deadline and the hours are applied anew, so the parts of steps that lie within them come back.
    ///
    /// # Errors
    /// If the steps are not evenly spaced times, or the finer ones are too many.
    pub fn finer(&self, spacing: i64) -> Result<Self> {
        let whole = self.whole();
        let uneven = || Error::input("only steps that are evenly spaced times can be made finer");
        let (times, own) = whole.labels.as_times().zip(self.spacing_at([])).ok_or_else(uneven)?;
        if gcd(own, spacing) == own {
            return Ok(self.clone());
        }
        // Days are kept by the clock on the wall, but their hours are instants, of which a day may have 23 or 25.
        let of_days = self.horizon.zone.as_ref().filter(|_| times.zone().is_none() && spacing % DAY != 0);
        let instant = |tick: i64| of_days.map_or(tick, |zone| zone.instants(tick)[0]);
        let steps = Vec::from_iter((0..times.count()).map(|step| instant(times.begin(step))..instant(times.end(step))));
        let spacing = steps.iter().map(|step| step.end - step.start).fold(spacing, gcd);
        let (finer_times, rows) = divided(&steps, spacing, of_days.or(times.zone()))?;

        let Horizon { at, until, deadline_beyond, .. } = self.horizon;
        let horizon = Horizon {
            at: at.map(instant),
            until: until.map(instant),
            deadline_beyond: deadline_beyond.map(instant),
            ..self.horizon.clone()
        };
        let finer_times = finer_times.spelt(times.date_order(), times.is_dateless());
        Ok(Self { horizon, long_intervals: Vec::new(), ..self.showing(whole, rows, finer_times) }.cut_to_horizon())
    }

    /// The same table, closed outside these hours too. They take the place of its own in its horizon.
    ///
    /// # Errors
    /// If the steps are not times, or their labels are in UTC and no zone was named.
    pub fn within_hours(&self, hours: Vec<Hours>) -> Result<Self> {
        if hours.is_empty() {
            return Ok(self.clone());
        }
        if self.labels.as_times().is_none() {
            return Err(Error::worded(|shell| format!("{} needs steps that are times", shell.option("hours"))));
        }
        self.horizon.require_zone("hours")?;
        let Self { source, format, labels, .. } = self.whole().clone();
        let horizon = Horizon { hours, ..self.horizon.clone() };
        Ok(Self { source, format, labels, horizon, uncut: None, ..self.clone() }.cut_to_horizon())
    }

    /// Drops the steps that have ended or end after the deadline, and closes those not wholly within the hours.
    ///
    /// A table cannot be empty, so if the deadline falls within the first step, that one stays and is closed.
    #[must_use]
    pub fn cut_to_horizon(self) -> Self {
        let Some(times) = self.labels.as_times() else { return self };
        let has_ended = |&step: &usize| self.horizon.at.is_some_and(|at| times.end(step) <= at);
        let first = (0..times.count() - 1).take_while(has_ended).count();
        let in_time = (first..times.count()).take_while(|&step| self.ends_in_time(times, step)).count();
        let kept = first..first + in_time.max(1);
        let coverage = Hours::coverage(&self.horizon.hours, times);
        let is_open = |step: usize| in_time > 0 && coverage[step] == Coverage::Whole;
        let rows = Vec::from_iter(kept.clone().map(|step| is_open(step).then_some(step as u32)));
        if rows.len() == times.count() && !rows.contains(&None) {
            return self;
        }
        let cut = self.showing(&self, rows, times.part(kept));
        Self { uncut: Some(Arc::new(self)), ..cut }
    }

    /// Refuses a table of which the deadline or the hours leave no step. Finer steps may fit where these do not, so
    /// it is asked only once the steps are final.
    ///
    /// # Errors
    /// If no step lies wholly within the hours and before the deadline.
    pub fn require_open_step(&self) -> Result<()> {
        let Some(times) = self.labels.as_times() else { return Ok(()) };
        let length = || times.spacing().map_or(String::new(), |spacing| format!(", as each lasts {spacing}"));
        if !self.ends_in_time(times, 0) {
            let end = times.spell(times.end(0));
            return Err(Error::worded(|shell| {
                format!("no step is left by {}{}: the first ends at {end}", shell.option("until"), length())
            }));
        }
        let hours = &self.horizon.hours;
        if hours.is_empty() || Hours::coverage(hours, times).contains(&Coverage::Whole) {
            return Ok(());
        }
        let why = match self.has_open_hours(times.extent()) {
            true => length(),
            false => {
                format!("; they run from {} until {}", times.spell(times.begin(0)), times.spell(times.extent().end))
            }
        };
        let error = Error::input(format!("no step lies within {}{why}", listed(hours.iter().map(Hours::to_string))));
        Err(error.within(|shell| shell.option("hours")))
    }

    fn ends_in_time(&self, times: &Times, step: usize) -> bool {
        self.horizon.until.is_none_or(|until| times.end(step) <= until)
    }

    /// The table with the steps that lie only partly within the horizon.
    fn whole(&self) -> &Self {
        self.uncut.as_deref().unwrap_or(self)
    }

    /// This table with other steps, each of which shows a row of `cells`.
    fn showing(&self, cells: &Self, rows: Vec<Option<u32>>, times: Times) -> Self {
        let source = Resampled::new(cells.clone(), rows);
        Self { format: source.format(), source: Arc::new(source), labels: times.into(), uncut: None, ..self.clone() }
    }
}

/// Divides steps into parts of one length. Returns the parts' times, and the step that each is a part of.
fn divided(steps: &[Range<i64>], spacing: i64, zone: Option<&Zone>) -> Result<(Times, Vec<Option<u32>>)> {
    let count: u64 = steps.iter().map(|step| ((step.end - step.start) / spacing) as u64).sum();
    if count > LONGEST_SIDE as u64 || Resources::new().afford(count * STEP_BYTES).is_err() {
        let why = format!("{count} steps of {} are too many to hold; plan a shorter time", Spacing::Fixed(spacing));
        return Err(Error::new(ErrorKind::TooLarge, why));
    }
    let parts = steps
        .iter()
        .zip(0..)
        .flat_map(|(step, row)| step.clone().step_by(spacing as usize).map(move |tick| (tick, Some(row))));
    let (ticks, rows) = parts.unzip();
    Ok((Times::spaced(ticks, zone.cloned(), Some(Spacing::Fixed(spacing))), rows))
}
