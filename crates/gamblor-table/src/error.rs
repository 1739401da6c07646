//! The library's one error type.

use std::{fmt, io};

use crate::{Message, Shell};

/// A result whose error is this library's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in the broad terms that a caller acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a value or an option is wrong, or can be read in two ways.
    Input,
    /// The work needs more memory, or wider numbers, than there are.
    TooLarge,
    /// The question is well formed, and no plan obeys its rules.
    NoLegalPlan,
    /// The plan that was checked breaks a rule.
    IllegalPlan,
    /// The function given to [`Resources::watch`](crate::Resources::watch) asked to stop.
    Cancelled,
    /// Reading or writing failed. [`source`](std::error::Error::source) gives the [`io::Error`].
    Io,
}

/// A kind, and a message that says what is wrong, where, and what to do.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    cause: Option<io::Error>,
}

impl Error {
    /// An error of the given kind, as a [`Source`](crate::table::Source) of your own may need.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), cause: None }
    }

    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, which can be worded for any [`Shell`].
    pub fn message(&self) -> &Message {
        &self.message
    }
}

/// For gamblor's own crates. These may change in any release.
impl Error {
    /// Bad input, in words that are the same in every shell.
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    /// Bad input, in words that name options or steps.
    pub fn worded(wording: impl Fn(Shell) -> String) -> Self {
        Self::input(Message::new(wording))
    }

    /// Puts where it happened, such as `prices.csv, line 7`, before the message.
    pub fn at(self, location: impl fmt::Display) -> Self {
        self.within(|_| location.to_string())
    }

    /// Like [`at`](Self::at), for a location that each shell words differently, such as an option.
    pub fn within(self, location: impl Fn(Shell) -> String) -> Self {
        let message = Message::new(|shell| format!("{}: {}", location(shell), self.message.text(shell)));
        Self { message, ..self }
    }
}

/// Says where an error happened, if there is one. For gamblor's own crates.
pub trait Located {
    fn at(self, location: impl fmt::Display) -> Self;

    /// The same for an error in an option's value.
    fn in_option(self, name: &str) -> Self;
}

impl<T> Located for Result<T> {
    fn at(self, location: impl fmt::Display) -> Self {
        self.map_err(|error| error.at(location))
    }

    fn in_option(self, name: &str) -> Self {
        self.map_err(|error| error.within(|shell| shell.option(name)))
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self { kind: ErrorKind::Io, message: cause.to_string().into(), cause: Some(cause) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref().map(|cause| cause as _)
    }
}
