//! The settings for a problem of the caller's own.

use std::ffi::OsString;

use super::Judge;
use crate::Error;

fn words(command: impl IntoIterator<Item = impl Into<OsString>>) -> Option<Vec<OsString>> {
    Some(command.into_iter().map(Into::into).collect())
}

/// Each command is a program or a source file, as for [`Judge::new`], and its first arguments.
impl Judge {
    /// Tests it on what this command prints when given a seed and a size, in place of any problem's generated inputs.
    ///
    /// Sizes grow from 1. A failure is shrunk by asking for smaller sizes and other seeds.
    pub fn generator(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { generator: words(command), ..self }
    }

    /// The largest size to ask of the generator. The default is 100.
    pub fn max_size(self, max_size: u64) -> Self {
        Self { max_size, ..self }
    }

    /// A solution that is known to be right. It answers the generator's inputs, and files that have no answer.
    pub fn reference(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { reference: words(command), ..self }
    }

    /// Decides whether the output for a file or a generator's input is right. It is given the paths of the input, the
    /// output and the answer, and ends as testlib's checkers do: 0 for right, 1 or 2 for wrong, 3 if it can't tell.
    pub fn checker(self, command: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { checker: words(command), ..self }
    }

    /// Lets a number in the output for a file or a generator's input be off by this much, absolutely or relatively.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    pub(super) fn compares_exactly(&self) -> bool {
        self.checker.is_none() && self.tolerance.is_none()
    }

    /// Whether the settings make sense together.
    pub(super) fn validate(&self) -> Result<(), Error> {
        let own_inputs = self.generator.is_some() || self.data.is_some();
        let answerable = self.problem.is_some() || self.reference.is_some() || self.checker.is_some();
        let fault = if self.time_limit.is_zero() || self.memory_limit == 0 {
            "the time limit and the memory limit must be above 0"
        } else if self.max_size == 0 {
            "the largest size must be above 0"
        } else if self.tolerance.is_some_and(|tolerance| !tolerance.is_finite() || tolerance < 0.0) {
            "the tolerance must be a number from 0 up, such as 1e-6"
        } else if !own_inputs && self.problem.is_none() {
            "there is nothing to judge it on: give a problem, a generator or a folder of tests"
        } else if !own_inputs && (self.reference.is_some() || !self.compares_exactly()) {
            "a reference, a checker or a tolerance is for inputs of your own: give a generator or a folder of tests"
        } else if self.generator.is_some() && !answerable {
            "the generator's inputs need answers: give a reference, a checker or a problem"
        } else if self.generator.is_some() && self.rounds == Some(0) && self.data.is_none() && self.problem.is_none() {
            "with no rounds there is nothing to judge it on"
        } else {
            return Ok(());
        };
        Err(Error::Invalid(fault.to_owned()))
    }
}
