//! A test, and one run of the program on it.

use std::rc::Rc;

use super::compare::{Comparison, Mismatch};
use super::process::{Run, Termination, decoded};
use super::report::Verdict;
use crate::{Error, Input, Solution};

/// An input, its right answer, and how to compare an output with that.
#[derive(Clone, Default)]
pub(super) struct Test {
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) expected: String,
    pub(super) comparison: Comparison,
    /// The catalogue's solution, if the input is of a known problem. Outputs are then compared as that problem says.
    pub(super) solution: Option<Rc<Solution>>,
    /// The arguments for which the caller's generator printed the input, if it did.
    pub(super) generated_by: Option<GeneratorCall>,
}

impl Test {
    /// A test that the catalogue answers.
    pub(super) fn solved(name: &str, input: &Input) -> Result<Self, Error> {
        let solution = input.solve(input.problem.fastest())?;
        Ok(Self {
            name: name.to_owned(),
            input: input.to_string().into_bytes(),
            expected: solution.output(),
            solution: Some(Rc::new(solution)),
            ..Self::default()
        })
    }

    pub(super) fn input_text(&self) -> String {
        decoded(&self.input)
    }
}

/// The two arguments of a generator.
#[derive(Debug, Clone, Copy)]
pub(super) struct GeneratorCall {
    pub(super) seed: u64,
    pub(super) size: u64,
}

impl GeneratorCall {
    pub(super) fn name(self) -> String {
        format!("generated, seed {}, size {}", self.seed, self.size)
    }
}

/// One run of the program on a test.
pub(super) struct Attempt {
    pub(super) test: Test,
    pub(super) run: Run,
    /// What is wrong with the output. The output of a run that failed is not looked at.
    pub(super) mismatch: Option<Mismatch>,
}

impl Attempt {
    pub(super) fn verdict(&self) -> Verdict {
        match self.run.end {
            Termination::Stopped(verdict) => verdict,
            Termination::Status(0) if self.mismatch.is_none() => Verdict::Accepted,
            Termination::Status(0) => Verdict::WrongAnswer,
            Termination::Status(_) | Termination::Signal(_) => Verdict::RunTimeError,
        }
    }

    pub(super) fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }
}

/// The outcome of a search for a smaller failing input.
#[derive(Default)]
pub(super) struct Shrunk {
    pub(super) smallest: Option<Attempt>,
    /// Whether the time ran out while there were still inputs to try.
    pub(super) stopped_early: bool,
}
