//! One run of the program: where its right answer comes from, and who compares the two.

use std::time::Duration;

use super::compare::{self, Mismatch};
use super::data::{self, Pair};
use super::process::{Run, RunLimits, SPARE_OUTPUT, Termination, decoded};
use super::session::Session;
use super::{Event, Verdict};
use crate::{Error, Input, Solution};

/// One run of the program, and what it was measured against.
pub(super) struct Attempt {
    pub(super) input: String,
    pub(super) expected: String,
    /// Our own solution, where the input is one of a known problem.
    pub(super) right: Option<Solution>,
    /// What the caller's generator was asked, where it made the input.
    pub(super) order: Option<Order>,
    pub(super) run: Run,
    pub(super) mismatch: Option<Mismatch>,
}

/// The arguments of a generator.
#[derive(Debug, Clone, Copy)]
pub(super) struct Order {
    pub(super) seed: u64,
    pub(super) size: u64,
}

impl Order {
    pub(super) fn name(self) -> String {
        format!("generated, seed {}, size {}", self.seed, self.size)
    }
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
}

impl Session<'_> {
    pub(super) fn limits(&self, expected: &str, time: Duration) -> RunLimits {
        RunLimits { time, memory: self.judge.memory_limit, output: SPARE_OUTPUT + expected.len() as u64 }
    }

    fn run(&mut self, input: &[u8], expected: &str, time: Duration) -> Result<Run, Error> {
        let limits = self.limits(expected, time);
        self.program.run(input, limits, &mut || (self.watch)(Event::Waiting))
    }

    /// Runs the program on an input that we can answer ourselves.
    pub(super) fn attempt(&mut self, input: &Input, time: Duration) -> Result<Attempt, Error> {
        let right = input.solve(input.problem.fastest())?;
        let (input, expected) = (input.to_string(), right.output());
        let run = self.run(input.as_bytes(), &expected, time)?;
        let mismatch = compare::answers(&right, &run.stdout).err();
        Ok(Attempt { input, expected, right: Some(right), order: None, run, mismatch })
    }

    /// Runs it on a file, unless there is no answer to be had.
    pub(super) fn attempt_file(&mut self, name: &str, pair: &Pair) -> Result<Option<Attempt>, Error> {
        let input = data::read(&pair.input)?;
        let expected = match (&pair.answer, &self.tools.reference) {
            (Some(answer), _) => Ok(decoded(&data::read(answer)?)),
            (None, Some(reference)) => {
                let wait = &mut || (self.watch)(Event::Waiting);
                Ok(reference
                    .answer(name, &decoded(&input), Duration::MAX, wait)?
                    .map(|run| run.stdout)
                    .unwrap_or_default())
            }
            (None, None) => match self.solved(&input) {
                Some(solved) => solved.map(|right| right.output()).map_err(|error| format!(", and {error}")),
                None => Err(String::new()),
            },
        };
        match expected {
            Ok(expected) => self.attempt_theirs(name, &input, expected, self.judge.time_limit).map(Some),
            Err(more) => self.note(format!("skipped {name}: it has no answer file{more}")).map(|()| None),
        }
    }

    pub(super) fn generate(&mut self, order: Order) -> Result<String, Error> {
        let generator = self.tools.generator.as_ref().expect("orders are made only where there is a generator");
        generator.generate(&order.name(), order.seed, order.size, &mut || (self.watch)(Event::Waiting))
    }

    /// Runs it on what the generator made, unless that is too large for the reference.
    pub(super) fn attempt_order(
        &mut self,
        order: Order,
        input: &str,
        time: Duration,
    ) -> Result<Option<Attempt>, Error> {
        let name = order.name();
        let expected = if let Some(reference) = &self.tools.reference {
            let (patience, wait) = (self.pace.patience(order.size), &mut || (self.watch)(Event::Waiting));
            let Some(run) = reference.answer(&name, input, patience, wait)? else { return Ok(None) };
            self.pace.answered(run.time);
            run.stdout
        } else {
            let unfit = |error| Error::Invalid(format!("the generator's input \"{name}\" is not valid: {error}"));
            self.solved(input.as_bytes()).transpose().map_err(unfit)?.map(|right| right.output()).unwrap_or_default()
        };
        Ok(Some(Attempt { order: Some(order), ..self.attempt_theirs(&name, input.as_bytes(), expected, time)? }))
    }

    fn solved(&self, input: &[u8]) -> Option<Result<Solution, Error>> {
        self.judge.problem.map(|problem| problem.read(input)?.solve(problem.fastest()))
    }

    fn attempt_theirs(&mut self, name: &str, bytes: &[u8], expected: String, time: Duration) -> Result<Attempt, Error> {
        let (input, run) = (decoded(bytes), self.run(bytes, &expected, time)?);
        let mismatch = match self.tools.checker.as_ref().filter(|_| run.end == Termination::Status(0)) {
            Some(checker) => {
                checker.check(name, [&input, &run.stdout, &expected], &mut || (self.watch)(Event::Waiting))?
            }
            None => compare::tokens(&expected, &run.stdout, self.judge.tolerance).err(),
        };
        let mut attempt = Attempt { input, expected, right: None, order: None, run, mismatch };
        // Their answer and their way to compare have the last word. Our own solution joins in only where it agrees.
        if attempt.verdict() != Verdict::Accepted
            && self.judge.compares_exactly()
            && let Some(Ok(right)) = self.solved(bytes)
            && compare::answers(&right, &attempt.expected).is_ok()
        {
            attempt.mismatch = compare::answers(&right, &attempt.run.stdout).err();
            attempt.right = Some(right);
        }
        Ok(attempt)
    }
}
