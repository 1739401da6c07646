//! Makes tests from files and from the generator, and runs the program on one test at a time.

use std::fs;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::attempt::{Attempt, GeneratorCall, Test};
use super::command::Judged;
use super::compare::{self, Comparison, Mismatch};
use super::data::FileTest;
use super::effort::Pace;
use super::process::{Run, RunLimits, SPARE_OUTPUT, Termination, decoded};
use super::settings::Judge;
use super::tools::Tools;
use super::watcher::Watcher;
use crate::{Error, Input, Solution};

pub(super) struct Tester<'a> {
    pub(super) judge: &'a Judge,
    pub(super) program: &'a mut dyn Judged,
    pub(super) tools: Tools<'a>,
    pub(super) watcher: &'a Watcher<'a>,
    pace: Pace,
}

impl<'a> Tester<'a> {
    pub(super) fn new(
        judge: &'a Judge,
        program: &'a mut dyn Judged,
        tools: Tools<'a>,
        watcher: &'a Watcher<'a>,
    ) -> Self {
        Self { judge, program, tools, watcher, pace: Pace::default() }
    }

    pub(super) fn limits(&self, test: &Test, time: Duration) -> RunLimits {
        RunLimits { time, memory: self.judge.memory_allowed(), output: SPARE_OUTPUT + test.expected.len() as u64 }
    }

    pub(super) fn attempt(&mut self, test: Test, time: Duration) -> Result<Attempt, Error> {
        let limits = self.limits(&test, time);
        let run = self.program.run(&test.input, limits)?;
        self.grade(test, run)
    }

    /// Runs the program on an input of the catalogue.
    pub(super) fn attempt_input(&mut self, input: &Input, time: Duration) -> Result<Attempt, Error> {
        self.attempt(Test::solved("", input)?, time)
    }

    /// Runs an edited copy of the program's Python script.
    pub(super) fn attempt_edited(&mut self, source: &str, test: Test, time: Duration) -> Result<Attempt, Error> {
        let limits = self.limits(&test, time);
        let run = self.program.run_edited(source, &test.input, limits)?;
        self.grade(test, run)
    }

    fn grade(&self, test: Test, run: Run) -> Result<Attempt, Error> {
        let mismatch = if run.end == Termination::Status(0) { self.mismatch(&test, &run.stdout)? } else { None };
        let attempt = Attempt { test, run, mismatch };
        if attempt.is_accepted() || attempt.test.solution.is_some() {
            return Ok(attempt);
        }
        // A failure on someone else's input to a known problem can be re-scored, shrunk and explained like any other.
        match self.agreeing_solution(&attempt.test) {
            Some(solution) => self.grade(Test { solution: Some(Rc::new(solution)), ..attempt.test }, attempt.run),
            None => Ok(attempt),
        }
    }

    /// What is wrong with an output, if anything.
    pub(super) fn mismatch(&self, test: &Test, output: &str) -> Result<Option<Mismatch>, Error> {
        if let Some(solution) = &test.solution {
            return Ok(compare::with_solution(solution, output).err());
        }
        if self.tools.checkers.is_empty() {
            return Ok(test.comparison.compare(&test.expected, output).err());
        }
        self.tools.checkers.iter().find_map(|checker| checker.check(test, output).transpose()).transpose()
    }

    /// Whether this test's output is compared token by token, with no checker and no special rules.
    pub(super) fn compares_plainly(&self, test: &Test) -> bool {
        self.tools.checkers.is_empty() && test.comparison == Comparison::default()
    }

    /// The catalogue's solution to a test, unless the test's own answer or way to compare says something else.
    fn agreeing_solution(&self, test: &Test) -> Option<Solution> {
        let solution = self.compares_plainly(test).then(|| self.solve(&test.input))??.ok()?;
        compare::with_solution(&solution, &test.expected).is_ok().then_some(solution)
    }

    /// The catalogue's solution, if a problem was named.
    fn solve(&self, input: &[u8]) -> Option<Result<Solution, Error>> {
        self.judge.problem.map(|problem| problem.read(input)?.solve(problem.fastest()))
    }

    /// Reads a test from its files. If nothing can answer it, there is a note and no test.
    pub(super) fn file_test(&self, file: &FileTest) -> Result<Option<Test>, Error> {
        let name = file.input.display().to_string();
        let input = read(&file.input)?;
        let expected = if let Some(answer) = &file.answer {
            decoded(&read(answer)?)
        } else if let Some(reference) = &self.tools.reference {
            let run = reference.answer(&name, &decoded(&input), Duration::MAX)?;
            run.map(|run| run.stdout).unwrap_or_default()
        } else {
            match self.solve(&input) {
                Some(Ok(solution)) => solution.output(),
                Some(Err(error)) => return self.skip(&name, &format!("it has no answer file, and {error}")),
                None => return self.skip(&name, "it has no answer file"),
            }
        };
        Ok(Some(Test { name, input, expected, comparison: file.comparison.clone(), ..Test::default() }))
    }

    fn skip(&self, name: &str, reason: &str) -> Result<Option<Test>, Error> {
        self.watcher.note(format!("skipped {name}: {reason}"))?;
        Ok(None)
    }

    pub(super) fn generate(&self, call: GeneratorCall) -> Result<String, Error> {
        let generator = self.tools.generator.as_ref().expect("only the generator's tests lead here");
        generator.generate(call)
    }

    /// Makes a test of what the generator printed, unless that is too large for the reference.
    pub(super) fn generated_test(&mut self, call: GeneratorCall, input: String) -> Result<Option<Test>, Error> {
        let name = call.name();
        let expected = if let Some(reference) = &self.tools.reference {
            let patience = self.pace.patience(call.size);
            let run = reference.answer(&name, &input, patience)?;
            let Some(run) = run else { return Ok(None) };
            self.pace.answered(run.time);
            run.stdout
        } else {
            let invalid = |error| Error::Invalid(format!("the generator's input \"{name}\" is not valid: {error}"));
            let solution = self.solve(input.as_bytes()).transpose().map_err(invalid)?;
            solution.map(|solution| solution.output()).unwrap_or_default()
        };
        let comparison = self.tools.comparison.clone();
        Ok(Some(Test {
            name,
            input: input.into_bytes(),
            expected,
            comparison,
            solution: None,
            generated_by: Some(call),
        }))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    fs::read(path).map_err(Error::unreadable(path))
}
