//! The library's errors as the controller's, and the controller's with their place in the site file.

use gamblor::site::live::Setting;
use gamblor::{ErrorKind, Shell};
use gamblor_control::Error;

/// Bad input is the user's mistake. Anything else only means that there is no plan at present.
pub(super) fn from_library(error: gamblor::Error) -> Error {
    let message = error.message().text(Shell::CommandLine);
    match error.kind() {
        ErrorKind::Input | ErrorKind::Io => Error::mistake(message),
        _ => Error::no_plan(message),
    }
}

/// Says in an error which setting it is about.
pub(super) fn blame(setting: &Setting, error: Error) -> Error {
    Error { kind: error.kind, ..from_library(setting.blame(gamblor::Error::new(ErrorKind::Input, error.message))) }
}

/// A mistake in a setting.
pub(super) fn mistake(setting: &Setting, message: impl Into<String>) -> Error {
    blame(setting, Error::mistake(message))
}

/// The text of a setting that has one plain value.
pub(super) fn text(setting: &Setting) -> Result<String, Error> {
    setting.read(|text| Ok(text.to_owned())).map_err(from_library)
}

/// The name of an entity or an action that a setting states.
pub(super) fn id(setting: &Setting) -> Result<gamblor_control::Id, Error> {
    text(setting)?.parse().map_err(|error| blame(setting, error))
}
