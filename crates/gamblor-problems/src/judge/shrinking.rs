//! From a failing input to a small one that fails the same way.
//!
//! Each problem lists simpler versions of a case, the largest changes first. The first version that still fails becomes
//! the case. The search goes on from the same position in the new list, because the larger changes have just been tried
//! in vain. It ends when a whole list changes nothing, or when its time is over.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Shrunk};
use super::regenerate;
use super::report::{Trial, Verdict};
use super::tester::Tester;
use super::watcher::Event;
use crate::any_case::SharedCase;
use crate::{Error, Input, Size, shrink};

/// Looks for a smaller input that earns the same verdict. Each run is allowed the time `patience`.
pub(super) fn shrink(
    tester: &mut Tester,
    trial: &Trial,
    failed: &Attempt,
    patience: Duration,
) -> Result<Shrunk, Error> {
    // Out of time on a small input may be a loop that never ends. On a larger one, the size itself is the cause.
    let is_too_large = trial.verdict == Verdict::TimeLimit && trial.size != Some(Size::Small);
    let deadline = Instant::now() + tester.judge.shrinking_time;
    let mut shrunk = if let Some(solution) = failed.test.solution.as_ref().filter(|_| !is_too_large) {
        tester.watcher.tell(Event::Shrinking)?;
        let input = solution.input.clone();
        let tried = HashSet::new();
        Search { tester, verdict: trial.verdict, patience, deadline, input, tried, found: Shrunk::default() }
            .run(failed)?
    } else if let Some(call) = failed.test.generated_by {
        tester.watcher.tell(Event::Shrinking)?;
        regenerate::search(tester, failed, call, patience, deadline)?
    } else {
        Shrunk::default()
    };
    // So far, a slow program has only been given the shorter time.
    let limit = tester.judge.time_allowed();
    if let Some(slow) = shrunk.smallest.take_if(|_| trial.verdict == Verdict::TimeLimit && patience < limit) {
        shrunk.smallest = Some(tester.attempt(slow.test, limit)?).filter(|again| again.verdict() == trial.verdict);
    }
    Ok(shrunk)
}

struct Search<'t, 'a> {
    tester: &'t mut Tester<'a>,
    verdict: Verdict,
    patience: Duration,
    deadline: Instant,
    /// The smallest failing input so far.
    input: Input,
    /// The text of each input that has been run. Later passes list many of them again.
    tried: HashSet<String>,
    found: Shrunk,
}

impl Search<'_, '_> {
    fn run(mut self, failed: &Attempt) -> Result<Shrunk, Error> {
        // The case whose answer is wrong usually fails alone too.
        if self.input.cases.len() > 1
            && let Some(case) = failed.mismatch.as_ref().and_then(|mismatch| self.input.cases.get(mismatch.line))
        {
            self.adopts(vec![case.clone()])?;
        }
        while self.pass()? {}
        Ok(self.found)
    }

    /// Goes through the candidates once. Returns whether another pass could find more.
    fn pass(&mut self) -> Result<bool, Error> {
        let mut position = 0;
        let mut has_changed = false;
        'cases: loop {
            let cases = self.input.cases.clone();
            for candidate in candidates(&cases).skip(position) {
                if Instant::now() >= self.deadline {
                    self.found.stopped_early = true;
                    return Ok(false);
                }
                let has_fewer_cases = candidate.len() < cases.len();
                if self.adopts(candidate)? {
                    has_changed = true;
                    if has_fewer_cases {
                        position = 0;
                    }
                    continue 'cases;
                }
                position += 1;
            }
            return Ok(has_changed);
        }
    }

    /// Runs the program on these cases, and keeps them if it fails the same way.
    fn adopts(&mut self, cases: Vec<SharedCase>) -> Result<bool, Error> {
        let input = self.input.with(cases);
        if !self.tried.insert(input.to_string()) {
            return Ok(false);
        }
        match self.tester.attempt_input(&input, self.patience) {
            Ok(attempt) if attempt.verdict() == self.verdict => {
                self.input = input;
                self.found.smallest = Some(attempt);
                Ok(true)
            }
            Ok(_) | Err(Error::Refused { .. }) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

/// Fewer cases, then simpler ones. Several cases remain only if the failure needs them together.
fn candidates(cases: &[SharedCase]) -> impl Iterator<Item = Vec<SharedCase>> {
    let simpler = cases.iter().enumerate().flat_map(move |(at, case)| {
        case.shrunk().map(move |simpler| [&cases[..at], &[simpler], &cases[at + 1..]].concat())
    });
    shrink::sublists(cases).chain(simpler)
}
