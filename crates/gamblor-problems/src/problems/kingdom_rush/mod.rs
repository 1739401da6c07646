//! Kingdom Rush: the fewest plays that earn two stars on every level.

mod approaches;
mod case;
mod game;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

pub use approaches::{HEAP, MEMOISED, SCAN, SEARCH};
use case::Level;
pub use case::{Answer, Case, Play};

use crate::definition::{CaseFormat, Definition, ProblemFacts, QuizKey, from_this_folder};
use crate::technique::Family;
use crate::{Approach, Size};

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const FACTS: ProblemFacts = ProblemFacts {
        name: "kingdom-rush",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.as_a_whole(),
            Family::DynamicProgramming.as_a_whole(),
            Family::Greedy.as_a_whole(),
            Family::DataStructures.with("heaps"),
        ],
        format: CaseFormat::Numbered,
        speed_hints: [1, 2, 4],
        quiz: QuizKey {
            families: &[Family::Greedy],
            size: Size::Large,
            ideas: &[
                "try the orders of play",
                "remember the result for each set of ratings",
                "pick each play by a rule, looking through all the levels",
                "the same rule, with a sort and a heap",
            ],
            too_slow: 2,
        },
    };
    const APPROACHES: &[Approach<Self, Answer>] = &[SEARCH, MEMOISED, SCAN, HEAP];

    from_this_folder!();

    fn witness(&self, answer: &Answer) -> String {
        let Some(plays) = &answer.plays else { return self.dead_end() };
        let mut ratings = vec![0; self.levels.len()];
        let mut stars = 0;
        let mut lines = String::new();
        for &Play { level, rating } in plays {
            let Level { a, b } = self.levels[level];
            let prize = if rating == 1 { "one star" } else { "two stars" };
            let needs = if rating == 1 { a } else { b };
            let held = stars;
            stars += u64::from(rating - ratings[level]);
            ratings[level] = rating;
            lines += &format!("level {} for {prize}: needs {needs}, holding {held}, then {stars}\n", level + 1);
        }
        lines
    }
}

impl Case {
    /// With s stars, one star can be earned for each a and each b that is at most s. Play stops at the first s for which
    /// that makes no more than s stars.
    fn dead_end(&self) -> String {
        let mut needs: Vec<u64> = self.levels.iter().flat_map(|level| [level.a, level.b]).collect();
        needs.sort_unstable();
        let stuck = (0..).zip(needs).find(|&(stars, next)| next > stars);
        let line =
            |(stars, next)| format!("everything within reach brings the stars to {stars}, and the next needs {next}");
        stuck.map(line).unwrap_or_default()
    }
}
