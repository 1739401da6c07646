//! Parentheses Order: the k-th balanced string of n pairs, in dictionary order.

mod approaches;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{ENUMERATION, FORMULA, TABLE};
use dashu_int::UBig;

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::error::quoted;
use crate::reader::{CaseReader, InputField};
use crate::technique::Family;
use crate::{Approach, Error, Size, Whole};

const PAIRS: InputField = InputField::new("n, the number of pairs,", 1, 100_000);

/// A number of pairs, and a position in the list of their balanced strings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pairs: usize,
    rank: UBig,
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

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "parentheses-order",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.at_large(),
            Family::DynamicProgramming.at_large(),
            Family::Combinatorics.with("catalan"),
            Family::Combinatorics.with("binomial"),
        ],
        layout: CaseFormat::Numbered,
        speed_hints: [1, 2, 4],
        quiz: Key {
            families: &[Family::Combinatorics, Family::DynamicProgramming],
            size: Size::Large,
            ideas: &[
                "write out the strings in order",
                "skip blocks of strings, counted by a table",
                "skip blocks of strings, counted by binomials",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[ENUMERATION, TABLE, FORMULA];

    from_this_folder!();

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let (pairs, rank) = (input.number(PAIRS)?, input.token("k")?);
        Self::new(pairs as usize, rank.parse::<Whole>().map_err(|_| bad_rank(rank))?)
    }

    /// A count that wraps can lead anywhere, but the first n to fail is just past the last whose counts fit.
    fn without_pitfall(&self) -> Option<(Self, &'static str)> {
        let (pairs, hint) = match self.pairs {
            20..=23 => (19, "The counts overflow 32 bits from n = 20, and k can be 10^18. Use 64, and cap them."),
            36..=42 => (35, mistakes::OVERFLOW),
            _ => return None,
        };
        Some((Self { pairs, rank: self.rank.clone().min(approaches::by_formula()(pairs, pairs)) }, hint))
    }

    fn witness(&self, answer: &Answer) -> String {
        let mut completions = approaches::by_formula();
        let (mut opens, mut closes, mut rank) = (self.pairs, self.pairs, self.rank.clone());
        let total = completions(opens, closes);
        let mut lines = format!("balanced strings in all: {total}\n");
        for symbol in answer.string.iter().flat_map(|string| string.chars()) {
            let with_open = if opens > 0 { completions(opens - 1, closes) } else { UBig::ZERO };
            lines += &format!("{symbol}  k = {rank}, strings that go on with `(`: {with_open}\n");
            if symbol == '(' { opens -= 1 } else { (closes, rank) = (closes - 1, rank - with_open) }
        }
        lines
    }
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
