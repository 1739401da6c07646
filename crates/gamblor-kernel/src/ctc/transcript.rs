//! The targets of an alignment.

/// Pairs are computed this many at a time.
pub(super) const LANES: usize = 8;

/// The states of an alignment come in *pairs*: a blank, and the target after it. The last pair has the final blank, and
/// a second blank in place of a target, which leads nowhere.
pub(super) struct Transcript {
    pub(super) blank: usize,
    /// The blank, and then the label of each pair's target. So a pair's own label comes just after that of the pair before.
    /// A vector of blanks pads the end.
    pub(super) labels: Vec<u32>,
    /// For each pair: 0 if a path may skip its blank, and −∞ if not. It is padded too.
    pub(super) skip_scores: Vec<f64>,
    /// For each pair, how many more frames a path needs after one on its target.
    frames_needed: Vec<usize>,
}

impl Transcript {
    pub(super) fn new(targets: &[usize], blank: usize) -> Self {
        let labels = [&[blank], targets, &[blank; 1 + LANES]].concat();
        let skip_scores = labels.windows(2).map(|two| if two[0] == two[1] { f64::NEG_INFINITY } else { 0.0 }).collect();
        let labels = labels.into_iter().map(|label| label as u32).collect();
        let mut frames_needed = vec![0; targets.len() + 1];
        for pair in (1..targets.len()).rev() {
            // Two equal targets need a blank between them.
            frames_needed[pair - 1] = frames_needed[pair] + 1 + usize::from(targets[pair - 1] == targets[pair]);
        }
        Self { blank, labels, skip_scores, frames_needed }
    }

    pub(super) fn pairs(&self) -> usize {
        self.frames_needed.len()
    }

    pub(super) fn target(&self, pair: usize) -> usize {
        self.labels[pair + 1] as usize
    }

    /// Whether a path may come to this pair's target straight from the target before.
    pub(super) fn may_skip_blank(&self, pair: usize) -> bool {
        self.skip_scores[pair] == 0.0
    }

    /// Whether a path in this pair can still spell the rest in so many frames.
    pub(super) fn can_finish(&self, pair: usize, frames_left: usize) -> bool {
        self.frames_needed[pair] <= frames_left
    }

    /// Each label that a path may have, once.
    pub(super) fn distinct_labels(&self) -> Vec<u32> {
        let mut labels = self.labels.clone();
        labels.sort_unstable();
        labels.dedup();
        labels
    }
}
