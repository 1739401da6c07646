//! How the work is done. Nothing here changes a result.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::simd::Backend;
use crate::stop::Stop;

/// What the lanes of a vector are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    /// The places of one state.
    Places,
    /// The states at one place.
    States,
    /// Any cells of a small frame.
    Cells,
}

/// Counts what really happened, for tests to look at.
#[derive(Debug, Default)]
pub struct Witness {
    /// Segments that were computed again from a checkpoint.
    pub replays: AtomicUsize,
    /// Parts of steps that a worker computed. While there is a witness, the calling thread takes over no such part.
    pub parts_helped: AtomicUsize,
}

/// Choices that are otherwise made by estimated cost, so that tests can reach every path with small models.
/// A [`Prepared`](crate::Prepared) model keeps the layout that it was first given.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forced<'a> {
    /// What the lanes are, where the model allows it.
    pub lanes: Option<Lanes>,
    /// Which way to lay out listed edges, as an index into the list of them, modulo its length.
    pub shape: Option<usize>,
    /// The steps between checkpoints.
    pub segment: Option<usize>,
    /// Uses threads, cones, frontiers and settling however small the work.
    pub as_if_large: bool,
    /// Where to count what was done.
    pub witness: Option<&'a Witness>,
}

/// What the kernel may use.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// The instruction set.
    pub backend: Backend,
    /// The most threads, or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    /// Whether this many bytes may be allocated.
    pub afford: &'a (dyn Fn(u64) -> bool + Sync),
    /// For tests.
    pub forced: Forced<'a>,
}

impl<'a> Settings<'a> {
    /// With the usual instruction set, and nothing forced.
    pub fn new(threads: Option<NonZeroUsize>, afford: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Self { backend: Backend::chosen(), threads, afford, forced: Forced::default() }
    }

    /// Refuses if this many bytes may not be allocated.
    pub(crate) fn require_memory(&self, bytes: u64) -> Result<(), Stop> {
        if (self.afford)(bytes) { Ok(()) } else { Err(Stop::Memory(bytes)) }
    }

    /// Tells the witness, if any, that a segment is computed again.
    pub(crate) fn count_replay(&self) {
        if let Some(witness) = self.forced.witness {
            witness.replays.fetch_add(1, Relaxed);
        }
    }

    /// How many threads to use for work that could keep `useful` of them busy.
    pub fn threads_for(&self, useful: usize) -> usize {
        if self.forced.as_if_large {
            return self.threads.map_or(1, NonZeroUsize::get);
        }
        if useful < 2 || self.threads == Some(NonZeroUsize::MIN) {
            return 1;
        }
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        useful.min(cores).min(self.threads.map_or(cores, NonZeroUsize::get))
    }
}
