//! What [`threads`](crate::threads) is built on, in the form that loom can stand in for.

pub(crate) use std::hint::spin_loop;
pub(crate) use std::sync::Arc;
pub(crate) use std::sync::atomic::{AtomicBool, AtomicU8};
pub(crate) use std::thread;

/// Spins before a waiting thread gives its core up: some tens of microseconds.
pub(crate) const PATIENCE: u32 = 4_000;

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
