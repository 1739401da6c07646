//! The kernel's own `threads.rs`, built on loom's atomics and cells. Loom fails a test if any order of the threads, or
//! any stale value that the memory model allows, leads to a data race or to a thread that sleeps for ever.
//!
//! It is a package apart so that the kernel's other tests need not build loom.

#![allow(unsafe_code)]

#[path = "../crates/gamblor-kernel/src/parallel/pool.rs"]
mod threads;

mod primitives {
    pub(crate) use loom::cell::UnsafeCell;
    pub(crate) use loom::hint::spin_loop;
    pub(crate) use loom::sync::atomic::{AtomicBool, AtomicU8};
    pub(crate) use loom::thread;
    pub(crate) use std::sync::Arc;

    /// Short enough that a helper both spins and parks.
    pub(crate) const PATIENCE: u32 = 3;
}

use std::panic::{AssertUnwindSafe, catch_unwind};

use loom::cell::Cell;
use threads::Crew;

/// Cells that threads share with no guard of their own, as they share frames.
struct Rows(Vec<Vec<Cell<usize>>>);

// SAFETY: loom checks every access, and panics at a race before it is made.
unsafe impl Sync for Rows {}

impl Rows {
    /// Fills one cell with the sum of the row before, which every thread had a part in writing.
    fn add_up(&self, step: usize, part: usize) -> usize {
        self.0[step][part].set(self.0[step - 1].iter().map(Cell::get).sum());
        self.0[step][part].get()
    }
}

fn check(preemptions: usize, test: impl Fn() + Send + Sync + 'static) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(preemptions);
    model.check(test);
}

fn steps_see_each_other(size: usize, steps: usize, takes_over: bool) {
    let rows = Rows((0..=steps).map(|_| (0..size).map(|_| Cell::new(1)).collect()).collect());
    let mut crew = Crew::new(size);
    assert_eq!(crew.size(), size);
    for step in 1..=steps {
        let sum = crew.run(&|part| rows.add_up(step, part), |a, b| a + b, takes_over);
        assert_eq!(sum, size.pow(step as u32 + 1));
    }
}

#[test]
fn a_helper_is_woken_for_every_step_and_sees_the_last() {
    check(3, || steps_see_each_other(2, 2, false));
}

#[test]
fn a_part_is_done_once_whoever_claims_it() {
    check(3, || steps_see_each_other(2, 2, true));
    check(2, || steps_see_each_other(3, 1, true));
}

#[test]
fn a_crew_that_never_worked_can_be_dismissed() {
    check(3, || drop(Crew::<()>::new(3)));
}

#[test]
fn a_panic_reaches_the_caller_only_when_every_part_has_ended() {
    for failing in 0..2 {
        check(2, move || {
            let (rows, mut crew) = (Rows((0..2).map(|_| vec![Cell::new(1), Cell::new(1)]).collect()), Crew::new(2));
            let job =
                |part| if part == failing { std::panic::resume_unwind(Box::new(())) } else { rows.add_up(1, part) };
            assert!(catch_unwind(AssertUnwindSafe(|| crew.run(&job, |a, b| a + b, true))).is_err());
            assert_eq!(rows.0[1][1 - failing].get(), 2);
        });
    }
}
