//! Gets the commands of one judging ready, and compiles any source among them.

use std::ffi::OsString;
use std::time::Duration;

use super::checker::{Checker, Protocol};
use super::command::ReadyCommand;
use super::compare::Comparison;
use super::data::{PackageChecker, TestData};
use super::process::{CommandRunner, RunLimits, SPARE_OUTPUT};
use super::scratch::{NamedFiles, WorkingFolder};
use super::settings::Judge;
use super::source::Sources;
use crate::Error;
use crate::reader::joined;

/// The least limits of a tool. The program's limits are part of the problem, and a brute force need not keep to them.
const LEAST_TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 1 << 30;
/// The limits that the Kattis format calls typical for a validator.
const PACKAGE_LIMITS: RunLimits = RunLimits { time: Duration::from_secs(60), memory: 2 << 30, output: SPARE_OUTPUT };

/// What makes tests, answers them and judges the outputs.
#[derive(Default)]
pub(super) struct Tools<'a> {
    pub(super) generator: Option<ReadyCommand<'a>>,
    pub(super) reference: Option<ReadyCommand<'a>>,
    /// An output is right if all of these accept it. With none, its tokens are compared.
    pub(super) checkers: Vec<Checker<'a>>,
    /// How to compare the outputs for the generator's inputs.
    pub(super) comparison: Comparison,
    pub(super) files: NamedFiles,
}

/// What it compiles lasts as long as it does.
pub(super) struct Assembler<'a> {
    judge: &'a Judge,
    runner: &'a CommandRunner<'a>,
    sources: Sources<'a>,
}

impl<'a> Assembler<'a> {
    pub(super) fn new(judge: &'a Judge, runner: &'a CommandRunner<'a>) -> Self {
        Self { judge, runner, sources: Sources::new(runner) }
    }

    pub(super) fn program(&mut self, data: &TestData) -> Result<ReadyCommand<'a>, Error> {
        self.solution("the program", &self.judge.command, data)
    }

    pub(super) fn tools(&mut self, data: &TestData) -> Result<Tools<'a>, Error> {
        let judge = self.judge;
        let mut tools = Tools { comparison: data.comparison.clone(), files: data.files.clone(), ..Tools::default() };
        if let Some(words) = &judge.generator {
            tools.generator = Some(self.command("the generator", words)?);
        }
        let of_package = data.reference.as_ref().map(|source| vec![source.into()]);
        if let Some(words) = judge.reference.as_ref().or(of_package.as_ref()) {
            tools.reference = Some(self.solution("the reference", words, data)?);
        }
        if let Some(words) = &judge.checker {
            let command = self.command("the checker", words)?;
            tools.checkers.push(Checker { command, protocol: Protocol::Testlib });
        }
        for checker in &data.checkers {
            tools.checkers.push(self.package_checker(checker)?);
        }
        Ok(tools)
    }

    /// A command that solves the problem, and so runs in a scratch folder.
    fn solution(&mut self, role: &'static str, given: &[OsString], data: &TestData) -> Result<ReadyCommand<'a>, Error> {
        let mut command = self.command(role, given)?;
        if !self.judge.runs_here {
            command.folder = WorkingFolder::Scratch(data.files.clone());
        }
        Ok(command)
    }

    fn command(&mut self, role: &'static str, given: &[OsString]) -> Result<ReadyCommand<'a>, Error> {
        let time = self.judge.time_allowed().max(LEAST_TIME);
        let memory = self.judge.memory_allowed().max(LEAST_MEMORY);
        Ok(ReadyCommand {
            runner: self.runner,
            role,
            typed: typed(given),
            words: self.sources.runnable(role, given)?,
            folder: WorkingFolder::Current,
            limits: RunLimits { time, memory, output: SPARE_OUTPUT },
        })
    }

    fn package_checker(&mut self, checker: &PackageChecker) -> Result<Checker<'a>, Error> {
        let role = match checker.protocol {
            Protocol::Testlib => "the checker",
            Protocol::Kattis => "the validator",
        };
        let typed = checker.path.display().to_string();
        let words = checker.build(&format!("{role} `{typed}`"), &mut self.sources)?;
        let folder = WorkingFolder::Scratch(NamedFiles::default());
        let command = ReadyCommand { runner: self.runner, role, typed, words, folder, limits: PACKAGE_LIMITS };
        Ok(Checker { command, protocol: checker.protocol })
    }
}

/// A command as a person would type it.
fn typed(words: &[OsString]) -> String {
    let quoted = |word: &OsString| {
        let word = word.to_string_lossy();
        shlex::try_quote(&word).unwrap_or_default().into_owned()
    };
    joined(words.iter().map(quoted), " ").to_string()
}
