//! The report: one page that works offline.

use std::io::Write;

use crate::{Plan, Result, Shell};

/// Where a plan came from, for its [`report`] to say. The rules and the reading notes come from the plan itself.
#[derive(Clone, Debug)]
#[must_use]
pub struct Origin {
    shell: Shell,
    files: Vec<String>,
    settings: Vec<String>,
}

impl Origin {
    /// The report will count steps and spell options as this shell does.
    pub fn new(shell: Shell) -> Self {
        Self { shell, files: Vec::new(), settings: Vec::new() }
    }

    /// Names a file that was read. The first one gives the page its title.
    pub fn file(mut self, name: impl Into<String>) -> Self {
        self.files.push(name.into());
        self
    }

    /// Names an option, other than a rule, that shaped the plan, such as `--tz Europe/Berlin`.
    pub fn setting(mut self, setting: impl Into<String>) -> Self {
        self.settings.push(setting.into());
        self
    }
}

/// Writes the report.
pub fn report(_: &Plan, _: &Origin, _: impl Write) -> Result<()> {
    Err(crate::Error::input("not written yet"))
}
