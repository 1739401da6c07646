//! A sensor whose last good value holds while it is unavailable.

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

use crate::client::HomeAssistant;
use crate::entity::{Id, State, is_known};
use crate::error::{Error, ErrorKind, Result};

/// How far back the history is searched for a good value. The recorder keeps ten days unless it is told otherwise.
const LONGEST_SEARCH: SignedDuration = SignedDuration::from_hours(10 * 24);

/// A good value of a sensor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// As Home Assistant spells it.
    pub value: String,
    /// The entity's `unit_of_measurement`. An attribute has none.
    pub unit: Option<String>,
    /// The last time at which it is known to have been true.
    pub time: Timestamp,
}

/// An entity's state, or one of its attributes.
#[derive(Clone, Debug)]
pub struct Sensor {
    entity: Id,
    attribute: Option<String>,
    last_good: Option<Reading>,
    is_available: bool,
}

impl Sensor {
    /// A sensor that has not been read yet.
    pub fn new(entity: Id, attribute: Option<String>) -> Self {
        Self { entity, attribute, last_good: None, is_available: false }
    }

    /// The entity that is read.
    pub fn entity(&self) -> &Id {
        &self.entity
    }

    /// The last good value that has been read.
    pub fn last_good(&self) -> Option<&Reading> {
        self.last_good.as_ref()
    }

    /// Whether it had a good value when it was last read.
    pub fn is_available(&self) -> bool {
        self.is_available
    }

    /// Reads it. If it has never had a good value in this process, the last one is looked for in its history.
    pub fn read(&mut self, home: &HomeAssistant, now: Timestamp) -> Result<()> {
        self.is_available = false;
        let state = match home.state(&self.entity) {
            // An entity may be gone for a moment while its integration reloads.
            Err(error) if error.kind == ErrorKind::Mistake && self.last_good.is_some() => return Ok(()),
            other => other?,
        };
        let unit = state.unit().filter(|_| self.attribute.is_none()).map(str::to_owned);
        match (self.value_in(&state), &self.attribute) {
            (Some(value), _) => {
                self.last_good = Some(Reading { value, unit, time: now });
                self.is_available = true;
            }
            (None, _) if self.last_good.is_some() => {}
            (None, None) => self.last_good = self.recorded(home, unit, now)?,
            (None, Some(attribute)) if state.latest.is_known() && !state.attributes.contains_key(attribute) => {
                return Err(Error::mistake(format!("{} has no attribute \"{attribute}\"", self.entity)));
            }
            (None, Some(_)) => {}
        }
        Ok(())
    }

    /// Whether it now has a good value other than the one that was last read.
    pub fn has_changed(&self, home: &HomeAssistant) -> Result<bool> {
        let Some(value) = home.find(&self.entity)?.and_then(|state| self.value_in(&state)) else { return Ok(false) };
        Ok(!self.is_available || self.last_good.as_ref().is_none_or(|reading| reading.value != value))
    }

    fn value_in(&self, state: &State) -> Option<String> {
        let Some(attribute) = &self.attribute else {
            return state.latest.is_known().then(|| state.latest.value.clone());
        };
        match state.attributes.get(attribute)? {
            Value::Null => None,
            Value::String(text) => is_known(text).then(|| text.clone()),
            other => Some(other.to_string()),
        }
    }

    /// The last good state in the history. It was true until the next state came.
    fn recorded(&self, home: &HomeAssistant, unit: Option<String>, now: Timestamp) -> Result<Option<Reading>> {
        let mut time = now;
        for change in home.history(&self.entity, now - LONGEST_SEARCH..now)?.into_iter().rev() {
            if change.is_known() {
                return Ok(Some(Reading { value: change.value, unit, time }));
            }
            time = change.time;
        }
        Ok(None)
    }
}
