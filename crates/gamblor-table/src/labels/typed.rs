//! A time that a user has typed as the value of an option.

use super::calendar::{DAY, midnight};
use super::{Extent, Spelt, Zone};
use crate::Result;
use crate::choices::DateOrder;

/// A date, a date with a time of day, or a time of day alone.
#[derive(Clone, Copy, Debug)]
pub struct TypedTime {
    spelt: Spelt,
    /// With no date, it counts from midnight.
    wall: i64,
}

impl TypedTime {
    /// `order` is that of the file's dates, which an option may follow.
    pub fn parse(text: &str, order: Option<DateOrder>) -> Result<Self> {
        // In a cell, `05:00-06:00` is a range, so a time of day is read with its offset only after a date.
        let on_day_zero = Spelt::parse(&format!("1970-01-01 {}", text.trim()));
        let with_offset = on_day_zero.filter(|spelt| spelt.offset.is_some() && text.contains(':'));
        if let Some((spelt, wall)) = with_offset.and_then(|spelt| Some((spelt, spelt.wall(None)?))) {
            return Ok(Self { spelt: Spelt { extent: Extent::Clock, ..spelt }, wall });
        }
        let (spelt, wall) = Spelt::of_option(text, order)?;
        Ok(Self { spelt, wall })
    }

    /// Whether it has a time of day, and does not say in which zone.
    pub fn needs_zone(self) -> bool {
        self.spelt.offset.is_none() && self.spelt.extent.length().is_none()
    }

    /// Whether it says that it is in UTC.
    pub fn is_utc(self) -> bool {
        self.spelt.offset == Some(0)
    }

    /// The same time with a date: a time of day alone becomes the first such at or after a tick.
    #[must_use]
    pub fn not_before(self, tick: i64, zone: Option<&Zone>) -> Self {
        if self.spelt.extent != Extent::Clock {
            return self;
        }
        let start = zone.map_or(tick, |zone| tick + self.spelt.offset.unwrap_or_else(|| zone.offset(tick)));
        let today = midnight(start) + self.wall;
        let wall = if today < start { today + DAY } else { today };
        Self { spelt: Spelt { extent: Extent::Moment, ..self.spelt }, wall }
    }

    /// The same time a day earlier.
    #[must_use]
    pub fn day_before(self) -> Self {
        Self { wall: self.wall - DAY, ..self }
    }

    /// Whether it is a time of day alone.
    pub fn is_dateless(self) -> bool {
        self.spelt.extent == Extent::Clock
    }

    /// The first tick that it names. In the hour that clocks repeat, that is the earlier one.
    pub fn first_tick(self, zone: Option<&Zone>) -> i64 {
        self.ticks(self.wall, zone)[0]
    }

    /// The last tick that it names, which for a date is the last of that day.
    pub fn last_tick(self, zone: Option<&Zone>) -> i64 {
        let wall = self.spelt.extent.length().map_or(self.wall, |length| length.after(self.wall, 1) - 1);
        self.ticks(wall, zone)[1]
    }

    fn ticks(self, wall: i64, zone: Option<&Zone>) -> [i64; 2] {
        match (zone, self.spelt.offset_in(zone, wall)) {
            (None, _) => [wall; 2],
            (Some(_), Some(offset)) => [wall - offset; 2],
            (Some(zone), None) => zone.instants(wall),
        }
    }
}
