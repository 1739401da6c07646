//! What a piece of work may use, and who watches it.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::{Error, ErrorKind, Result, memory};

/// Work this small is allowed without asking the system how much memory there is, which takes longer than the work.
const ALWAYS_AFFORDABLE: u64 = 96 << 20;

/// How far a piece of work has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// What is being done, such as `reading` or `planning`. Each task counts from 0.
    pub task: &'static str,
    /// Units of the task that are done.
    pub done: u64,
    /// Units of the task in all.
    pub total: u64,
}

type Watcher = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Threads, memory and a watcher. None of them ever changes a result.
#[derive(Clone, Default)]
pub struct Resources {
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    watcher: Option<Arc<Watcher>>,
}

impl Resources {
    /// Every core, and the memory at hand, within any container's limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads; 0 means every core. Small work stays on the calling thread.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = NonZeroUsize::new(threads);
        self
    }

    /// Keeps within this many bytes, or refuses before allocating.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Calls `watcher` on the calling thread between blocks of work, as often as every few microseconds.
    /// If it breaks, the work stops with [`ErrorKind::Cancelled`].
    #[must_use]
    pub fn watch(mut self, watcher: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }
}

/// For gamblor's own crates. These may change in any release.
impl Resources {
    pub fn thread_limit(&self) -> Option<NonZeroUsize> {
        self.threads
    }

    /// The bytes that may be used.
    pub fn budget(&self) -> u64 {
        self.memory.unwrap_or_else(memory::at_hand)
    }

    /// `Err` with the budget, if this many bytes exceed it.
    pub fn afford(&self, bytes: u64) -> Result<(), u64> {
        if self.memory.is_none() && bytes <= ALWAYS_AFFORDABLE {
            return Ok(());
        }
        let budget = self.budget();
        if bytes <= budget { Ok(()) } else { Err(budget) }
    }

    /// Tells the watcher how far a task has come, and fails if it asks to stop.
    pub fn report(&self, task: &'static str, done: u64, total: u64) -> Result<()> {
        match self.watcher.as_ref().map(|watcher| watcher(Progress { task, done, total })) {
            Some(ControlFlow::Break(())) => Err(Error::new(ErrorKind::Cancelled, format!("stopped while {task}"))),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Resources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Resources")
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
