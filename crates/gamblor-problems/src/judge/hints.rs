//! What to tell the author of a program that has failed.

use std::time::Duration;

use super::process::End;
use super::session::{Attempt, READABLE, Session};
use super::{Report, Trial, Verdict};
use crate::definition::{Layout, Shared};
use crate::reader::joined;
use crate::{Error, Problem, Size, Solution};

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

impl Session<'_> {
    pub(super) fn hints(
        &mut self,
        test: &Trial,
        attempt: &Attempt,
        report: &Report,
        patience: Duration,
    ) -> Result<Vec<String>, Error> {
        let crashes = CRASHES.iter().filter(|(words, _)| attempt.run.stderr.contains(words));
        let mut hints: Vec<String> = crashes.map(|&(_, hint)| hint.to_owned()).collect();
        let Some(right) = &attempt.right else {
            let doubt = "Our own solution can't read this file, or disagrees with its answer. Is it this problem's?";
            hints.extend(self.judge.problem.map(|_| doubt.to_owned()));
            return Ok(hints);
        };
        let hint = match test.verdict {
            Verdict::WrongAnswer => match format_hint(right, &attempt.run.stdout) {
                Some(hint) => Some(hint),
                None => self.known_mistake(right, attempt, patience)?.or_else(|| only_when_large(test)),
            },
            Verdict::TimeLimit if test.size == Some(Size::Small) => self.known_mistake(right, attempt, patience)?,
            _ => None,
        };
        hints.extend(hint.map(str::to_owned));
        if test.verdict == Verdict::TimeLimit && hints.is_empty() {
            hints.push(too_slow(right.input.problem, test, &report.sizes_passed));
        }
        if right.answers.len() > 1
            && right.answers.len() <= 3
            && test.verdict == Verdict::WrongAnswer
            && hints.is_empty()
        {
            hints.push(
                "It takes more than one case to go wrong. Is something left over from the case before?".to_owned(),
            );
        }
        Ok(hints)
    }

    /// On one tiny case, two mistakes may agree, or a program may match one by chance. So each that fits must also
    /// predict the program's answers to some other small cases: two in three of those on which either goes wrong.
    fn known_mistake(
        &mut self,
        right: &Solution,
        failed: &Attempt,
        patience: Duration,
    ) -> Result<Option<&'static str>, Error> {
        let ([case], true) = (&right.input.cases[..], failed.input.len() <= READABLE) else { return Ok(None) };
        let (problem, hints) = (right.input.problem, (right.input.problem.mistakes)());
        let fitting =
            (0..hints.len()).filter(|&mistake| predicts(case, mistake, failed) && goes_wrong(case, mistake, failed));
        let mut suspects: Vec<_> = fitting.map(|mistake| Suspect { mistake, hits: 1, misses: 0 }).collect();
        let corners = (problem.corners)().into_iter().filter(|corner| corner.size == Size::Small);
        let random = (0..4).filter_map(|seed| problem.generate(Size::Small, seed).cases.pop());
        let probes: Vec<Shared> = corners.map(|corner| corner.case).chain(random).collect();
        for (tried, probe) in probes.iter().enumerate() {
            let left = probes.len() - tried;
            suspects.retain(|suspect| suspect.holds(left, 0));
            if suspects.is_empty() || matches!(&suspects[..], [only] if only.holds(0, left)) {
                break;
            }
            let attempt = self.attempt(&right.input.with(vec![probe.clone()]), patience)?;
            for Suspect { mistake, hits, misses } in &mut suspects {
                let is_predicted = predicts(probe, *mistake, &attempt);
                *hits += usize::from(is_predicted && goes_wrong(probe, *mistake, &attempt));
                *misses += usize::from(!is_predicted);
            }
        }
        let likeliest = suspects.into_iter().filter(|suspect| suspect.holds(0, 0)).min_by_key(|suspect| suspect.misses);
        Ok(likeliest.map(|suspect| hints[suspect.mistake]))
    }
}

/// A mistake, the wrong answers that it has predicted, and the answers that it has not.
struct Suspect {
    mistake: usize,
    hits: usize,
    misses: usize,
}

impl Suspect {
    /// Whether it would be believed after so many more of each.
    fn holds(&self, hits: usize, misses: usize) -> bool {
        self.hits + hits >= 2 * (self.misses + misses)
    }
}

fn goes_wrong(case: &Shared, mistake: usize, attempt: &Attempt) -> bool {
    let right = attempt.right.as_ref().and_then(|right| right.answers.first());
    case.mistaken(mistake).zip(right).is_none_or(|(predicted, right)| !case.alike(&predicted, right))
}

fn predicts(case: &Shared, mistake: usize, attempt: &Attempt) -> bool {
    let Some(predicted) = case.mistaken(mistake) else { return attempt.run.end == End::Stopped(Verdict::TimeLimit) };
    let output = spaced(&attempt.run.stdout);
    attempt.run.end == End::Status(0) && case.alike(&predicted, output.strip_prefix("Case #1: ").unwrap_or(&output))
}

fn spaced(text: &str) -> String {
    joined(text.split_whitespace(), " ").to_string()
}

/// For an output that has the right answers in the wrong form.
fn format_hint(right: &Solution, output: &str) -> Option<&'static str> {
    let (expected, output) = (spaced(&right.output()), spaced(output));
    let numbered = right.input.problem.about.layout == Layout::Numbered;
    let bare = |text: &str| text.to_lowercase().replace([' ', '#', ':', '!', '.', '\'', '’'], "");
    if output.is_empty() {
        Some("It printed nothing. The input comes on standard input, and the answers go to standard output.")
    } else if numbered && output == right.answers.join(" ") {
        Some("Each answer must follow `Case #x: `, with x from 1.")
    } else if numbered && output.starts_with("Case #0") {
        Some("Cases are numbered from 1.")
    } else if bare(&output) == bare(&expected) && expected.contains(char::is_alphabetic) {
        Some("Only capitals, punctuation or spaces differ, and they must be as in the statement.")
    } else if format!(" {output} ").contains(&format!(" {expected} ")) {
        Some("Print nothing but the answers. Prompts and debugging can go to standard error.")
    } else {
        None
    }
}

fn only_when_large(test: &Trial) -> Option<&'static str> {
    let hint =
        "It was right on every small input. Look for a number that outgrows its type, or an array that is too short.";
    (test.size > Some(Size::Small)).then_some(hint)
}

fn too_slow(problem: &Problem, test: &Trial, passed: &[Size]) -> String {
    let passed =
        if passed.is_empty() { String::new() } else { format!("passed the {} inputs, and ", joined(passed, " and ")) };
    let (input, doubt) = match test.size {
        None => ("this file".to_owned(), ""),
        Some(Size::Small) => ("a small input".to_owned(), " Check that its loops end."),
        Some(size) => (format!("a {size} one"), ""),
    };
    let (name, hint) = (problem.name(), problem.about.speed_hints[test.size.unwrap_or(Size::Large) as usize]);
    let reading = format!("`gamblor explain {name} --hint {hint}`");
    format!("It {passed}ran out of time on {input}.{doubt} For a faster approach, read {reading}.")
}
