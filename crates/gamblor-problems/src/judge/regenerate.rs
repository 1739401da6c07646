//! From a failing input of the caller's generator to a short one.
//!
//! Only the generator knows what a valid input is, so nothing is edited. It is asked for other inputs, of the same size
//! and of smaller ones. Each that is shorter and fails the same way becomes the best so far.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, GeneratorCall, Shrunk};
use super::tester::Tester;
use crate::{Error, shrink};

/// The search is complete after this many tries in a row have found nothing.
const IDLE_TRIES: u32 = 400;
/// With slow commands it gives up sooner: after this long with nothing found.
const IDLE_TIME: Duration = Duration::from_secs(3);

/// `best_call` is the call that made the input of `failed`.
pub(super) fn search(
    tester: &mut Tester,
    failed: &Attempt,
    mut best_call: GeneratorCall,
    patience: Duration,
    deadline: Instant,
) -> Result<Shrunk, Error> {
    let mut smallest = None::<Attempt>;
    let mut tried = HashSet::new();
    let mut seed = best_call.seed;
    let mut idle_tries = 0;
    let mut last_found = Instant::now();
    loop {
        for size in shrink::numbers(best_call.size, 1).chain([best_call.size]) {
            let is_complete = idle_tries > IDLE_TRIES;
            if is_complete || Instant::now() >= deadline.min(last_found + IDLE_TIME) {
                return Ok(Shrunk { smallest, stopped_early: !is_complete });
            }
            seed = seed.wrapping_add(1);
            idle_tries += 1;
            let call = GeneratorCall { seed, size };
            let input = tester.generate(call)?;
            let best_length = smallest.as_ref().unwrap_or(failed).test.input.len();
            if (input.len(), size) >= (best_length, best_call.size) || !tried.insert(input.clone()) {
                continue;
            }
            let Some(test) = tester.generated_test(call, input)? else { continue };
            let attempt = tester.attempt(test, patience)?;
            if attempt.verdict() == failed.verdict() {
                smallest = Some(attempt);
                best_call = call;
                idle_tries = 0;
                last_found = Instant::now();
                break;
            }
        }
    }
}
