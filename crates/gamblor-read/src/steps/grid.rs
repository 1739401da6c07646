//! The ticks at which steps may begin.

use gamblor_table::labels::calendar::{HOUR, midnight};
use gamblor_table::labels::{Spacing, Times, Zone};

pub(super) struct StepGrid<'a> {
    /// The zone whose wall clock the steps follow, if they do. Days do, as they differ in length.
    pub(super) by_wall: Option<&'a Zone>,
    /// One of its ticks; with no spacing, all of them.
    ticks: Vec<i64>,
    pub(super) spacing: Option<Spacing>,
}

impl<'a> StepGrid<'a> {
    /// Steps of one length, counted from the midnight before `start`. Those of over an hour follow the clock.
    pub(super) fn every(length: i64, zone: Option<&'a Zone>, start: i64) -> Self {
        let wall = zone.map_or(start, |zone| zone.wall(start));
        let by_wall = zone.filter(|_| length > HOUR);
        let origin = if by_wall.is_some() { midnight(wall) } else { start - (wall - midnight(wall)) };
        Self { by_wall, ticks: vec![origin], spacing: Some(Spacing::Fixed(length)) }
    }

    /// The steps that some times show, which are in this zone.
    pub(super) fn of(times: &Times, zone: Option<&'a Zone>) -> Self {
        let ticks = (0..times.count()).map(|step| times.begin(step)).collect();
        Self { by_wall: zone.filter(|_| times.zone().is_none()), ticks, spacing: times.spacing() }
    }

    /// A record's key as a tick of this grid, which may be a wall tick.
    pub(super) fn tick(&self, key: i64) -> i64 {
        self.by_wall.map_or(key, |zone| zone.wall(key))
    }

    /// The reverse of [`tick`](Self::tick).
    pub(super) fn key(&self, tick: i64) -> i64 {
        self.by_wall.map_or(tick, |zone| zone.instants(tick)[0])
    }

    /// The tick at which the step begins that a key is in.
    pub(super) fn step_of(&self, key: i64) -> i64 {
        let tick = self.tick(key);
        match self.spacing {
            Some(Spacing::Fixed(length)) => tick - (tick - self.ticks[0]).rem_euclid(length),
            _ => self.ticks[self.ticks.partition_point(|&other| other <= tick).saturating_sub(1)],
        }
    }

    /// When the step ends that begins at a tick.
    pub(super) fn next(&self, tick: i64) -> i64 {
        let listed = || self.ticks.get(self.ticks.partition_point(|&other| other <= tick)).copied().unwrap_or(tick + 1);
        self.spacing.map_or_else(listed, |spacing| spacing.after(tick, 1))
    }
}
