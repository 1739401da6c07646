//! The commands of one judging: the program, and the generator, reference and checker of someone's own problem.
//!
//! Only the program earns verdicts. When one of the others fails, the judging ends with an error that names it.

use std::ffi::OsString;
use std::time::Duration;

use super::compare::Mismatch;
use super::process::{CommandRunner, Run, RunLimits, SPARE_OUTPUT, Termination, Wait};
use super::source::Sources;
use super::{Judge, Verdict, text};
use crate::Error;
use crate::reader::joined;

/// The program's limits are part of the problem, and a brute force need not keep to them.
const LEAST_TIME: Duration = Duration::from_secs(10);
const LEAST_MEMORY: u64 = 1 << 30;

/// Those of testlib: a wrong answer, a wrong format, extra output, partial points, and an output that ends early.
const REJECTIONS: [i32; 5] = [1, 2, 4, 7, 8];
/// Interpreters end with 1 or 2 as well, when their script is missing or crashes. They say one of these.
const LAST_WORDS: [&str; 9] = [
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

/// What the judge tests: a [`ReadyCommand`], or in the judge's own tests a function.
pub(super) trait Judged {
    fn run(&mut self, input: &[u8], limits: RunLimits, wait: Wait) -> Result<Run, Error>;
}

/// One command, ready to run.
pub(super) struct ReadyCommand<'a> {
    runner: &'a CommandRunner,
    role: &'static str,
    given: &'a [OsString],
    words: Vec<OsString>,
    /// Those for any role but the program's.
    limits: RunLimits,
}

#[derive(Default)]
pub(super) struct Tools<'a> {
    pub(super) generator: Option<ReadyCommand<'a>>,
    pub(super) reference: Option<ReadyCommand<'a>>,
    pub(super) checker: Option<ReadyCommand<'a>>,
}

/// The program and the tools, with any source among them compiled.
pub(super) fn assemble<'a>(
    judge: &'a Judge,
    runner: &'a CommandRunner,
    sources: &mut Sources,
    wait: Wait,
) -> Result<(ReadyCommand<'a>, Tools<'a>), Error> {
    let (time, memory) = (judge.time_limit.max(LEAST_TIME), judge.memory_limit.max(LEAST_MEMORY));
    let limits = RunLimits { time, memory, output: SPARE_OUTPUT };
    let mut prepare = |role, given: &'a [OsString]| {
        Ok::<_, Error>(ReadyCommand { runner, role, given, words: sources.runnable(role, given, wait)?, limits })
    };
    let program = prepare("the program", &judge.command)?;
    let mut tool =
        |role, given: &'a Option<Vec<OsString>>| given.as_deref().map(|given| prepare(role, given)).transpose();
    let generator = tool("the generator", &judge.generator)?;
    let reference = tool("the reference", &judge.reference)?;
    Ok((program, Tools { generator, reference, checker: tool("the checker", &judge.checker)? }))
}

impl Judged for ReadyCommand<'_> {
    fn run(&mut self, input: &[u8], limits: RunLimits, wait: Wait) -> Result<Run, Error> {
        self.runner.run(self.role, &self.words, input, limits, wait)
    }
}

impl ReadyCommand<'_> {
    /// The command as a person would type it.
    pub(super) fn typed(&self) -> String {
        let word = |word: &OsString| match word.to_string_lossy() {
            spaced if spaced.contains(char::is_whitespace) => format!("{spaced:?}"),
            plain => plain.into_owned(),
        };
        joined(self.given.iter().map(word), " ").to_string()
    }

    fn call(&self, arguments: &[OsString], input: &[u8], time: Duration, wait: Wait) -> Result<Run, Error> {
        let limits = RunLimits { time: time.min(self.limits.time), ..self.limits };
        self.runner.run(self.role, &[&self.words, arguments].concat(), input, limits, wait)
    }

    fn failed(&self, test: &str, run: &Run, shown: &[(&str, &str)]) -> Error {
        let summary = format!("{} `{}` failed on \"{test}\": {}", self.role, self.typed(), run.end.reason(self.limits));
        Error::Failed { summary, details: text::blocks(&[shown, &[(text::ERRORS, text::tail(&run.stderr))]].concat()) }
    }

    /// As the generator: the input for a seed and a size.
    pub(super) fn generate(&self, test: &str, seed: u64, size: u64, wait: Wait) -> Result<String, Error> {
        let run = self.call(&[seed, size].map(|number| number.to_string().into()), b"", Duration::MAX, wait)?;
        if run.end == Termination::Status(0) { Ok(run.stdout) } else { Err(self.failed(test, &run, &[])) }
    }

    /// As the reference: its run on an input, or `None` if it outlasts a patience that is shorter than its limit.
    pub(super) fn answer(&self, test: &str, input: &str, patience: Duration, wait: Wait) -> Result<Option<Run>, Error> {
        let run = self.call(&[], input.as_bytes(), patience, wait)?;
        match run.end {
            Termination::Status(0) => Ok(Some(run)),
            Termination::Stopped(Verdict::TimeLimit) if patience < self.limits.time => Ok(None),
            _ => Err(self.failed(test, &run, &[("input", input)])),
        }
    }

    /// As the checker: what is wrong with an output. `texts` are the input, the output and the answer.
    pub(super) fn check(&self, test: &str, texts: [&str; 3], wait: Wait) -> Result<Option<Mismatch>, Error> {
        let folder = tempfile::tempdir().map_err(Error::cannot("make a temporary folder"))?;
        let paths = ["input", "output", "answer"].map(|name| folder.path().join(name).into_os_string());
        for (path, text) in paths.iter().zip(texts) {
            std::fs::write(path, text).map_err(Error::cannot("use a temporary file"))?;
        }
        let run = self.call(&paths, b"", Duration::MAX, wait)?;
        let crashed = LAST_WORDS.iter().any(|words| run.stderr.contains(words));
        match run.end {
            Termination::Status(0) => Ok(None),
            Termination::Status(status) if REJECTIONS.contains(&status) && !crashed => {
                let said = run.stderr.lines().chain(run.stdout.lines()).map(str::trim).find(|line| !line.is_empty());
                let reason =
                    said.map_or("the checker rejects it".to_owned(), |said| format!("the checker says: {said}"));
                Ok(Some(Mismatch { line: 0, reason }))
            }
            _ => {
                let [input, output, answer] = texts;
                Err(self.failed(test, &run, &[("input", input), ("output", output), ("answer", answer)]))
            }
        }
    }
}
