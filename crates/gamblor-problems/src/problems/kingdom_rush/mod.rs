//! Kingdom Rush: the fewest plays that earn two stars on every level.

mod approaches;
mod game;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{HEAP, MEMOISED, SCAN, SEARCH};

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::{CaseReader, InputField};
use crate::technique::Family;
use crate::{Approach, Error, Size};

const COUNT: InputField = InputField::new("N, the number of levels,", 1, u64::MAX);
const ONE_STAR: InputField = InputField::new("a level's a", 0, u64::MAX);
const TWO_STARS: InputField = InputField::new("a level's b", 0, u64::MAX);

/// The stars that must be held to finish a level for one star (`a`), and for two (`b`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Level {
    a: u64,
    b: u64,
}

impl Level {
    fn new(a: u64, b: u64) -> Result<Self, Error> {
        if a > b {
            return Err(Error::Invalid(format!("a level's a must not be above its b, but {a} is above {b}")));
        }
        Ok(Self { a, b })
    }

    /// The best rating that can be had while holding `stars`: 0, 1 or 2.
    fn rating(self, stars: u64) -> u8 {
        u8::from(stars >= self.a) + u8::from(stars >= self.b)
    }
}

/// The levels of one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    levels: Vec<Level>,
}

impl Case {
    /// A case from each level's `(a, b)`: the stars needed to finish it for one star, and for two.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no levels, or an `a` is above its `b`.
    pub fn new(levels: impl IntoIterator<Item = (u64, u64)>) -> Result<Self, Error> {
        let levels: Vec<_> = levels.into_iter().map(|(a, b)| Level::new(a, b)).collect::<Result<_, _>>()?;
        COUNT.check(levels.len() as u64)?;
        Ok(Self { levels })
    }
}

/// One finish of one level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The level, from 0.
    pub level: usize,
    /// The rating that it has afterwards: 1 or 2.
    pub rating: u8,
}

/// It displays as the number of plays, or `Too Bad`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A shortest order of play that brings every level to two stars, if there is one.
    pub plays: Option<Vec<Play>>,
}

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "kingdom-rush",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.at_large(),
            Family::DynamicProgramming.at_large(),
            Family::Greedy.at_large(),
            Family::DataStructures.with("heaps"),
        ],
        layout: CaseFormat::Numbered,
        speed_hints: [1, 2, 4],
        quiz: Key {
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

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let count = input.number(COUNT)?;
        let level = |input: &mut CaseReader| Level::new(input.number(ONE_STAR)?, input.number(TWO_STARS)?);
        Ok(Self { levels: input.list(count, "levels", level)? })
    }

    fn witness(&self, answer: &Answer) -> String {
        let Some(plays) = &answer.plays else { return self.dead_end() };
        let (mut ratings, mut stars) = (vec![0; self.levels.len()], 0);
        let line = |&Play { level, rating }| {
            let Level { a, b } = self.levels[level];
            let (prize, needs) = if rating == 1 { ("one star", a) } else { ("two stars", b) };
            let held = stars;
            stars += u64::from(rating - std::mem::replace(&mut ratings[level], rating));
            format!("level {} for {prize}: needs {needs}, holding {held}, then {stars}\n", level + 1)
        };
        plays.iter().map(line).collect()
    }
}

impl Case {
    /// Holding s stars, the levels yield one for each a and each b up to s. Play stops where that is no more than s.
    fn dead_end(&self) -> String {
        let mut needs: Vec<u64> = self.levels.iter().flat_map(|level| [level.a, level.b]).collect();
        needs.sort_unstable();
        let stuck = (0..).zip(needs).find(|&(stars, next)| next > stars);
        let line =
            |(stars, next)| format!("everything within reach brings the stars to {stars}, and the next needs {next}");
        stuck.map(line).unwrap_or_default()
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.levels.len())?;
        self.levels.iter().try_for_each(|Level { a, b }| write!(f, "\n{a} {b}"))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.plays {
            Some(plays) => plays.len().fmt(f),
            None => f.pad("Too Bad"),
        }
    }
}
