//! One judging: each test in turn, and then the first failure in detail.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Order};
use super::commands::{Judged, Tools};
use super::effort::{self, Effort, Pace};
use super::process::{Run, Termination};
use super::suite::SuiteStage;
use super::{Event, Failure, Judge, Report, Trial, Verdict, save};
use crate::{Error, Problem, Size};

/// The longest input, in bytes, that is worth a witness and a search for known mistakes.
pub(super) const READABLE: usize = 20_000;

pub(super) type Watch<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

pub(super) struct Session<'a> {
    pub(super) judge: &'a Judge,
    pub(super) program: &'a mut dyn Judged,
    pub(super) tools: Tools<'a>,
    pub(super) watch: Watch<'a>,
    pub(super) pace: Pace,
    pub(super) report: Report,
    first_failure: Option<(Trial, Attempt)>,
}

impl<'a> Session<'a> {
    pub(super) fn new(judge: &'a Judge, program: &'a mut dyn Judged, tools: Tools<'a>, watch: Watch<'a>) -> Self {
        let report = Report::new(judge.problem);
        Self { judge, program, tools, watch, pace: Pace::default(), report, first_failure: None }
    }

    pub(super) fn go_through(mut self, stages: &[SuiteStage]) -> Result<Report, Error> {
        if self.judge.checker.is_some() && self.judge.tolerance.is_some() {
            self.note("the checker decides what is right, so the tolerance is not used".to_owned())?;
        }
        let mut unpassed = Vec::new();
        for stage in stages {
            let before = self.report.trials.len();
            if !self.has_stopped() {
                self.try_stage(stage)?;
            }
            let trials = &self.report.trials[before..];
            let not_run = if self.has_stopped() { (stage.least() as usize).saturating_sub(trials.len()) } else { 0 };
            if not_run > 0 || trials.iter().any(|trial| trial.verdict != Verdict::Accepted) {
                unpassed.push(stage.size());
            }
            self.report.not_run = self.report.not_run.saturating_add(not_run);
        }
        if self.report.trials.is_empty() {
            return Err(Error::Invalid("no input has an answer, so there is nothing to judge it on".to_owned()));
        }
        let tried = |size: Size| self.report.trials.iter().any(|trial| trial.size == Some(size));
        let passed = Size::ALL.into_iter().filter(|&size| tried(size) && !unpassed.contains(&Some(size)));
        self.report.sizes_passed = passed.collect();
        self.report.failure =
            self.first_failure.take().map(|(test, attempt)| self.examine(test, attempt)).transpose()?;
        Ok(self.report)
    }

    fn has_stopped(&self) -> bool {
        self.first_failure.is_some() && !self.judge.keep_going
    }

    pub(super) fn tell(&mut self, event: Event) -> Result<(), Error> {
        if (self.watch)(event).is_break() { Err(Error::Stopped) } else { Ok(()) }
    }

    pub(super) fn note(&mut self, note: String) -> Result<(), Error> {
        self.tell(Event::Note(&note))?;
        self.report.notes.push(note);
        Ok(())
    }

    fn record(&mut self, name: String, size: Option<Size>, seed: Option<u64>, attempt: Attempt) -> Result<(), Error> {
        let Run { time, memory, .. } = attempt.run;
        let trial = Trial { name, size, seed, verdict: attempt.verdict(), time, memory };
        self.tell(Event::Tried(&trial))?;
        if trial.verdict != Verdict::Accepted {
            self.first_failure.get_or_insert((trial.clone(), attempt));
        }
        self.report.trials.push(trial);
        Ok(())
    }

    fn try_stage(&mut self, stage: &SuiteStage) -> Result<(), Error> {
        match *stage {
            SuiteStage::Chosen(name, size, ref input) => {
                let attempt = self.attempt(input, self.judge.time_limit)?;
                self.record(name.to_owned(), Some(size), None, attempt)
            }
            SuiteStage::File(ref pair) => {
                let name = pair.input.display().to_string();
                self.attempt_file(&name, pair)?.map_or(Ok(()), |attempt| self.record(name, None, None, attempt))
            }
            SuiteStage::Rounds(problem, size, effort) => self.try_ours(problem, size, effort),
            SuiteStage::Generator(effort) => self.try_generator(effort),
        }
    }

    /// How far along the next round is, if there is to be one. After a failure, no time is spent on extra rounds.
    fn next_round(&self, effort: Effort, rounds: u64, start: Instant) -> Option<f64> {
        let spent = if self.first_failure.is_some() { Duration::MAX } else { start.elapsed() };
        effort.progress(rounds, spent).filter(|_| !self.has_stopped())
    }

    /// Plain inputs and tricky ones take turns.
    fn try_ours(&mut self, problem: &'static Problem, size: Size, effort: Effort) -> Result<(), Error> {
        let (start, mut rounds) = (Instant::now(), 0);
        while self.next_round(effort, rounds, start).is_some() {
            let seed = self.judge.seed.wrapping_add(rounds);
            let (kind, input) = match rounds % 2 {
                0 => ("generated", problem.generate(size, seed)),
                _ => ("tricky", problem.tricky(size, seed)),
            };
            let attempt = self.attempt(&input, self.judge.time_limit)?;
            self.record(format!("{kind}, seed {seed}"), Some(size), Some(seed), attempt)?;
            rounds += 1;
        }
        Ok(())
    }

    fn try_generator(&mut self, effort: Effort) -> Result<(), Error> {
        let (start, mut rounds, mut largest, mut outgrown) = (Instant::now(), 0, self.judge.max_size, None);
        while let Some(progress) = self.next_round(effort, rounds, start) {
            let order = Order { seed: self.judge.seed.wrapping_add(rounds), size: effort::size(progress, largest) };
            let input = self.generate(order)?;
            if let Some(attempt) = self.attempt_order(order, &input, self.judge.time_limit)? {
                self.record(order.name(), None, Some(order.seed), attempt)?;
                rounds += 1;
            } else {
                (largest, outgrown) = (order.size / 2, Some(order.size));
            }
        }
        let note = |size| format!("the reference was too slow at size {size}, so the sizes then kept to {largest}");
        outgrown.map_or(Ok(()), |size| self.note(note(size)))
    }

    fn examine(&mut self, test: Trial, original: Attempt) -> Result<Failure, Error> {
        let patience = self.patience(&test);
        let smaller = self.minimise(&test, &original, patience)?;
        let shrunk = smaller.is_some();
        let attempt = smaller.unwrap_or(original);
        let hints = self.hints(&test, &attempt, patience)?;
        let Attempt { input, expected, right, order, run, mismatch } = attempt;
        let reason = match mismatch.filter(|_| run.end == Termination::Status(0)) {
            Some(mismatch) => mismatch.reason,
            None => run.end.reason(self.limits(&expected, self.judge.time_limit)),
        };
        let short = right.filter(|right| right.answers.len() == 1 && input.len() <= READABLE).map(|right| right.input);
        let witness = short.map(|input| input.cases[0].proof());
        let generator = self.tools.generator.as_ref().zip(order);
        let made_by = generator.map(|(generator, Order { seed, size })| format!("{} {seed} {size}", generator.typed()));
        let is_new = shrunk || test.size.is_some() || order.is_some();
        let name = self.judge.problem.map_or("generated", Problem::name);
        let save = |folder| save::save(folder, name, &input, &expected).map_err(|error| error.to_string());
        let saved = self.judge.save_in.as_deref().filter(|_| is_new).map(save);
        let Run { end, stdout: output, stderr, .. } = run;
        let status = if let Termination::Status(status) = end { Some(status) } else { None };
        let signal = if let Termination::Signal(signal) = end { Some(signal) } else { None };
        Ok(Failure {
            test,
            reason,
            input,
            shrunk,
            made_by,
            expected,
            witness,
            output,
            stderr,
            status,
            signal,
            hints,
            saved,
        })
    }
}
