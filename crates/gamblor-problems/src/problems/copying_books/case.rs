//! A case and its answer, and how each is read and written.

use std::fmt;

use crate::Error;
use crate::reader::{CaseReader, InputField, joined};

// Together these keep every sum of pages within 64 bits.
const BOOKS: InputField = InputField::new("m, the number of books,", 1, 10_000_000);
const PAGES: InputField = InputField::new("a page count", 1, 10_u64.pow(12));

fn runs_for(books: u64) -> InputField {
    InputField::new("k, the number of runs,", 1, books)
}

/// A row of books, and the number of runs to split it into.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) pages: Vec<u64>,
    pub(super) runs: usize,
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

    pub(super) fn thickest(&self) -> u64 {
        self.pages.iter().copied().max().unwrap_or(0)
    }

    /// Cuts the row before each of these books, which are in increasing order.
    pub(super) fn cut_at(&self, cuts: &[usize]) -> Answer {
        let starts = [&[0], cuts].concat();
        let ends = [cuts, &[self.pages.len()]].concat();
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
    pub(super) fn sums(&self) -> Vec<u64> {
        self.runs.iter().map(|run| run.iter().sum()).collect()
    }
}

pub(super) fn read(input: &mut CaseReader) -> Result<Case, Error> {
    let books = input.number(BOOKS)?;
    let runs = input.number(runs_for(books))? as usize;
    Case::new(input.list(books, "page counts", |input| input.number(PAGES))?, runs)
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
