//! A judge's whole input, and what an approach makes of it.

use std::fmt;
use std::time::{Duration, Instant};

use crate::any_case::SharedCase;
use crate::approach::Work;
use crate::definition::CaseFormat;
use crate::error::quoted;
use crate::estimate::Estimate;
use crate::problem::{ApproachFacts, Maker};
use crate::random::Random;
use crate::reader::{CaseReader, InputField};
use crate::{Error, Problem, Size};

const CASES: InputField = InputField::new("the number of cases", 0, u64::MAX);

/// Valid cases of one problem, from [`Problem::read`] or [`Problem::generate`]. It displays in the judge's format.
#[derive(Clone)]
pub struct Input {
    pub(crate) problem: &'static Problem,
    pub(crate) cases: Vec<SharedCase>,
}

impl Problem {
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
        let count = if self.facts.format == CaseFormat::Single { 1 } else { size.pick(100, 20, 1) };
        let mut random = Random::new(seed);
        Input { problem: self, cases: (0..count).map(|_| make(size, &mut random)).collect() }
    }
}

impl Input {
    pub(crate) fn read(problem: &'static Problem, text: &str) -> Result<Self, Error> {
        let mut reader = CaseReader::new(text);
        let counted = problem.facts.format != CaseFormat::Single;
        let count = if counted { reader.number(CASES).map_err(|error| reader.locate(error, None))? } else { 1 };
        let mut cases = Vec::new();
        while (cases.len() as u64) < count {
            let case = (problem.read_case)(&mut reader);
            cases.push(case.map_err(|error| reader.locate(error, counted.then_some(cases.len() + 1)))?);
        }
        if let Ok(extra) = reader.token("") {
            let last =
                if counted { format!("case {count}, the last that the first line counts") } else { "the input".into() };
            return Err(reader.locate(Error::Invalid(format!("{} is left over after {last}", quoted(extra))), None));
        }
        Ok(Self { problem, cases })
    }

    /// What was assumed where the text left something open.
    pub fn notes(&self) -> Vec<String> {
        self.cases.iter().flat_map(|case| case.notes()).collect()
    }

    /// Asks for whole numbers where the problem's answers are remainders mod 10⁹+7.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the problem has no such answers, or a case is over the size that its page states.
    pub fn exact(self) -> Result<Self, Error> {
        Ok(Self { cases: self.cases.iter().map(|case| case.exact()).collect::<Result<_, _>>()?, ..self })
    }

    /// Answers every case by the approach of this name, at the cost that the problem's page gives.
    ///
    /// # Errors
    /// [`Error::Unknown`] for a name that the problem lacks. [`Error::Refused`], at once, if the cases together might
    /// need more than 2×10⁹ steps, or one of them more than 1 GB or 2,500 nested calls.
    pub fn solve(&self, approach: &str) -> Result<Solution, Error> {
        self.run(approach, false)
    }

    /// As [`solve`](Self::solve), with a witness under each answer. On a small case, a dynamic program also draws its
    /// table, and a recursion tallies how often it meets each subproblem.
    ///
    /// # Errors
    /// Those of [`solve`](Self::solve).
    pub fn explain(&self, approach: &str) -> Result<Solution, Error> {
        self.run(approach, true)
    }

    fn run(&self, name: &str, explain: bool) -> Result<Solution, Error> {
        let approach_facts = (self.problem.approach_facts)();
        let unknown = || Error::unknown("approach", name, &self.problem.approaches().collect::<Vec<_>>());
        let approach =
            approach_facts.iter().position(|facts| facts.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)?;
        let facts = approach_facts[approach];
        if let Some(refusal) = self.refusal(approach) {
            return Err(refusal);
        }
        let mut work = Work::default();
        let start = Instant::now();
        let (answers, witnesses) = self.cases.iter().map(|case| case.solve(approach, explain, &mut work)).unzip();
        Ok(Solution { input: self.clone(), facts, answers, witnesses, work, time: start.elapsed() })
    }

    /// Why the approach at this position could not finish, if it could not.
    pub(crate) fn refusal(&self, approach: usize) -> Option<Error> {
        let needs = self.cases.iter().map(|case| case.estimate(approach)).fold(Estimate::default(), Estimate::then);
        let approach = self.problem.approaches().nth(approach)?;
        let fastest = Some(self.problem.fastest());
        Some(Error::Refused { approach, estimate: needs.excess()?, fastest })
    }

    /// Other cases of the same problem.
    pub(crate) fn with(&self, cases: Vec<SharedCase>) -> Self {
        Self { problem: self.problem, cases }
    }

    /// What stands before the answer to the case at this index.
    pub(crate) fn prefix(&self, index: usize) -> String {
        if self.problem.facts.format == CaseFormat::Numbered { format!("Case #{}: ", index + 1) } else { String::new() }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.problem.facts.format != CaseFormat::Single {
            writeln!(f, "{}", self.cases.len())?;
        }
        self.cases.iter().try_for_each(|case| writeln!(f, "{case}"))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("problem", &self.problem.name()).field("cases", &self.cases.len()).finish()
    }
}

/// One approach's answers to an [`Input`], and what they cost.
#[derive(Debug)]
pub struct Solution {
    pub(crate) input: Input,
    pub(crate) answers: Vec<String>,
    pub(crate) witnesses: Vec<Option<String>>,
    facts: ApproachFacts,
    work: Work,
    time: Duration,
}

impl Solution {
    /// The judge's output, a line a case. After [`Input::explain`], each line is followed by its witness, indented.
    pub fn output(&self) -> String {
        let mut output = String::new();
        for (index, (answer, witness)) in self.answers.iter().zip(&self.witnesses).enumerate() {
            output.extend([&self.input.prefix(index), answer, "\n"]);
            for line in witness.iter().flat_map(|witness| witness.lines()) {
                let indent = if line.is_empty() { "" } else { "  " };
                output.extend([indent, line, "\n"]);
            }
        }
        output
    }

    /// Whether another solution of the same input has the same answers, or equally good ones where several are right.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let agrees = |index: usize| {
            let ours = &self.answers[index];
            let theirs = &other.answers[index];
            self.input.cases[index].rescored(ours, theirs).map_or(ours == theirs, |outcome| outcome.is_ok())
        };
        self.answers.len() == other.answers.len() && (0..self.answers.len()).all(agrees)
    }

    /// How the approach's time grows, such as `O(N log N)`.
    pub fn cost(&self) -> &'static str {
        self.facts.cost
    }

    /// The work done and what it counts, such as `(270, "cells")`. It is the same on every machine.
    pub fn work(&self) -> (u64, &'static str) {
        (self.work.count, self.facts.unit)
    }

    /// Anything else that the approach has to say about its work.
    pub fn remark(&self) -> Option<&str> {
        self.work.remark.as_deref()
    }

    /// The time spent on the answers and any witnesses, without that of reading the input.
    pub fn time(&self) -> Duration {
        self.time
    }
}
