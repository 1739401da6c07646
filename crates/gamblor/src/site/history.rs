//! What a load has done, for a site that is being run.

use std::ops::Range;

/// When a load has been on. Times are in microseconds since 1970.
#[derive(Clone, Debug, Default)]
pub struct LoadHistory {
    /// In order. If it is on, the last one ends at the present.
    pub runs: Vec<Range<i64>>,
    /// Whether it is on now.
    pub is_on: bool,
    /// If a sensor says what it still needs, the time at which that was true. Otherwise the need is each period's.
    pub measured_at: Option<i64>,
}

impl LoadHistory {
    /// How long it was on between two times. It is negative if the second is the earlier.
    pub(super) fn ticks_on(&self, from: i64, until: i64) -> i64 {
        let on_before = |time: i64| {
            self.runs.iter().map(|run| time.clamp(run.start, run.end.max(run.start)) - run.start).sum::<i64>()
        };
        on_before(until) - on_before(from)
    }
}
