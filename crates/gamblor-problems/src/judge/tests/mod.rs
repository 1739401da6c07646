//! The judge on programs that are functions, which makes thousands of runs cheap. The command's own tests run real ones.

mod compare;
mod hints;

use std::ops::ControlFlow;
use std::time::Duration;

use super::command::Judged;
use super::process::{Run, RunLimits, Termination};
use super::session::Session;
use super::tester::Tester;
use super::tools::Tools;
use super::watcher::Watcher;
use super::{Event, Judge, Report, Trial, Verdict, shrinking, suite};
use crate::definition::CaseFormat;
use crate::{Error, Input, Problem, Size, Solution};

/// Prints what the function gives for the input, or runs out of time where it gives nothing.
struct Function<F>(&'static Problem, F);

impl<F: FnMut(&Input) -> Option<String>> Judged for Function<F> {
    fn run(&mut self, input: &[u8], _: RunLimits) -> Result<Run, Error> {
        let output = self.1(&self.0.read(input).expect("every input that the judge makes is valid"));
        let end = if output.is_some() { Termination::Status(0) } else { Termination::Stopped(Verdict::TimeLimit) };
        Ok(Run {
            end,
            time: Duration::ZERO,
            memory: None,
            stdout: output.unwrap_or_default(),
            stderr: String::new(),
            file_written: None,
        })
    }
}

fn judged(problem: &'static Problem, size: Size, seed: u64, function: impl FnMut(&Input) -> Option<String>) -> Report {
    judged_by(&Judge::new("", [""; 0]).problem(problem).size(size).seed(seed).rounds(5), function)
}

fn judged_by(judge: &Judge, function: impl FnMut(&Input) -> Option<String>) -> Report {
    let watch = &mut |_: Event| ControlFlow::Continue(());
    let watcher = &Watcher::new(watch);
    let program = &mut Function(judge.problem.unwrap(), function);
    let tester = Tester::new(judge, program, Tools::default(), watcher);
    Session::new(tester).go_through(&suite::stages(judge, Vec::new()).unwrap()).unwrap()
}

fn mistaken(input: &Input, mistake: usize) -> Option<String> {
    let line = |index: usize| Some(format!("{}{}\n", input.prefix(index), input.cases[index].mistaken(mistake)?));
    (0..input.cases.len()).map(line).collect()
}

fn catches(right: &Solution, mistake: usize) -> bool {
    mistaken(&right.input, mistake).is_none_or(|output| super::compare::with_solution(right, &output).is_err())
}

fn right(input: &Input) -> String {
    input.solve(input.problem.fastest()).unwrap().output()
}

#[test]
fn every_known_mistake_is_rejected_on_a_few_lines_and_given_its_own_hint() {
    let mut faults = String::new();
    for problem in Problem::all() {
        let hints = (problem.mistakes)();
        assert!(hints.len() >= 6, "{}", problem.name());
        for (mistake, hint) in hints.into_iter().enumerate() {
            for seed in [0, 100, 2026] {
                let report = judged(problem, Size::Large, seed, |input| mistaken(input, mistake));
                let failure = report.failure().unwrap_or_else(|| panic!("{} accepts: {hint}", problem.name()));
                // A beam search is right until there are more places than it keeps, and each takes two lines.
                let most_lines = if hint.contains("the best few") { 18 } else { 7 };
                if failure.input.lines().count() > most_lines || failure.witness.is_none() || failure.hints != [hint] {
                    faults += &format!("\nmistake {mistake} of {}, seed {seed}: {hint}\n{report}\n", problem.name());
                }
                let shown = problem.read(&failure.input).unwrap();
                assert_ne!(mistaken(&shown, mistake), Some(right(&shown)), "{report}");
                // No generated input was reached, so another seed would repeat this run exactly.
                if report.trials.iter().all(|trial| trial.seed.is_none()) {
                    break;
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_known_mistake_fails_a_corner_case_so_no_seed_lets_it_pass() {
    let mut uncaught = Vec::new();
    for problem in Problem::all() {
        for (mistake, hint) in (problem.mistakes)().into_iter().enumerate() {
            let caught = (problem.corners)().into_iter().any(|corner| {
                let right = Input { problem, cases: vec![corner.case] }.solve(problem.fastest()).unwrap();
                catches(&right, mistake)
            });
            uncaught.extend((!caught).then_some((problem.name(), hint)));
        }
    }
    assert!(uncaught.is_empty(), "{uncaught:#?}");
}

#[test]
fn a_failure_that_only_a_generated_input_shows_is_shrunk_too() {
    for problem in Problem::all() {
        for (mistake, hint) in (problem.mistakes)().into_iter().enumerate().take(2) {
            let judge = Judge::new("", [""; 0]).problem(problem);
            let program = &mut Function(problem, |input: &Input| mistaken(input, mistake));
            let watch = &mut |_: Event| ControlFlow::Continue(());
            let watcher = &Watcher::new(watch);
            let mut tester = Tester::new(&judge, program, Tools::default(), watcher);
            let attempts =
                (0..200).map(|seed| tester.attempt_input(&problem.generate(Size::Small, seed), Duration::MAX).unwrap());
            let Some(failed) = attempts.into_iter().find(|attempt| attempt.verdict() == Verdict::WrongAnswer) else {
                continue;
            };
            let size = Some(Size::Small);
            let verdict = Verdict::WrongAnswer;
            let time = Duration::ZERO;
            let test = Trial { name: String::new(), size, seed: None, verdict, time, memory: None };
            let shrunk = shrinking::shrink(&mut tester, &test, &failed, Duration::MAX).unwrap();
            let input = shrunk.smallest.unwrap_or(failed).test.input_text();
            assert!(input.lines().count() <= 7 && input.len() <= 120, "{}: {hint}\n{input}", problem.name());
        }
    }
}

#[test]
fn each_of_our_approaches_is_accepted_on_every_input_that_it_takes_on() {
    for problem in Problem::all() {
        for approach in problem.approaches() {
            // Unoptimised, only the fastest is quick enough for whole generated inputs.
            let whole = approach == problem.fastest();
            let report = judged(problem, if whole { Size::Large } else { Size::Small }, 0, |input| {
                (whole || input.cases.len() <= 3).then(|| Some(input.solve(approach).ok()?.output()))?
            });
            let stopped_at_generated = report.trials.last().is_some_and(|trial| trial.seed.is_some());
            let excused = !whole && report.verdict() == Verdict::TimeLimit && stopped_at_generated;
            assert!(report.verdict() == Verdict::Accepted || excused, "{} {approach}: {report}", problem.name());
        }
    }
}

#[test]
fn a_long_line_of_one_word_is_shown_folded_with_the_place_that_differs() {
    let problem = Problem::named("copying-books").unwrap();
    let overflow = (problem.mistakes)().iter().position(|hint| hint.contains("32 bits")).unwrap();
    let text = judged(problem, Size::Large, 0, |input| mistaken(input, overflow)).to_string();
    assert!(text.contains("at word ") && text.contains(" times) / 9999999 ("), "{text}");
}

#[test]
fn generated_inputs_alone_catch_most_mistakes_and_tricky_ones_catch_more() {
    let mut plain = 0;
    let mut either = 0;
    let mut all = 0;
    for problem in Problem::all() {
        let inputs = |make: fn(&'static Problem, Size, u64) -> Input| {
            let count = if problem.facts.format == CaseFormat::Single { 20 } else { 1 };
            let inputs = (0..count).map(|seed| make(problem, Size::Small, seed));
            inputs.map(|input| input.solve(problem.fastest()).unwrap()).collect::<Vec<_>>()
        };
        let generated = inputs(Problem::generate);
        let tricky = inputs(Problem::tricky);
        for mistake in 0..(problem.mistakes)().len() {
            let catches = |right: &Solution| catches(right, mistake);
            let caught = generated.iter().any(catches);
            plain += usize::from(caught);
            all += 1;
            either += usize::from(caught || tricky.iter().any(catches));
        }
    }
    assert!(either > plain && 2 * either > all, "{plain}, then {either}, of {all}");
}

#[test]
fn a_failure_at_scattered_numbers_is_shrunk_to_the_first_and_running_out_of_time_is_said() {
    let scattered = |input: &Input| {
        let n: u64 = input.to_string().trim().parse().ok()?;
        Some(if n == 88 || (n > 1 << 31 && n.is_multiple_of(4)) { "1".to_owned() } else { right(input) })
    };
    let mut judge = Judge::new("", [""; 0]).problem(Problem::named("fibonacci").unwrap()).rounds(2);
    let report = judged_by(&judge, scattered);
    assert_eq!(report.failure().unwrap().input, "88\n");
    assert!(!report.to_string().contains("ran out of time"), "{report}");
    judge.shrinking_time = Duration::ZERO;
    let report = judged_by(&judge, scattered);
    assert!(report.to_string().contains("shrinking ran out of time"), "{report}");
    assert!(report.to_json().contains("\"shrinking_stopped_early\": true"));
}
