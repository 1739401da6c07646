//! From the label of each frame to the span of each token.

use super::error::{DecodeError, Result};
use super::storage::Float;

/// The frames of one token.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TokenSpan {
    /// Its label.
    pub token: usize,
    /// Its first frame.
    pub start: usize,
    /// The frame after its last.
    pub end: usize,
    /// The mean score of its frames.
    pub score: f64,
}

/// The runs of equal `labels`, as [`forced_align`](super::forced_align) gives them for one sequence. The blank is no
/// token, and nor is padding, whose label is −1.
///
/// # Errors
/// If there is not one score for each label.
pub fn merge_tokens<T: Float>(labels: &[i32], scores: &[T], blank: usize) -> Result<Vec<TokenSpan>> {
    if labels.len() != scores.len() {
        return Err(DecodeError::Shape(format!("there are {} labels, but {} scores", labels.len(), scores.len())));
    }
    let mut spans = Vec::new();
    let mut start = 0;
    for run in labels.chunk_by(|one, next| one == next) {
        let end = start + run.len();
        if let Some(token) = usize::try_from(run[0]).ok().filter(|&token| token != blank) {
            let sum: f64 = scores[start..end].iter().map(|&score| score.into()).sum();
            spans.push(TokenSpan { token, start, end, score: sum / run.len() as f64 });
        }
        start = end;
    }
    Ok(spans)
}
