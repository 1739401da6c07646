//! A problem of the catalogue, found by name.

use std::sync::Arc;

use crate::any_case::SharedCase;
use crate::definition::{Corner, Definition, ProblemFacts};
use crate::random::Random;
use crate::reader::CaseReader;
use crate::{Approach, Error, Size, Technique};

pub(crate) type Maker = fn(Size, &mut Random) -> SharedCase;

/// An approach without its types.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ApproachFacts {
    pub(crate) name: &'static str,
    pub(crate) cost: &'static str,
    pub(crate) unit: &'static str,
}

/// A problem of the catalogue: its page, its approaches, and its judge's format.
#[derive(Debug)]
pub struct Problem {
    pub(crate) facts: ProblemFacts,
    pub(crate) approach_facts: fn() -> Vec<ApproachFacts>,
    /// The hint of each known mistake.
    pub(crate) mistakes: fn() -> Vec<&'static str>,
    pub(crate) read_case: fn(&mut CaseReader) -> Result<SharedCase, Error>,
    pub(crate) corners: fn() -> Vec<Corner<SharedCase>>,
    pub(crate) random_case: Maker,
    pub(crate) tricky_case: Maker,
}

inventory::collect!(Problem);

impl Problem {
    pub(crate) const fn of<Case: Definition>() -> Self {
        Self {
            facts: Case::FACTS,
            approach_facts: || {
                let facts = |&Approach { name, cost, unit, .. }: &Approach<_, _>| ApproachFacts { name, cost, unit };
                Case::APPROACHES.iter().map(facts).collect()
            },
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
        self.facts.name
    }

    /// The techniques that its approaches use.
    pub fn techniques(&self) -> &'static [Technique] {
        self.facts.techniques
    }

    /// The names of its approaches, from the most naive to the fastest.
    pub fn approaches(&self) -> impl Iterator<Item = &'static str> + use<> {
        (self.approach_facts)().into_iter().map(|facts| facts.name)
    }

    /// The name of its fastest approach.
    pub fn fastest(&self) -> &'static str {
        self.approaches().last().unwrap_or_default()
    }

    /// Its whole page, in Markdown: the statement, the hints, the clues, the ten questions and the approaches.
    pub fn page(&self) -> &'static str {
        self.facts.page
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
}

impl Technique {
    /// The problems that use it. Some families have none.
    pub fn problems(self) -> impl Iterator<Item = &'static Problem> {
        Problem::all().filter(move |problem| problem.techniques().iter().any(|used| self.covers(*used)))
    }
}
