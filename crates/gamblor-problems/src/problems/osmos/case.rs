//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::Error;
use crate::reader::{CaseReader, InputField, joined};

const YOURS: InputField = InputField::new("A, the size of your mote,", 1, 10_u64.pow(18));
const COUNT: InputField = InputField::new("N, the number of motes,", 1, u64::MAX);
const SIZE: InputField = InputField::new("a mote's size", 1, 10_u64.pow(18));

/// Your mote and the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) yours: u64,
    pub(super) motes: Vec<u64>,
}

impl Case {
    /// A case from the size of your mote and the sizes of the others.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no others, or a size is not from 1 to 10¹⁸.
    pub fn new(yours: u64, motes: Vec<u64>) -> Result<Self, Error> {
        COUNT.check(motes.len() as u64)?;
        SIZE.check_all(&motes)?;
        Ok(Self { yours: YOURS.check(yours)?, motes })
    }

    pub(super) fn sorted(&self) -> Vec<u64> {
        let mut motes = self.motes.clone();
        motes.sort_unstable();
        motes
    }
}

/// A change to the motes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    /// Add a mote of this size.
    Add(u64),
    /// Remove a mote of this size.
    Remove(u64),
}

/// It displays as the number of operations.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A shortest list of operations after which every mote can be absorbed.
    pub operations: Vec<Operation>,
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let yours = input.number(YOURS)?;
    let count = input.number(COUNT)?;
    Case::new(yours, input.list(count, "sizes", |input| input.number(SIZE))?)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.yours, self.motes.len(), joined(&self.motes, " "))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.operations.len().fmt(f)
    }
}
