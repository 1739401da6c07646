//! Parentheses Order: the k-th balanced string of n pairs, in dictionary order.

mod approaches;
mod case;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{ENUMERATION, FORMULA, TABLE};
pub use case::{Answer, Case};
use dashu_int::UBig;

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "parentheses-order",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.as_a_whole(),
            Family::DynamicProgramming.as_a_whole(),
            Family::Combinatorics.with("catalan"),
            Family::Combinatorics.with("binomial"),
        ],
        format: CaseFormat::Numbered,
        speed_hints: [1, 2, 4],
        quiz: QuizKey {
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

    /// A count that wraps can give any output. But shrinking ends at an n that is just above the last whose counts fit.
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
        let mut opens = self.pairs;
        let mut closes = self.pairs;
        let mut rank = self.rank.clone();
        let total = completions(opens, closes);
        let mut lines = format!("balanced strings in all: {total}\n");
        for symbol in answer.string.iter().flat_map(|string| string.chars()) {
            let with_open = if opens > 0 { completions(opens - 1, closes) } else { UBig::ZERO };
            lines += &format!("{symbol}  k = {rank}, strings that go on with `(`: {with_open}\n");
            if symbol == '(' {
                opens -= 1;
            } else {
                closes -= 1;
                rank -= with_open;
            }
        }
        lines
    }
}
