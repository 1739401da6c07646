//! Gamblor: the best run of days to play, and the route to play them on.
//!
//! Reading, scoring and writing are the [`::gamblor`] library's, as is the fastest approach.

mod answer;
mod approaches;
mod case;
mod inputs;
mod mistakes;
mod route;
mod synopsis;
#[cfg(test)]
mod tests;

pub use answer::Answer;
pub use approaches::{ENGINE, PULL, PUSH, SEARCH};
pub use case::Case;
use gamblor::{Number, Shell, write};

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "gamblor",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.as_a_whole(),
            Family::DynamicProgramming.as_a_whole(),
            Family::Graphs.as_a_whole(),
        ],
        format: CaseFormat::Single,
        speed_hints: [1, 2, 4],
        quiz: QuizKey {
            families: &[Family::DynamicProgramming, Family::Graphs],
            size: Size::Large,
            ideas: &[
                "walk every route",
                "each day and place asks the places that lead to it",
                "each day and place tells the places that it leads to",
                "the planner of `gamblor plan`",
            ],
            too_slow: 1,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[SEARCH, PULL, PUSH, ENGINE];

    from_this_folder!();

    fn assumptions(&self) -> Vec<String> {
        let mut on_roads: Vec<String> = self.problem.notes().iter().map(ToString::to_string).collect();
        let is_complete = self.next.iter().all(|next| next.len() == self.places());
        // The planner's own note on this would point to options that `solve` lacks.
        if is_complete && !on_roads.is_empty() {
            on_roads = vec!["there is no `adj`, so every place adjoins every other".to_owned()];
        }
        self.problem.table().notes().iter().map(ToString::to_string).chain(on_roads).collect()
    }

    fn witness(&self, answer: &Answer) -> String {
        answer::written(|out| write::table(&answer.plan, write::Style::new(Shell::CommandLine), out))
    }

    fn rescore(&self, right: &str, given: &str) -> Option<Result<(), String>> {
        Some(self.score(given).and_then(|total| match Self::key_part(right).parse::<Number>() {
            Ok(best) if best != total => Err(format!("its plan wins {total}, but the best wins {best}")),
            _ => Ok(()),
        }))
    }

    fn misreading(&self, given: &str) -> Option<&'static str> {
        synopsis::Synopsis::read(given)?.misreading(self.steps())
    }

    /// The winnings.
    fn key_part(answer: &str) -> &str {
        answer.split(['=', ',']).nth(1).unwrap_or(answer).trim()
    }
}
