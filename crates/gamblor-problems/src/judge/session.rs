//! One judging: each test in turn, and then the first failure in detail.

use std::ops::ControlFlow;
use std::time::Duration;

use super::compare::{self, Mismatch};
use super::process::{End, Limits, Program, Run, decoded};
use super::suite::{self, Source, Test};
use super::{Event, Failure, Judge, Report, Trial, Verdict, data, save};
use crate::{Error, Input, Size, Solution};

/// What a program may write beyond the length of the right answer, to each of its two outputs.
const SPARE_OUTPUT: u64 = 64 << 20;
/// The longest input, in bytes, that is worth a witness and a search for known mistakes.
pub(super) const READABLE: usize = 20_000;

pub(super) struct Session<'a> {
    pub(super) judge: &'a Judge,
    pub(super) program: &'a mut dyn Program,
    pub(super) watch: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
}

/// One run of the program, and what it was measured against.
pub(super) struct Attempt {
    pub(super) input: String,
    pub(super) expected: String,
    /// Our own solution, where the input is one of a known problem.
    pub(super) right: Option<Solution>,
    pub(super) run: Run,
    pub(super) mismatch: Option<Mismatch>,
}

impl Attempt {
    pub(super) fn verdict(&self) -> Verdict {
        match self.run.end {
            End::Stopped(verdict) => verdict,
            End::Status(0) if self.mismatch.is_none() => Verdict::Accepted,
            End::Status(0) => Verdict::WrongAnswer,
            End::Status(_) | End::Signal(_) => Verdict::RunTimeError,
        }
    }
}

impl Session<'_> {
    pub(super) fn report(mut self) -> Result<Report, Error> {
        let tests = suite::tests(self.judge)?;
        let (mut trials, mut first_failure) = (Vec::new(), None);
        for test in &tests {
            let attempt = self.try_test(test)?;
            let (verdict, Run { time, memory, .. }) = (attempt.verdict(), &attempt.run);
            let trial = Trial { name: test.name.clone(), size: test.size, verdict, time: *time, memory: *memory };
            self.tell(Event::Tried(&trial))?;
            if verdict != Verdict::Accepted {
                first_failure.get_or_insert((trial.clone(), attempt));
            }
            trials.push(trial);
            if first_failure.is_some() && !self.judge.keep_going {
                break;
            }
        }
        let accepted = |at: usize| trials.get(at).is_some_and(|trial| trial.verdict == Verdict::Accepted);
        let passed = |&size: &Size| {
            let mut of_size = (0..tests.len()).filter(|&at| tests[at].size == Some(size)).peekable();
            of_size.peek().is_some() && of_size.all(accepted)
        };
        let (not_run, sizes_passed) = (tests.len() - trials.len(), Size::ALL.into_iter().filter(passed).collect());
        let mut report = Report { problem: self.judge.problem, trials, not_run, sizes_passed, failure: None };
        report.failure = first_failure.map(|(test, attempt)| self.examine(test, attempt, &report)).transpose()?;
        Ok(report)
    }

    pub(super) fn tell(&mut self, event: Event) -> Result<(), Error> {
        if (self.watch)(event).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }

    fn run(&mut self, input: &[u8], expected: &str, time: Duration) -> Result<Run, Error> {
        let limits = Limits { time, memory: self.judge.memory_limit, output: SPARE_OUTPUT + expected.len() as u64 };
        self.program.run(input, limits, &mut || (self.watch)(Event::Waiting))
    }

    /// Runs the program on an input that we can answer ourselves.
    pub(super) fn attempt(&mut self, input: &Input, time: Duration) -> Result<Attempt, Error> {
        let right = input.solve(input.problem.fastest())?;
        let (input, expected) = (input.to_string(), right.output());
        let run = self.run(input.as_bytes(), &expected, time)?;
        Ok(Attempt { mismatch: compare::answers(&right, &run.stdout).err(), input, expected, right: Some(right), run })
    }

    fn try_test(&mut self, test: &Test) -> Result<Attempt, Error> {
        let pair = match &test.source {
            Source::Ours(make) => return self.attempt(&make()?, self.judge.time_limit),
            Source::Files(pair) => pair,
        };
        let (input, expected) = (data::read(&pair.input)?, decoded(&data::read(&pair.answer)?));
        let run = self.run(&input, &expected, self.judge.time_limit)?;
        let mismatch = compare::tokens(&expected, &run.stdout).err();
        let mut attempt = Attempt { input: decoded(&input), expected, right: None, run, mismatch };
        // The file has the last word. Our own solution joins in only where the file agrees with it.
        if let Some(problem) = self.judge.problem.filter(|_| attempt.verdict() != Verdict::Accepted)
            && let Ok(right) = problem.read(&input).and_then(|input| input.solve(problem.fastest()))
            && compare::answers(&right, &attempt.expected).is_ok()
        {
            attempt.mismatch = compare::answers(&right, &attempt.run.stdout).err();
            attempt.right = Some(right);
        }
        Ok(attempt)
    }

    fn examine(&mut self, test: Trial, original: Attempt, report: &Report) -> Result<Failure, Error> {
        let patience = self.patience(&test, report);
        let smaller = self.minimise(&test, &original, patience)?;
        let shrunk = smaller.is_some();
        let attempt = smaller.unwrap_or(original);
        let hints = self.hints(&test, &attempt, report, patience)?;
        let reason = self.reason(&attempt);
        let Attempt { input, expected, right, run, .. } = attempt;
        let short = right.filter(|right| right.answers.len() == 1 && input.len() <= READABLE).map(|right| right.input);
        let witness = short.and_then(|input| input.explain(input.problem.fastest()).ok()?.witnesses.pop()?);
        let saved = match (&self.judge.save_in, self.judge.problem) {
            (Some(folder), Some(problem)) if shrunk || test.size.is_some() => {
                Some(save::save(folder, problem.name(), &input, &expected).map_err(|error| error.to_string()))
            }
            _ => None,
        };
        let Run { end, stdout: output, stderr, .. } = run;
        let status = if let End::Status(status) = end { Some(status) } else { None };
        let signal = if let End::Signal(signal) = end { Some(signal) } else { None };
        Ok(Failure { test, reason, input, shrunk, expected, witness, output, stderr, status, signal, hints, saved })
    }

    fn reason(&self, attempt: &Attempt) -> String {
        match attempt.run.end {
            End::Status(0) => attempt.mismatch.as_ref().map(|mismatch| mismatch.reason.clone()).unwrap_or_default(),
            End::Status(status) => format!("it ended with status {status}"),
            End::Signal(signal) => format!("it was ended by {}", super::process::signal_name(signal)),
            End::Stopped(Verdict::TimeLimit) => {
                format!("it ran for more than {} s", self.judge.time_limit.as_secs_f64())
            }
            End::Stopped(Verdict::MemoryLimit) => {
                let size = bytesize::ByteSize(self.judge.memory_limit).display();
                let size = if self.judge.memory_limit.is_multiple_of(1 << 20) { size.iec() } else { size.si() };
                format!("it held more than {size}, the stack included")
            }
            End::Stopped(_) => format!("it wrote over {} MiB more than the answer holds", SPARE_OUTPUT >> 20),
        }
    }
}
