//! A single value that comes from a sensor, such as the battery's level or the energy that a car needs.

use gamblor::site::{Section, Setting};
use gamblor::{Rules, ValueKind};
use gamblor_control::{Error, HomeAssistant, Reading, Result, Sensor};
use jiff::Timestamp;

use super::errors::{blame, mistake};

/// A setting such as `initial = { entity = "sensor.battery_level" }`.
pub(super) struct Amount {
    setting: Setting,
    pub(super) sensor: Sensor,
    /// The unit, if the file states it.
    unit: Option<String>,
}

impl Amount {
    pub(super) fn new(setting: &Setting, table: &Section) -> Result<Self> {
        table.check_keys(&["entity", "attribute", "unit"])?;
        let entity = table.read("entity", str::parse)?.ok_or_else(|| mistake(setting, "it needs an `entity`"))?;
        let sensor = Sensor::new(entity, table.text("attribute")?);
        Ok(Self { setting: setting.clone(), sensor, unit: table.text("unit")? })
    }

    pub(super) fn key(&self) -> &str {
        &self.setting.key
    }

    /// Whether it says how much a load still needs.
    pub(super) fn is_need(&self) -> bool {
        matches!(self.key(), "energy" | "quota")
    }

    /// Whether its key takes a number with no unit: a cost, or the count of windows.
    fn is_bare_number(&self) -> bool {
        let is_cost = Rules::OPTIONS.iter().any(|option| option.name == self.key() && option.kind == ValueKind::Number);
        is_cost || self.key() == "windows"
    }

    pub(super) fn read(&mut self, home: &HomeAssistant, now: Timestamp) -> Result<()> {
        self.sensor.read(home, now).map_err(|error| blame(&self.setting, error))
    }

    pub(super) fn last_good(&self) -> Result<&Reading> {
        self.sensor.last_good().ok_or_else(|| {
            blame(&self.setting, Error::no_plan(format!("{} has had no value yet", self.sensor.entity())))
        })
    }

    pub(super) fn number(&self) -> Option<f64> {
        self.sensor.last_good()?.value.parse().ok()
    }

    /// The last good value with its unit, as the file would spell it: `52%`.
    pub(super) fn text(&self) -> Result<String> {
        let reading = self.last_good()?;
        let unit = self.unit.as_deref().or(reading.unit.as_deref()).unwrap_or_default();
        match self.number() {
            Some(_) if unit.is_empty() && !self.is_bare_number() => Err(mistake(
                &self.setting,
                format!("{} shows no unit; state it with `unit`, beside `entity`", self.sensor.entity()),
            )),
            // A sensor that subtracts the level from a target goes below 0 once the target is passed.
            Some(need) if self.is_need() => Ok(format!("{}{unit}", need.max(0.0))),
            // Whole numbers often come as `2.0`. The currency of a cost is the site's.
            Some(number) => Ok(format!("{number}{}", if self.is_bare_number() { "" } else { unit })),
            None => Ok(reading.value.clone()),
        }
    }

    /// What the status says of it, if anything.
    pub(super) fn warning(&self) -> Option<String> {
        let entity = self.sensor.entity();
        (!self.sensor.is_available()).then(|| format!("{entity} is unavailable, so its last good value holds"))
    }
}
