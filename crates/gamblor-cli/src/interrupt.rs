//! Ctrl-C ends the process at once, except during work that has something to clear away first.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static PENDING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Takes SIGINT back from a host such as Python, whose handler would only set a flag that we never read.
pub(crate) fn restore() {
    // Handlers run in this order, so a Ctrl-C that was put off lets a second one end the process at once.
    // Registering fails only for signals that cannot be caught.
    let _ = flag::register_conditional_default(SIGINT, AT_ONCE.clone());
    let _ = flag::register(SIGINT, AT_ONCE.clone());
    let _ = flag::register(SIGINT, PENDING.clone());
}

/// Puts off Ctrl-C until `work` returns, which it should do as soon as [`is_pending`].
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    AT_ONCE.store(false, Ordering::SeqCst);
    let result = work();
    AT_ONCE.store(true, Ordering::SeqCst);
    if is_pending() {
        // Dying of the signal, rather than exiting, tells a calling script to stop too.
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    result
}

/// As [`deferred`], for work that has children to stop. A request to terminate, or the terminal's closing, then counts
/// as Ctrl-C too.
pub(crate) fn deferred_with_termination<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        let _ = flag::register_conditional_default(signal, AT_ONCE.clone());
        let _ = flag::register(signal, PENDING.clone());
    }
    deferred(work)
}

pub(crate) fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed)
}
