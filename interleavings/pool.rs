//! The kernel's own `pool.rs`, built on loom's atomics and cells. Loom fails a test if any order of the threads, or
//! any stale value that the memory model allows, leads to a data race or to a thread that sleeps for ever.
//!
//! It is a separate package so that the kernel's other tests need not build loom.

#![allow(unsafe_code)]

#[path = "../crates/gamblor-kernel/src/parallel/pool.rs"]
mod pool;

mod primitives {
    pub(crate) use loom::cell::UnsafeCell;
    pub(crate) use loom::hint::spin_loop;
    pub(crate) use loom::sync::atomic::{AtomicBool, AtomicU8};
    pub(crate) use loom::thread;
    pub(crate) use loom::thread::yield_now as sleep_briefly;
    pub(crate) use std::sync::Arc;

    /// Few enough that a worker both spins and parks.
    pub(crate) const SPINS: u32 = 2;
}

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use loom::cell::Cell;
use pool::{LateParts, Pool};

/// Cells that threads share with no guard of their own, as they share frames. All begin as 1.
struct Rows(Vec<Vec<Cell<usize>>>);

// SAFETY: loom checks every access, and panics at a race before it is made.
unsafe impl Sync for Rows {}

impl Rows {
    fn new(rows: usize, parts: usize) -> Self {
        Self((0..rows).map(|_| (0..parts).map(|_| Cell::new(1)).collect()).collect())
    }

    fn sum(&self, step: usize) -> usize {
        self.0[step].iter().map(Cell::get).sum()
    }

    /// Adds the row before, which all the threads wrote, to one cell. A part that ran twice would add it twice.
    fn compute(&self, step: usize, part: usize) {
        let cell = &self.0[step][part];
        cell.set(cell.get() + self.sum(step - 1));
    }
}

fn check(preemptions: usize, test: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(preemptions);
    model.check(test);
}

fn steps_see_each_other(size: usize, steps: usize, late_parts: LateParts) {
    let rows = Rows::new(steps + 1, size);
    let mut pool = Pool::new(size);
    assert_eq!(pool.size(), size);
    let mut expected = size;
    for step in 1..=steps {
        pool.run(&|part| rows.compute(step, part), late_parts);
        expected = size * (1 + expected);
        assert_eq!(rows.sum(step), expected);
    }
}

#[test]
fn a_worker_is_woken_for_every_step_and_sees_the_last() {
    check(3, || steps_see_each_other(2, 2, LateParts::Awaited));
}

#[test]
fn a_part_is_done_once_whoever_claims_it() {
    check(3, || steps_see_each_other(2, 2, LateParts::TakenOver));
    check(2, || steps_see_each_other(3, 1, LateParts::TakenOver));
}

#[test]
fn a_pool_that_never_worked_can_be_dropped() {
    check(3, || drop(Pool::new(3)));
}

#[test]
fn a_panic_reaches_the_caller_only_when_every_part_has_ended() {
    for failing in 0..2 {
        check(2, move || {
            let rows = Rows::new(2, 2);
            let mut pool = Pool::new(2);
            let job = |part| if part == failing { resume_unwind(Box::new(())) } else { rows.compute(1, part) };
            assert!(catch_unwind(AssertUnwindSafe(|| pool.run(&job, LateParts::TakenOver))).is_err());
            assert_eq!(rows.0[1][1 - failing].get(), 3);
        });
    }
}
