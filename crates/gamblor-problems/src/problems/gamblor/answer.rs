//! A plan, as the answer to a puzzle.

use std::fmt;

use gamblor::{Plan, write};

/// It displays as the synopsis line.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// A best plan.
    pub plan: Plan,
}

/// What one of the library's writers writes.
pub(super) fn written(write: impl FnOnce(&mut Vec<u8>) -> gamblor::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).map_or_else(|error| error.to_string(), |()| String::from_utf8_lossy(&bytes).into_owned())
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(written(|out| write::synopsis(&self.plan, out)).trim_end())
    }
}
