//! A forecast of a power from its own history: the mean of the last week, by time of day.

use std::ops::Range;

use gamblor_table::units::Unit;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

use crate::client::HomeAssistant;
use crate::entity::Id;
use crate::error::{Error, Result};
use crate::timeline::Timeline;

const DAYS: i32 = 7;
const DAY: SignedDuration = SignedDuration::from_hours(24);

/// The history is kept as a mean for each quarter of an hour.
const SLOT: SignedDuration = SignedDuration::from_mins(15);
const SLOTS_A_DAY: usize = 96;

/// The last week of a power sensor, in kW.
#[derive(Clone, Debug)]
pub struct PowerHistory {
    entity: Id,
    /// The unit that the user states, in place of the entity's.
    stated_unit: Option<String>,
    /// The unit of its readings, once the entity has been seen.
    unit: Option<Unit>,
    zone: TimeZone,
    /// The start and the mean of each slot that has a value, in order.
    slots: Vec<(Timestamp, f64)>,
    read_until: Timestamp,
    /// The forecast for each slot of the day.
    profile: Vec<Option<f64>>,
}

impl PowerHistory {
    /// A history that has not been read yet. `zone` tells the time of day.
    pub fn new(entity: Id, stated_unit: Option<String>, zone: TimeZone) -> Self {
        Self {
            entity,
            stated_unit,
            unit: None,
            zone,
            slots: Vec::new(),
            read_until: Timestamp::MIN,
            profile: Vec::new(),
        }
    }

    /// The sensor that is read.
    pub fn entity(&self) -> &Id {
        &self.entity
    }

    /// Reads the slots that have ended since the last call, a day at a time so that no reply is large.
    ///
    /// `left_out` gives the part of a slot's mean that is not to be forecast, because loads of the plan drew it.
    pub fn update(
        &mut self,
        home: &HomeAssistant,
        now: Timestamp,
        left_out: impl Fn(&Range<Timestamp>) -> f64,
    ) -> Result<()> {
        let unit_in_kilowatts = self.unit(home)?.watt_hours().to_f64() / 1000.0;
        let end = now - SignedDuration::from_nanos(now.as_nanosecond().rem_euclid(SLOT.as_nanos()) as i64);
        let week_ago = end - DAY * DAYS;
        self.read_until = self.read_until.max(week_ago);
        while self.read_until < end {
            let time = self.read_until..end.min(self.read_until + DAY);
            let readings = Timeline::of_changes(&home.history(&self.entity, time.clone())?, time.end);
            for slot in slots(&time) {
                if let Some(mean) = readings.mean(&slot).map(|mean| mean * unit_in_kilowatts) {
                    // A switch may be on while its load draws nothing, as with a full car or a thermostat.
                    let rest = (mean - left_out(&slot)).max(mean.min(0.0));
                    self.slots.push((slot.start, rest));
                }
            }
            self.read_until = time.end;
        }
        // A sensor that has been silent for a week keeps its last forecast.
        if self.slots.last().is_some_and(|&(start, _)| start >= week_ago) {
            self.slots.retain(|&(start, _)| start >= week_ago);
            self.profile = self.means_by_time_of_day();
        }
        Ok(())
    }

    fn unit(&mut self, home: &HomeAssistant) -> Result<Unit> {
        if self.unit.is_none() {
            // The state is read even if the unit is stated, since the history of an unknown entity is merely empty.
            let state = home.state(&self.entity)?;
            self.unit = self.stated_unit.as_deref().or(state.unit()).map(str::trim).and_then(Unit::of_power);
        }
        let advice = "if it shows no unit, state its `unit`";
        self.unit.ok_or_else(|| Error::mistake(format!("{} must be a power in W, kW or MW; {advice}", self.entity)))
    }

    fn means_by_time_of_day(&self) -> Vec<Option<f64>> {
        let mut values = vec![Vec::new(); SLOTS_A_DAY];
        for &(start, value) in &self.slots {
            values[self.slot_of_day(start)].push(value);
        }
        values.into_iter().map(mean).collect()
    }

    fn slot_of_day(&self, time: Timestamp) -> usize {
        let seconds = time.as_second() + i64::from(self.zone.to_offset(time).seconds());
        (seconds.rem_euclid(DAY.as_secs()) / SLOT.as_secs()) as usize
    }

    /// The power to expect over a time. A time of day with no history yet takes the mean of all the others.
    pub fn forecast(&self, time: &Range<Timestamp>) -> Option<f64> {
        let known = slots(time).filter_map(|slot| *self.profile.get(self.slot_of_day(slot.start))?);
        mean(known).or_else(|| mean(self.profile.iter().flatten().copied()))
    }
}

fn slots(time: &Range<Timestamp>) -> impl Iterator<Item = Range<Timestamp>> + use<> {
    let end = time.end;
    let starts = std::iter::successors(Some(time.start), |&start| Some(start + SLOT));
    starts.take_while(move |&start| start < end).map(|start| start..start + SLOT)
}

fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}
