//! Why a decoder gives no answer.

use std::fmt;

use gamblor_kernel::Stop;

use crate::{Error, ErrorKind};

pub(super) type Result<T, E = DecodeError> = std::result::Result<T, E>;

/// Why a decoder gives no answer. Each message names the argument and the position.
#[derive(Debug)]
#[non_exhaustive]
pub enum DecodeError {
    /// The sizes of the arguments do not fit each other.
    Shape(String),
    /// A number is NaN or out of its range, or the model is probably not what was meant.
    Value(String),
    /// A sequence has no possible path.
    NoPath {
        /// Which sequence.
        sequence: usize,
        /// The first step of that sequence that no path gets past.
        step: usize,
        /// The same in words, with the rules that were given.
        message: String,
    },
    /// The work needs more memory than there is.
    TooLarge(String),
    /// A [`ScoreSource`](super::ScoreSource) failed, or the watcher asked to stop.
    Stopped(Error),
}

impl DecodeError {
    /// This error on its way through the kernel.
    pub(super) fn into_stop(self) -> Stop {
        Stop::Caller(Box::new(self))
    }

    /// The error for which the kernel stopped. `too_large` is given the bytes that were needed.
    pub(super) fn from_stop(stop: Stop, too_large: impl FnOnce(u64) -> Self) -> Self {
        match stop {
            Stop::Caller(error) => *error.downcast().expect("the decoder's sources raise the decoder's errors"),
            Stop::Memory(bytes) => too_large(bytes),
            Stop::TooNarrow => unreachable!("the decoder's sources set no limit on scores"),
        }
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(message) | Self::Value(message) | Self::TooLarge(message) | Self::NoPath { message, .. } => {
                f.write_str(message)
            }
            Self::Stopped(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for DecodeError {}

impl From<Error> for DecodeError {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        match error {
            DecodeError::Shape(message) | DecodeError::Value(message) => Self::new(ErrorKind::Input, message),
            DecodeError::NoPath { message, .. } => Self::new(ErrorKind::NoLegalPlan, message),
            DecodeError::TooLarge(message) => Self::new(ErrorKind::TooLarge, message),
            DecodeError::Stopped(error) => error,
        }
    }
}

/// Room for a result, or an error if the system has none.
pub(super) fn room_for<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut values = Vec::new();
    if values.try_reserve_exact(len).is_err() {
        return Err(DecodeError::TooLarge(format!("there is no memory for a result of {len} numbers")));
    }
    values.resize(len, value);
    Ok(values)
}
