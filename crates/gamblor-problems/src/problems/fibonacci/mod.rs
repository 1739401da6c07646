//! Fibonacci: F(n), with F(0) = 0 and F(1) = 1, mod 10⁹+7 or whole.

mod approaches;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{BOTTOM_UP, DOUBLING, MEMOISED, RECURSION};
use dashu_int::UBig;

use crate::approach::Work;
use crate::arithmetic::{Count, Residue};
use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::{CaseReader, InputField};
use crate::technique::Family;
use crate::{Approach, Error, Size, Whole};

const N: InputField = InputField::new("n", 0, u64::MAX);
const EXACT_N: InputField = InputField::new("for an exact answer, n", 0, 10_000_000);

/// Which Fibonacci number is wanted, and in what form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Case {
    n: u64,
    exact: bool,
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
    fn words(&self) -> f64 {
        if self.exact { 1.0 + self.n as f64 / 92.0 } else { 1.0 }
    }
}

/// F(n), or its remainder.
pub type Answer = Whole;

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "fibonacci",
        page: include_str!("README.md"),
        techniques: &[
            Family::DynamicProgramming.at_large(),
            Family::Combinatorics.with("fibonacci"),
            Family::NumberTheory.with("residues"),
        ],
        layout: CaseFormat::Single,
        speed_hints: [1, 3, 3],
        quiz: Key {
            families: &[Family::NumberTheory, Family::Combinatorics],
            size: Size::Large,
            ideas: &[
                "call the definition as it stands",
                "the same, remembering each value",
                "count upward, keeping the last two values",
                "go from F(k) straight to F(2k)",
            ],
            too_slow: 3,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[RECURSION, MEMOISED, BOTTOM_UP, DOUBLING];

    from_this_folder!();

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        input.number(N).map(Self::new)
    }

    fn exactly(&self) -> Result<Self, Error> {
        Self::exact(self.n)
    }

    fn is_witness_for(approach: &str) -> bool {
        approach == DOUBLING.name
    }

    fn witness(&self, _: &Answer) -> String {
        let steps = if self.exact { doubling_steps::<UBig>(self.n) } else { doubling_steps::<Residue>(self.n) };
        let form = if self.exact { "" } else { ", mod 1000000007" };
        format!("each binary digit of n doubles k, and a 1 then adds one{form}\nstart: F(0) = 0, F(1) = 1\n{steps}")
    }
}

fn doubling_steps<T: Count>(n: u64) -> String {
    let mut lines = String::new();
    approaches::doubling::<T>(n, &mut Work::default(), |k, this, next| {
        let (this, next) = (this.clone().whole(), next.clone().whole());
        lines += &format!("digit {}: F({k}) = {this}, F({}) = {next}\n", k % 2, u128::from(k) + 1);
    });
    lines
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.n.fmt(f)
    }
}
