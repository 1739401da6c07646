//! Whether a program answers as one of its problem's known mistakes does.

use std::time::Duration;

use super::Verdict;
use super::attempt::Attempt;
use super::compare::spaced;
use super::process::Termination;
use super::session::{READABLE, Session};
use crate::any_case::SharedCase;
use crate::{Error, Size, Solution};

impl Session<'_> {
    /// On one tiny case, two mistakes may agree, or a program may match one by chance. So each that fits must also
    /// predict the program's answers to some other small cases: two in three of those on which either goes wrong.
    pub(super) fn known_mistake(
        &mut self,
        right: &Solution,
        failed: &Attempt,
        patience: Duration,
    ) -> Result<Option<&'static str>, Error> {
        let ([case], true) = (&right.input.cases[..], failed.input.len() <= READABLE) else { return Ok(None) };
        let (problem, hints) = (right.input.problem, (right.input.problem.mistakes)());
        let fitting =
            (0..hints.len()).filter(|&mistake| predicts(case, mistake, failed) && goes_wrong(case, mistake, failed));
        let mut suspects: Vec<_> = fitting.map(|mistake| SuspectedMistake { mistake, hits: 1, misses: 0 }).collect();
        let corners = (problem.corners)().into_iter().filter(|corner| corner.size == Size::Small);
        let random = (0..4).filter_map(|seed| problem.generate(Size::Small, seed).cases.pop());
        let probes: Vec<SharedCase> = corners.map(|corner| corner.case).chain(random).collect();
        for (tried, probe) in probes.iter().enumerate() {
            let left = probes.len() - tried;
            suspects.retain(|suspect| suspect.holds(left, 0));
            if suspects.is_empty() || matches!(&suspects[..], [only] if only.holds(0, left)) {
                break;
            }
            let attempt = self.attempt(&right.input.with(vec![probe.clone()]), patience)?;
            for SuspectedMistake { mistake, hits, misses } in &mut suspects {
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
struct SuspectedMistake {
    mistake: usize,
    hits: usize,
    misses: usize,
}

impl SuspectedMistake {
    /// Whether it would be believed after so many more of each.
    fn holds(&self, hits: usize, misses: usize) -> bool {
        self.hits + hits >= 2 * (self.misses + misses)
    }
}

fn goes_wrong(case: &SharedCase, mistake: usize, attempt: &Attempt) -> bool {
    let right = attempt.right.as_ref().and_then(|right| right.answers.first());
    case.mistaken(mistake).zip(right).is_none_or(|(predicted, right)| !case.alike(&predicted, right))
}

fn predicts(case: &SharedCase, mistake: usize, attempt: &Attempt) -> bool {
    let Some(predicted) = case.mistaken(mistake) else {
        return attempt.run.end == Termination::Stopped(Verdict::TimeLimit);
    };
    let output = spaced(&attempt.run.stdout);
    attempt.run.end == Termination::Status(0)
        && case.alike(&predicted, output.strip_prefix("Case #1: ").unwrap_or(&output))
}
