//! Osmos: the fewest motes to add or remove so that yours can absorb all the rest.

mod approaches;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{GREEDY, SEARCH};

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::{CaseReader, InputField, joined};
use crate::technique::Family;
use crate::{Approach, Error, Size};

const YOURS: InputField = InputField::new("A, the size of your mote,", 1, 10_u64.pow(18));
const COUNT: InputField = InputField::new("N, the number of motes,", 1, u64::MAX);
const SIZE: InputField = InputField::new("a mote's size", 1, 10_u64.pow(18));

/// Your mote and the others.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    yours: u64,
    motes: Vec<u64>,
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

    fn sorted(&self) -> Vec<u64> {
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

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "osmos",
        page: include_str!("README.md"),
        techniques: &[Family::CompleteSearch.at_large(), Family::Greedy.at_large()],
        layout: CaseFormat::Numbered,
        speed_hints: [2, 3, 4],
        quiz: Key {
            families: &[Family::Greedy],
            size: Size::Large,
            ideas: &[
                "try both removing and absorbing each mote",
                "absorb in order of size, and pick the point at which to remove the rest",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[SEARCH, GREEDY];

    from_this_folder!();

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let (yours, count) = (input.number(YOURS)?, input.number(COUNT)?);
        Self::new(yours, input.list(count, "sizes", |input| input.number(SIZE))?)
    }

    fn witness(&self, answer: &Answer) -> String {
        let lines = answer.operations.iter().map(|operation| match operation {
            Operation::Add(size) => format!("add a mote of size {size}\n"),
            Operation::Remove(size) => format!("remove a mote of size {size}\n"),
        });
        lines.chain([format!("start at size {} and absorb what there is, smallest first", self.yours)]).collect()
    }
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
