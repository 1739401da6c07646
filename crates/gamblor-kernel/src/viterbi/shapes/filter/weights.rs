//! Rounding a matrix of weights to ticks.

use super::peaks::{BestWeights, Peaks};
use super::ticks::{WIDTH, rounded};
use crate::simd::{Buffer, Value};

/// The range of ticks leaves out the worst one in this many weights, as such weights seldom win.
const LEFT_OUT: usize = 16;

/// About how many weights are sampled to choose the size of a tick.
const SAMPLE: usize = 1 << 10;

/// Peaks are set apart if most targets' best weights lead the rest by more ticks than this.
const PEAK_TICKS: f64 = 1024.0;

/// The most ticks that a target's best weight may come to. Beyond that, subtracting it from a total rounds too much.
const MOST_TICKS: f64 = (1u64 << 40) as f64;

/// A matrix of weights in ticks.
pub(crate) struct Filter {
    pub(super) ticks_per_unit: f64,
    /// The moves that are summed in doubles, if any. The fields below leave them out.
    pub(super) peaks: Option<Peaks>,
    /// Each target's best weight, padded to whole blocks.
    pub(super) best_weights_in: Vec<f64>,
    /// By block of targets, then source, then target.
    pub(super) weights: Buffer<i16>,
    /// Each source's best weight, padded to whole blocks.
    pub(super) best_weights_out: Vec<i16>,
}

impl Filter {
    /// `weights` are by block of targets, then source, then target. Returns `None` if ticks cannot tell them apart.
    pub(crate) fn new(places: usize, weights: &[f64]) -> Option<Self> {
        let (rows, _) = weights.as_chunks::<WIDTH>();
        let best = BestWeights::new(places, rows);
        let ticks_per_unit = f64::from(i16::MAX) / usual_range(places, weights, &best.of_all)?;
        let leads = best.of_all.iter().zip(&best.besides_peaks).map(|(best, rest)| (best - rest) * ticks_per_unit);
        let has_peaks = 2 * leads.filter(|&lead| lead > PEAK_TICKS).count() > places;
        let best_weights_in = if has_peaks { best.besides_peaks } else { best.of_all };

        let is_precise = |&best: &f64| !best.is_reachable() || best.abs() * ticks_per_unit < MOST_TICKS;
        if places > i16::MAX as usize || !ticks_per_unit.is_normal() || !best_weights_in.iter().all(is_precise) {
            return None;
        }
        let mut filter = Self {
            ticks_per_unit,
            peaks: has_peaks.then(|| Peaks::above(places, rows, &best_weights_in)),
            weights: Buffer::filled(weights.len(), i16::MIN),
            best_weights_out: vec![i16::MIN; best_weights_in.len()],
            best_weights_in,
        };
        filter.round_weights(places, rows);
        Some(filter)
    }

    fn round_weights(&mut self, places: usize, rows: &[[f64; WIDTH]]) {
        let (tick_rows, _) = self.weights.as_chunks_mut::<WIDTH>();
        for (index, (ticks, row)) in tick_rows.iter_mut().zip(rows).enumerate() {
            let best_in = &self.best_weights_in[index / places * WIDTH..][..WIDTH];
            let best_out = &mut self.best_weights_out[index % places];
            for lane in 0..WIDTH {
                let is_kept = row[lane].is_reachable() && row[lane] <= best_in[lane];
                let relative = rounded((row[lane] - best_in[lane]) * self.ticks_per_unit);
                ticks[lane] = if is_kept { relative } else { i16::MIN };
                *best_out = ticks[lane].max(*best_out);
            }
        }
    }
}

/// How far most weights lie below the best weight into their target, judged by a sample. `None` if that has no edge.
fn usual_range(places: usize, weights: &[f64], best_weights_in: &[f64]) -> Option<f64> {
    let mut gaps = Vec::new();
    for index in (0..weights.len()).step_by((weights.len() / SAMPLE) | 1) {
        if weights[index].is_reachable() {
            let target = index / (places * WIDTH) * WIDTH + index % WIDTH;
            gaps.push(best_weights_in[target] - weights[index]);
        }
    }
    let rank = gaps.len().checked_sub(1 + gaps.len() / LEFT_OUT)?;
    gaps.sort_unstable_by(f64::total_cmp);
    Some(gaps[rank])
}
