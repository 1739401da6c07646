//! The site file, and keys by name.

use std::path::Path;

use super::document;
use super::keys::{Key, KeyKind};
use super::known_keys::{self, Place};
use super::setting::{Section, Setting, Value};
use super::stated::{Load, Site};
use crate::{Error, Result, read};

impl Site {
    /// Reads a site file. The paths in it are relative to its folder, and their files are not read yet.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input), with the line, if it is not TOML or has an unknown key; and
    /// [`Io`](crate::ErrorKind::Io).
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&read::text(path.as_ref())?, path)
    }

    /// Reads the text of a site file, as if it were at `path`.
    ///
    /// # Errors
    /// Those of [`read`](Self::read).
    pub fn parse(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let document = document::parse(text, path.as_ref())?;
        let mut site = Self { file: Some(path.as_ref().to_owned()), ..Self::new() };
        site.top.line = document.line;
        for setting in document.settings {
            match setting.key.as_str() {
                "battery" => site.battery = Some(single_section(setting)?),
                "home-assistant" => site.home_assistant = Some(single_section(setting)?),
                "load" => site.loads = loads(&setting)?,
                _ => site.top.settings.push(setting),
            }
        }
        site.check_keys()?;
        Ok(site)
    }

    /// States a key of the site or of its battery by name, in place of what a file states.
    ///
    /// Each `fee` adds to those that were set before it. An option of [`read::Options`], or `unit`, says how the
    /// prices are read.
    ///
    /// # Errors
    /// If there is no such key.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Result<Self> {
        let key = key.replace('_', "-");
        if known_keys::SECTIONS.contains(&key.as_str()) {
            return Err(Error::input(format!("`{key}` is a section of a site file, and takes no value")));
        }
        let mut keys = Key::OF_SITE.iter().chain(Key::for_reading());
        let repeats = keys.any(|known| known.name == key && matches!(known.kind, KeyKind::Fees | KeyKind::Repeated));
        if Key::OF_BATTERY.iter().any(|known| known.name == key) {
            self.battery.get_or_insert_default().set(&key, value);
        } else if repeats {
            self.top.push(&key, value.into());
        } else {
            self.top.set(&key, value);
        }
        known_keys::check(&self.top, Place::Top)?;
        Ok(self)
    }

    pub(super) fn check_keys(&self) -> Result<()> {
        known_keys::check(&self.top, Place::Top)?;
        self.battery.iter().try_for_each(|battery| known_keys::check(battery, Place::Battery))?;
        self.home_assistant.iter().try_for_each(|section| known_keys::check(section, Place::HomeAssistant))?;
        self.loads.iter().try_for_each(|load| known_keys::check(&load.section, Place::Load))
    }
}

fn single_section(setting: Setting) -> Result<Section> {
    match setting.value {
        Value::Table(section) => Ok(section),
        _ => {
            Err(setting.blame(Error::input(format!("a site has one at most; write [{}] above its keys", setting.key))))
        }
    }
}

fn loads(setting: &Setting) -> Result<Vec<Load>> {
    let load = |value: &Value| match value {
        Value::Table(section) => Ok(Load { section: section.clone(), ..Load::default() }),
        _ => Err(setting.blame(Error::input("write [[load]] above the keys of each load"))),
    };
    setting.value.items().iter().map(load).collect()
}
