//! Osmos: the fewest motes to add or remove so that yours can absorb all the rest.

mod approaches;
mod case;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{GREEDY, SEARCH};
pub use case::{Answer, Case, Operation};

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "osmos",
        page: include_str!("README.md"),
        techniques: &[Family::CompleteSearch.as_a_whole(), Family::Greedy.as_a_whole()],
        format: CaseFormat::Numbered,
        speed_hints: [2, 3, 4],
        quiz: QuizKey {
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

    fn witness(&self, answer: &Answer) -> String {
        let lines = answer.operations.iter().map(|operation| match operation {
            Operation::Add(size) => format!("add a mote of size {size}\n"),
            Operation::Remove(size) => format!("remove a mote of size {size}\n"),
        });
        lines.chain([format!("start at size {} and absorb what there is, smallest first", self.yours)]).collect()
    }
}
