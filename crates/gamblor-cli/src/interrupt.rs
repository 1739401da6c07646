//! Ctrl-C ends the process at once, except during work that has something to clear away first.
//!
//! A signal that was ignored when we started, as under `nohup` or in a script's background, stays ignored.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

static AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
/// The signal that has been put off, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Takes SIGINT back from a host such as Python, whose handler would only set a flag that we never read.
pub(crate) fn restore() {
    if catch(SIGINT) {
        // Handlers run in the order given, so a Ctrl-C that was put off lets a second one end the process at once.
        let _ = flag::register(SIGINT, AT_ONCE.clone());
    }
}

/// Lets a signal be put off, unless it is ignored. Says which.
fn catch(signal: c_int) -> bool {
    let heeded = !is_ignored(signal);
    if heeded {
        // Registering fails only for signals that cannot be caught.
        let _ = flag::register_conditional_default(signal, AT_ONCE.clone());
        let _ = flag::register_usize(signal, PENDING.clone(), signal as usize);
    }
    heeded
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither the standard library nor signal-hook tells how a signal is handled")]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a value of `sigaction`, and with no new action the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: c_int) -> bool {
    false
}

/// Puts off Ctrl-C until `work` returns, which it should do as soon as [`is_pending`].
pub(crate) fn deferred<T>(work: impl FnOnce() -> T) -> T {
    AT_ONCE.store(false, Ordering::SeqCst);
    let result = work();
    AT_ONCE.store(true, Ordering::SeqCst);
    if is_pending() {
        // Dying of the signal, rather than exiting, tells a calling script to stop too.
        let _ = low_level::emulate_default_handler(PENDING.load(Ordering::SeqCst) as c_int);
    }
    result
}

/// As [`deferred`], for work that has children to wait for and to stop. A request to terminate or to quit, and the
/// terminal's closing, are then put off too.
pub(crate) fn deferred_with_termination<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGCHLD, SIGHUP, SIGQUIT, SIGTERM};
        for signal in [SIGTERM, SIGQUIT, SIGHUP] {
            catch(signal);
        }
        // While this one is ignored, the system discards how each child ended. Any handler keeps it.
        if is_ignored(SIGCHLD) {
            let _ = flag::register(SIGCHLD, Arc::<AtomicBool>::default());
        }
    }
    deferred(work)
}

/// For work that goes on until it is told to end. Ctrl-C, a request to terminate and the terminal's closing only set
/// [`is_pending`], and the process then ends as the work does.
pub(crate) fn as_request_to_stop<T>(work: impl FnOnce() -> T) -> T {
    AT_ONCE.store(false, Ordering::SeqCst);
    catch(signal_hook::consts::SIGTERM);
    #[cfg(unix)]
    catch(signal_hook::consts::SIGHUP);
    work()
}

pub(crate) fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed) != 0
}
