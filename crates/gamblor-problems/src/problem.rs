//! A problem of the catalogue, found by name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::any_case::SharedCase;
use crate::definition::{CaseFormat, Corner, Definition, ProblemFacts};
use crate::random::Random;
use crate::reader::CaseReader;
use crate::{Error, Input, Technique};

/// How large an input is. Each problem's page states the limits of each size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Size {
    /// Within reach of a naive approach.
    Small,
    /// The limits of the original contest.
    Large,
    /// One case, far beyond those limits.
    Huge,
}

impl Size {
    pub(crate) const ALL: [Self; 3] = [Self::Small, Self::Large, Self::Huge];
    const NAMES: [&str; 3] = ["small", "large", "huge"];

    pub(crate) fn pick<T: Copy>(self, small: T, large: T, huge: T) -> T {
        [small, large, huge][self as usize]
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let position = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        position.map(|at| Self::ALL[at]).ok_or_else(|| Error::unknown("size", name, &Self::NAMES))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

type Maker = fn(Size, &mut Random) -> SharedCase;

/// An approach without its types.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Label {
    pub(crate) name: &'static str,
    pub(crate) cost: &'static str,
    pub(crate) unit: &'static str,
}

/// A problem of the catalogue: its page, its approaches, and its judge's format.
#[derive(Debug)]
pub struct Problem {
    pub(crate) about: ProblemFacts,
    pub(crate) labels: fn() -> Vec<Label>,
    /// The hint of each known mistake.
    pub(crate) mistakes: fn() -> Vec<&'static str>,
    pub(crate) read_case: fn(&mut CaseReader) -> Result<SharedCase, Error>,
    pub(crate) corners: fn() -> Vec<Corner<SharedCase>>,
    random_case: Maker,
    tricky_case: Maker,
}

inventory::collect!(Problem);

impl Problem {
    pub(crate) const fn of<Case: Definition>() -> Self {
        Self {
            about: Case::ABOUT,
            labels: || Case::APPROACHES.iter().map(|a| Label { name: a.name, cost: a.cost, unit: a.unit }).collect(),
            mistakes: || Case::MISTAKES.iter().map(|mistake| mistake.hint).collect(),
            read_case: |input| Ok(Arc::new(Case::read(input)?)),
            corners: || {
                let share = |Corner { name, size, case }| Corner { name, size, case: Arc::new(case) as SharedCase };
                Case::corners().into_iter().map(share).collect()
            },
            random_case: |size, random| Arc::new(Case::random(size, random)),
            tricky_case: |size, random| Arc::new(Case::tricky(size, random)),
        }
    }

    /// Every problem, in order of name.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let mut all: Vec<_> = inventory::iter::<Self>.into_iter().collect();
        all.sort_by_key(|problem| problem.name());
        all.into_iter()
    }

    /// Looks up a problem. Case makes no difference, and `_` or a space may stand for `-`.
    ///
    /// # Errors
    /// [`Error::Unknown`], with the nearest name.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let plain = name.to_lowercase().replace(['_', ' '], "-");
        let unknown = || Error::unknown("problem", name, &Self::all().map(Self::name).collect::<Vec<_>>());
        Self::all().find(|problem| problem.name() == plain).ok_or_else(unknown)
    }

    /// Its name, such as `kingdom-rush`.
    pub fn name(&self) -> &'static str {
        self.about.name
    }

    /// The techniques that its approaches use.
    pub fn techniques(&self) -> &'static [Technique] {
        self.about.techniques
    }

    /// The names of its approaches, from the most naive to the fastest.
    pub fn approaches(&self) -> impl Iterator<Item = &'static str> + use<> {
        (self.labels)().into_iter().map(|label| label.name)
    }

    /// The name of its fastest approach.
    pub fn fastest(&self) -> &'static str {
        self.approaches().last().unwrap_or_default()
    }

    /// Its whole page, in Markdown: the statement, the hints, the clues, the ten questions and the approaches.
    pub fn page(&self) -> &'static str {
        self.about.page
    }

    /// How many hints its page has.
    pub fn hint_count(&self) -> usize {
        self.page().matches("\n## Hint ").count()
    }

    /// The start of its page: the statement and the first `hints` hints, or all of them if there are fewer.
    pub fn statement(&self, hints: usize) -> &'static str {
        let page = self.page();
        let next_hint = page.match_indices("\n## Hint ").nth(hints).map(|(at, _)| at);
        &page[..next_hint.or_else(|| page.find("\n## Clues")).unwrap_or(page.len())]
    }

    /// The fenced blocks of its statement: the example's input, then its output.
    pub(crate) fn example(&self) -> impl Iterator<Item = &'static str> + use<> {
        let blocks = self.statement(0).split("```text").skip(1);
        blocks.filter_map(|block| block.trim_start().split("```").next())
    }

    /// Reads the judge's input, in time and memory proportional to its length.
    ///
    /// It is UTF-8, or UTF-16 with a byte-order mark. Line endings, blank lines and extra spaces make no difference.
    ///
    /// # Errors
    /// [`Error::Input`], with the line and case, if it is truncated or malformed, or goes on after its last case.
    /// For the `gamblor` problem, [`Error::Puzzle`] or [`Error::NoAnswer`].
    pub fn read(&'static self, input: impl AsRef<[u8]>) -> Result<Input, Error> {
        Input::read(self, &encoding_rs::UTF_8.decode(input.as_ref()).0)
    }

    /// A valid input, the same for the same seed on every machine. Display it to get its text.
    ///
    /// Where the format has cases, a small input has 100, a large one 20, and a huge one 1.
    pub fn generate(&'static self, size: Size, seed: u64) -> Input {
        self.made(self.random_case, size, seed)
    }

    /// The same, of the cases that shortcuts get wrong.
    pub(crate) fn tricky(&'static self, size: Size, seed: u64) -> Input {
        self.made(self.tricky_case, size, seed)
    }

    fn made(&'static self, make: Maker, size: Size, seed: u64) -> Input {
        let count = if self.about.layout == CaseFormat::Single { 1 } else { size.pick(100, 20, 1) };
        let mut random = Random::new(seed);
        Input { problem: self, cases: (0..count).map(|_| make(size, &mut random)).collect() }
    }
}
