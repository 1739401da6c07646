//! Whether a program answers as one of its problem's known mistakes does.
//!
//! On one tiny case, two mistakes may agree, or a program may match one by chance. So each mistake that fits must also
//! predict the program's answers to other small cases: two in three of those on which either of them goes wrong.

use std::time::Duration;

use crate::any_case::SharedCase;
use crate::judge::attempt::Attempt;
use crate::judge::compare::spaced;
use crate::judge::process::Termination;
use crate::judge::report::Verdict;
use crate::judge::tester::Tester;
use crate::{Error, Problem, Size};

/// The longest input, in bytes, that is worth a witness and a search for known mistakes.
pub(in crate::judge) const READABLE: usize = 20_000;

/// The hint of the mistake that best explains a failure, if any does.
pub(super) fn identify(
    tester: &mut Tester,
    failed: &Attempt,
    patience: Duration,
) -> Result<Option<&'static str>, Error> {
    let Some(solution) = failed.test.solution.as_ref().filter(|_| failed.test.input.len() <= READABLE) else {
        return Ok(None);
    };
    let [case] = &solution.input.cases[..] else { return Ok(None) };
    let hints = (solution.input.problem.mistakes)();
    let mut candidates: Vec<_> = (0..hints.len()).map(|mistake| Candidate { mistake, hits: 0, misses: 0 }).collect();
    candidates.iter_mut().for_each(|candidate| candidate.observe(case, failed));
    candidates.retain(|candidate| candidate.hits > 0);
    let probes = probes(solution.input.problem);
    for (tried, probe) in probes.iter().enumerate() {
        let left = probes.len() - tried;
        candidates.retain(|candidate| candidate.holds_after(left, 0));
        let is_decided = candidates.len() <= 1 && candidates.iter().all(|only| only.holds_after(0, left));
        if is_decided {
            break;
        }
        let attempt = tester.attempt_input(&solution.input.with(vec![probe.clone()]), patience)?;
        candidates.iter_mut().for_each(|candidate| candidate.observe(probe, &attempt));
    }
    candidates.retain(|candidate| candidate.holds_after(0, 0));
    Ok(candidates.iter().min_by_key(|candidate| candidate.misses).map(|likeliest| hints[likeliest.mistake]))
}

/// The small corner cases, and a few random ones.
fn probes(problem: &'static Problem) -> Vec<SharedCase> {
    let corners = (problem.corners)().into_iter().filter(|corner| corner.size == Size::Small);
    let random = (0..4).filter_map(|seed| problem.generate(Size::Small, seed).cases.pop());
    corners.map(|corner| corner.case).chain(random).collect()
}

/// A mistake that the program may have made.
struct Candidate {
    /// Its position in the problem's list.
    mistake: usize,
    /// The program's wrong answers that it has predicted.
    hits: usize,
    /// The program's answers that it has failed to predict.
    misses: usize,
}

impl Candidate {
    /// Counts one run of the program on one case.
    fn observe(&mut self, case: &SharedCase, attempt: &Attempt) {
        let prediction = case.mistaken(self.mistake);
        if !comes_true(case, prediction.as_deref(), attempt) {
            self.misses += 1;
            return;
        }
        let right = attempt.test.solution.as_ref().and_then(|solution| solution.answers.first());
        if prediction.zip(right).is_none_or(|(predicted, right)| !case.alike(&predicted, right)) {
            self.hits += 1;
        }
    }

    /// Whether it would be believed after this many more hits and misses.
    fn holds_after(&self, hits: usize, misses: usize) -> bool {
        self.hits + hits >= 2 * (self.misses + misses)
    }
}

/// A prediction of `None` says that the program does not finish.
fn comes_true(case: &SharedCase, prediction: Option<&str>, attempt: &Attempt) -> bool {
    let Some(predicted) = prediction else { return attempt.run.end == Termination::Stopped(Verdict::TimeLimit) };
    let output = spaced(&attempt.run.stdout);
    let answer = output.strip_prefix("Case #1: ").unwrap_or(&output);
    attempt.run.end == Termination::Status(0) && case.alike(predicted, answer)
}
