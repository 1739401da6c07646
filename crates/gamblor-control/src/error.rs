//! What can go wrong in a round.

use std::fmt;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in the terms that the controller acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The user has to change something, such as the name of an entity or the token.
    Mistake,
    /// Home Assistant cannot be reached, or answers with an error. That may pass.
    Outage,
    /// Home Assistant answers, but no plan can be made from what it says.
    NoPlan,
}

/// A kind, and a message that never holds the token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What went wrong, in broad terms.
    pub kind: ErrorKind,
    /// What went wrong, and where.
    pub message: String,
}

impl Error {
    /// An error of the kind [`ErrorKind::Mistake`].
    pub fn mistake(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Mistake, message: message.into() }
    }

    /// An error of the kind [`ErrorKind::Outage`].
    pub fn outage(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Outage, message: message.into() }
    }

    /// An error of the kind [`ErrorKind::NoPlan`].
    pub fn no_plan(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::NoPlan, message: message.into() }
    }
}

/// Bad input is the user's mistake. Any other error of the library only means that there is no plan at present.
impl From<gamblor_table::Error> for Error {
    fn from(error: gamblor_table::Error) -> Self {
        let message = error.message().text(gamblor_table::Shell::CommandLine);
        match error.kind() {
            gamblor_table::ErrorKind::Input | gamblor_table::ErrorKind::Io => Self::mistake(message),
            _ => Self::no_plan(message),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
