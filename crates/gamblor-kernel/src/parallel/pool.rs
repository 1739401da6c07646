//! A few threads that run the parts of one job after another.
//!
//! A job may take only microseconds, which is less than waking a thread. So the workers spin between jobs before they
//! park. Moving a cache line between cores can take a quarter of a microsecond. So a job lies on the same line as the
//! flag that announces it, and is not behind a lock.
//!
//! `cargo test -p gamblor-interleavings` runs this file under loom, which checks the orders in which threads can run.

#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::primitives::{Arc, AtomicBool, AtomicU8, SPINS, UnsafeCell, sleep_briefly, spin_loop, thread};

// The states of a mailbox.
const EMPTY: u8 = 0;
const OFFERED: u8 = 1;
const CLAIMED: u8 = 2;

/// Work that is called with the number of a part.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// Who runs a part that its worker has not begun by the time that the calling thread has finished its own part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LateParts {
    /// The calling thread does, so a worker that has lost its core delays nobody.
    TakenOver,
    /// The worker still does.
    Awaited,
}

/// What the calling thread and one worker share.
#[repr(C, align(128))]
struct Mailbox {
    state: AtomicU8,
    is_closed: AtomicBool,
    has_panicked: AtomicBool,
    job: UnsafeCell<Option<Job<'static>>>,
}

// SAFETY: `job` belongs to the pool's owner while the state is `EMPTY`, to nobody while it is `OFFERED`, and to the one
// thread that claimed it while it is `CLAIMED`. Each handover is a release store that meets an acquire load.
unsafe impl Sync for Mailbox {}

impl Mailbox {
    fn new() -> Self {
        Self { state: EMPTY.into(), is_closed: false.into(), has_panicked: false.into(), job: UnsafeCell::new(None) }
    }

    /// Runs the part if it is on offer and no other thread claims it first. Returns whether it did.
    fn try_to_run(&self, part: usize) -> bool {
        let is_claimed = self.state.load(Relaxed) == OFFERED
            && self.state.compare_exchange(OFFERED, CLAIMED, Acquire, Relaxed).is_ok();
        if !is_claimed {
            return false;
        }
        // SAFETY: this thread has claimed the job.
        let job = self.job.with_mut(|job| unsafe { (*job).take() });
        if job.is_some_and(|job| catch_unwind(AssertUnwindSafe(|| job(part))).is_err()) {
            self.has_panicked.store(true, Relaxed);
        }
        self.state.store(EMPTY, Release);
        true
    }

    /// The life of a worker: it runs its part of each job until the mailbox is closed.
    fn serve(&self, part: usize) {
        let mut spins = 0;
        while !self.is_closed.load(Acquire) {
            if self.try_to_run(part) {
                spins = 0;
            } else if spins < SPINS {
                spins += 1;
                spin_loop();
            } else {
                spins = 0;
                thread::park();
            }
        }
    }

    /// Returns once the part has been run. The longer that takes, the less of its core the waiting thread uses.
    fn wait(&self) {
        let mut tries = 0;
        while self.state.load(Acquire) != EMPTY {
            if tries < SPINS {
                spin_loop();
            } else if tries < 2 * SPINS {
                thread::yield_now();
            } else {
                sleep_briefly();
            }
            tries = tries.saturating_add(1);
        }
    }
}

struct Worker {
    mailbox: Arc<Mailbox>,
    handle: thread::JoinHandle<()>,
}

/// The calling thread and some workers, which end when the pool is dropped.
pub(crate) struct Pool {
    workers: Vec<Worker>,
}

impl Pool {
    /// A pool of `size` threads, the calling one included. It has fewer if the system will not start more.
    pub(crate) fn new(size: usize) -> Self {
        let mut workers = Vec::new();
        for part in 1..size {
            let mailbox = Arc::new(Mailbox::new());
            let shared = Arc::clone(&mailbox);
            let Ok(handle) = thread::Builder::new().spawn(move || shared.serve(part)) else { break };
            workers.push(Worker { mailbox, handle });
        }
        Self { workers }
    }

    pub(crate) fn size(&self) -> usize {
        self.workers.len() + 1
    }

    /// Calls `job` once with each number below [`size`](Self::size). The calling thread runs part 0.
    ///
    /// # Panics
    /// If a part panics, but only when all parts have ended.
    pub(crate) fn run(&mut self, job: Job, late_parts: LateParts) {
        // SAFETY: the job outlives its use. Whoever claims it takes it out of the mailbox, and this function neither
        // returns nor unwinds until every mailbox is empty again.
        let lent = unsafe { std::mem::transmute::<Job, Job<'static>>(job) };
        for Worker { mailbox, handle } in &self.workers {
            // SAFETY: every mailbox is empty between runs.
            mailbox.job.with_mut(|offer| unsafe { *offer = Some(lent) });
            mailbox.state.store(OFFERED, Release);
            handle.thread().unpark();
        }
        let own_outcome = catch_unwind(AssertUnwindSafe(|| job(0)));
        if late_parts == LateParts::TakenOver {
            for (index, worker) in self.workers.iter().enumerate() {
                worker.mailbox.try_to_run(index + 1);
            }
        }
        for worker in &self.workers {
            worker.mailbox.wait();
        }
        if let Err(panic) = own_outcome {
            resume_unwind(panic);
        }
        assert!(!self.workers.iter().any(|worker| worker.mailbox.has_panicked.load(Relaxed)), "a worker panicked");
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for Worker { mailbox, handle } in self.workers.drain(..) {
            mailbox.is_closed.store(true, Release);
            handle.thread().unpark();
            // A worker catches the panics of its jobs, so it has none to pass on.
            let _ = handle.join();
        }
    }
}
