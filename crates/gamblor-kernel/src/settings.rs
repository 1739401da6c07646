//! How the work is done. Nothing here changes a result.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use fearless_simd::Level;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Level,
}

impl Backend {
    /// Every one that this processor can run, fastest first.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("baseline", Some(Level::baseline())),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "baseline" }, Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The one that the environment variable `GAMBLOR_VECTORS` names, if this processor has it, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let (all, wanted) = (Self::all(), std::env::var("GAMBLOR_VECTORS").unwrap_or_default());
            *all.iter().find(|backend| backend.name.eq_ignore_ascii_case(&wanted)).unwrap_or(&all[0])
        })
    }

    /// Calls an `#[inline(always)]` closure, compiled for this instruction set.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::dispatch!(self.level, _ => work())
    }
}

/// Choices that are otherwise made by estimated cost, so that tests can reach every path with small models.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forced {
    /// Whether vector lanes run over layers, and not over places.
    pub by_layer: Option<bool>,
    /// Which way to lay out listed edges, as an index into the list of them, modulo its length.
    pub shape: Option<usize>,
    /// The steps between checkpoints.
    pub segment: Option<usize>,
    /// Uses threads and cones however small the work.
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
