//! Copying Books: split a row of books into runs so that the longest job is as short as can be.

mod approaches;
mod inputs;
mod mistakes;
#[cfg(test)]
mod tests;

use std::fmt;

pub use approaches::{BINARY_SEARCH, SEARCH, TABLE};

use crate::definition::{CaseFormat, Definition, Key, ProblemFacts, from_this_folder};
use crate::reader::{CaseReader, InputField, joined};
use crate::technique::Family;
use crate::{Approach, Error, Size};

// Together these keep every sum of pages within 64 bits.
const BOOKS: InputField = InputField::new("m, the number of books,", 1, 10_000_000);
const PAGES: InputField = InputField::new("a page count", 1, 10_u64.pow(12));

fn runs_for(books: u64) -> InputField {
    InputField::new("k, the number of runs,", 1, books)
}

/// A row of books, and the number of runs to split it into.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pages: Vec<u64>,
    runs: usize,
}

impl Case {
    /// A case from each book's pages and the number of runs.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless 1 ≤ runs ≤ books ≤ 10⁷ and each book has from 1 to 10¹² pages.
    pub fn new(pages: Vec<u64>, runs: usize) -> Result<Self, Error> {
        runs_for(BOOKS.check(pages.len() as u64)?).check(runs as u64)?;
        PAGES.check_all(&pages)?;
        Ok(Self { pages, runs })
    }

    fn thickest(&self) -> u64 {
        self.pages.iter().copied().max().unwrap_or(0)
    }

    /// Cuts the row before each of these books, which are in increasing order.
    fn cut_at(&self, cuts: &[usize]) -> Answer {
        let (starts, ends) = ([&[0], cuts].concat(), [cuts, &[self.pages.len()]].concat());
        Answer { runs: starts.into_iter().zip(ends).map(|(start, end)| self.pages[start..end].to_vec()).collect() }
    }
}

/// It displays as the page counts, with ` / ` between runs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The page counts of each run.
    pub runs: Vec<Vec<u64>>,
}

impl Answer {
    fn sums(&self) -> Vec<u64> {
        self.runs.iter().map(|run| run.iter().sum()).collect()
    }
}

inventory::submit!(crate::Problem::of::<Case>());

impl Definition for Case {
    type Answer = Answer;

    const ABOUT: ProblemFacts = ProblemFacts {
        name: "copying-books",
        page: include_str!("README.md"),
        techniques: &[
            Family::CompleteSearch.with("binary search"),
            Family::DynamicProgramming.at_large(),
            Family::Greedy.at_large(),
        ],
        layout: CaseFormat::Counted,
        speed_hints: [1, 2, 3],
        quiz: Key {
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

    fn read(input: &mut CaseReader) -> Result<Self, Error> {
        let books = input.number(BOOKS)?;
        let runs = input.number(runs_for(books))? as usize;
        Self::new(input.list(books, "page counts", |input| input.number(PAGES))?, runs)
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

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}\n{}", self.pages.len(), self.runs, joined(&self.pages, " "))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        joined(self.runs.iter().map(|run| joined(run, " ")), " / ").fmt(f)
    }
}
