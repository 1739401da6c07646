//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::Error;
use crate::reader::{CaseReader, InputField};

const COUNT: InputField = InputField::new("N, the number of levels,", 1, u64::MAX);
const ONE_STAR: InputField = InputField::new("a level's a", 0, u64::MAX);
const TWO_STARS: InputField = InputField::new("a level's b", 0, u64::MAX);

/// The stars that must be held to finish a level for one star (`a`), and for two (`b`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Level {
    pub(super) a: u64,
    pub(super) b: u64,
}

impl Level {
    pub(super) fn new(a: u64, b: u64) -> Result<Self, Error> {
        if a > b {
            return Err(Error::Invalid(format!("a level's a must not be above its b, but {a} is above {b}")));
        }
        Ok(Self { a, b })
    }

    /// The best rating that can be had while holding `stars`: 0, 1 or 2.
    pub(super) fn rating(self, stars: u64) -> u8 {
        u8::from(stars >= self.a) + u8::from(stars >= self.b)
    }
}

/// The levels of one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) levels: Vec<Level>,
}

impl Case {
    /// A case from each level's `(a, b)`: the stars needed to finish it for one star, and for two.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no levels, or an `a` is above its `b`.
    pub fn new(levels: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, Error> {
        let levels: Vec<_> = levels.into_iter().map(|(a, b)| Level::new(a, b)).collect::<Result<_, _>>()?;
        COUNT.check(levels.len() as u64)?;
        Ok(Self { levels })
    }
}

/// One finish of one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The level, from 0.
    pub level: usize,
    /// The rating that it has afterwards: 1 or 2.
    pub rating: u8,
}

/// It displays as the number of plays, or `Too Bad`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A shortest order of play that brings every level to two stars, if there is one.
    pub plays: Option<Vec<Play>>,
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let count = input.number(COUNT)?;
    let level = |input: &mut CaseReader| Level::new(input.number(ONE_STAR)?, input.number(TWO_STARS)?);
    Ok(Case { levels: input.list(count, "levels", level)? })
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.levels.len())?;
        self.levels.iter().try_for_each(|Level { a, b }| write!(f, "\n{a} {b}"))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.plays {
            Some(plays) => plays.len().fmt(f),
            None => f.pad("Too Bad"),
        }
    }
}
