//! A saved plan as JSON.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::Value;

use super::rows::{Rows, SavedRow};
use crate::check::given::GivenPlan;
use crate::saved_format::VERSION;
use crate::{Error, Result};

#[derive(Deserialize)]
#[serde(expecting = "an object with a `route`")]
struct Saved {
    /// A later version is refused as soon as it is met, before the rest can be misread. Hand-made plans need none.
    #[serde(default, rename = "version", deserialize_with = "known_version")]
    _version: (),
    route: Rows,
}

#[derive(Deserialize)]
#[serde(expecting = "a step, such as {\"place\": \"A\", \"playing\": true}")]
struct SavedStep {
    step: Option<Scalar>,
    /// A step that lacks it is a slip, whereas a null is in transit.
    #[serde(deserialize_with = "Scalar::deserialize")]
    place: Scalar,
    #[serde(default, deserialize_with = "present")]
    playing: Option<Scalar>,
    #[serde(default, deserialize_with = "present")]
    window: Option<Scalar>,
    #[serde(default, deserialize_with = "present")]
    share: Option<Scalar>,
    running: Option<de::IgnoredAny>,
}

/// A value as the cell of a CSV would hold it.
#[derive(Deserialize)]
#[serde(from = "Value")]
struct Scalar(String);

impl From<Value> for Scalar {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        })
    }
}

pub(super) fn parse(text: &str) -> Result<GivenPlan> {
    let plan = match text.trim_start().starts_with('[') {
        // The route alone, as a data frame saves its records.
        true => serde_json::from_str::<Rows>(text),
        false => serde_json::from_str::<Saved>(text).map(|saved| saved.route),
    };
    plan.map_err(|error| Error::input(error.to_string()))?.into_plan()
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    let Scalar(version) = Scalar::deserialize(deserializer)?;
    if version.parse().is_ok_and(|version: f64| version <= VERSION as f64) {
        return Ok(());
    }
    Err(de::Error::custom(format!(
        "this gamblor reads plans of version {VERSION}; upgrade it to read version {version}"
    )))
}

/// Tells a null from an absent key.
fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Scalar>, D::Error> {
    Scalar::deserialize(deserializer).map(Some)
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list with an entry for each step")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut steps: A) -> Result<Self, A::Error> {
        while let Some(SavedStep { step, place, playing, window, share, running }) = steps.next_element()? {
            let [step, playing, window, share] =
                [&step, &playing, &window, &share].map(|cell| cell.as_ref().map(|cell| &*cell.0));
            let row = SavedRow { step, place: &place.0, playing, window, share, has_running: running.is_some() };
            self.push(row).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}
