//! What to tell the author of a program that has failed.

use std::time::Duration;

use super::attempt::Attempt;
use super::compare::{self, spaced};
use super::session::Session;
use super::{Event, Trial, Verdict};
use crate::definition::CaseFormat;
use crate::reader::joined;
use crate::{Error, Problem, Size, Solution};

const PRINTED_NOTHING: &str =
    "It printed nothing. The input comes on standard input, and the answers go to standard output.";
const TOO_MUCH_MEMORY: &str = "It asked for more memory than there is. Work out the size of its largest table.";

/// Words of a runtime's last message, and what they call for.
const CRASHES: [(&str, &str); 6] = [
    ("bad_alloc", TOO_MUCH_MEMORY),
    ("MemoryError", TOO_MUCH_MEMORY),
    ("memory allocation of", TOO_MUCH_MEMORY),
    ("RecursionError", "Python stops at 1,000 nested calls. Raise that with sys.setrecursionlimit, or use a loop."),
    ("StackOverflowError", "Java sets its own stack size. Raise it with `java -Xss512m`, or use a loop."),
    ("Maximum call stack", "Node sets its own stack size. Raise it with `node --stack-size=500000`, or use a loop."),
];

/// A difference that looks like rounding.
const ROUNDING: f64 = 1e-4;
/// A number this near the limit of a type was counted on from that limit.
const NEAR: u128 = 1 << 20;

impl Session<'_> {
    /// Each hint rests on something that the program was seen to do.
    pub(super) fn hints(&mut self, test: &Trial, attempt: &Attempt, patience: Duration) -> Result<Vec<String>, Error> {
        let crashes = CRASHES.iter().filter(|(words, _)| attempt.run.stderr.contains(words));
        let mut hints: Vec<String> = crashes.map(|&(_, hint)| hint.to_owned()).collect();
        let Some(right) = &attempt.right else {
            hints.extend(self.own_problem_hint(test, attempt)?.map(str::to_owned));
            return Ok(hints);
        };
        let (is_wrong, is_slow) = (test.verdict == Verdict::WrongAnswer, test.verdict == Verdict::TimeLimit);
        let mut hint = if is_wrong { format_hint(right, &attempt.run.stdout) } else { None };
        if hint.is_none() && (is_wrong || (is_slow && test.size == Some(Size::Small))) {
            hint = self.known_mistake(right, attempt, patience)?;
        }
        if hint.is_none() && hints.is_empty() && (!is_slow || test.size == Some(Size::Small)) {
            hint = self.pitfall(right, patience)?;
        }
        if is_wrong {
            let left_over = "It takes more than one case to go wrong. Is something left over from the case before?";
            hint =
                hint.or_else(|| overflow_hint(attempt)).or((2..=3).contains(&right.answers.len()).then_some(left_over));
        }
        hints.extend(hint.map(str::to_owned));
        if is_slow && hints.is_empty() {
            hints.push(too_slow(right.input.problem, test, &self.report.sizes_passed));
        }
        Ok(hints)
    }

    /// The hint for a pitfall that the failing case has, if the program passes the case's twin, which lacks it.
    fn pitfall(&mut self, right: &Solution, patience: Duration) -> Result<Option<&'static str>, Error> {
        let [case] = &right.input.cases[..] else { return Ok(None) };
        let Some((twin, hint)) = case.twin() else { return Ok(None) };
        let attempt = self.attempt(&right.input.with(vec![twin]), patience)?;
        Ok((attempt.verdict() == Verdict::Accepted).then_some(hint))
    }

    fn own_problem_hint(&mut self, test: &Trial, attempt: &Attempt) -> Result<Option<&'static str>, Error> {
        let Attempt { input, expected, run, .. } = attempt;
        Ok(if self.judge.problem.is_some() && self.judge.compares_exactly() {
            Some("Our own solution can't read this input, or disagrees with its answer. Is it this problem's?")
        } else if test.verdict != Verdict::WrongAnswer {
            None
        } else if run.stdout.trim().is_empty() {
            Some(PRINTED_NOTHING)
        } else if let Some(checker) = &self.tools.checker {
            let wait = &mut || (self.watch)(Event::Waiting);
            // An answer file need not be in the form of an output, so a checker may even crash on it.
            let doubted =
                !expected.is_empty() && matches!(checker.check("", [input, expected, expected], wait), Ok(Some(_)));
            doubted
                .then_some("The checker rejects the right answer too. If that is a whole output, look at the checker.")
        } else if self.judge.tolerance.is_none()
            && [expected, &run.stdout].iter().any(|text| text.contains('.'))
            && compare::tokens(expected, &run.stdout, Some(ROUNDING)).is_ok()
        {
            Some("Its numbers are nearly those of the answer. If the problem allows an error, give it as --tolerance.")
        } else {
            overflow_hint(attempt)
        })
    }
}

/// For an output that has the right answers in the wrong form.
fn format_hint(right: &Solution, output: &str) -> Option<&'static str> {
    let (expected, output) = (spaced(&right.output()), spaced(output));
    let numbered = right.input.problem.about.layout == CaseFormat::Numbered;
    let bare = |text: &str| text.to_lowercase().replace([' ', '#', ':', '!', '.', '\'', '’'], "");
    if output.is_empty() {
        Some(PRINTED_NOTHING)
    } else if numbered && output == right.answers.join(" ") {
        Some("Each answer must follow `Case #x: `, with x from 1.")
    } else if numbered && output.starts_with("Case #0") {
        Some("Cases are numbered from 1.")
    } else if bare(&output) == bare(&expected) && expected.contains(char::is_alphabetic) {
        Some("Only capitals, punctuation or spaces differ, and they must be as in the statement.")
    } else if format!(" {output} ").contains(&format!(" {expected} ")) {
        Some("Print nothing but the answers. Prompts and debugging can go to standard error.")
    } else if let [case] = &right.input.cases[..] {
        case.misshapen(&output)
    } else {
        None
    }
}

/// For an output whose first wrong number bears the marks of an overflow.
fn overflow_hint(Attempt { input, expected, run, .. }: &Attempt) -> Option<&'static str> {
    let (due, printed) = expected.split_whitespace().zip(run.stdout.split_whitespace()).find(|(a, b)| a != b)?;
    let [due, printed] = [due, printed].map(|word| word.trim_end_matches(',').parse::<i128>());
    let (due, printed) = (due.ok()?, printed.ok()?);
    let at_a_limit =
        |number: i128| [31, 32, 63, 64].iter().any(|bits| number.unsigned_abs().abs_diff(1 << bits) < NEAR);
    let all_positive = !input.contains('-') && !expected.contains('-');
    if at_a_limit(printed) && due.unsigned_abs() < NEAR {
        Some("Its number is next to the limit of a type. If INT_MAX stands for \"none\", don't add to it or print it.")
    } else if due != printed && due as u32 == printed as u32 {
        Some("Its number is the right one, cut to 32 or 64 bits. Look for a number that outgrows its type.")
    } else if all_positive && printed < -(NEAR as i128) {
        Some("Its number is far below 0. Look for one that outgrows its type, or a remainder taken after subtracting.")
    } else {
        None
    }
}

fn too_slow(problem: &Problem, test: &Trial, passed: &[Size]) -> String {
    let passed =
        if passed.is_empty() { String::new() } else { format!("passed the {} inputs, and ", joined(passed, " and ")) };
    let (input, doubt) = match test.size {
        None => ("this input".to_owned(), ""),
        Some(Size::Small) => ("a small input".to_owned(), " Check that its loops end."),
        Some(size) => (format!("a {size} one"), ""),
    };
    let (name, hint) = (problem.name(), problem.about.speed_hints[test.size.unwrap_or(Size::Large) as usize]);
    let reading = format!("`gamblor explain {name} --hint {hint}`");
    format!("It {passed}ran out of time on {input}.{doubt} For a faster approach, read {reading}.")
}
