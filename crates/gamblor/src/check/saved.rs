//! Reading a saved plan.

use super::GivenPlan;
use crate::{Error, Result};

impl GivenPlan {
    /// Reads the JSON or CSV that `write` gives; `-` is standard input.
    pub fn read(_: impl AsRef<std::path::Path>) -> Result<Self> {
        Err(Error::input("not written yet"))
    }

    /// Like `read`, from text.
    pub fn parse(_: &str) -> Result<Self> {
        Err(Error::input("not written yet"))
    }
}
