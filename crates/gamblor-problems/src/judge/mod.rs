//! Tests a program in any language, and finds the smallest input that breaks it.
//!
//! ```no_run
//! use std::ops::ControlFlow;
//!
//! use gamblor_problems::Problem;
//! use gamblor_problems::judge::{Judge, Verdict};
//!
//! let judge = Judge::new("python3", ["osmos.py"]).problem(Problem::named("osmos")?);
//! let report = judge.run(|_| ControlFlow::Continue(()))?;
//! if report.verdict() != Verdict::Accepted {
//!     println!("{report}");
//! }
//! # Ok::<(), gamblor_problems::Error>(())
//! ```
//!
//! This is not a sandbox. The program runs with all the rights of the caller.

mod attempt;
mod commands;
mod compare;
mod data;
mod effort;
mod hints;
mod json;
mod minimise;
mod own;
mod process;
mod regenerate;
mod report;
mod save;
mod session;
mod source;
mod suite;
mod suspects;
#[cfg(test)]
mod tests;
mod text;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

pub use report::{Failure, Report, Trial, Verdict};

use crate::{Error, Problem, Size};

/// What the judge is doing, for the watcher of [`Judge::run`].
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The program is running. This comes every few milliseconds.
    Waiting,
    /// A test has its verdict.
    Tried(&'a Trial),
    /// The search for a smaller failing input begins.
    Shrinking,
    /// Something was passed over or cut short, such as an input with no answer.
    Note(&'a str),
}

/// A program, and the tests and limits to judge it by.
#[derive(Debug, Clone)]
#[must_use]
pub struct Judge {
    command: Vec<OsString>,
    problem: Option<&'static Problem>,
    size: Size,
    seed: u64,
    rounds: Option<u64>,
    spend: Option<Duration>,
    data: Option<PathBuf>,
    generator: Option<Vec<OsString>>,
    max_size: u64,
    reference: Option<Vec<OsString>>,
    checker: Option<Vec<OsString>>,
    tolerance: Option<f64>,
    time_limit: Duration,
    memory_limit: u64,
    keep_going: bool,
    adopt_orphans: bool,
    save_in: Option<PathBuf>,
}

impl Judge {
    /// A judge for a program that reads standard input and writes standard output. It is run directly, with no shell.
    ///
    /// It may be a source file in Python, C, C++, Java or Rust, which is interpreted, or compiled once.
    pub fn new(program: impl Into<OsString>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            command: [program.into()].into_iter().chain(arguments.into_iter().map(Into::into)).collect(),
            problem: None,
            size: Size::Large,
            seed: 0,
            rounds: None,
            spend: None,
            data: None,
            generator: None,
            max_size: 100,
            reference: None,
            checker: None,
            tolerance: None,
            time_limit: Duration::from_secs(10),
            memory_limit: 1 << 30,
            keep_going: false,
            adopt_orphans: false,
            save_in: None,
        }
    }

    /// Tests it on this problem's example, corner cases and generated inputs, small ones first.
    pub fn problem(self, problem: &'static Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// The largest size of the problem's inputs to try. The default is [`Size::Large`].
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The seed of the generated inputs. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many generated inputs to try. The default is as many as three seconds allow.
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds: Some(rounds), ..self }
    }

    /// How long to go on trying generated inputs. With [`rounds`](Self::rounds), whichever runs out first ends them.
    pub fn spend(self, time: Duration) -> Self {
        Self { spend: Some(time), ..self }
    }

    /// Also tests it on each input in this folder or below: `1.in` against `1.ans` or `1.out`, `in1.txt` against
    /// `ans1.txt`, `in/1.txt` against `out/1.txt`. One with no answer gets the reference's or the problem's, or is skipped.
    pub fn data(self, folder: impl Into<PathBuf>) -> Self {
        Self { data: Some(folder.into()), ..self }
    }

    /// The time by the clock that it may take on an input. The default is 10 seconds.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The bytes that it and its children may hold in memory, the stack included. The default is 1 GiB.
    pub fn memory_limit(self, memory_limit: u64) -> Self {
        Self { memory_limit, ..self }
    }

    /// Whether to run the remaining tests after one fails. Only the first failure is shrunk and explained.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// Whether, on Linux, to stop even the children that leave the program's process group and outlive it.
    ///
    /// This process adopts them, and can't tell them from its own. So any child that it starts by other means while
    /// the judge runs is stopped too. The default is not to.
    pub fn adopt_orphans(self, adopt_orphans: bool) -> Self {
        Self { adopt_orphans, ..self }
    }

    /// Saves the failing input and its right answer in this folder, under a name that is not yet taken.
    pub fn save_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_in: Some(folder.into()), ..self }
    }

    /// Runs the tests, and tells `watch` of each [`Event`].
    ///
    /// Each test takes at most the time limit. After a failure, shrinking takes up to about ten seconds more. When it
    /// returns, the program and its children have been stopped.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no tests, a limit is 0, or the settings don't go together. [`Error::System`] if
    /// a command can't be started or a test can't be read. [`Error::Failed`] if a source doesn't compile, or the
    /// generator, the reference or the checker fails. [`Error::Stopped`] if `watch` breaks.
    pub fn run(&self, mut watch: impl FnMut(Event) -> ControlFlow<()>) -> Result<Report, Error> {
        self.validate()?;
        let (stages, runner) = (suite::stages(self)?, process::CommandRunner::new(self.adopt_orphans));
        let mut sources = source::Sources::new(&runner);
        let (mut program, tools) = commands::assemble(self, &runner, &mut sources, &mut || watch(Event::Waiting))?;
        session::Session::new(self, &mut program, tools, &mut watch).go_through(&stages)
    }
}
