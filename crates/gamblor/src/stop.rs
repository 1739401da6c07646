//! Carrying an error through the kernel, which knows none of the library's.

use gamblor_kernel::Stop;

use crate::Error;

pub(crate) fn stop(error: Error) -> Stop {
    Stop::Caller(Box::new(error))
}

/// The error that a [`Stop::Caller`] holds.
pub(crate) fn carried(error: Box<dyn std::error::Error + Send + Sync>) -> Error {
    error.downcast().map_or_else(|other| Error::input(other.to_string()), |error| *error)
}
