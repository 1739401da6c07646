//! Tests a program in any language, and looks for a small input that breaks it.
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
mod checker;
mod command;
mod compare;
mod data;
mod effort;
mod hints;
mod json;
mod process;
mod regenerate;
mod report;
mod save;
mod scratch;
mod session;
mod settings;
mod shrinking;
mod source;
mod suite;
mod tester;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod watcher;

use std::ops::ControlFlow;

pub use report::{Failure, Report, Trial, Verdict};
pub use settings::Judge;
pub use watcher::Event;

use crate::Error;

impl Judge {
    /// Runs the tests, and tells `watch` of each [`Event`].
    ///
    /// Each test takes at most the time limit. After a failure, shrinking takes up to about ten seconds more. When it
    /// returns, the program and its children have been stopped.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are no tests, a limit is 0, the settings don't go together, the generator always
    /// prints the same input, or a package is of a kind that can't be judged.
    /// [`Error::System`] if a command can't be started or a test can't be read. [`Error::Failed`] if a source doesn't compile, or the
    /// generator, the reference or the checker fails. [`Error::Stopped`] if `watch` breaks.
    pub fn run(&self, mut watch: impl FnMut(Event) -> ControlFlow<()>) -> Result<Report, Error> {
        self.validate()?;
        let data = data::read(self)?;
        let judge = &Self {
            time_limit: self.time_limit.or(data.time_limit),
            memory_limit: self.memory_limit.or(data.memory_limit),
            ..self.clone()
        };
        let watcher = &watcher::Watcher::new(&mut watch);
        for note in data::notes(&data, judge) {
            watcher.note(note)?;
        }
        let runner = process::CommandRunner::new(watcher, judge.adopt_orphans);
        let mut assembler = tools::Assembler::new(judge, &runner);
        let mut program = assembler.program(&data)?;
        let tools = assembler.tools(&data)?;
        let tester = tester::Tester::new(judge, &mut program, tools, watcher);
        session::Session::new(tester).go_through(&suite::stages(judge, data.tests)?)
    }
}
