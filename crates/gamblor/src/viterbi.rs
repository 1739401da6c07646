//! Hidden Markov models and linear-chain CRFs: the best path, posteriors, samples and streams, under rules that decoders
//! usually lack.
//!
//! ```
//! use gamblor::viterbi::{Model, Sequences};
//!
//! let log_transition = [0.6, 0.4, 0.4, 0.6].map(f64::ln);
//! let log_prob = [0.9, 0.1, 0.2, 0.8, 0.9, 0.1, 0.9, 0.1].map(f32::ln);
//! let sequence = Sequences::new(&log_prob, 2);
//!
//! let decoder = Model::dense(2, &log_transition).build()?;
//! assert_eq!(decoder.viterbi(sequence)?.states, [0, 1, 0, 0]);
//! assert_eq!(decoder.viterbi(sequence.pins(&[(0, 1)]))?.states, [1, 1, 0, 0]);
//!
//! let posteriors = decoder.posteriors(sequence)?;
//! assert_eq!((100.0 * posteriors.probabilities[3]).round(), 67.0); // Step 1, state 1.
//!
//! let steady = Model::dense(2, &log_transition).min_stay(&[2]).build()?;
//! assert_eq!(steady.viterbi(sequence)?.states, [0, 0, 0, 0]);
//! # Ok::<(), gamblor::viterbi::DecodeError>(())
//! ```
//!
//! A [`Model`] is checked once and becomes a [`Decoder`], which answers questions about [`Sequences`]. States and steps
//! are indexes from 0.
//!
//! Every score is a logarithm, and −∞ is impossible. A path's score is the sum of the scores of its first state, its
//! observations, its transitions and its last state. Scores need not be normalised.

pub use crate::hmm::{
    Alignment, DecodeError, Decoder, Float, Model, Paths, Posteriors, RankedPath, ScoreSource, Sequences, Stream,
    TokenSpan, forced_align, merge_tokens,
};
