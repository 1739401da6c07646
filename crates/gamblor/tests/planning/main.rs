//! The planner through the library's public calls: against brute force, and at the limits of its numbers and memory.

mod ambiguities;
mod best;
mod brute_force;
mod car;
mod comparisons;
#[cfg(feature = "decoders")]
mod decoding;
mod files;
mod limits;
mod load_brute_force;
mod load_sample;
mod loads;
mod mangled;
mod quarters;
mod reasons;
mod rounding;
mod rules;
mod sample;
mod saved;
mod schedule;
mod schedules;
mod verdicts;
