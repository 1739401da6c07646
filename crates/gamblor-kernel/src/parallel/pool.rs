//! A few threads that share out the parts of one short job after another.
//!
//! A step takes microseconds, less than waking a thread, so the helpers spin between jobs before they park. A part goes
//! to whoever claims it first, so a helper that has lost its core holds nobody up. The threads live as long as one
//! call into the kernel, and there is no global pool to hang a forked process.
//!
//! Moving a cache line between cores can take a quarter of a microsecond, so a job and its result travel on the same
//! line as the flag that announces them. That is why they are not behind a lock.
//!
//! `cargo test -p gamblor-interleavings` runs this very file under loom, which supplies its own `primitives`.

#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::primitives::{Arc, AtomicBool, AtomicU8, PATIENCE, UnsafeCell, spin_loop, thread};

const IDLE: u8 = 0;
const OFFERED: u8 = 1;
const CLAIMED: u8 = 2;

type Errand<'a, R> = &'a (dyn Fn(usize) -> R + Sync);

/// What the calling thread and one helper share.
#[repr(C, align(128))]
struct Desk<R: 'static> {
    state: AtomicU8,
    closed: AtomicBool,
    job: UnsafeCell<Option<Errand<'static, R>>>,
    /// `None` if the job panicked.
    result: UnsafeCell<Option<R>>,
}

// SAFETY: the cells belong to the crew's owner while the state is `IDLE`, to nobody while it is `OFFERED`, and to the
// one thread that claimed them while it is `CLAIMED`. Each handover is a release store that meets an acquire load.
unsafe impl<R: Send> Sync for Desk<R> {}

impl<R> Desk<R> {
    /// Does the part, if it is on offer and no other thread is quicker.
    fn try_to_work(&self, part: usize) -> bool {
        let is_claimed = self.state.load(Relaxed) == OFFERED
            && self.state.compare_exchange(OFFERED, CLAIMED, Acquire, Relaxed).is_ok();
        if is_claimed {
            // SAFETY: this thread has claimed the cells.
            let job = self.job.with_mut(|job| unsafe { (*job).take() });
            let done = job.and_then(|job| catch_unwind(AssertUnwindSafe(|| job(part))).ok());
            // SAFETY: likewise.
            self.result.with_mut(|result| unsafe { *result = done });
            self.state.store(IDLE, Release);
        }
        is_claimed
    }

    fn serve(&self, part: usize) {
        let mut waited = 0;
        while !self.closed.load(Acquire) {
            waited = if self.try_to_work(part) { 0 } else { (waited + 1) % PATIENCE };
            if waited == PATIENCE - 1 { thread::park() } else { spin_loop() }
        }
    }

    fn wait(&self) {
        for waited in (0u64..).take_while(|_| self.state.load(Acquire) != IDLE) {
            if waited < PATIENCE.into() { spin_loop() } else { thread::yield_now() }
        }
    }
}

pub(crate) struct Crew<R: 'static> {
    helpers: Vec<(Arc<Desk<R>>, thread::JoinHandle<()>)>,
}

impl<R: Send> Crew<R> {
    /// A crew of up to `size` threads, the calling one included: fewer if the system will not start more.
    pub(crate) fn new(size: usize) -> Self {
        let start = |part| {
            let desk = Arc::new(Desk {
                state: IDLE.into(),
                closed: false.into(),
                job: UnsafeCell::new(None),
                result: UnsafeCell::new(None),
            });
            let shared = Arc::clone(&desk);
            Some((desk, thread::Builder::new().spawn(move || shared.serve(part)).ok()?))
        };
        Self { helpers: (1..size).map_while(start).collect() }
    }

    pub(crate) fn size(&self) -> usize {
        self.helpers.len() + 1
    }

    /// Calls `job` once with each number below [`size`](Self::size), and combines what the calls return. If it
    /// `takes_over`, this thread does the parts that no helper has claimed by the time that it has done its own.
    pub(crate) fn run(&mut self, job: Errand<R>, combine: impl Fn(R, R) -> R, takes_over: bool) -> R {
        for (desk, thread) in &self.helpers {
            // SAFETY: every desk is idle between runs. The job outlives its use, since whoever claims it takes it off
            // the desk, and this function neither returns nor unwinds until every desk is idle again.
            desk.job
                .with_mut(|offer| unsafe { *offer = Some(std::mem::transmute::<Errand<R>, Errand<'static, R>>(job)) });
            desk.state.store(OFFERED, Release);
            thread.thread().unpark();
        }
        let own = catch_unwind(AssertUnwindSafe(|| job(0))).ok();
        for (part, (desk, _)) in (1..).zip(&self.helpers).filter(|_| takes_over) {
            desk.try_to_work(part);
        }
        self.helpers.iter().for_each(|(desk, _)| desk.wait());
        // SAFETY: the desks are idle.
        let mut results =
            self.helpers.iter().map(|(desk, _)| desk.result.with_mut(|result| unsafe { (*result).take() }));
        own.and_then(|own| results.try_fold(own, |all, part| Some(combine(all, part?))))
            .expect("no part of a step panics")
    }
}

impl<R> Drop for Crew<R> {
    fn drop(&mut self) {
        for (desk, thread) in self.helpers.drain(..) {
            desk.closed.store(true, Release);
            thread.thread().unpark();
            // A helper catches its jobs' panics, so it has none to pass on.
            let _ = thread.join();
        }
    }
}
