//! What the judge found.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Problem, Size};

/// How a program did on one input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It ended with status 0 within the limits, and its output is right.
    Accepted,
    /// Its output is wrong.
    WrongAnswer,
    /// It took too long.
    TimeLimit,
    /// It and its children held too much memory.
    MemoryLimit,
    /// It ended with another status than 0, or by a signal.
    RunTimeError,
    /// It wrote over 64 MiB more than the right answer holds.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::RunTimeError => "run-time error",
            Self::OutputLimit => "output limit",
        })
    }
}

/// One test and its verdict. It displays as one line.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Trial {
    /// What the test is, or the path of its file.
    pub name: String,
    /// Its size, if it is an input of the catalogue's.
    pub size: Option<Size>,
    /// Its seed, if it is generated.
    pub seed: Option<u64>,
    /// How the program did.
    pub verdict: Verdict,
    /// How long it ran, by the clock.
    pub time: Duration,
    /// The most bytes that it held, unless it was too brief and too small to measure.
    pub memory: Option<u64>,
}

/// The first failure, on the smallest input that was found to show it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Failure {
    /// The test that failed.
    pub test: Trial,
    /// What is wrong, in a sentence.
    pub reason: String,
    /// The input.
    pub input: String,
    /// Whether the input is smaller than the test's own.
    pub shrunk: bool,
    /// Whether the search for a smaller input ran out of time, so that a smaller one may fail too.
    pub shrinking_stopped_early: bool,
    /// The command that prints the input, where the caller's generator made it.
    pub made_by: Option<String>,
    /// A right output for it.
    pub expected: String,
    /// Why that is right, where the input is one short case of a known problem.
    pub witness: Option<String>,
    /// The program's output, or the start of a flood.
    pub output: String,
    /// The end of its standard error.
    pub stderr: String,
    /// The status that it ended with, if it ended by itself.
    pub status: Option<i32>,
    /// The signal that ended it, unless the judge sent it.
    pub signal: Option<i32>,
    /// Advice: a known mistake that its answers match, or the hint that leads to a faster approach.
    pub hints: Vec<String>,
    /// Where the input was saved, or why it could not be.
    pub saved: Option<Result<PathBuf, String>>,
}

/// The outcome of [`Judge::run`](super::Judge::run). It displays as the failure, if any, and a summary.
#[derive(Debug, Clone)]
pub struct Report {
    pub(super) problem: Option<&'static Problem>,
    pub(super) trials: Vec<Trial>,
    pub(super) not_run: usize,
    pub(super) sizes_passed: Vec<Size>,
    pub(super) failure: Option<Failure>,
    pub(super) notes: Vec<String>,
}

impl Report {
    pub(super) fn new(problem: Option<&'static Problem>) -> Self {
        Self { problem, trials: Vec::new(), not_run: 0, sizes_passed: Vec::new(), failure: None, notes: Vec::new() }
    }

    /// That of the first test that failed, or [`Verdict::Accepted`].
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| failure.test.verdict)
    }

    /// The tests that were run, in order.
    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The first failure.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub(super) fn total(&self) -> usize {
        self.trials.len().saturating_add(self.not_run)
    }

    pub(super) fn accepted(&self) -> usize {
        self.trials.iter().filter(|trial| trial.verdict == Verdict::Accepted).count()
    }
}
