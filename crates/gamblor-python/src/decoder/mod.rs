//! The decoders. The Python package has turned each argument into a plain array, and the library checks the values.

mod align;
mod failure;
mod model;
mod questions;
mod scores;
mod stream;

pub(crate) use align::{forced_align, merge_tokens};
pub(crate) use questions::Decoder;
pub(crate) use scores::ScoreSource;
pub(crate) use stream::Stream;
