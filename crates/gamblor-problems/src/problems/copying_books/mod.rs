//! Copying Books: split a row of books into runs so that the longest job is as short as can be.

mod approaches;
mod case;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{BINARY_SEARCH, SEARCH, TABLE};
pub use case::{Answer, Case};

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::reader::joined;
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "copying-books",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.with("binary search"),
            Family::DynamicProgramming.as_a_whole(),
            Family::Greedy.as_a_whole(),
        ],
        format: CaseFormat::Counted,
        speed_hints: [1, 2, 3],
        quiz: QuizKey {
            families: &[Family::CompleteSearch, Family::DynamicProgramming, Family::Greedy],
            size: Size::Large,
            ideas: &[
                "try every way to place the cuts",
                "a table over the books so far and the runs so far",
                "guess the largest sum, and check it by filling runs",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[SEARCH, TABLE, BINARY_SEARCH];

    from_this_folder!();

    /// A sum that wraps can give any output, a crash, or a search that never ends. So the case is made thinner, until
    /// even two sums together fit in 32 bits.
    fn without_pitfall(&self) -> Option<(Self, &'static str)> {
        let divisor = self.pages.iter().sum::<u64>().div_ceil(1_000_000_000);
        let pages = self.pages.iter().map(|pages| (pages / divisor).max(1)).collect();
        (divisor > 1).then_some((Self { pages, runs: self.runs }, mistakes::OVERFLOW))
    }

    fn witness(&self, answer: &Answer) -> String {
        let sums = answer.sums();
        let largest = sums.iter().copied().max().unwrap_or(0);
        let less = largest - 1;
        let why_not_less = if largest == self.thickest() {
            format!("no run of at most {less} pages could hold the book of {largest}")
        } else {
            let needed = self.cut_at(&approaches::fill(&self.pages, less).collect::<Vec<_>>());
            format!("at most {less} pages a run would need {} runs: {needed}", needed.runs.len())
        };
        format!("sums: {}; the largest is {largest}\n{why_not_less}", joined(&sums, " / "))
    }
}
