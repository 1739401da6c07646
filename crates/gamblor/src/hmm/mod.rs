//! The decoders, which are public as [`viterbi`](crate::viterbi). They use nothing of the planner.
//!
//! A `model` is checked into a `chain`, and its limits become an `automaton` for the kernel. Each question is a `job`: it
//! finds the `spans` of the sequences, cuts them into `chunks` for threads, and hands their `rows` to the kernel.

mod align;
mod automaton;
mod best_path;
mod chain;
mod chunks;
mod columns;
mod constraints;
mod decoder;
mod error;
mod gates;
mod job;
mod logarithms;
mod model;
mod online;
mod posteriors;
mod rows;
mod sample;
mod score;
mod sequences;
mod short;
mod spans;
mod storage;
mod stream;
mod tokens;
mod transitions;

pub use align::{Alignment, forced_align};
pub use best_path::{Paths, RankedPath};
pub use decoder::Decoder;
pub use error::DecodeError;
pub use model::Model;
pub use posteriors::Posteriors;
pub use sequences::Sequences;
pub use storage::{Float, ScoreSource};
pub use stream::Stream;
pub use tokens::{TokenSpan, merge_tokens};
