//! Coin Change: the fewest coins that add up to a target.

mod approaches;
mod case;
mod greedy;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{BOTTOM_UP, MEMOISED, RECURSION, RESIDUES};
pub use case::{Answer, Case};

use crate::definition::{Aside, CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "coin-change",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.as_a_whole(),
            Family::DynamicProgramming.as_a_whole(),
            Family::Graphs.with("shortest paths"),
            Family::NumberTheory.with("residues"),
        ],
        format: CaseFormat::Single,
        speed_hints: [2, 3, 4],
        quiz: QuizKey {
            families: &[Family::DynamicProgramming, Family::Graphs],
            size: Size::Large,
            ideas: &[
                "try each coin as the last, and recurse on the rest",
                "the same, remembering each amount",
                "fill a table of amounts from 0 up",
                "shortest paths over remainders, or a table for small targets",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[RECURSION, MEMOISED, BOTTOM_UP, RESIDUES];

    from_this_folder!();

    fn without_pitfall(&self) -> Option<(Self, &'static str)> {
        let hint = "The input may be one bare amount. That is the target, and the coins are then 1, 5, 10 and 25.";
        self.bare.then(|| (Self { bare: false, ..self.clone() }, hint))
    }

    fn witness(&self, answer: &Answer) -> String {
        format!("{} is {}", self.target, answer.sum())
    }

    fn aside(&self) -> Option<Aside> {
        Some(Aside { text: greedy::verdict(self), for_hint: mistakes::GREEDY })
    }
}
