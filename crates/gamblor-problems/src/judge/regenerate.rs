//! From a failing input of the caller's generator to a short one.
//!
//! Only the generator knows what a valid input is, so nothing is edited. It is asked for other inputs, of the same size
//! and of smaller ones, and each that is shorter and fails the same way takes the lead.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, Order};
use super::session::Session;
use crate::{Error, shrink};

/// The search ends when either of these passes with nothing found.
const IDLE_TRIES: u32 = 400;
const IDLE_TIME: Duration = Duration::from_secs(3);

impl Session<'_> {
    pub(super) fn regenerate(
        &mut self,
        failed: &Attempt,
        mut order: Order,
        patience: Duration,
        deadline: Instant,
    ) -> Result<Option<Attempt>, Error> {
        let (mut best, mut seen, mut seed) = (None::<Attempt>, HashSet::new(), order.seed);
        let (mut idle_tries, mut last_found) = (0, Instant::now());
        loop {
            for size in shrink::numbers(order.size, 1).chain([order.size]) {
                if idle_tries > IDLE_TRIES || Instant::now() > deadline.min(last_found + IDLE_TIME) {
                    return Ok(best);
                }
                (seed, idle_tries) = (seed.wrapping_add(1), idle_tries + 1);
                let input = self.generate(Order { seed, size })?;
                let shorter = (input.len(), size) < (best.as_ref().unwrap_or(failed).input.len(), order.size);
                if shorter
                    && seen.insert(input.clone())
                    && let Some(attempt) = self.attempt_order(Order { seed, size }, &input, patience)?
                    && attempt.verdict() == failed.verdict()
                {
                    (best, order) = (Some(attempt), Order { seed, size });
                    (idle_tries, last_found) = (0, Instant::now());
                    break;
                }
            }
        }
    }
}
