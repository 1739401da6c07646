//! Counting work, so that a search is cut off at the same point on every machine.

use std::cell::Cell;

/// How much work passes between two calls of the watcher: about a millisecond's.
const BETWEEN_WATCHES: u64 = 200_000;

/// Why a search ended with no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The watcher asked to stop.
    Cancelled,
    /// The search needs this many bytes, and may not have them.
    Memory(u64),
}

/// The work done so far. A unit is about what it takes to handle one segment, some five nanoseconds.
pub struct Effort<'a> {
    done: Cell<u64>,
    next_watch: Cell<u64>,
    granted_bytes: Cell<u64>,
    may_go_on: &'a dyn Fn(u64) -> bool,
    may_use: &'a dyn Fn(u64) -> bool,
}

impl<'a> Effort<'a> {
    /// `may_go_on` is told the work done, now and then. `may_use` is asked for a number of bytes.
    pub fn new(may_go_on: &'a dyn Fn(u64) -> bool, may_use: &'a dyn Fn(u64) -> bool) -> Self {
        Self { done: Cell::new(0), next_watch: Cell::new(0), granted_bytes: Cell::new(0), may_go_on, may_use }
    }

    pub fn done(&self) -> u64 {
        self.done.get()
    }

    pub fn spend(&self, units: usize) -> Result<(), Halt> {
        let done = self.done.get() + units as u64;
        self.done.set(done);
        if done < self.next_watch.get() {
            return Ok(());
        }
        self.next_watch.set(done + BETWEEN_WATCHES);
        if (self.may_go_on)(done) { Ok(()) } else { Err(Halt::Cancelled) }
    }

    /// Checks that a search that holds this many bytes may grow. It asks for double, so that it seldom has to ask.
    pub fn hold(&self, bytes: usize) -> Result<(), Halt> {
        if bytes as u64 <= self.granted_bytes.get() {
            return Ok(());
        }
        let wanted = 2 * bytes as u64;
        if !(self.may_use)(wanted) {
            return Err(Halt::Memory(wanted));
        }
        self.granted_bytes.set(wanted);
        Ok(())
    }
}
