//! The gamblor command.
