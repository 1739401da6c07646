//! The time that the user has asked to plan, which the table's steps may cover only in part.

use crate::labels::{Hours, Zone};
use crate::{Error, Result};

/// What the reading options `at`, `from`, `until`, `to`, `hours` and `tz` came to. Ticks are those of the table's times.
#[derive(Clone, Debug, Default)]
pub struct Horizon {
    /// The present, rounded down to the minute. It lies in the first step, or before it.
    pub at: Option<i64>,
    /// No step ends after this.
    pub until: Option<i64>,
    /// Whether `at` or `from` lies at or after the start of the data, so that the user chose where the table begins.
    pub is_start_chosen: bool,
    /// Whether `until` or `to` lies at or before the end of the data, so that the user chose where the table ends.
    pub is_end_chosen: bool,
    /// When `until` or `to` asks the steps to end, if the data ends earlier.
    pub deadline_beyond: Option<i64>,
    /// The spans in which steps are open. With none, all hours are.
    pub hours: Vec<Hours>,
    /// The user's zone, as it was named.
    pub tz: Option<String>,
    /// The zone of the labels. Days and months are kept by the clock on the wall, so their times do not hold it.
    pub zone: Option<Zone>,
}

impl Horizon {
    /// Whether the labels are in UTC and the user has named no zone. Services publish so, whatever clock their
    /// readers live by.
    pub fn is_bare_utc(&self) -> bool {
        self.tz.is_none() && self.zone.as_ref().is_some_and(Zone::is_utc)
    }

    /// Refuses an option that has a time of day with no zone, if nothing says whose clock is meant.
    pub fn require_zone(&self, option: &str) -> Result<()> {
        if !self.is_bare_utc() {
            return Ok(());
        }
        let machine = Zone::system();
        let name = machine.name().filter(|_| !machine.is_utc());
        Err(Error::worded(|shell| {
            let own = match name {
                Some(name) => format!("{} for this machine's zone", shell.setting("tz", name)),
                None => format!("your zone, as in {}", shell.setting("tz", "Europe/Berlin")),
            };
            let option = shell.option(option);
            let utc = shell.setting("tz", "UTC");
            format!("the labels are in UTC, and {option} does not say whose clock it means; give {own}, or {utc}")
        }))
    }
}
