//! The options that choose steps by their times.

use crate::wording::*;
use crate::{DateOrder, Options};
use gamblor_table::Span;
use gamblor_table::labels::calendar::{DAY, HOUR, midnight};
use gamblor_table::labels::{Extent, Spelt, Times, Zone};

/// `from`, `at`, `to` and `until`, as ticks of a series.
#[derive(Clone, Copy)]
pub(super) struct TimeBounds {
    pub(super) from: Option<i64>,
    pub(super) at: Option<i64>,
    /// The last tick at which a step may begin.
    pub(super) to: Option<i64>,
    /// The first tick at which no step may begin.
    pub(super) before: i64,
    pub(super) until: Option<i64>,
}

impl TimeBounds {
    /// A time of day with no date is the first such after `at` or `from`, or after the series' `first` tick.
    pub(super) fn new(
        options: &Options,
        zone: Option<&Zone>,
        order: Option<DateOrder>,
        first: i64,
        dateless: bool,
    ) -> Result<Self> {
        let wall = |tick: i64| zone.map_or(tick, |zone| zone.wall(tick));
        let tick = |option: &str, text: &Option<String>, start: i64| -> Result<Option<i64>> {
            let Some(text) = text else { return Ok(None) };
            let text = if option == "at" && is_now(text) { &now(zone.is_some(), dateless) } else { text };
            let (spelt, mut time) = Spelt::of_option(text, order).in_option(option)?;
            if spelt.extent == Extent::Clock {
                time += midnight(wall(start));
                // 04:00 in a series that begins at 05:00 means its beginning, unless a later time is being sought.
                let grace = if ["from", "at"].contains(&option) { 12 * HOUR } else { 0 };
                time += if time + grace < wall(start) { DAY } else { 0 };
            }
            if option == "to" {
                time = spelt.extent.length().map_or(time, |length| length.after(time, 1) - 1);
            }
            Ok(Some(match (zone, spelt.offset_in(zone, time)) {
                (None, _) => time,
                (Some(_), Some(offset)) => time - offset,
                // Of the hour that clocks repeat, both are within; the hour that they skip lies between its neighbours.
                (Some(zone), None) => zone.instants(time)[usize::from(option == "to")],
            }))
        };
        let from = tick("from", &options.from, first)?;
        let at = tick("at", &options.at, from.unwrap_or(first))?;
        let start = at.max(from).unwrap_or(first);
        let (to, until) = (tick("to", &options.to, start)?, tick("until", &options.until, start)?);
        Ok(Self { from, at, to, before: to.map_or(i64::MAX, |to| to + 1).min(until.unwrap_or(i64::MAX)), until })
    }

    /// The same as a zone's clocks show them, for a series that is kept by those.
    pub(super) fn on_wall(self, zone: Option<&Zone>) -> Self {
        let wall = |tick: i64| zone.filter(|_| tick < i64::MAX).map_or(tick, |zone| zone.wall(tick));
        let [from, at, to, until] = [self.from, self.at, self.to, self.until].map(|tick| tick.map(wall));
        Self { from, at, to, until, before: wall(self.before) }
    }

    /// Whether a step may begin at this tick. Whether it ends in time is known only once its length is.
    pub(super) fn contain(&self, tick: i64) -> bool {
        self.from.is_none_or(|from| from <= tick) && tick < self.before
    }
}

pub(super) fn is_now(time: &str) -> bool {
    time.trim().eq_ignore_ascii_case("now")
}

/// The present, as an instant for a series that has a zone, and else as this machine's clock shows it.
fn now(has_zone: bool, dateless: bool) -> String {
    match (has_zone, dateless) {
        (true, _) => jiff::Timestamp::now().to_string(),
        (false, false) => jiff::Zoned::now().datetime().to_string(),
        (false, true) => jiff::Zoned::now().time().to_string(),
    }
}

/// The length of the steps that `every` asks for, in ticks.
pub(super) fn every(options: &Options) -> Result<Option<i64>> {
    let length = |span: Span| match span {
        Span::Time(length) if (1..=36_500 * DAY as u128).contains(&length.as_micros()) => Ok(length.as_micros() as i64),
        _ => Err(fault!("{span} is not a step's length; try 15m, 1h or 1d")),
    };
    options.every.map(length).transpose().in_option("every")
}

/// When some hours of the day, given as `18:00..07:00`, begin and end, in ticks since midnight.
pub(super) fn hours(hours: &str) -> Result<(i64, i64)> {
    let time = |text: &str| match text.trim().parse::<i64>() {
        Ok(hour @ 0..=24) => Some(hour * HOUR),
        _ => Spelt::parse(text).filter(|spelt| spelt.extent == Extent::Clock)?.wall(None),
    };
    let ends = hours.split_once("..").or(hours.split_once('-')).and_then(|(from, until)| time(from).zip(time(until)));
    ends.ok_or_else(|| fault!("\"{hours}\" is not a span of hours such as 18:00..07:00"))
}

/// For each step, whether it falls outside some hours of the day.
pub(super) fn off_hours(hours: &str, times: &Times) -> Result<Vec<bool>> {
    let (from, until) = self::hours(hours)?;
    let open = (until - from - 1).rem_euclid(DAY) + 1;
    // The last moment is looked up on the wall too, as the clocks may change within a step.
    let into = |tick: i64| (times.wall(tick) - from).rem_euclid(DAY);
    let is_within = |step: usize| {
        let (begin, last) = (times.begin(step), times.begin(step).max(times.end(step) - 1));
        open == DAY || (into(begin) <= into(last) && into(last) < open && last - begin < open + HOUR)
    };
    let off: Vec<bool> = (0..times.count()).map(|step| !is_within(step)).collect();
    if !off.contains(&false) {
        let length = times.spacing().map_or(String::new(), |spacing| format!(", as each lasts {spacing}"));
        return Err(fault!("no step lies within {hours}{length}"));
    }
    Ok(off)
}
