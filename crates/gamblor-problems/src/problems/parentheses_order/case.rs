//! A case and its answer, and how each is read and written.

use std::fmt;

use dashu_int::UBig;

use crate::error::quoted;
use crate::reader::{CaseReader, InputField};
use crate::{Error, Whole};

const PAIRS: InputField = InputField::new("n, the number of pairs,", 1, 100_000);

/// A number of pairs, and a position in the list of their balanced strings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) pairs: usize,
    pub(super) rank: UBig,
}

impl Case {
    /// Asks for the string at position `rank`, from 1.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `rank` is 0, or `pairs` is not from 1 to 100,000.
    pub fn new(pairs: usize, rank: impl Into<Whole>) -> Result<Self, Error> {
        PAIRS.check(pairs as u64)?;
        let Whole(rank) = rank.into();
        if rank.is_zero() { Err(bad_rank("0")) } else { Ok(Self { pairs, rank }) }
    }
}

fn bad_rank(found: &str) -> Error {
    Error::Invalid(format!("k must be a whole number from 1 up, not {}", quoted(found)))
}

/// It displays as the string, or `Doesn't Exist!`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The string, unless the list is too short to have one at that position.
    pub string: Option<String>,
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let pairs = input.number(PAIRS)?;
    let rank = input.token("k")?;
    Case::new(pairs as usize, rank.parse::<Whole>().map_err(|_| bad_rank(rank))?)
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.pairs, self.rank)
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.string.as_deref().unwrap_or("Doesn't Exist!"))
    }
}
