//! The options that choose steps by their times.

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, civil};
use gamblor_table::labels::{Hours, TypedTime, Zone};
use gamblor_table::{Horizon, Span};

use crate::wording::*;
use crate::{DateOrder, Options};

/// What is known of a series' labels when the options are read.
pub(super) struct LabelFacts {
    /// Whether the ticks are instants. Dates are wall ticks, even where the user has named a zone.
    pub(super) are_instants: bool,
    pub(super) order: Option<DateOrder>,
    /// When the first step begins.
    pub(super) first: i64,
    pub(super) is_dateless: bool,
}

/// `from`, `at`, `to` and `until`, as ticks of a series.
#[derive(Clone, Copy)]
pub(super) struct TimeBounds {
    pub(super) from: Option<i64>,
    /// Rounded down to the minute.
    pub(super) at: Option<i64>,
    /// The last tick at which a step may begin.
    pub(super) to: Option<i64>,
    /// The first tick at which no step may begin.
    pub(super) before: i64,
    pub(super) until: Option<i64>,
}

impl TimeBounds {
    /// A time of day with no date is the first such after `at` or `from`, or after the series' first tick.
    pub(super) fn new(options: &Options, labels: &LabelFacts, horizon: &Horizon) -> Result<Self> {
        let zone = horizon.zone.as_ref();
        let of_dates = zone.filter(|_| !labels.are_instants);
        let first = of_dates.map_or(labels.first, |zone| zone.instants(labels.first)[0]);
        let typed = |option, text: &Option<String>| text.as_deref().map(|text| typed(option, text, labels, horizon));
        let from = typed("from", &options.from).transpose()?.map(|from| start_tick(from, first, zone));
        let at = typed("at", &options.at).transpose()?.map(|at| start_tick(at, from.unwrap_or(first), zone));
        let at = at.map(|at| at - at.rem_euclid(MINUTE));

        let start = at.max(from).unwrap_or(first);
        let to = typed("to", &options.to).transpose()?.map(|to| to.not_before(start, zone).last_tick(zone));
        let until = typed("until", &options.until).transpose()?;
        let until = until.map(|until| until.not_before(start, zone).first_tick(zone));
        let before = to.map_or(i64::MAX, |to| to + 1).min(until.unwrap_or(i64::MAX));
        Ok(Self { from, at, to, before, until }.on_wall(of_dates))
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

    /// The earlier of `until` and the tick after `to`, if either is given.
    pub(super) fn deadline(&self) -> Option<i64> {
        Some(self.before).filter(|&before| before < i64::MAX)
    }
}

/// Reads an option's time, and refuses it if it and the labels may be on different clocks.
fn typed(name: &str, text: &str, labels: &LabelFacts, horizon: &Horizon) -> Result<TypedTime> {
    let text = if name == "at" && is_now(text) { &now(horizon.zone.is_some(), labels.is_dateless) } else { text };
    let time = TypedTime::parse(text, labels.order).in_option(name)?;
    if time.needs_zone() {
        horizon.require_zone(name)?;
    }
    if time.is_utc() && horizon.zone.is_none() && !labels.is_dateless {
        let cure = say!("give theirs, as in {} or {}", setting("tz", "Europe/Berlin"), setting("tz", "UTC"));
        return Err(fault!("{} is in UTC, but the labels have no zone; {}", option(name), cure));
    }
    Ok(time)
}

/// The tick of `from` or `at`. In a series that begins at 05:00, 04:00 means an hour before it, not the next morning.
fn start_tick(time: TypedTime, first: i64, zone: Option<&Zone>) -> i64 {
    let next = time.not_before(first, zone);
    let previous = next.day_before().first_tick(zone);
    let is_earlier_today = zone.map_or(previous, |zone| zone.wall(previous)).div_euclid(DAY)
        == zone.map_or(first, |zone| zone.wall(first)).div_euclid(DAY);
    if time.is_dateless() && is_earlier_today && first - previous <= 12 * HOUR {
        previous
    } else {
        next.first_tick(zone)
    }
}

pub(super) fn is_now(time: &str) -> bool {
    time.trim().eq_ignore_ascii_case("now")
}

/// The present, as an instant for a series that has a zone, and else as this machine's clock shows it.
fn now(has_zone: bool, is_dateless: bool) -> String {
    let instant = jiff::Timestamp::now();
    let wall = civil(Zone::system().wall(instant.as_microsecond()));
    match (has_zone, is_dateless) {
        (true, _) => instant.to_string(),
        (false, false) => wall.to_string(),
        (false, true) => wall.time().to_string(),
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

/// The part of the horizon that is known before the steps are: the zone and the hours.
pub(super) fn horizon(options: &Options, zone: Option<&Zone>) -> Result<Horizon> {
    let hours = options.hours.iter().map(|span| span.parse()).collect::<Result<Vec<Hours>>>().in_option("hours")?;
    let horizon = Horizon { hours, tz: options.tz.clone(), zone: zone.cloned(), ..Horizon::default() };
    if !horizon.hours.is_empty() {
        horizon.require_zone("hours")?;
    }
    Ok(horizon)
}
