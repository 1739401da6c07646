//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::reader::{CaseReader, InputField};
use crate::{Error, Whole};

const N: InputField = InputField::new("n", 0, u64::MAX);
const EXACT_N: InputField = InputField::new("for an exact answer, n", 0, 10_000_000);

/// Which Fibonacci number is wanted, and in what form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Case {
    pub(super) n: u64,
    pub(super) exact: bool,
}

impl Case {
    /// Asks for F(n) mod 10⁹+7.
    pub fn new(n: u64) -> Self {
        Self { n, exact: false }
    }

    /// Asks for the whole of F(n).
    ///
    /// # Errors
    /// [`Error::Invalid`] if n is above 10⁷, where F(n) has about two million digits.
    pub fn exact(n: u64) -> Result<Self, Error> {
        Ok(Self { n: EXACT_N.check(n)?, exact: true })
    }

    /// The machine words in the largest number that is worked with.
    pub(super) fn words(&self) -> f64 {
        if self.exact { 1.0 + self.n as f64 / 92.0 } else { 1.0 }
    }
}

/// F(n), or its remainder.
pub type Answer = Whole;

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    input.number(N).map(Case::new)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.n.fmt(f)
    }
}
