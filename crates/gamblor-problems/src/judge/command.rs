//! A command that is ready to run: the program, or a generator, a reference or a checker.
//!
//! Only the program earns verdicts. When one of the others fails, the judging ends with an error that names it.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

use super::attempt::GeneratorCall;
use super::process::{self, CommandRunner, Run, RunLimits, Termination, decoded};
use super::report::Verdict;
use super::scratch::{Scratch, WorkingFolder, temporary_folder};
use super::text;
use crate::Error;

/// What the judge tests: a [`ReadyCommand`], or in the judge's own tests a function.
pub(super) trait Judged {
    fn run(&mut self, input: &[u8], limits: RunLimits) -> Result<Run, Error>;

    /// The text of its script, if it is written in Python.
    fn python_source(&self) -> Option<String> {
        None
    }

    /// Runs it with `source` in place of its [`python_source`](Self::python_source). The script itself is not changed.
    fn run_edited(&mut self, _source: &str, input: &[u8], limits: RunLimits) -> Result<Run, Error> {
        self.run(input, limits)
    }
}

pub(super) struct ReadyCommand<'a> {
    pub(super) runner: &'a CommandRunner<'a>,
    /// What messages call it, such as "the generator".
    pub(super) role: &'static str,
    /// The command as a person would type it.
    pub(super) typed: String,
    pub(super) words: Vec<OsString>,
    pub(super) folder: WorkingFolder,
    /// The limits for any role but the program's, which is given its own for each run.
    pub(super) limits: RunLimits,
}

impl Judged for ReadyCommand<'_> {
    fn run(&mut self, input: &[u8], limits: RunLimits) -> Result<Run, Error> {
        self.run_words(&self.words, input, limits)
    }

    fn python_source(&self) -> Option<String> {
        Some(decoded(&fs::read(&self.words[self.python_script()?]).ok()?))
    }

    fn run_edited(&mut self, source: &str, input: &[u8], limits: RunLimits) -> Result<Run, Error> {
        let folder = temporary_folder()?;
        let mut words = self.words.clone();
        if let Some(script) = self.python_script() {
            let copy = folder.path().join("edited.py");
            fs::write(&copy, source)
                .and_then(|()| fs::set_permissions(&copy, fs::metadata(&words[script])?.permissions()))
                .map_err(Error::cannot("use a temporary file"))?;
            words[script] = copy.into();
        }
        self.run_words(&words, input, limits)
    }
}

impl ReadyCommand<'_> {
    /// The position of the word that is a Python script.
    fn python_script(&self) -> Option<usize> {
        let is_script = |path: &Path| path.extension().is_some_and(|ending| ending == "py") && path.is_file();
        self.words.iter().position(|word| is_script(word.as_ref()))
    }

    fn run_words(&self, words: &[OsString], input: &[u8], limits: RunLimits) -> Result<Run, Error> {
        let WorkingFolder::Scratch(files) = &self.folder else {
            return self.runner.run(self.role, process::command(words), input, limits);
        };
        let scratch = Scratch::new(files, input).map_err(Error::cannot("make a scratch folder"))?;
        let command = scratch.command(words).map_err(Error::cannot("find the current folder"))?;
        let mut run = self.runner.run(self.role, command, input, limits)?;
        scratch.collect(&mut run, limits.output);
        Ok(run)
    }

    /// Runs it with more arguments, within its own limits.
    pub(super) fn call(&self, arguments: &[OsString], input: &[u8]) -> Result<Run, Error> {
        self.run_words(&[&self.words, arguments].concat(), input, self.limits)
    }

    /// The error for a run that failed. `shown` are the titles and the texts of what it was given.
    pub(super) fn failed(&self, test: &str, run: &Run, shown: &[(&str, &str)]) -> Error {
        let summary = format!("{} `{}` failed on \"{test}\": {}", self.role, self.typed, run.end.reason(self.limits));
        let details = text::blocks(shown) + &text::blocks(&[(text::ERRORS, text::tail(&run.stderr))]);
        Error::Failed { summary, details }
    }

    /// As the generator: the input for a seed and a size.
    pub(super) fn generate(&self, call: GeneratorCall) -> Result<String, Error> {
        let run = self.call(&[call.seed.to_string().into(), call.size.to_string().into()], b"")?;
        if run.end == Termination::Status(0) { Ok(run.stdout) } else { Err(self.failed(&call.name(), &run, &[])) }
    }

    /// As the reference: its run on an input. If `patience` is shorter than its time limit and runs out, there is none.
    pub(super) fn answer(&self, test: &str, input: &str, patience: Duration) -> Result<Option<Run>, Error> {
        let limits = RunLimits { time: patience.min(self.limits.time), ..self.limits };
        let run = self.run_words(&self.words, input.as_bytes(), limits)?;
        match run.end {
            Termination::Status(0) => Ok(Some(run)),
            Termination::Stopped(Verdict::TimeLimit) if patience < self.limits.time => Ok(None),
            _ => Err(self.failed(test, &run, &[("input", input)])),
        }
    }
}
