//! When a switch has been on, whoever switched it.

use std::ops::Range;

use jiff::{SignedDuration, Timestamp};

use crate::client::HomeAssistant;
use crate::entity::{Change, Id};
use crate::error::Result;

/// The log reaches back this far: the longest period, a month, and a day more.
const MEMORY: SignedDuration = SignedDuration::from_hours(32 * 24);

/// A switch's history, kept up to date. While the switch is unavailable, it is taken to stay as it was.
#[derive(Clone, Debug)]
pub struct SwitchLog {
    entity: Id,
    /// The times at which it went on and off, by turns. The first is a time at which it went on.
    edges: Vec<Timestamp>,
    /// When the state that was last seen began, or `None` before the first look.
    seen: Option<Timestamp>,
}

impl SwitchLog {
    /// A log that has not been read yet.
    pub fn new(entity: Id) -> Self {
        Self { entity, edges: Vec::new(), seen: None }
    }

    /// Whether the history has been read at all.
    pub fn is_known(&self) -> bool {
        self.seen.is_some()
    }

    /// Reads what has happened since the last look. The history is asked for only if the switch has changed.
    pub fn update(&mut self, home: &HomeAssistant, now: Timestamp) -> Result<()> {
        let latest = home.find(&self.entity)?.map(|state| state.latest);
        if self.is_known() && latest.as_ref().is_none_or(|latest| Some(latest.time) == self.seen) {
            return Ok(());
        }
        let since = self.seen.map_or(now - MEMORY, |seen| seen.min(now));
        let history = home.history(&self.entity, since..now);
        // The recorder writes every few seconds, so the history may lack the latest change.
        for change in history.iter().flatten().chain(&latest) {
            self.record(change);
        }
        match history {
            Ok(_) => self.seen = Some(latest.map_or(now, |latest| latest.time)),
            Err(error) if !self.is_known() => {
                self.edges.clear();
                return Err(error);
            }
            // The latest change is recorded, and the history is asked for again at the next look.
            Err(_) => {}
        }
        let forgotten = self.edges.partition_point(|&time| time < now - MEMORY) / 2 * 2;
        self.edges.drain(..forgotten);
        Ok(())
    }

    fn record(&mut self, change: &Change) {
        let is_later = self.edges.last().is_none_or(|&last| last <= change.time);
        if is_later && change.is_on() == Some(!self.is_on()) {
            self.edges.push(change.time);
        }
    }

    /// Whether the switch is on.
    pub fn is_on(&self) -> bool {
        self.edges.len() % 2 == 1
    }

    /// The times in which it was on, in order. If it is on, the last of them ends at `now`.
    pub fn runs(&self, now: Timestamp) -> Vec<Range<Timestamp>> {
        // Home Assistant's clock may be a little ahead of this machine's.
        let run = |edges: &[Timestamp]| edges[0].min(now)..edges.get(1).map_or(now, |&end| end.min(now));
        self.edges.chunks(2).map(run).collect()
    }
}
