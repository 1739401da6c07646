//! Everything that changes something in Home Assistant: the sensors, the switches and the battery's scripts.

use gamblor_table::Mode;
use jiff::Timestamp;
use serde_json::json;

use crate::client::HomeAssistant;
use crate::devices::Devices;
use crate::entity::Id;
use crate::error::{Error, Result};
use crate::schedule::{Attributes, Schedule};

/// A script is not called again for a change of power below this many kW.
const POWER_TOLERANCE: f64 = 0.01;

/// What `sensor.gamblor_status` says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Status {
    pub(crate) state: &'static str,
    pub(crate) message: String,
}

/// Where the controller says what it does, a line at a time.
pub(crate) type Log<'a> = Box<dyn FnMut(Timestamp, &str) + 'a>;

pub(crate) struct Actor<'a> {
    home: &'a HomeAssistant,
    devices: Devices,
    /// Whether it only says what it would do.
    pub(crate) is_dry_run: bool,
    pub(crate) log: Log<'a>,
    /// For each load, whether its switch is on because the controller turned it on.
    turned_on: Vec<bool>,
    /// What the battery was last told, if that is known.
    battery_order: Option<(Mode, f64)>,
}

impl<'a> Actor<'a> {
    pub(crate) fn new(home: &'a HomeAssistant, devices: Devices, log: Log<'a>) -> Self {
        let turned_on = vec![false; devices.loads.len()];
        Self { home, devices, is_dry_run: false, log, turned_on, battery_order: None }
    }

    /// Checks that each device exists, and takes over the switches that an earlier process left on.
    pub(crate) fn prepare(&mut self) -> Result<()> {
        for entity in self.devices.entities() {
            self.home.state(entity)?;
        }
        for (load, turned_on) in self.devices.loads.iter().zip(&mut self.turned_on) {
            *turned_on = self.home.find(&load.sensor)?.is_some_and(|sensor| sensor.latest.is_on() == Some(true));
        }
        Ok(())
    }

    /// Whether Home Assistant has lost the sensors, as it does when it restarts. The battery is then told its mode again.
    pub(crate) fn notice_restart(&mut self) -> Result<bool> {
        let has_restarted = !self.is_dry_run && self.home.find(&status_sensor())?.is_none();
        if has_restarted {
            self.battery_order = None;
        }
        Ok(has_restarted)
    }

    /// Sets the sensors. The status is last, so that the others are there whenever it is.
    pub(crate) fn publish(&self, schedule: &Schedule, status: &Status, now: Timestamp) -> Result<()> {
        if self.is_dry_run {
            return Ok(());
        }
        for (index, load) in self.devices.loads.iter().enumerate() {
            let planned = schedule.loads.get(index).map(|load| load.attributes.clone()).unwrap_or_default();
            let state = if schedule.is_on(index, now) { "on" } else { "off" };
            self.home.publish(&load.sensor, state, &named(planned, &load.name))?;
        }
        if self.devices.battery.is_some() {
            let (mode, power) = schedule.battery_at(now);
            let mut attributes = named(schedule.battery_attributes.clone(), "battery");
            attributes.insert("power".to_owned(), json!(rounded_to_watts(power)));
            self.home.publish(&Id::of("sensor", "gamblor_battery"), mode.name(), &attributes)?;
        }
        let mut attributes = named(schedule.attributes.clone(), "status");
        attributes.insert("message".to_owned(), json!(status.message));
        self.home.publish(&status_sensor(), status.state, &attributes)
    }

    /// Makes the devices do what the schedule says for now. One device that fails does not hold up the others.
    ///
    /// Loads go off first and on last, so that the site never draws more than the schedule has before or after.
    pub(crate) fn follow(&mut self, schedule: &Schedule, now: Timestamp) -> Result<()> {
        let (to_turn_on, to_turn_off): (Vec<usize>, Vec<usize>) =
            (0..self.devices.loads.len()).partition(|&load| schedule.is_on(load, now));
        let mut results: Vec<_> = to_turn_off.into_iter().map(|load| self.switch(load, false, now)).collect();
        let (mode, power) = schedule.battery_at(now);
        results.push(self.tell_battery(mode, power, now));
        results.extend(to_turn_on.into_iter().map(|load| self.switch(load, true, now)));
        results.into_iter().collect()
    }

    /// Turns off what it turned on, and leaves the battery following the house.
    pub(crate) fn release(&mut self, now: Timestamp) -> Result<()> {
        let mut results = Vec::new();
        for load in 0..self.devices.loads.len() {
            if self.turned_on[load] && !self.devices.loads[load].is_left_on_stop {
                results.push(self.switch(load, false, now));
            }
        }
        self.battery_order = None;
        results.push(self.tell_battery(Mode::Follow, 0.0, now));
        results.into_iter().collect()
    }

    fn switch(&mut self, load: usize, on: bool, now: Timestamp) -> Result<()> {
        let Some(switch) = self.devices.loads[load].switch.clone() else { return Ok(()) };
        let state = self.home.state(&switch)?.latest;
        // Home Assistant answers an action on such an entity with success, and does nothing.
        if state.value == "unavailable" {
            return Err(Error::outage(format!("{switch} is unavailable")));
        }
        if state.is_on() != Some(on) {
            // A request that times out may still have been carried out.
            self.turned_on[load] |= on;
            let word = if on { "on" } else { "off" };
            let action = Id::of(switch.domain(), &format!("turn_{word}"));
            self.perform(&action, &json!({"entity_id": switch.to_string()}), &format!("turn {word} {switch}"), now)?;
        }
        self.turned_on[load] &= on;
        Ok(())
    }

    fn tell_battery(&mut self, mode: Mode, power: f64, now: Timestamp) -> Result<()> {
        let Some(script) = self.devices.script(mode).cloned() else {
            return Ok(());
        };
        // An inverter that follows the house finds its own power.
        let power = if mode == Mode::Follow { 0.0 } else { rounded_to_watts(power) };
        if self.battery_order.is_some_and(|told| told.0 == mode && (told.1 - power).abs() < POWER_TOLERANCE) {
            return Ok(());
        }
        let watts = (power.abs() * 1000.0).round() as u64;
        let variables = json!({"mode": mode.name(), "power": power, "watts": watts});
        let data = json!({"entity_id": script.to_string(), "variables": variables});
        let deed = format!("run {script} ({}, {power} kW)", mode.name());
        self.battery_order = None;
        self.perform(&Id::of("script", "turn_on"), &data, &deed, now)?;
        self.battery_order = Some((mode, power));
        Ok(())
    }

    fn perform(&mut self, action: &Id, data: &serde_json::Value, deed: &str, now: Timestamp) -> Result<()> {
        if self.is_dry_run {
            (self.log)(now, &format!("would {deed}"));
            return Ok(());
        }
        self.home.perform(action, data)?;
        (self.log)(now, deed);
        Ok(())
    }
}

fn status_sensor() -> Id {
    Id::of("sensor", "gamblor_status")
}

fn named(mut attributes: Attributes, name: &str) -> Attributes {
    attributes.insert("friendly_name".to_owned(), json!(format!("Gamblor {name}")));
    attributes
}

/// Adding 0 turns −0 into 0.
fn rounded_to_watts(kilowatts: f64) -> f64 {
    (kilowatts * 1000.0).round() / 1000.0 + 0.0
}
