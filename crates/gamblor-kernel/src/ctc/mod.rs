//! Forced alignment for connectionist temporal classification (CTC), with exact pruning.
//!
//! A path goes through the targets in order, with an optional blank before, between and after them. Only a *band* of
//! those states is computed on each frame.
//!
//! 1. A narrow beam finds some alignment. Its total is a lower bound on the best.
//! 2. No path can earn more on a frame than that frame's best label does. So a cell cannot lie on a best path if its
//!    total, plus the best labels of all later frames, is below the bound. The real pass drops such cells at both ends of
//!    its band. It keeps every best path, so ties are decided as if nothing were dropped.
//! 3. The pass saves its band now and then. The path is traced back a segment at a time, by computing again just the cone
//!    of cells that can reach its known end.

mod band;
mod search;
mod transcript;

pub use search::{CtcOutcome, align_ctc};
