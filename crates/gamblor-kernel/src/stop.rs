//! Why work may stop.

use std::error::Error;

/// Why the kernel gave up.
#[derive(Debug)]
pub enum Stop {
    /// A reward lies beyond [`RewardRows::limit`](crate::RewardRows::limit), so the sums need a wider type.
    TooNarrow,
    /// The work needs at least this many bytes, which cannot be had.
    Memory(u64),
    /// The source or a visitor failed, or asked to stop.
    Caller(Box<dyn Error + Send + Sync>),
}
