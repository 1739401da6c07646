//! How a command ends when it does not succeed: an exit status and a message.

use std::error::Error as _;
use std::io;

use gamblor::{ErrorKind, Message};

/// A well-formed question whose answer is no.
pub(crate) const NO: u8 = 1;
pub(crate) const BAD_INPUT: u8 = 2;

pub(crate) type Outcome<T = ()> = Result<T, CommandFailure>;

#[derive(Debug)]
pub(crate) struct CommandFailure {
    pub(crate) status: u8,
    pub(crate) message: Option<Message>,
}

impl CommandFailure {
    /// The reader of our output, such as `head`, has all that it wants.
    const CLOSED_PIPE: Self = Self { status: 0, message: None };

    /// Status 1, where the output already says why.
    pub(crate) const SILENT_NO: Self = Self { status: NO, message: None };

    /// Status 1, with the reason.
    pub(crate) fn no(reason: impl Into<Message>) -> Self {
        Self { status: NO, message: Some(reason.into()) }
    }

    /// Status 2, with what is wrong.
    pub(crate) fn bad_input(cause: impl Into<Message>) -> Self {
        Self { status: BAD_INPUT, message: Some(cause.into()) }
    }
}

impl From<gamblor::Error> for CommandFailure {
    fn from(error: gamblor::Error) -> Self {
        let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
        match error.kind() {
            _ if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) => Self::CLOSED_PIPE,
            ErrorKind::NoLegalPlan | ErrorKind::IllegalPlan => Self::no(error.message().clone()),
            _ => Self::bad_input(error.message().clone()),
        }
    }
}

impl From<io::Error> for CommandFailure {
    fn from(error: io::Error) -> Self {
        gamblor::Error::from(error).into()
    }
}

impl From<gamblor_control::Error> for CommandFailure {
    fn from(error: gamblor_control::Error) -> Self {
        match error.kind {
            gamblor_control::ErrorKind::NoPlan => Self::no(error.message),
            _ => Self::bad_input(error.message),
        }
    }
}
