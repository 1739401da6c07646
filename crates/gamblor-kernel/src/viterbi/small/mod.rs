//! Small frames, where the overhead of a step is everything.
//!
//! Each stage is [compiled](super::compile) to a program, and a whole run of steps is then one loop under the vector
//! dispatch. Each cell leaves a one-byte pointer. At this size that is cheaper than computing anything twice.
//!
//! Once the idle states stop changing, the programs are compiled again with their totals as constants. A frame of a few
//! cells has short vectors, which are permuted rather than shifted. If one such vector is enough, it stays in a register.
//!
//! A batch runs the same programs with each cell widened to a vector, which has a lane for each problem.

mod checkpointed;
mod cursor;
mod finish;
mod frames;
mod lane_batch;
mod pass;
mod pointers;
mod programs;
mod sweep;
mod transpose;

pub(super) use checkpointed::CheckpointedPass;
pub(super) use lane_batch::LaneBatch;
pub(super) use programs::Programs;
