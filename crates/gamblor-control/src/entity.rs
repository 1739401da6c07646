//! Home Assistant's names, and the states of its entities.

use std::fmt;
use std::str::FromStr;

use gamblor_table::{Error, Result};
use jiff::Timestamp;
use serde_json::{Map, Value};

/// The name of an entity or of an action: `domain.name`. It holds nothing that a URL would have to escape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Id {
    domain: String,
    name: String,
}

impl Id {
    /// The part before the dot, such as `switch`.
    pub fn domain(&self) -> &str {
        &self.domain
    }

    /// The part after the dot.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A name that the code itself gives, and which is known to be valid.
    pub(crate) fn of(domain: &str, name: &str) -> Self {
        Self { domain: domain.to_owned(), name: name.to_owned() }
    }
}

impl FromStr for Id {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_word =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        match text.trim().to_ascii_lowercase().split_once('.') {
            Some((domain, name)) if is_word(domain) && is_word(name) => Ok(Self::of(domain, name)),
            _ => Err(Error::input(format!("\"{text}\" is not a name of Home Assistant's, such as sensor.price"))),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.domain, self.name)
    }
}

/// A state that an entity took, and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// When the entity took the state.
    pub time: Timestamp,
    /// The state, such as `on`, `21.5` or `unavailable`.
    pub value: String,
}

impl Change {
    /// The changes in a reply of `/api/history/period`, or `None` if it is no such reply.
    pub fn all_from_json(json: &Value) -> Option<Vec<Self>> {
        json.as_array()?.iter().filter_map(Value::as_array).flatten().map(Self::from_json).collect()
    }

    fn from_json(json: &Value) -> Option<Self> {
        let time = json.get("last_changed")?.as_str()?.parse().ok()?;
        let value = json.get("state")?.as_str()?.to_owned();
        Some(Self { time, value })
    }

    /// Whether the state says anything about the device.
    pub fn is_known(&self) -> bool {
        is_known(&self.value)
    }

    /// The state as a finite number, if it is one.
    pub fn number(&self) -> Option<f64> {
        self.value.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Whether a switch is on, or `None` if that is not known. A water heater names its mode when it is not `off`.
    pub fn is_on(&self) -> Option<bool> {
        self.is_known().then(|| self.value != "off")
    }
}

/// Whether a state or an attribute holds a value. A template whose arithmetic fails gives `nan` or `inf`.
pub(crate) fn is_known(value: &str) -> bool {
    !matches!(value, "unavailable" | "unknown" | "") && !value.parse().is_ok_and(|number: f64| !number.is_finite())
}

/// An entity as it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// Its state, and when that last changed.
    pub latest: Change,
    /// Its attributes.
    pub attributes: Map<String, Value>,
}

impl State {
    /// The state in a reply of `/api/states`, or `None` if it is no such reply.
    pub fn from_json(mut json: Value) -> Option<Self> {
        let latest = Change::from_json(&json)?;
        let attributes = match json.get_mut("attributes").map(Value::take) {
            Some(Value::Object(attributes)) => attributes,
            _ => Map::new(),
        };
        Some(Self { latest, attributes })
    }

    /// The attribute `unit_of_measurement`.
    pub fn unit(&self) -> Option<&str> {
        self.attributes.get("unit_of_measurement")?.as_str()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_two_words_and_nothing_else() {
        assert_eq!(" Sensor.PV_2 ".parse::<Id>().unwrap().to_string(), "sensor.pv_2");
        for text in ["", "sensor", "sensor.", ".pv", "sensor.pv.today", "sensor.a/b", "sensor.a?b", "sensor.a b"] {
            assert!(text.parse::<Id>().is_err(), "{text}");
        }
    }
}
