//! What a user states about a site: keys with values, each knowing where it was written.

use std::path::PathBuf;
use std::sync::Arc;

use crate::names::Names;
use crate::{Energy, Error, Percent, Power, Price, Result, RuleOption, Series, Shell, Span, Table};

/// A line of a site file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) file: Arc<PathBuf>,
    pub(super) number: usize,
}

impl Line {
    /// Puts this line before a message, in which options are then spelt as the file's keys.
    pub(super) fn blame(&self, error: Error) -> Error {
        let message = error.message().text(Shell::SiteFile);
        Error::new(error.kind(), format!("{}, line {}: {message}", self.file.display(), self.number))
    }
}

/// The value of a key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// A string of the file, or what follows a flag.
    Text(String),
    /// A number, `true` or `false`, as JSON spells it.
    Literal(String),
    /// Several values for a key that may be repeated.
    List(Vec<Value>),
    /// Keys of its own, such as a file with the options for reading it.
    Table(Section),
    /// A series that a program gives.
    Series(Series),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Literal(flag.to_string())
    }
}

impl From<Series> for Value {
    fn from(series: Series) -> Self {
        Self::Series(series)
    }
}

impl From<Table> for Value {
    fn from(table: Table) -> Self {
        Self::Series(table.into())
    }
}

/// These read back as they are spelt.
macro_rules! from_spelling {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(amount: $type) -> Self {
                Self::Text(amount.to_string())
            }
        }
    )*};
}

from_spelling!(Energy, Percent, Power, Price, Span);

impl Value {
    /// The items of a list, or else the value itself.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// The text of a single, plain value.
    ///
    /// # Errors
    /// If it is a list, a table or a series.
    pub fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) | Self::Literal(text) => Ok(text),
            Self::List(_) => Err(Error::input("it takes one value, not a list")),
            Self::Table(table) if table.is_from_home_assistant() => Err(needs_home_assistant()),
            Self::Table(_) => Err(Error::input("it takes a plain value, or a table with `entity`")),
            Self::Series(_) => Err(Error::input("it takes one value, not a series")),
        }
    }
}

pub(super) fn needs_home_assistant() -> Error {
    Error::input("it comes from Home Assistant, which only `gamblor dispatch` and `gamblor control` read")
}

/// A key with its value.
#[derive(Clone, Debug)]
pub struct Setting {
    /// As the site file spells it, such as `import-limit`.
    pub key: String,
    /// What was stated.
    pub value: Value,
    /// `None` for a flag, a keyword or a method.
    pub(super) line: Option<Line>,
}

impl Setting {
    /// Says in an error which setting it is about.
    pub fn blame(&self, error: Error) -> Error {
        self.locate(error.within(|shell| shell.option(&self.key)))
    }

    /// Says in an error that already names the key on which line that is.
    pub(super) fn locate(&self, error: Error) -> Error {
        match &self.line {
            Some(line) => line.blame(error),
            None => error,
        }
    }

    /// The value, read from its text by `parse`.
    ///
    /// # Errors
    /// If it is no single text, or `parse` refuses it.
    pub fn read<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        self.value.text().and_then(parse).map_err(|error| self.blame(error))
    }

    /// The text of a single, plain value.
    ///
    /// # Errors
    /// If it is anything else.
    pub fn text(&self) -> Result<&str> {
        self.value.text().map_err(|error| self.blame(error))
    }

    /// The text of each item of a list, or of a single value.
    ///
    /// # Errors
    /// If an item is no plain value.
    pub fn texts(&self) -> Result<Vec<&str>> {
        self.value.items().iter().map(Value::text).collect::<Result<_>>().map_err(|error| self.blame(error))
    }

    /// The texts to set a planning option from. A profile may be written as a list of its parts.
    pub(super) fn option_texts(&self, option: &RuleOption) -> Result<Vec<String>> {
        match option.name {
            _ if option.repeats => Ok(self.texts()?.into_iter().map(str::to_owned).collect()),
            "profile" => Ok(vec![self.texts()?.join(",")]),
            _ => Ok(vec![self.text()?.to_owned()]),
        }
    }

    /// The folder that a path in the value is relative to.
    pub fn folder(&self) -> PathBuf {
        self.line.as_ref().and_then(|line| line.file.parent()).map(PathBuf::from).unwrap_or_default()
    }
}

/// The settings of the site itself, of its battery, of one load, or of one series.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// In the order in which they were written. No key occurs twice.
    pub settings: Vec<Setting>,
    /// Where the section begins.
    pub(super) line: Option<Line>,
}

impl Section {
    /// The setting of a key, if it is stated.
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// States a key, in place of what was stated before.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.remove(key);
        self.settings.push(Setting { key: key.to_owned(), value: value.into(), line: None });
    }

    /// Adds a value to those of a key that may be repeated. What a file states for it is dropped.
    pub(super) fn push(&mut self, key: &str, value: Value) {
        let earlier = self.get(key).filter(|setting| setting.line.is_none());
        let mut items = earlier.map(|setting| setting.value.items().to_vec()).unwrap_or_default();
        items.push(value);
        self.set(key, Value::List(items));
    }

    /// Leaves a key unstated.
    pub fn remove(&mut self, key: &str) {
        self.settings.retain(|setting| setting.key != key);
    }

    /// The value of a key as `parse` reads it, if it is stated.
    ///
    /// # Errors
    /// Those of [`Setting::read`].
    pub fn read<T>(&self, key: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(|setting| setting.read(parse)).transpose()
    }

    /// The text of a key, if it is stated.
    ///
    /// # Errors
    /// If it is no single, plain value.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        self.read(key, |text| Ok(text.to_owned()))
    }

    /// Whether a key is `true`. Home Assistant's switches say `on` and `off`.
    pub(super) fn flag(&self, key: &str) -> Result<bool> {
        let flag = self.read(key, |text| match text.trim().to_lowercase().as_str() {
            "true" | "on" => Ok(true),
            "false" | "off" => Ok(false),
            _ => Err(Error::input(format!("\"{text}\" is neither true nor false"))),
        })?;
        Ok(flag.unwrap_or(false))
    }

    /// Says in an error where the section begins, if it is in a file.
    pub fn blame(&self, error: Error) -> Error {
        match &self.line {
            Some(line) => line.blame(error),
            None => error,
        }
    }

    /// Whether it says where in Home Assistant a value is to be found.
    pub fn is_from_home_assistant(&self) -> bool {
        ["entity", "action", "history"].iter().any(|key| self.get(key).is_some())
    }

    /// Refuses the first key that is not among these, and names the nearest that is.
    ///
    /// # Errors
    /// If there is such a key.
    pub fn check_keys(&self, known: &[&str]) -> Result<()> {
        match self.settings.iter().find(|setting| !known.contains(&setting.key.as_str())) {
            Some(setting) => Err(unknown_key(setting, &nearest(&setting.key, known))),
            None => Ok(()),
        }
    }
}

/// Such as `did you mean "capacity"?`.
pub(super) fn nearest(key: &str, known: &[&str]) -> String {
    Names::new(known.iter().map(|&name| name.to_owned())).map(|names| names.suggestion(key)).unwrap_or_default()
}

pub(super) fn unknown_key(setting: &Setting, advice: &str) -> Error {
    setting.locate(Error::input(format!("unknown key \"{}\"; {advice}", setting.key)))
}
