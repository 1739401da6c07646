//! A program that decides whether an output is right: a testlib checker, or a Kattis output validator.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::attempt::Test;
use super::command::ReadyCommand;
use super::compare::Mismatch;
use super::process::{Run, Termination, decoded};
use super::scratch::temporary_folder;
use crate::Error;

/// A wrong answer, a wrong format, extra output, partial points, and an output that ends early.
const TESTLIB_REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

/// Interpreters also end with status 1 or 2, when their script is missing or crashes. They then print one of these.
const CRASH_MESSAGES: [&str; 9] = [
    "Traceback (most recent call last)",
    "  File \"",
    ": can't open file '",
    "Exception in thread \"",
    "Could not find or load main class",
    "\nNode.js v",
    ": 0: cannot open ",
    ": Syntax error: ",
    ": syntax error near ",
];

/// How a checker is called, and how it answers.
#[derive(Debug, Clone, Copy)]
pub(super) enum Protocol {
    /// `CMD INPUT OUTPUT ANSWER`, and status 0 for a right output.
    Testlib,
    /// `CMD INPUT ANSWER FEEDBACK_FOLDER ARGUMENTS < OUTPUT`, and status 42 for a right output.
    Kattis,
}

pub(super) struct Checker<'a> {
    pub(super) command: ReadyCommand<'a>,
    pub(super) protocol: Protocol,
}

impl Checker<'_> {
    /// What is wrong with an output, if anything.
    pub(super) fn check(&self, test: &Test, output: &str) -> Result<Option<Mismatch>, Error> {
        let input = test.input_text();
        let texts = [("input", &*input), ("output", output), ("answer", &test.expected)];
        let folder = temporary_folder()?;
        for (name, text) in texts {
            fs::write(folder.path().join(name), text).map_err(Error::cannot("use a temporary file"))?;
        }
        let run = self.call(folder.path(), test, output)?;
        match self.accepts(&run) {
            Some(true) => Ok(None),
            Some(false) => Ok(Some(Mismatch { line: 0, reason: self.reason(&run, folder.path()) })),
            None => Err(self.command.failed(&test.name, &run, &texts)),
        }
    }

    fn call(&self, folder: &Path, test: &Test, output: &str) -> Result<Run, Error> {
        let path = |name: &str| folder.join(name).into_os_string();
        match self.protocol {
            Protocol::Testlib => self.command.call(&["input", "output", "answer"].map(path), b""),
            Protocol::Kattis => {
                // The folder of these files also takes the feedback. Its path must end with a separator.
                let mut arguments = ["input", "answer", ""].map(path).to_vec();
                arguments.extend(test.comparison.validator_arguments.iter().map(OsString::from));
                self.command.call(&arguments, output.as_bytes())
            }
        }
    }

    /// Whether a run accepts the output, or `None` if the checker itself failed.
    fn accepts(&self, run: &Run) -> Option<bool> {
        let Termination::Status(status) = run.end else { return None };
        let has_crashed = CRASH_MESSAGES.iter().any(|message| run.stderr.contains(message));
        match (self.protocol, status) {
            (Protocol::Testlib, 0) | (Protocol::Kattis, KATTIS_ACCEPTS) => Some(true),
            (Protocol::Testlib, _) if TESTLIB_REJECTIONS.contains(&status) && !has_crashed => Some(false),
            (Protocol::Kattis, KATTIS_REJECTS) => Some(false),
            _ => None,
        }
    }

    /// The first line that it wrote as feedback, or else printed.
    fn reason(&self, run: &Run, folder: &Path) -> String {
        let feedback = |name: &str| decoded(&fs::read(folder.join(name)).unwrap_or_default());
        let texts = [&feedback("judgemessage.txt"), &feedback("teammessage.txt"), &run.stderr, &run.stdout];
        match texts.iter().flat_map(|text| text.lines()).map(str::trim).find(|line| !line.is_empty()) {
            Some(line) => format!("{} says: {line}", self.command.role),
            None => format!("{} rejects it", self.command.role),
        }
    }
}
