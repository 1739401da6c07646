//! Each target's few best weights. If they stand well above the rest, they are summed in doubles first, and the filter is
//! left with weights so much lower that it can stop after far fewer sources.

use super::WIDTH;
use crate::simd::{Value, max, min};

/// How many weights of a target may be set apart.
const PEAKS: usize = 8;

/// For each target, in whole blocks: its best weight, and its best besides the peaks.
pub(super) fn best_weights(places: usize, rows: &[[f64; WIDTH]]) -> [Vec<f64>; 2] {
    let (mut best, mut best_of_the_rest) = (Vec::new(), Vec::new());
    for block in rows.chunks(places) {
        let mut ranks = [[f64::NONE; WIDTH]; PEAKS + 1];
        for &(mut row) in block {
            for rank in &mut ranks {
                for (held, weight) in rank.iter_mut().zip(&mut row) {
                    (*held, *weight) = (max(*held, *weight), min(*held, *weight));
                }
            }
        }
        best.extend(ranks[0]);
        best_of_the_rest.extend(ranks[PEAKS]);
    }
    [best, best_of_the_rest]
}

/// Moves into one target. Those that it lacks are forbidden.
#[derive(Clone)]
pub(super) struct Peaks {
    sources: [u16; PEAKS],
    weights: [f64; PEAKS],
}

impl Peaks {
    /// For each target, the moves that weigh more than its `best_of_the_rest`.
    pub(super) fn above(places: usize, rows: &[[f64; WIDTH]], best_of_the_rest: &[f64]) -> Vec<Self> {
        let mut all = vec![Self { sources: [0; PEAKS], weights: [f64::NONE; PEAKS] }; best_of_the_rest.len()];
        let mut counts = vec![0; all.len()];
        for (index, row) in rows.iter().enumerate() {
            for (target, &weight) in (index / places * WIDTH..).zip(row) {
                if weight > best_of_the_rest[target] {
                    all[target].sources[counts[target]] = (index % places) as u16;
                    all[target].weights[counts[target]] = weight;
                    counts[target] += 1;
                }
            }
        }
        all
    }

    /// The best that they bring.
    #[inline(always)]
    pub(super) fn bring(&self, totals: &[f64]) -> f64 {
        let mut halves = [f64::NONE; 2];
        for (index, (&source, weight)) in self.sources.iter().zip(self.weights).enumerate() {
            halves[index % 2] = max(halves[index % 2], totals[usize::from(source)] + weight);
        }
        max(halves[0], halves[1])
    }
}
