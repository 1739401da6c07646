//! All that the controller may touch in Home Assistant.

use std::collections::BTreeMap;

use gamblor_table::{Error, Mode, Result};

use crate::entity::Id;

/// The loads and the battery of a site.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    /// In the order of the schedule's loads.
    pub loads: Vec<LoadDevice>,
    /// The script that sets the inverter to each mode. `None` if the site has no battery.
    pub battery: Option<BTreeMap<Mode, Id>>,
}

/// A load, and its entities.
#[derive(Clone, Debug)]
pub struct LoadDevice {
    /// As the user wrote it.
    pub name: String,
    /// The sensor that says whether the load should be on.
    pub sensor: Id,
    /// What is turned on and off, if the controller does that itself.
    pub switch: Option<Id>,
    /// Whether the switch is left as it is when the controller stops.
    pub is_left_on_stop: bool,
}

impl LoadDevice {
    /// A load with no switch. Its sensor is named after it: `Heat pump` has `binary_sensor.gamblor_heat_pump`.
    pub fn new(name: &str) -> Result<Self> {
        let lower_case = name.to_ascii_lowercase();
        let words: Vec<&str> =
            lower_case.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() {
            return Err(Error::input(format!("\"{name}\" cannot name a sensor: it needs a Latin letter or a digit")));
        }
        let sensor = Id::of("binary_sensor", &format!("gamblor_{}", words.join("_")));
        Ok(Self { name: name.to_owned(), sensor, switch: None, is_left_on_stop: false })
    }
}

impl Devices {
    /// The switches and the scripts, which must exist.
    pub(crate) fn entities(&self) -> impl Iterator<Item = &Id> {
        let switches = self.loads.iter().filter_map(|load| load.switch.as_ref());
        switches.chain(self.battery.iter().flat_map(BTreeMap::values))
    }

    /// A mode with no script uses that of following, so that an earlier order to charge does not stay in force.
    pub(crate) fn script(&self, mode: Mode) -> Option<&Id> {
        let scripts = self.battery.as_ref()?;
        scripts.get(&mode).or(scripts.get(&Mode::Follow))
    }
}
