//! What the rules say about the lengths of steps and the times of day.

use std::ops::Range;

use gamblor_table::Located;
use gamblor_table::labels::{Hours, Times, TypedTime, merged};

use super::interval::{Interval, IntervalKind};
use super::options::Rules;
use super::per::Per;
use super::profile::Profile;
use crate::{Error, Limit, Result, Span, StepName, Table};

impl Rules {
    /// The first option that counts steps rather than time, and so would change its meaning if steps were made finer.
    pub(crate) fn bare_steps(&self) -> Option<&'static str> {
        let is_bare = |span: Option<Span>| matches!(span, Some(Span::Steps(1..)));
        let limits_steps = |limit: Option<Limit>| match limit {
            Some(Limit::Single(span)) => is_bare(Some(span)),
            Some(Limit::Between(least, most)) => is_bare(least) || is_bare(most),
            Some(Limit::All) | None => false,
        };
        let options = [
            ("length", limits_steps(self.length)),
            ("quota", limits_steps(self.quota)),
            ("rest", limits_steps(self.rest)),
            ("min-stay", is_bare(self.min_stay)),
            ("running", is_bare(self.running)),
            ("rested", is_bare(self.rested)),
            ("per", matches!(self.per, Some(Per::Every(Span::Steps(_))))),
            ("profile", matches!(self.profile, Some(Profile::Weights(_) | Profile::Powers(_)))),
            ("pin", self.pins.iter().any(|(step, _)| matches!(step, StepName::Index(_)))),
            ("step-cost", self.step_cost.is_some()),
            ("hops", self.hops.is_some()),
        ];
        options.into_iter().find(|&(_, counts_steps)| counts_steps).map(|(name, _)| name)
    }

    /// Refuses a time of day with no zone, where the table's labels are in UTC and no zone was named.
    pub(crate) fn require_zones(&self, table: &Table) -> Result<()> {
        let needs_zone = |text: &str| TypedTime::parse(text, None).is_ok_and(TypedTime::needs_zone);
        let is_local = |interval: &Interval| match &interval.0 {
            IntervalKind::Recurring(_) => true,
            IntervalKind::Once { from, until } => needs_zone(from) || needs_zone(until),
        };
        let options = [
            ("per", matches!(self.per, Some(Per::Day(Some(_)) | Per::Week(Some(_)) | Per::Month(Some(_))))),
            ("pin", self.pins.iter().any(|(step, _)| matches!(step, StepName::Label(label) if needs_zone(label)))),
            ("on", self.on.iter().any(is_local)),
            ("fee", self.fees.iter().any(|fee| fee.hours.is_some())),
        ];
        let mut local = options.into_iter().filter(|&(_, has_time_of_day)| has_time_of_day);
        local.try_for_each(|(option, _)| table.horizon.require_zone(option))
    }

    /// The ticks at which the load must be on, sorted and apart. An interval with dates may reach beyond the table.
    pub(crate) fn on_ticks(&self, table: &Table) -> Result<Vec<Range<i64>>> {
        let mut ranges = Vec::new();
        for interval in &self.on {
            let times = table.labels.as_times().ok_or_else(|| Error::input("the steps are not times"));
            let own = times.and_then(|times| ticks(interval, times));
            ranges.extend(own.in_option("on")?);
        }
        Ok(merged(ranges))
    }
}

fn ticks(interval: &Interval, times: &Times) -> Result<Vec<Range<i64>>> {
    let zone = times.zone();
    let (from, until) = match &interval.0 {
        IntervalKind::Recurring(hours) => return Ok(Hours::ranges(&[*hours], zone, times.extent())),
        IntervalKind::Once { from, until } => (from, until),
    };
    let start = TypedTime::parse(from, times.date_order())?.not_before(times.begin(0), zone).first_tick(zone);
    let end = TypedTime::parse(until, times.date_order())?.not_before(start, zone).first_tick(zone);
    if end <= start {
        return Err(Error::input(format!("{until} is not after {from}")));
    }
    Ok(Vec::from_iter(Some(start..end)))
}
