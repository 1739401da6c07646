//! What the pool is built on. The loom test replaces this file with loom's versions of the same names.

pub(crate) use std::hint::spin_loop;
pub(crate) use std::sync::Arc;
pub(crate) use std::sync::atomic::{AtomicBool, AtomicU8};
pub(crate) use std::thread;
use std::time::Duration;

/// How many times a waiting thread spins before it gives up its core. That is some tens of microseconds.
pub(crate) const SPINS: u32 = 4_000;

/// Gives up the core for a short time.
pub(crate) fn sleep_briefly() {
    thread::sleep(Duration::from_micros(100));
}

/// The standard cell, with the interface of loom's.
pub(crate) struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

impl<T> UnsafeCell<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(value.into())
    }

    #[inline(always)]
    pub(crate) fn with_mut<R>(&self, access: impl FnOnce(*mut T) -> R) -> R {
        access(self.0.get())
    }
}
