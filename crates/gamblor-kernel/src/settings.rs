//! How the work is done. Nothing here changes a result.

use std::num::NonZeroUsize;

use crate::Backend;

/// Choices that are otherwise made by estimated cost, so that tests can reach every path with small models.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forced {
    /// Whether vector lanes run over layers, and not over places.
    pub by_layer: Option<bool>,
    /// Which way to lay out listed edges, as an index into the list of them, modulo its length.
    pub shape: Option<usize>,
    /// The steps between checkpoints.
    pub segment: Option<usize>,
    /// Uses threads, cones and fronts however small the work.
    pub as_if_large: bool,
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
    pub forced: Forced,
}

impl Settings<'_> {
    /// How many threads to use for work that could keep `useful` of them busy.
    pub(crate) fn threads_for(&self, useful: usize) -> usize {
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
