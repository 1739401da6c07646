//! A few threads that share out the parts of one short job after another.
//!
//! A step takes microseconds, less than waking a thread, so the helpers spin between jobs before they park. A part goes
//! to whoever claims it first, so a helper that has lost its core holds nobody up. The threads live as long as one
//! call into the kernel, and there is no global pool to hang a forked process.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8};
use std::thread::{self, JoinHandle};

/// Spins before a waiting thread gives its core up: some tens of microseconds.
const PATIENCE: u32 = 4_000;

const IDLE: u8 = 0;
const OFFERED: u8 = 1;
const CLAIMED: u8 = 2;
const PANICKED: u8 = 3;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

/// What the calling thread and one helper share, on a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Desk {
    state: AtomicU8,
    /// Points to a [`Job`] while the state is `OFFERED` or `CLAIMED`.
    job: AtomicPtr<()>,
    closed: AtomicBool,
}

impl Desk {
    fn claim(&self) -> bool {
        self.state.load(Relaxed) == OFFERED && self.state.compare_exchange(OFFERED, CLAIMED, AcqRel, Relaxed).is_ok()
    }

    #[allow(unsafe_code)]
    fn work(&self, part: usize) {
        // SAFETY: the caller has claimed the part, and `Crew::run` keeps the job alive until the state changes below.
        let job = unsafe { *self.job.load(Relaxed).cast::<Job>() };
        let outcome = catch_unwind(AssertUnwindSafe(|| job(part)));
        self.state.store(if outcome.is_ok() { IDLE } else { PANICKED }, Release);
    }

    fn serve(&self, part: usize) {
        let mut waited = 0;
        while !self.closed.load(Acquire) {
            if self.claim() {
                self.work(part);
                waited = 0;
            } else if waited < PATIENCE {
                waited += 1;
                std::hint::spin_loop();
            } else {
                thread::park();
                waited = 0;
            }
        }
    }
}

pub(crate) struct Crew {
    helpers: Vec<(Arc<Desk>, JoinHandle<()>)>,
}

impl Crew {
    /// A crew of up to `size` threads, the calling one included: fewer if the system will not start more.
    pub(crate) fn new(size: usize) -> Self {
        let start = |part| {
            let desk = Arc::new(Desk::default());
            let shared = Arc::clone(&desk);
            Some((desk, thread::Builder::new().spawn(move || shared.serve(part)).ok()?))
        };
        Self { helpers: (1..size).map_while(start).collect() }
    }

    pub(crate) fn size(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `job` once with each number below [`size`](Self::size), and returns when all the calls have.
    pub(crate) fn run(&mut self, job: Job) {
        for (desk, thread) in &self.helpers {
            desk.job.store((&raw const job).cast_mut().cast(), Relaxed);
            desk.state.store(OFFERED, Release);
            thread.thread().unpark();
        }
        // No panic may unwind past `job` while a helper still uses it.
        let mut failed = catch_unwind(AssertUnwindSafe(|| job(0))).is_err();
        for (part, (desk, _)) in (1..).zip(&self.helpers) {
            if desk.claim() {
                desk.work(part);
            }
        }
        for (desk, _) in &self.helpers {
            let mut waited = 0;
            while desk.state.load(Acquire) == CLAIMED {
                waited += 1;
                if waited < PATIENCE { std::hint::spin_loop() } else { thread::yield_now() }
            }
            failed |= desk.state.load(Relaxed) == PANICKED;
        }
        assert!(!failed, "a part of a step panicked");
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        for (desk, thread) in self.helpers.drain(..) {
            desk.closed.store(true, Release);
            thread.thread().unpark();
            // A helper catches its jobs' panics, so it has none to pass on.
            let _ = thread.join();
        }
    }
}
