//! The options that choose steps by their times.

use crate::{DateOrder, Options};
use gamblor_table::labels::calendar::{DAY, HOUR, midnight};
use gamblor_table::labels::{Extent, Spelt, Times, Zone};
use gamblor_table::{Error, Result, Span};

/// `from`, `to` and `until`, as ticks of a series.
pub(super) struct Bounds {
    pub(super) from: Option<i64>,
    /// The first tick at which no step may begin.
    before: i64,
    pub(super) until: Option<i64>,
}

impl Bounds {
    /// A time of day with no date is the first such after `from`, or after the series' `first` tick.
    pub(super) fn new(options: &Options, zone: Option<&Zone>, order: Option<DateOrder>, first: i64) -> Result<Self> {
        let wall = |tick: i64| zone.map_or(tick, |zone| zone.wall(tick));
        let tick = |option: &str, text: &Option<String>, start: i64| -> Result<Option<i64>> {
            let Some(text) = text else { return Ok(None) };
            let (spelt, mut time) =
                Spelt::of_option(text, order).map_err(|error| error.within(|shell| shell.option(option)))?;
            if spelt.extent == Extent::Clock {
                let is_past = midnight(wall(start)) + time < wall(start);
                // 04:00 in a series that begins at 05:00 means its beginning, unless a later time is being sought.
                time += midnight(wall(start))
                    + if is_past && (option != "from" || wall(start) - midnight(wall(start)) - time > 12 * HOUR) {
                        DAY
                    } else {
                        0
                    };
            }
            if option == "to" {
                time = spelt.extent.length().map_or(time, |length| length.after(time, 1) - 1);
            }
            Ok(Some(match (zone, spelt.offset) {
                (None, _) => time,
                (Some(_), Some(offset)) => time - offset,
                // Of the hour that clocks repeat, both are within; the hour that they skip lies between its neighbours.
                (Some(zone), None) => zone.instants(time)[usize::from(option == "to")],
            }))
        };
        let from = tick("from", &options.from, first)?;
        let [to, until] = [("to", &options.to), ("until", &options.until)]
            .map(|(option, text)| tick(option, text, from.unwrap_or(first)));
        let until = until?;
        Ok(Self { from, before: to?.map_or(i64::MAX, |to| to + 1).min(until.unwrap_or(i64::MAX)), until })
    }

    /// Whether a step may begin at this tick. Whether it ends in time is known only once its length is.
    pub(super) fn contain(&self, tick: i64) -> bool {
        self.from.is_none_or(|from| from <= tick) && tick < self.before
    }
}

/// The length of the steps that `every` asks for, in ticks.
pub(super) fn every(options: &Options) -> Result<Option<i64>> {
    let length = |span: Span| match span {
        Span::Time(length) if (1..=36_500 * DAY as u128).contains(&length.as_micros()) => Ok(length.as_micros() as i64),
        _ => Err(Error::input(format!("{span} is not a step's length; try 15m, 1h or 1d"))
            .within(|shell| shell.option("every"))),
    };
    options.every.map(length).transpose()
}

/// For each step, whether it falls outside some hours of the day, given as `18:00..07:00`.
pub(super) fn off_hours(hours: &str, times: &Times) -> Result<Vec<bool>> {
    let time = |text: &str| match text.trim().parse::<i64>() {
        Ok(hour @ 0..=24) => Some(hour * HOUR),
        _ => Spelt::parse(text).filter(|spelt| spelt.extent == Extent::Clock)?.wall(None),
    };
    let ends = hours.split_once("..").or(hours.split_once('-')).and_then(|(from, until)| time(from).zip(time(until)));
    let (from, until) =
        ends.ok_or_else(|| Error::input(format!("\"{hours}\" is not a span of hours such as 18:00..07:00")))?;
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
        return Err(Error::input(format!("no step lies within {hours}{length}")));
    }
    Ok(off)
}
