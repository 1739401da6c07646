//! The one way to use threads: a [`Pool`] that lasts for one call. A global pool would hang a forked Python worker.

mod pool;
mod primitives;
mod tasks;

pub(crate) use pool::{LateParts, Pool};
pub use tasks::share_tasks;
