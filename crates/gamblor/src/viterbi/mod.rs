//! Decoding hidden states, under rules that decoders usually lack: the best path, the n best, and each state's share.
//!
//! ```
//! use gamblor::viterbi::{Decoder, Sequences};
//! use gamblor::{Rules, Table};
//!
//! let decoder = Decoder::dense(&[0.6, 0.4, 0.4, 0.6].map(f64::ln), &[0.5, 0.5].map(f64::ln))?;
//! let seen = Table::from_cells([0.9, 0.1, 0.2, 0.8, 0.9, 0.1, 0.9, 0.1].map(f64::ln).to_vec(), 2)?;
//! assert_eq!(decoder.decode(&seen, &Rules::new())?.states, [0, 1, 0, 0]);
//! assert_eq!(decoder.decode(&seen, &Rules::new().min_stay(2))?.states, [0, 0, 0, 0]);
//!
//! let posteriors = decoder.posteriors(Sequences::new(&seen), &Rules::new())?;
//! assert_eq!((100.0 * posteriors.shares[3]).round(), 67.0); // Step 1, state 1.
//! # Ok::<(), gamblor::Error>(())
//! ```
//!
//! Every number is a logarithm, and −∞ is impossible. A path's score is the sum of its first state's, its observations',
//! its transitions' and its last state's. Scores need not be normalised.

mod align;
mod automaton;
mod columns;
mod decoder;
mod job;
mod questions;
mod rows;
mod sequences;
mod stays;

pub use align::{Alignment, forced_align};
pub use decoder::Decoder;
pub use questions::{Decoded, Paths, Posteriors};
pub use sequences::Sequences;
