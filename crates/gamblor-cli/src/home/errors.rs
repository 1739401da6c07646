//! Errors with their place in the site file.

use gamblor::Message;
use gamblor::site::Setting;
use gamblor_control::Error;

/// A mistake in a setting.
pub(super) fn mistake(setting: &Setting, message: impl Into<Message>) -> Error {
    setting.blame(gamblor::Error::input(message)).into()
}

/// Says in an error which setting it is about.
pub(super) fn blame(setting: &Setting, error: Error) -> Error {
    Error { kind: error.kind, ..mistake(setting, error.message) }
}
