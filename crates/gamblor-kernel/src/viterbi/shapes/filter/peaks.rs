//! Each target's few best weights, its *peaks*. If they stand well above the rest, they are summed in doubles first.
//! The filter is then left with much lower weights, and can stop after far fewer sources.

use fearless_simd::Simd;

use super::ticks::WIDTH;
use crate::simd::{Buffer, Gathers, Value, Vector, max, min};

const LANES: usize = f64::LANES;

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

/// The peaks of every target, by vector of targets and then by rank. If a target has fewer, the rest are forbidden moves.
pub(super) struct Peaks {
    sources: Gathers,
    weights: Buffer<f64>,
}

impl Peaks {
    /// For each target, the moves that weigh more than its entry in `thresholds`.
    pub(super) fn above(places: usize, rows: &[[f64; WIDTH]], thresholds: &[f64]) -> Self {
        let mut sources = vec![0; thresholds.len() * PEAKS];
        let mut weights = vec![f64::NONE; sources.len()];
        let mut counts = vec![0; thresholds.len()];
        for (index, row) in rows.iter().enumerate() {
            for (target, &weight) in (index / places * WIDTH..).zip(row) {
                if weight > thresholds[target] {
                    let entry = (target / LANES * PEAKS + counts[target]) * LANES + target % LANES;
                    sources[entry] = (index % places) as u32;
                    weights[entry] = weight;
                    counts[target] += 1;
                }
            }
        }
        Self { sources: Gathers::new(&sources, places), weights: Buffer::from_slice(&weights) }
    }

    /// Raises `best`, which is one block of targets, by the moves of their peaks.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&self, simd: S, block: usize, totals: &[f64], best: &mut [f64]) {
        let weights = &self.weights[block * WIDTH * PEAKS..][..WIDTH * PEAKS];
        for (vector, best) in best[..WIDTH].chunks_exact_mut(LANES).enumerate() {
            let mut raised = f64::read(simd, best, 0);
            for gather in vector * PEAKS..(vector + 1) * PEAKS {
                let before = self.sources.get(simd, block * WIDTH * PEAKS / LANES + gather, totals, |&total| total);
                raised = raised.max(before + f64::read(simd, weights, gather * LANES));
            }
            raised.write(best, 0);
        }
    }
}
