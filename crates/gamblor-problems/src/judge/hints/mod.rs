//! What to tell the author of a program that has failed.
//!
//! Each hint rests on something that the program was seen to do. The tests below are made in order, the most certain
//! first, and the first that finds a cause gives the hint.

mod known_mistakes;
mod output;
mod python;

use std::time::Duration;

pub(super) use known_mistakes::READABLE;

use super::attempt::Attempt;
use super::compare::Comparison;
use super::report::{Trial, Verdict};
use super::tester::Tester;
use crate::error::quoted;
use crate::reader::joined;
use crate::{Error, Problem, Size};

/// A difference that looks like rounding.
const ROUNDING: f64 = 1e-4;

/// What is known of a failure.
pub(super) struct Evidence<'a> {
    /// The test that failed first.
    pub(super) trial: &'a Trial,
    /// The run on the smallest input that fails the same way.
    pub(super) attempt: &'a Attempt,
    pub(super) sizes_passed: &'a [Size],
    /// The time to allow each further run.
    pub(super) patience: Duration,
}

type Diagnosis = fn(&mut Tester, &Evidence) -> Result<Option<String>, Error>;

const DIAGNOSES: [Diagnosis; 11] = [
    python_floats,
    no_output,
    missing_file,
    crash_message,
    wrong_form,
    known_mistake,
    pitfall,
    doubtful_test,
    wrong_number,
    too_much_memory,
    too_slow,
];

pub(super) fn hints(tester: &mut Tester, evidence: &Evidence) -> Result<Vec<String>, Error> {
    for diagnose in DIAGNOSES {
        if let Some(hint) = diagnose(tester, evidence)? {
            return Ok(vec![hint]);
        }
    }
    Ok(Vec::new())
}

impl Evidence<'_> {
    fn is_wrong_answer(&self) -> bool {
        self.trial.verdict == Verdict::WrongAnswer
    }

    fn is_on_a_small_input(&self) -> bool {
        self.trial.size == Some(Size::Small)
    }
}

/// A Python script passes once its floats are made integers.
fn python_floats(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let Some(source) = tester.program.python_source() else { return Ok(None) };
    for repair in python::repairs(&source) {
        // A checker may even crash on what the edited script prints. That is no fault of the real one.
        match tester.attempt_edited(&repair.source, evidence.attempt.test.clone(), evidence.patience) {
            Ok(attempt) if attempt.is_accepted() => return Ok(Some(repair.hint)),
            Err(Error::Stopped) => return Err(Error::Stopped),
            _ => {}
        }
    }
    Ok(None)
}

fn no_output(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let run = &evidence.attempt.run;
    if !evidence.is_wrong_answer() || !run.stdout.trim().is_empty() {
        return Ok(None);
    }
    Ok(Some(match (&tester.tools.files.output, &run.file_written) {
        (Some(name), _) => format!("This problem's answers go to the file {}, and it wrote none there.", quoted(name)),
        (None, Some(name)) => format!(
            "It printed nothing, but wrote the file {}. The answers go to standard output. If it uses files \
             unless ONLINE_JUDGE is defined, give the judge its source, or compile it with -DONLINE_JUDGE.",
            quoted(name)
        ),
        (None, None) => {
            "It printed nothing. The input comes on standard input, and the answers go to standard output.".to_owned()
        }
    }))
}

fn missing_file(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let hint = "It looks for a file, but it runs in an empty scratch folder. The input comes on standard input. \
                If it needs other files of the current folder, add --here.";
    let applies = !tester.judge.runs_here
        && evidence.trial.verdict == Verdict::RunTimeError
        && output::reports_a_missing_file(&evidence.attempt.run.stderr);
    Ok(applies.then(|| hint.to_owned()))
}

fn crash_message(_: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    Ok(output::crash(&evidence.attempt.run.stderr).filter(|_| !evidence.is_wrong_answer()).map(str::to_owned))
}

fn wrong_form(_: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let Attempt { test, run, .. } = evidence.attempt;
    let solution = test.solution.as_ref().filter(|_| evidence.is_wrong_answer());
    Ok(solution.and_then(|solution| output::wrong_form(solution, &run.stdout)).map(str::to_owned))
}

fn known_mistake(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let may_never_end = evidence.trial.verdict == Verdict::TimeLimit && evidence.is_on_a_small_input();
    if !evidence.is_wrong_answer() && !may_never_end {
        return Ok(None);
    }
    Ok(known_mistakes::identify(tester, evidence.attempt, evidence.patience)?.map(str::to_owned))
}

/// The failing case has a pitfall, and the program passes the same case without it.
fn pitfall(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let Some(solution) = &evidence.attempt.test.solution else { return Ok(None) };
    let [case] = &solution.input.cases[..] else { return Ok(None) };
    let Some((easier, hint)) = case.easier() else { return Ok(None) };
    let attempt = tester.attempt_input(&solution.input.with(vec![easier]), evidence.patience)?;
    Ok(attempt.is_accepted().then(|| hint.to_owned()))
}

/// The fault may lie in someone else's test, and not in the program.
fn doubtful_test(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let Attempt { test, run, .. } = evidence.attempt;
    let hint = if test.solution.is_some() {
        None
    } else if tester.judge.problem.is_some() && tester.compares_plainly(test) {
        Some("Our own solution can't read this input, or disagrees with its answer. Is it this problem's?")
    } else if !evidence.is_wrong_answer() {
        None
    } else if tester.judge.checker.is_some() {
        // An answer file need not be in the form of an output, so a checker may even crash on it.
        let rejects_it = !test.expected.is_empty() && matches!(tester.mismatch(test, &test.expected), Ok(Some(_)));
        rejects_it
            .then_some("The checker rejects the right answer too. If that is a whole output, look at the checker.")
    } else {
        let is_nearly_right = tester.compares_plainly(test)
            && test.expected.contains('.')
            && Comparison::within(Some(ROUNDING)).compare(&test.expected, &run.stdout).is_ok();
        is_nearly_right.then_some(
            "Its numbers are nearly those of the answer. If the problem allows an error, give it as --tolerance.",
        )
    };
    Ok(hint.map(str::to_owned))
}

fn wrong_number(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let Attempt { test, run, .. } = evidence.attempt;
    // Where a checker decides, a number that differs from the answer's may be right.
    if !evidence.is_wrong_answer() || (test.solution.is_none() && !tester.tools.checkers.is_empty()) {
        return Ok(None);
    }
    let needs_several_cases = test.solution.as_ref().is_some_and(|solution| (2..=3).contains(&solution.answers.len()));
    let left_over = "It takes more than one case to go wrong. Is something left over from the case before?";
    Ok(output::wrong_number(test, &run.stdout).or(needs_several_cases.then_some(left_over)).map(str::to_owned))
}

fn too_much_memory(tester: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let run = &evidence.attempt.run;
    let lifts_the_limit = tester.program.python_source().is_some_and(|source| source.contains("setrecursionlimit"));
    // With its own limit lifted, Python may also crash when the stack is full.
    let has_run_out = evidence.trial.verdict == Verdict::MemoryLimit
        || output::reports_no_memory(&run.stderr)
        || (lifts_the_limit && run.end.is_segmentation_fault());
    if !has_run_out {
        return Ok(None);
    }
    let cause = if evidence.is_on_a_small_input() {
        "It ran out of memory on a small input. Look for a recursion or a loop that never ends, or a huge table."
    } else if lifts_the_limit {
        "sys.setrecursionlimit allows a deep recursion, but each call holds memory until it returns. Use a loop."
    } else {
        "Work out the size of its largest table, and the depth of any recursion: each call holds memory until it returns."
    };
    let problem = tester.judge.problem.filter(|_| evidence.trial.size > Some(Size::Small));
    let advice = problem.map(|problem| format!(" For another approach, read {}.", further_reading(problem, evidence)));
    Ok(Some(format!("{cause}{}", advice.unwrap_or_default())))
}

fn too_slow(_: &mut Tester, evidence: &Evidence) -> Result<Option<String>, Error> {
    let solution = evidence.attempt.test.solution.as_ref().filter(|_| evidence.trial.verdict == Verdict::TimeLimit);
    let Some(solution) = solution else { return Ok(None) };
    let passed = match evidence.sizes_passed {
        [] => String::new(),
        sizes => format!("passed the {} inputs, and ", joined(sizes, " and ")),
    };
    let input = match evidence.trial.size {
        None => "this input.".to_owned(),
        Some(Size::Small) => "a small input. Check that its loops end.".to_owned(),
        Some(size) => format!("a {size} one."),
    };
    let reading = further_reading(solution.input.problem, evidence);
    Ok(Some(format!("It {passed}ran out of time on {input} For a faster approach, read {reading}.")))
}

/// The command that shows the hint which leads past inputs of the failing size.
fn further_reading(problem: &Problem, evidence: &Evidence) -> String {
    let hint = problem.facts.speed_hints[evidence.trial.size.unwrap_or(Size::Large) as usize];
    format!("`gamblor explain {} --hint {hint}`", problem.name())
}
