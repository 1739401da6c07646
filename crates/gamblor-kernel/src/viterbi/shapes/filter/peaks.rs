//! Each target's few best weights, its *peaks*. If they stand well above the rest, they are summed in doubles first.
//! The filter is then left with much lower weights, and can stop after far fewer sources.

use super::ticks::WIDTH;
use crate::simd::{Value, max, min};

/// How many weights of a target may be set apart.
const PEAKS: usize = 8;

/// For each target, padded to whole blocks: its best weight, and its best weight that is not a peak.
pub(super) struct BestWeights {
    pub(super) of_all: Vec<f64>,
    pub(super) besides_peaks: Vec<f64>,
}

impl BestWeights {
    /// `rows` are by block of targets, and then by source.
    pub(super) fn new(places: usize, rows: &[[f64; WIDTH]]) -> Self {
        let mut best = Self { of_all: Vec::new(), besides_peaks: Vec::new() };
        for block in rows.chunks(places) {
            // An insertion sort in each lane. Each rank keeps the greater weight, and passes the lesser down.
            let mut ranks = [[f64::NONE; WIDTH]; PEAKS + 1];
            for &(mut row) in block {
                for rank in &mut ranks {
                    for lane in 0..WIDTH {
                        let held = rank[lane];
                        rank[lane] = max(held, row[lane]);
                        row[lane] = min(held, row[lane]);
                    }
                }
            }
            best.of_all.extend_from_slice(&ranks[0]);
            best.besides_peaks.extend_from_slice(&ranks[PEAKS]);
        }
        best
    }
}

/// The peaks of one target. If it has fewer, the rest are forbidden moves.
#[derive(Clone)]
pub(super) struct Peaks {
    sources: [u16; PEAKS],
    weights: [f64; PEAKS],
}

impl Peaks {
    /// For each target, the moves that weigh more than its entry in `thresholds`.
    pub(super) fn above(places: usize, rows: &[[f64; WIDTH]], thresholds: &[f64]) -> Vec<Self> {
        let mut all = vec![Self { sources: [0; PEAKS], weights: [f64::NONE; PEAKS] }; thresholds.len()];
        let mut counts = vec![0; all.len()];
        for (index, row) in rows.iter().enumerate() {
            for (target, &weight) in (index / places * WIDTH..).zip(row) {
                if weight > thresholds[target] {
                    all[target].sources[counts[target]] = (index % places) as u16;
                    all[target].weights[counts[target]] = weight;
                    counts[target] += 1;
                }
            }
        }
        all
    }

    /// The best that these moves bring.
    #[inline(always)]
    pub(super) fn moved(&self, totals: &[f64]) -> f64 {
        // Two maxima, so that each waits less for the one before.
        let mut halves = [f64::NONE; 2];
        for (index, (&source, weight)) in self.sources.iter().zip(self.weights).enumerate() {
            halves[index % 2] = max(halves[index % 2], totals[usize::from(source)] + weight);
        }
        max(halves[0], halves[1])
    }
}
