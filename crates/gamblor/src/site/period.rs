//! The days, weeks and months in which a load's needs are counted, before and beyond any table.

use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, civil, midnight, tick};
use gamblor_table::labels::{Hours, Zone};

use crate::Per;

/// A period with no open hours is passed over. Hours come round each week, so one of any eight has some.
const MOST_PASSED_OVER: usize = 8;

/// The periods of one load.
pub(super) struct Periods<'a> {
    pub(super) per: Per,
    pub(super) hours: &'a [Hours],
    pub(super) zone: &'a Zone,
}

/// A period in which a load may still run.
pub(super) struct OpenPeriod {
    pub(super) ticks: Range<i64>,
    /// When its last open hours end.
    pub(super) deadline: i64,
}

impl Periods<'_> {
    /// The first period that has open hours after a time. `None` for periods that do not follow the calendar.
    pub(super) fn first_open(&self, after: i64) -> Option<OpenPeriod> {
        let periods = std::iter::successors(self.around(after), |period| self.around(period.end));
        periods.take(MOST_PASSED_OVER).find_map(|ticks| {
            let deadline = match self.hours {
                [] => ticks.end,
                hours => Hours::ranges(hours, Some(self.zone), ticks.start.max(after)..ticks.end).last()?.end,
            };
            Some(OpenPeriod { ticks, deadline })
        })
    }

    /// The period in which an instant lies.
    fn around(&self, instant: i64) -> Option<Range<i64>> {
        let by_wall = self.on_wall(self.zone.wall(instant))?;
        // A boundary that clocks repeat is passed the first time.
        let first_instant = |wall: i64| self.zone.instants(wall).into_iter().min().unwrap_or(wall);
        let period = first_instant(by_wall.start)..first_instant(by_wall.end);
        if instant < period.end {
            return Some(period);
        }
        Some(period.end..first_instant(self.on_wall(by_wall.end)?.end))
    }

    fn on_wall(&self, wall: i64) -> Option<Range<i64>> {
        let (Per::Day(stated) | Per::Week(stated) | Per::Month(stated)) = self.per else { return None };
        let by_hours = self.hours.first().map_or(0, |hours| hours.begins());
        let begins = stated.map_or(by_hours, |time| time.as_micros() as i64 % DAY);
        let day = midnight(wall - begins);
        let date = civil(day).date();
        let days = match self.per {
            Per::Week(_) => {
                let monday = day - i64::from(date.weekday().to_monday_zero_offset()) * DAY;
                monday..monday + 7 * DAY
            }
            Per::Month(_) => tick(date.first_of_month().into())..tick(date.last_of_month().into()) + DAY,
            _ => day..day + DAY,
        };
        Some(days.start + begins..days.end + begins)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn instant(text: &str) -> i64 {
        text.parse::<jiff::Timestamp>().unwrap().as_microsecond()
    }

    #[test]
    fn the_first_open_period_is_tonight_once_the_morning_is_over() {
        let zone = Zone::named("Europe/Stockholm").unwrap();
        let hours = ["Mon-Sat 18:00..07:00".parse().unwrap()];
        let nights = Periods { per: Per::Day(None), hours: &hours, zone: &zone };
        for (now, start, deadline) in [
            ("2026-03-28T06:59+01:00", "2026-03-27T18:00+01:00", "2026-03-28T07:00+01:00"),
            ("2026-03-28T07:00+01:00", "2026-03-28T18:00+01:00", "2026-03-29T07:00+02:00"),
            ("2026-03-29T12:00+02:00", "2026-03-30T18:00+02:00", "2026-03-31T07:00+02:00"),
        ] {
            let period = nights.first_open(instant(now)).unwrap();
            assert_eq!([period.ticks.start, period.deadline], [start, deadline].map(instant), "{now}");
        }
    }

    #[test]
    fn weeks_begin_on_monday_and_months_on_the_first() {
        let zone = Zone::named("UTC").unwrap();
        let around = |per: &str| {
            Periods { per: per.parse().unwrap(), hours: &[], zone: &zone }.around(instant("2026-03-01T05:00Z"))
        };
        assert_eq!(around("week"), Some(instant("2026-02-23T00:00Z")..instant("2026-03-02T00:00Z")));
        assert_eq!(around("month@07:00"), Some(instant("2026-02-01T07:00Z")..instant("2026-03-01T07:00Z")));
        assert_eq!(around("6h"), None);
    }
}
