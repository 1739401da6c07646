//! Gamblor: the best run of days to play, and the route to play them on.
//!
//! Reading, scoring and writing are the [`::gamblor`] library's, as is the fastest approach.

mod approaches;
mod inputs;
mod mistakes;
mod puzzle;
mod route;
mod synopsis;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{ENGINE, PULL, PUSH, SEARCH};
use gamblor::{Number, Plan, Shell, write};
pub use puzzle::Case;

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::CaseReader;
use crate::technique::Family;
use crate::{Approach, Error, Size};

/// It displays as the synopsis line.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// A best plan.
    pub plan: Plan,
}

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "gamblor",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.at_large(),
            Family::DynamicProgramming.at_large(),
            Family::Graphs.at_large(),
        ],
        layout: CaseFormat::Single,
        speed_hints: [1, 2, 4],
        quiz: Key {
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

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        input.rest().parse()
    }

    fn assumptions(&self) -> Vec<String> {
        // The planner's one note is that there are no edges, and it would point to options that `solve` lacks.
        let no_roads =
            self.problem.notes().first().map(|_| "there is no `adj`, so every place adjoins every other".to_owned());
        self.problem.table().notes().iter().map(ToString::to_string).chain(no_roads).collect()
    }

    fn witness(&self, answer: &Answer) -> String {
        written(|out| write::table(&answer.plan, write::Style::new(Shell::CommandLine), out))
    }

    fn rescore(&self, right: &str, given: &str) -> Option<Result<(), String>> {
        Some(self.score(given).and_then(|total| match Self::gist(right).parse::<Number>() {
            Ok(best) if best != total => Err(format!("its plan wins {total}, but the best wins {best}")),
            _ => Ok(()),
        }))
    }

    fn misread(&self, given: &str) -> Option<&'static str> {
        synopsis::Synopsis::read(given)?.misreading(self.steps())
    }

    /// The winnings.
    fn gist(answer: &str) -> &str {
        answer.split(['=', ',']).nth(1).unwrap_or(answer).trim()
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> gamblor::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).map_or_else(|error| error.to_string(), |()| String::from_utf8_lossy(&bytes).into_owned())
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(written(|out| write::synopsis(&self.plan, out)).trim_end())
    }
}
