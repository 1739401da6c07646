//! Pruned alignments, on every back end and at every segment length, against the recurrence over all cells.

use gamblor_kernel::{CtcOutcome, align_ctc};
use rand::prelude::*;

use crate::semiring::Rows;
use crate::{seeds, settings};

const LABELS: usize = 4;

/// The blank is label 0. Staying wins a tie, and then the shorter move.
fn plain_alignment(scores: &[f64], targets: &[usize]) -> Option<Vec<i32>> {
    let labels: Vec<usize> = targets.iter().flat_map(|&target| [0, target]).chain([0]).collect();
    let best_source = |totals: &[f64], state: usize| {
        let may_skip = state >= 2 && labels[state] != labels[state - 2];
        let sources = (state.saturating_sub(1 + usize::from(may_skip))..=state).rev();
        sources.reduce(|best, other| if totals[other] > totals[best] { other } else { best }).unwrap()
    };
    let mut frames = vec![vec![f64::NEG_INFINITY; labels.len()]];
    frames[0][0] = 0.0;
    for row in scores.chunks(LABELS) {
        let before = frames.last().unwrap();
        frames.push((0..labels.len()).map(|state| before[best_source(before, state)] + row[labels[state]]).collect());
    }
    let last = frames.pop().unwrap();
    let ends = labels.len().saturating_sub(2)..labels.len();
    let mut state = ends.reduce(|best, other| if last[other] > last[best] { other } else { best }).unwrap();
    let is_possible = last[state].is_finite();
    let mut path = Vec::new();
    for before in frames.iter().rev() {
        path.insert(0, labels[state] as i32);
        state = best_source(before, state);
    }
    is_possible.then_some(path)
}

#[test]
fn pruning_changes_no_label() {
    for (seed, mut rng) in seeds(100) {
        let frames = rng.random_range(1..50);
        let targets: Vec<usize> =
            (0..rng.random_range(0..=frames * 2 / 3)).map(|_| rng.random_range(1..LABELS)).collect();
        // Tenths make sums that tie but for their rounding.
        let unit = *[1.0, 0.1].choose(&mut rng).unwrap();
        let score =
            |_| if rng.random_bool(0.03) { f64::NEG_INFINITY } else { unit * f64::from(rng.random_range(-3..2)) };
        let scores = Rows((0..frames * LABELS).map(score).collect(), LABELS);
        let expected = plain_alignment(&scores.0, &targets);
        for settings in settings(&mut rng).into_iter().step_by(2) {
            let found = match align_ctc(&scores, frames, &targets, 0, settings).unwrap() {
                CtcOutcome::Aligned(labels) => Some(labels),
                CtcOutcome::DeadEnd(_) => None,
            };
            assert_eq!(found, expected, "seed {seed}, {:?}, {:?}", settings.backend, settings.forced);
        }
    }
}
