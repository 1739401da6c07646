//! The judge on programs that are functions, which makes thousands of runs cheap. The command's own tests run real ones.

use std::ops::ControlFlow;
use std::time::Duration;

use super::process::{End, Limits, Program, Run};
use super::session::Session;
use super::*;
use crate::Input;

/// Prints what the function gives for the input, or runs out of time where it gives nothing.
struct Function<F>(&'static Problem, F);

impl<F: FnMut(&Input) -> Option<String>> Program for Function<F> {
    fn run(&mut self, input: &[u8], _: Limits, _: &mut dyn FnMut() -> ControlFlow<()>) -> Result<Run, Error> {
        let output = self.1(&self.0.read(input).expect("every input that the judge makes is valid"));
        let end = if output.is_some() { End::Status(0) } else { End::Stopped(Verdict::TimeLimit) };
        Ok(Run { end, time: Duration::ZERO, memory: None, stdout: output.unwrap_or_default(), stderr: String::new() })
    }
}

fn judged(problem: &'static Problem, size: Size, seed: u64, function: impl FnMut(&Input) -> Option<String>) -> Report {
    let judge = Judge::new("", [""; 0]).problem(problem).size(size).seed(seed);
    let watch = &mut |_: Event| ControlFlow::Continue(());
    Session { judge: &judge, program: &mut Function(problem, function), watch }.report().unwrap()
}

fn mistaken(input: &Input, mistake: usize) -> Option<String> {
    let line = |index: usize| Some(format!("{}{}\n", input.prefix(index), input.cases[index].mistaken(mistake)?));
    (0..input.cases.len()).map(line).collect()
}

fn right(input: &Input) -> String {
    input.solve(input.problem.fastest()).unwrap().output()
}

fn hints(name: &str, function: impl FnMut(&Input) -> Option<String>) -> String {
    judged(Problem::named(name).unwrap(), Size::Large, 0, function).failure.unwrap().hints.concat()
}

#[test]
fn every_known_mistake_is_rejected_on_a_few_lines_and_given_its_own_hint() {
    for problem in Problem::all() {
        let hints = (problem.mistakes)();
        assert!(hints.len() >= 3, "{}", problem.name());
        for ((mistake, hint), seed) in hints.into_iter().enumerate().flat_map(|each| [(each, 0), (each, 100)]) {
            let report = judged(problem, Size::Large, seed, |input| mistaken(input, mistake));
            let failure = report.failure().unwrap_or_else(|| panic!("{} accepts: {hint}", problem.name()));
            assert!(failure.input.lines().count() <= 6 && failure.witness.is_some(), "{report}");
            assert_eq!(failure.hints, [hint], "{report}");
            let shown = problem.read(&failure.input).unwrap();
            assert_ne!(mistaken(&shown, mistake), Some(right(&shown)), "{report}");
        }
    }
}

#[test]
fn every_known_mistake_fails_a_corner_case_so_no_seed_lets_it_pass() {
    for problem in Problem::all() {
        for (mistake, hint) in (problem.mistakes)().into_iter().enumerate() {
            let caught = (problem.corners)().into_iter().any(|corner| {
                let input = Input { problem, cases: vec![corner.case] };
                let right = input.solve(problem.fastest()).unwrap();
                mistaken(&input, mistake).is_none_or(|output| compare::answers(&right, &output).is_err())
            });
            assert!(caught, "{}: {hint}", problem.name());
        }
    }
}

#[test]
fn a_failure_that_only_a_generated_input_shows_is_shrunk_too() {
    for problem in Problem::all() {
        for (mistake, hint) in (problem.mistakes)().into_iter().enumerate().take(2) {
            let judge = Judge::new("", [""; 0]).problem(problem);
            let (program, watch) =
                (&mut Function(problem, |input: &Input| mistaken(input, mistake)), &mut |_: Event| {
                    ControlFlow::Continue(())
                });
            let mut session = Session { judge: &judge, program, watch };
            let attempts =
                (0..200).map(|seed| session.attempt(&problem.generate(Size::Small, seed), Duration::MAX).unwrap());
            let Some(failed) = attempts.into_iter().find(|attempt| attempt.verdict() == Verdict::WrongAnswer) else {
                continue;
            };
            let (size, verdict, time) = (Some(Size::Small), Verdict::WrongAnswer, Duration::ZERO);
            let test = Trial { name: String::new(), size, verdict, time, memory: None };
            let input = session.minimise(&test, &failed, Duration::MAX).unwrap().unwrap_or(failed).input;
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
            let stopped_at_generated = report.trials.last().is_some_and(|trial| trial.name.starts_with("generated"));
            let excused = !whole && report.verdict() == Verdict::TimeLimit && stopped_at_generated;
            assert!(report.verdict() == Verdict::Accepted || excused, "{} {approach}: {report}", problem.name());
        }
    }
}

#[test]
fn a_slow_program_is_told_which_sizes_passed_and_which_hint_to_read() {
    let hint = hints("fibonacci", |input| Some(input.solve("bottom-up").ok()?.output()));
    assert!(hint.contains("passed the small inputs, and ran out of time on a large one"), "{hint}");
    assert!(hint.contains("`gamblor explain fibonacci --hint 3`"), "{hint}");
}

#[test]
fn right_answers_in_the_wrong_form_are_named_as_such() {
    let reformed = |change: fn(String) -> String| hints("hex", |input| Some(change(right(input))));
    assert!(reformed(|output| output.replace("Case #1: ", "")).contains("must follow `Case #x: `"));
    assert!(reformed(|output| output.replace("#1", "#0")).contains("numbered from 1"));
    assert!(reformed(|output| output.to_uppercase()).contains("Only capitals"));
    assert!(reformed(|output| format!("Enter the board: {output}")).contains("nothing but the answers"));
    assert!(reformed(|_| String::new()).contains("printed nothing"));
}

#[test]
fn a_program_that_matches_a_mistake_by_chance_gets_no_hint() {
    assert_eq!(hints("coin-change", |_| Some("-1".to_owned())), "");
}

#[test]
fn a_right_total_on_a_wrong_route_is_blamed_on_no_mistake_in_the_total() {
    assert_eq!(hints("gamblor", |input| Some(right(input).replace("[1", "[0"))), "");
}

#[test]
fn long_words_are_shown_from_near_where_they_differ() {
    let [due, printed] = ["a", "b"].map(|end| format!("{}{end}", "(".repeat(60)));
    let lead_in = "(".repeat(15);
    let reason = compare::tokens(&due, &printed).unwrap_err().reason;
    assert_eq!(reason, format!("`…{lead_in}a` was due, but it printed `…{lead_in}b`"));
}

#[test]
fn a_failure_that_needs_two_cases_keeps_two() {
    let stale = |input: &Input| Some(right(&input.with(vec![input.cases[0].clone(); input.cases.len()])));
    let failure = judged(Problem::named("osmos").unwrap(), Size::Small, 0, stale).failure.unwrap();
    assert!(failure.input.starts_with("2\n") && failure.hints[0].contains("left over"), "{failure}");
}

#[test]
fn output_is_compared_by_tokens() {
    assert!(compare::tokens("1 / 2\n3\n", "\r\n1  /\t2 3").is_ok());
    for (output, line, reason) in [
        ("1 2", 0, "on line 1 of the answer, `/` was due, but it printed `2`"),
        ("1 / 2", 1, "on line 2 of the answer, `3` was due, but the output ended"),
        ("1 / 2 3 \x1b[2J", 1, "it printed `\\u{1b}[2J` after the end of the answer"),
    ] {
        let mismatch = compare::tokens("1 / 2\n3\n", output).unwrap_err();
        assert_eq!((mismatch.line, &*mismatch.reason), (line, reason));
    }
}

#[test]
fn a_long_line_of_one_word_is_shown_folded_with_the_place_that_differs() {
    let problem = Problem::named("copying-books").unwrap();
    let overflow = (problem.mistakes)().iter().position(|hint| hint.contains("32 bits")).unwrap();
    let text = judged(problem, Size::Large, 0, |input| mistaken(input, overflow)).to_string();
    assert!(text.contains("at word ") && text.contains(" times) / 9999999 ("), "{text}");
}
