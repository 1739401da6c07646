//! Fibonacci: F(n), with F(0) = 0 and F(1) = 1, mod 10⁹+7 or whole.

mod approaches;
mod case;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{BOTTOM_UP, DOUBLING, MEMOISED, RECURSION};
pub use case::{Answer, Case};
use dashu_int::UBig;

use crate::approach::Work;
use crate::arithmetic::{Count, Residue};
use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Error, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "fibonacci",
        page: include_str!("README.md"),
        techniques: &[
            Family::DynamicProgramming.as_a_whole(),
            Family::Combinatorics.with("fibonacci"),
            Family::NumberTheory.with("residues"),
        ],
        format: CaseFormat::Single,
        speed_hints: [1, 3, 3],
        quiz: QuizKey {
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
        let this = this.clone().whole();
        let next = next.clone().whole();
        lines += &format!("digit {}: F({k}) = {this}, F({}) = {next}\n", k % 2, u128::from(k) + 1);
    });
    lines
}
