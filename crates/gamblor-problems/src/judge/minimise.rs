//! From a failing input to a small one that fails the same way.
//!
//! Each problem offers simpler versions of a case, boldest first. The first that still fails takes its place, and the
//! search goes on from the same position in the new case's list: the bolder changes have just been tried in vain. It
//! ends when a whole list changes nothing.

use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::session::Session;
use super::{Event, Trial, Verdict};
use crate::any_case::SharedCase;
use crate::{Error, Input, Size, shrink};

const BUDGET: Duration = Duration::from_secs(10);

impl Session<'_> {
    /// The time to allow each run after a failure. There may be hundreds, and some of them may never end.
    pub(super) fn patience(&self, failed: &Trial) -> Duration {
        let patience = if failed.verdict == Verdict::TimeLimit {
            let accepted = self.report.trials.iter().filter(|trial| trial.verdict == Verdict::Accepted);
            let quickest = accepted.map(|trial| trial.time).min().unwrap_or(self.judge.time_limit / 40);
            Duration::from_millis(250) + 3 * quickest
        } else {
            Duration::from_secs(1) + 3 * failed.time
        };
        patience.min(self.judge.time_limit)
    }

    /// A smaller input that earns the same verdict, if one is found.
    pub(super) fn minimise(
        &mut self,
        test: &Trial,
        failed: &Attempt,
        patience: Duration,
    ) -> Result<Option<Attempt>, Error> {
        // Out of time on a small input may be a loop that never ends. On a larger one, the size itself is the cause.
        let too_large = test.verdict == Verdict::TimeLimit && test.size != Some(Size::Small);
        let (limit, deadline) = (self.judge.time_limit, Instant::now() + BUDGET);
        let best = match (&failed.right, failed.order) {
            (Some(right), _) if !too_large => {
                self.tell(Event::Shrinking)?;
                let input = right.input.clone();
                let mut search =
                    Minimiser { session: self, verdict: test.verdict, patience, deadline, input, best: None };
                if let Some(mismatch) = failed.mismatch.as_ref().filter(|_| right.answers.len() > 1) {
                    search.adopts(vec![right.input.cases[mismatch.line].clone()])?;
                }
                while search.pass()? {}
                search.best
            }
            (_, Some(order)) => {
                self.tell(Event::Shrinking)?;
                self.regenerate(failed, order, patience, deadline)?
            }
            _ => None,
        };
        let confirmed = match best {
            // So far it has only outlasted our patience.
            Some(best) if test.verdict == Verdict::TimeLimit && patience < limit => match (best.order, best.right) {
                (Some(order), _) => self.attempt_order(order, &best.input, limit)?,
                (None, right) => right.map(|right| self.attempt(&right.input, limit)).transpose()?,
            },
            best => best,
        };
        Ok(confirmed.filter(|attempt| attempt.verdict() == test.verdict))
    }
}

struct Minimiser<'s, 'a> {
    session: &'s mut Session<'a>,
    verdict: Verdict,
    patience: Duration,
    deadline: Instant,
    input: Input,
    best: Option<Attempt>,
}

impl Minimiser<'_, '_> {
    /// Goes through the candidates once, and says whether any was adopted.
    fn pass(&mut self) -> Result<bool, Error> {
        let (mut position, mut changed) = (0, false);
        'cases: loop {
            let cases = self.input.cases.clone();
            for candidate in candidates(&cases).skip(position) {
                if Instant::now() > self.deadline {
                    return Ok(false);
                }
                let fewer = candidate.len() < cases.len();
                if self.adopts(candidate)? {
                    (position, changed) = (if fewer { 0 } else { position }, true);
                    continue 'cases;
                }
                position += 1;
            }
            return Ok(changed);
        }
    }

    fn adopts(&mut self, cases: Vec<SharedCase>) -> Result<bool, Error> {
        let input = self.input.with(cases);
        match self.session.attempt(&input, self.patience) {
            Ok(attempt) if attempt.verdict() == self.verdict => (self.input, self.best) = (input, Some(attempt)),
            Ok(_) | Err(Error::Refused { .. }) => return Ok(false),
            Err(error) => return Err(error),
        }
        Ok(true)
    }
}

/// Fewer cases, then simpler ones. Several cases remain only if the failure needs them together.
fn candidates(cases: &[SharedCase]) -> impl Iterator<Item = Vec<SharedCase>> {
    let simpler = cases.iter().enumerate().flat_map(move |(at, case)| {
        case.shrunk().map(move |simpler| [&cases[..at], &[simpler], &cases[at + 1..]].concat())
    });
    shrink::sublists(cases).chain(simpler)
}
