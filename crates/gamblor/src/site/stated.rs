//! A site as its user states it. Nothing is read or checked until it is dispatched.

use std::path::PathBuf;

use super::history::LoadHistory;
use super::setting::{Section, Value};
use crate::{Resources, Rules};

/// At most one battery and any number of on/off loads, with the demand and the solar panels behind the same meter.
///
/// Each key of a site file is a method. It takes the text that the file would hold, or a typed value such as a
/// [`Power`](crate::Power), a [`Series`](crate::Series) or a [`Table`](crate::Table) of one place.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Site {
    /// The keys of the site itself.
    pub top: Section,
    /// The keys under `[battery]`, if it has a battery.
    pub battery: Option<Section>,
    /// Its loads, in order.
    pub loads: Vec<Load>,
    /// The keys under `[home-assistant]`. A dispatch does not use them.
    pub home_assistant: Option<Section>,
    pub(super) file: Option<PathBuf>,
    pub(super) resources: Resources,
}

/// A battery. It needs a [`capacity`](Self::capacity) and a [`power`](Self::power).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Battery {
    pub(super) section: Section,
}

/// An on/off load.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Load {
    /// Its keys.
    pub section: Section,
    /// What it has done so far, if the site is being run.
    pub history: Option<LoadHistory>,
    pub(super) rules: Rules,
}

impl Site {
    /// A site with nothing stated. It needs at least [`prices`](Self::prices).
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the site its battery.
    pub fn battery(self, battery: Battery) -> Self {
        Self { battery: Some(battery.section), ..self }
    }

    /// Adds a load.
    pub fn load(mut self, load: Load) -> Self {
        self.loads.push(load);
        self
    }

    /// Sets the memory and the watcher for reading and dispatching.
    pub fn resources(self, resources: Resources) -> Self {
        Self { resources, ..self }
    }

    /// The site's own section, and then the battery's and each load's.
    pub fn sections(&self) -> impl Iterator<Item = &Section> {
        [&self.top].into_iter().chain(&self.battery).chain(self.loads.iter().map(|load| &load.section))
    }

    /// The same sections, to be changed.
    pub fn sections_mut(&mut self) -> impl Iterator<Item = &mut Section> {
        let loads = self.loads.iter_mut().map(|load| &mut load.section);
        [&mut self.top].into_iter().chain(&mut self.battery).chain(loads)
    }
}

impl Battery {
    /// A battery with nothing stated.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Load {
    /// A load that obeys these rules. They need a [`power`](Rules::power), or a profile of powers.
    pub fn new(name: &str, rules: Rules) -> Self {
        Self { rules, ..Self::default() }.set("name", name)
    }

    /// Lets it run in these hours, such as `18:00..07:00` or `Mon-Fri 22:00..06:00`. Repeatable.
    pub fn hours(mut self, hours: &str) -> Self {
        self.section.push("hours", hours.into());
        self
    }

    /// States any key of a `[[load]]`, such as `until`.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.section.set(key, value);
        self
    }
}
