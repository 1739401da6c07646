//! Password Attacker: how many strings of length N use each of M symbols?

mod approaches;
mod case;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{ENUMERATION, INCLUSION_EXCLUSION, MEMOISED, RECURSION};
pub use case::{Answer, Case};

use crate::arithmetic::MODULUS;
use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Error, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "password-attacker",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.as_a_whole(),
            Family::DynamicProgramming.as_a_whole(),
            Family::Combinatorics.with("stirling"),
            Family::Combinatorics.with("binomial"),
            Family::NumberTheory.with("residues"),
        ],
        format: CaseFormat::Numbered,
        speed_hints: [1, 2, 4],
        quiz: QuizKey {
            families: &[Family::Combinatorics, Family::DynamicProgramming],
            size: Size::Large,
            ideas: &[
                "write out every string",
                "recurse on the repeats left and the symbols used",
                "the same, remembering each value",
                "all strings, less those that miss a symbol, and so on",
            ],
            too_slow: 2,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[ENUMERATION, RECURSION, MEMOISED, INCLUSION_EXCLUSION];

    from_this_folder!();

    fn exactly(&self) -> Result<Self, Error> {
        Self::exact(self.symbols, self.length)
    }

    fn witness(&self, Answer { orders, stirling, .. }: &Answer) -> String {
        let Self { symbols, length, exact } = *self;
        let form = if exact { String::new() } else { format!(" (mod {MODULUS})") };
        format!("{symbols}! × S({length}, {symbols}) = {orders} × {stirling}{form}")
    }
}
