//! Gamblor: the best run of days to play, and the route to play them on.
//!
//! Reading, scoring and writing are the [`::gamblor`] library's, as is the fastest approach.

mod approaches;
mod inputs;
mod mistakes;
mod puzzle;
mod route;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{ENGINE, PULL, PUSH, SEARCH};
use gamblor::{GivenPlan, Number, Plan, Shell, write};
pub use puzzle::Case;

use crate::definition::{About, Definition, Layout, from_this_folder};
use crate::reader::Reader;
use crate::technique::Family;
use crate::{Approach, Error};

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

    const ABOUT: About = About {
        name: "gamblor",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.at_large(),
            Family::DynamicProgramming.at_large(),
            Family::Graphs.at_large(),
        ],
        layout: Layout::Single,
        speed_hints: [1, 2, 4],
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[SEARCH, PULL, PUSH, ENGINE];

    from_this_folder!();

    fn read(input: &mut Reader) -> Result<Self, Error> {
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

    /// The winnings.
    fn gist(answer: &str) -> &str {
        answer.split(['=', ',']).nth(1).unwrap_or(answer).trim()
    }
}

impl Case {
    /// The total of the plan that a synopsis line states, if the plan is legal and the line's winnings are true.
    fn score(&self, synopsis: &str) -> Result<Number, String> {
        let line: String = synopsis.split_whitespace().collect();
        let form = "the output is not of the form `winnings = 7, n = 0, m = 2, k = 1, path = [1,2,2]`";
        let (claimed, [n, m, k], path) = parts(&line).ok_or(form)?;
        let days = self.steps();
        if n.saturating_add(m).saturating_add(k) != days {
            return Err(format!("n + m + k must be {days}, the number of days"));
        }
        let given = GivenPlan::new(path.split(',').map(Some), route::window(n..n + m));
        let checked = self.problem.check(&given).map_err(|error| error.message().text(Shell::CommandLine).to_owned());
        match checked?.total() {
            total if total == claimed => Ok(total),
            total => Err(format!("it claims {claimed}, but its plan wins {total}")),
        }
    }
}

/// The winnings; n, m and k; and the path, from a synopsis line without its spaces.
fn parts(line: &str) -> Option<(Number, [usize; 3], &str)> {
    let (winnings, rest) = line.strip_prefix("winnings=")?.split_once(",n=")?;
    let (n, rest) = rest.split_once(",m=")?;
    let (m, rest) = rest.split_once(",k=")?;
    let (k, path) = rest.split_once(",path=[")?;
    Some((winnings.parse().ok()?, [n.parse().ok()?, m.parse().ok()?, k.parse().ok()?], path.strip_suffix(']')?))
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
