//! One judging: each test in turn, and then the first failure in detail.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::attempt::{Attempt, GeneratorCall, Test};
use super::effort::{self, Effort};
use super::hints::{self, Evidence, READABLE};
use super::process::Termination;
use super::report::{Failure, Report, Trial, Verdict};
use super::suite::Stage;
use super::tester::Tester;
use super::watcher::Event;
use super::{save, shrinking};
use crate::{Error, Problem, Size};

/// A generator is refused if it prints the same input for this many seeds and sizes.
const GENERATOR_PROBES: u64 = 20;

pub(super) struct Session<'a> {
    tester: Tester<'a>,
    report: Report,
    first_failure: Option<(Trial, Attempt)>,
}

impl<'a> Session<'a> {
    pub(super) fn new(tester: Tester<'a>) -> Self {
        Self { report: Report::new(tester.judge.problem), tester, first_failure: None }
    }

    pub(super) fn go_through(mut self, stages: &[Stage]) -> Result<Report, Error> {
        self.refuse_a_constant_generator()?;
        let mut sizes_not_passed = Vec::new();
        for stage in stages {
            if !self.passes(stage)? {
                sizes_not_passed.extend(stage.size());
            }
        }
        if self.report.trials.is_empty() {
            let advice = "add answer files, or give a right solution as --reference";
            return Err(Error::Invalid(format!(
                "no input has an answer, so there is nothing to judge it on; {advice}"
            )));
        }
        let was_tried = |size: &Size| self.report.trials.iter().any(|trial| trial.size == Some(*size));
        let sizes = Size::ALL.into_iter().filter(|size| was_tried(size) && !sizes_not_passed.contains(size));
        self.report.sizes_passed = sizes.collect();
        if let Some((trial, attempt)) = self.first_failure.take() {
            self.report.failure = Some(self.examine(trial, attempt)?);
        }
        self.report.notes = self.tester.watcher.notes.take();
        Ok(self.report)
    }

    /// Many rounds on one input would make a wrong program look well tested.
    fn refuse_a_constant_generator(&mut self) -> Result<(), Error> {
        let judge = self.tester.judge;
        let Some(generator) = self.tester.tools.generator.as_ref().filter(|_| judge.rounds != Some(0)) else {
            return Ok(());
        };
        let summary = format!(
            "the generator `{}` printed the same input for {GENERATOR_PROBES} different seeds. \
             It is run as `CMD SEED SIZE`: seed its random numbers with its first argument",
            generator.typed
        );
        let first = self.tester.generate(GeneratorCall { seed: judge.seed, size: 1 })?;
        for probe in 1..GENERATOR_PROBES {
            let size = effort::size(probe as f64 / (GENERATOR_PROBES - 1) as f64, judge.max_size);
            if self.tester.generate(GeneratorCall { seed: judge.seed.wrapping_add(probe), size })? != first {
                return Ok(());
            }
        }
        Err(Error::Invalid(summary))
    }

    /// Runs a stage, unless the judging has stopped. Returns whether all of its tests were run and accepted.
    fn passes(&mut self, stage: &Stage) -> Result<bool, Error> {
        let before = self.report.trials.len();
        if !self.has_stopped() {
            self.try_stage(stage)?;
        }
        let trials = &self.report.trials[before..];
        let not_run = if self.has_stopped() { (stage.fewest_tests() as usize).saturating_sub(trials.len()) } else { 0 };
        self.report.not_run = self.report.not_run.saturating_add(not_run);
        Ok(not_run == 0 && trials.iter().all(|trial| trial.verdict == Verdict::Accepted))
    }

    fn has_stopped(&self) -> bool {
        self.first_failure.is_some() && !self.tester.judge.keep_going
    }

    fn try_stage(&mut self, stage: &Stage) -> Result<(), Error> {
        match stage {
            Stage::Chosen(name, size, input) => self.try_test(Test::solved(name, input)?, Some(*size), None),
            Stage::File(file) => self.tester.file_test(file)?.map_or(Ok(()), |test| self.try_test(test, None, None)),
            Stage::Rounds(problem, size, effort) => self.try_catalogue_rounds(problem, *size, *effort),
            Stage::Generator(effort) => self.try_generator_rounds(*effort),
        }
    }

    fn try_test(&mut self, test: Test, size: Option<Size>, seed: Option<u64>) -> Result<(), Error> {
        let attempt = self.tester.attempt(test, self.tester.judge.time_allowed())?;
        let trial = Trial {
            name: attempt.test.name.clone(),
            size,
            seed,
            verdict: attempt.verdict(),
            time: attempt.run.time,
            memory: attempt.run.memory,
        };
        self.tester.watcher.tell(Event::Tried(&trial))?;
        if !attempt.is_accepted() {
            self.first_failure.get_or_insert((trial.clone(), attempt));
        }
        self.report.trials.push(trial);
        Ok(())
    }

    /// How far along the next round is, if there is to be one. After a failure, no time is spent on extra rounds.
    fn next_round(&self, effort: Effort, rounds: u64, start: Instant) -> Option<f64> {
        let spent = if self.first_failure.is_some() { Duration::MAX } else { start.elapsed() };
        effort.progress(rounds, spent).filter(|_| !self.has_stopped())
    }

    /// Plain inputs and tricky ones take turns.
    fn try_catalogue_rounds(&mut self, problem: &'static Problem, size: Size, effort: Effort) -> Result<(), Error> {
        let start = Instant::now();
        let mut rounds = 0;
        while self.next_round(effort, rounds, start).is_some() {
            let seed = self.tester.judge.seed.wrapping_add(rounds);
            let test = if rounds % 2 == 0 {
                Test::solved(&format!("generated, seed {seed}"), &problem.generate(size, seed))?
            } else {
                Test::solved(&format!("tricky, seed {seed}"), &problem.tricky(size, seed))?
            };
            self.try_test(test, Some(size), Some(seed))?;
            rounds += 1;
        }
        Ok(())
    }

    fn try_generator_rounds(&mut self, effort: Effort) -> Result<(), Error> {
        let start = Instant::now();
        let mut rounds = 0;
        let mut largest = self.tester.judge.max_size;
        let mut too_large = None;
        let hasher = RandomState::new();
        let mut inputs_seen = HashSet::new();
        while let Some(progress) = self.next_round(effort, rounds, start) {
            let seed = self.tester.judge.seed.wrapping_add(rounds);
            let call = GeneratorCall { seed, size: effort::size(progress, largest) };
            let input = self.tester.generate(call)?;
            let Some(test) = self.tester.generated_test(call, input)? else {
                too_large = Some(call.size);
                largest = call.size / 2;
                continue;
            };
            inputs_seen.insert(hasher.hash_one(&test.input));
            self.try_test(test, None, Some(seed))?;
            rounds += 1;
        }
        if let Some(size) = too_large {
            let note = format!("the reference was too slow at size {size}, so later sizes were at most {largest}");
            self.tester.watcher.note(note)?;
        }
        if self.first_failure.is_none() && 2 * (inputs_seen.len() as u64) < rounds {
            let note = format!("only {} of the generator's {rounds} inputs were different", inputs_seen.len());
            self.tester.watcher.note(note)?;
        }
        Ok(())
    }

    /// The time to allow each run after a failure. There may be hundreds, and some of them may never end.
    fn patience(&self, failed: &Trial) -> Duration {
        let limit = self.tester.judge.time_allowed();
        let patience = if failed.verdict == Verdict::TimeLimit {
            let accepted = self.report.trials.iter().filter(|trial| trial.verdict == Verdict::Accepted);
            let quickest = accepted.map(|trial| trial.time).min().unwrap_or(limit / 40);
            Duration::from_millis(250) + 3 * quickest
        } else {
            Duration::from_secs(1) + 3 * failed.time
        };
        patience.min(limit)
    }

    /// Shrinks a failure, explains it and saves it.
    fn examine(&mut self, trial: Trial, original: Attempt) -> Result<Failure, Error> {
        let patience = self.patience(&trial);
        let search = shrinking::shrink(&mut self.tester, &trial, &original, patience)?;
        let shrunk = search.smallest.is_some();
        let attempt = search.smallest.unwrap_or(original);
        let evidence = Evidence { trial: &trial, attempt: &attempt, sizes_passed: &self.report.sizes_passed, patience };
        let hints = hints::hints(&mut self.tester, &evidence)?;
        let Attempt { test, run, mismatch } = attempt;
        let limits = self.tester.limits(&test, self.tester.judge.time_allowed());
        let is_in_a_file = !shrunk && trial.size.is_none() && test.generated_by.is_none();
        Ok(Failure {
            reason: mismatch.map_or_else(|| run.end.reason(limits), |mismatch| mismatch.reason),
            input: test.input_text(),
            shrunk,
            shrinking_stopped_early: search.stopped_early,
            made_by: self.made_by(&test),
            witness: witness(&test, &hints),
            saved: if is_in_a_file { None } else { save::save(self.tester.judge, &test) },
            status: if let Termination::Status(status) = run.end { Some(status) } else { None },
            signal: if let Termination::Signal(signal) = run.end { Some(signal) } else { None },
            test: trial,
            expected: test.expected,
            output: run.stdout,
            stderr: run.stderr,
            hints,
        })
    }

    /// The command that prints a test's input, if the generator made it.
    fn made_by(&self, test: &Test) -> Option<String> {
        let GeneratorCall { seed, size } = test.generated_by?;
        Some(format!("{} {seed} {size}", self.tester.tools.generator.as_ref()?.typed))
    }
}

/// Why the right answer is right, if the test is one short case of a known problem.
fn witness(test: &Test, hints: &[String]) -> Option<String> {
    match &test.solution.as_ref()?.input.cases[..] {
        [case] if test.input.len() <= READABLE => Some(case.proof(hints)),
        _ => None,
    }
}
