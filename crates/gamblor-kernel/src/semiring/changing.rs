//! The best path where the weights change.
//!
//! It is the first of the n best. But that walk reads every matrix again, which takes as long as the forward pass itself.
//! So for a plain model, the pass leaves a backpointer of one byte in each cell.

use fearless_simd::Simd;

use super::arithmetic::LANES;
use super::forward::ForwardPass;
use super::n_best::walk_back;
use super::observed::{Matrices, Observed};
use super::topology::{LATER_ARCS, Topology};
use super::trellis::Trellis;
use crate::meter::Meter;
use crate::model::Ties;
use crate::simd::{Buffer, Value, Vector, prefetch, with_vectors};
use crate::stop::Stop;

/// Rewards are read about this many at a time.
const RUN_CELLS: usize = 1 << 11;

/// How far ahead matrices are asked for, in bytes.
const LOOK_AHEAD: usize = 8 << 10;

pub(super) fn best_paths(
    trellis: &Trellis,
    observed: Observed,
    sequences: usize,
) -> Result<(Vec<f64>, Vec<i32>), Stop> {
    let topology = &trellis.topology;
    let steps = observed.steps();
    let mut totals = vec![f64::NONE; sequences];
    let mut states = vec![-1; sequences * steps];
    let results = totals.iter_mut().zip(states.chunks_mut(steps)).enumerate();
    if may_keep_backpointers(topology, &observed) {
        let mut backpointers = Buffer::zeroed(steps * topology.width)?;
        let meter = Meter::new(sequences * steps);
        for (sequence, (total, states)) in results {
            let last_frame = forward(topology, &observed, sequence, &mut backpointers, &meter)?;
            let finish = topology.best_finish(observed.timetable.last_stage(), &last_frame);
            if finish.total.is_reachable() {
                *total = finish.total;
                trace_back(finish.cell, &backpointers, topology.width, states);
            }
        }
    } else {
        let mut pass = ForwardPass::new(trellis, observed, sequences)?;
        for (sequence, (total, states)) in results {
            if let Some(path) = walk_back(&mut pass, sequence, 1)?.pop() {
                *total = path.total;
                states.copy_from_slice(&path.states);
            }
        }
    }
    Ok((totals, states))
}

fn may_keep_backpointers(topology: &Topology, observed: &Observed) -> bool {
    let model = topology.model();
    let may_stay_and_move = model.arcs[LATER_ARCS].len() == 2;
    topology.is_plain()
        && may_stay_and_move
        && topology.places <= 256
        && model.ties == Ties::LowestPlace
        && observed.settings.forced.segment.is_none()
        && (observed.settings.afford)((observed.steps() * topology.width) as u64)
}

/// Writes the backpointers, and returns the last step's totals.
fn forward(
    topology: &Topology,
    observed: &Observed,
    sequence: usize,
    backpointers: &mut [u8],
    meter: &Meter,
) -> Result<Vec<f64>, Stop> {
    let Topology { places, width, .. } = *topology;
    let steps = observed.steps();
    let run_len = RUN_CELLS.div_ceil(places).min(steps);
    let mut matrices = Matrices::new(observed, places);
    let mut padded_matrix = Vec::new();
    let mut rewards = vec![0.0; run_len * places + LANES];
    let mut before = vec![0.0; width];
    let mut after = vec![0.0; width];
    observed.read_rewards(sequence, 0..1, &mut rewards[..places])?;
    (0..places).for_each(|place| before[place] = topology.model().begin_weight(place) + rewards[place]);
    for run in (1..steps).step_by(run_len).map(|first| first..steps.min(first + run_len)) {
        meter.tick(run.len(), places * width / LANES, observed.rewards)?;
        observed.read_rewards(sequence, run.clone(), &mut rewards[..run.len() * places])?;
        with_vectors!(f64, observed.settings.backend.level, simd => run.enumerate().try_for_each(
            #[inline(always)]
            |(index, step)| {
                let mut matrix = matrices.leading_to(sequence, step)?.expect("the weights change");
                // The last row of a matrix is read in whole vectors too.
                if matrix.len() < places * places + width - places {
                    padded_matrix.clear();
                    padded_matrix.extend(matrix.iter().chain(&[0.0; LANES]));
                    matrix = &padded_matrix;
                }
                let rewards = &rewards[index * places..];
                advance(simd, &before[..places], matrix, places, rewards, &mut after, &mut backpointers[step * width..]);
                std::mem::swap(&mut before, &mut after);
                Ok(())
            }
        ))?;
    }
    Ok(before)
}

/// One step. The rows of the `matrix` lie `stride` apart. The lanes past the last place get whatever follows a row.
#[inline(always)]
pub(super) fn advance<S: Simd>(
    simd: S,
    before: &[f64],
    matrix: &[f64],
    stride: usize,
    rewards: &[f64],
    after: &mut [f64],
    backpointers: &mut [u8],
) {
    for (vector, after) in after.chunks_exact_mut(LANES).enumerate() {
        let first = vector * LANES;
        let mut best = f64::NONE.splat(simd);
        let mut backpointer = f64::ZERO.splat(simd);
        for (source, &total) in before.iter().enumerate() {
            let at = source * stride + first;
            prefetch(matrix.as_ptr().wrapping_add(at).wrapping_byte_add(LOOK_AHEAD));
            let path = f64::read(simd, matrix, at) + total.splat(simd);
            backpointer = path.if_above(best, f64::from_byte(source as u8).splat(simd), backpointer);
            best = best.max(path);
        }
        (best + f64::read(simd, rewards, first)).write(after, 0);
        backpointer.write_bytes(&mut backpointers[first..]);
    }
}

/// Writes the path that ends at `place`. Each step has `width` backpointers.
fn trace_back(mut place: usize, backpointers: &[u8], width: usize, states: &mut [i32]) {
    for (state, backpointers) in states.iter_mut().zip(backpointers.chunks_exact(width)).rev() {
        *state = place as i32;
        place = backpointers[place].into();
    }
}
