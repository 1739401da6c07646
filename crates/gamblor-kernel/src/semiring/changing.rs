//! The best path where the weights change.
//!
//! It is the first of the n best. But that walk reads every matrix again, which takes as long as the pass itself. So where
//! each matrix serves as it stands, the pass leaves a byte in each cell that points to its source.

use fearless_simd::{Simd, f64x8};

use super::pass::RingPass;
use super::step::{Matrices, read_rewards};
use super::weights::LANES;
use super::{GOING_ON, Observed, Trellis, n_best};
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
    let (model, steps, settings) = (trellis.model(), trellis.search(observed).checked().steps(), observed.settings);
    let (mut totals, mut states) = (vec![f64::NONE; sequences], vec![-1; sequences * steps]);
    let results = totals.iter_mut().zip(states.chunks_mut(steps)).enumerate();
    let is_plain = model.states.len() == 1 && model.arcs[GOING_ON].len() == 2 && trellis.state_of.is_none();
    let may_point = model.places <= 256 && model.ties == Ties::LowestPlace && settings.forced.segment.is_none();
    let pointers = steps * model.places.next_multiple_of(LANES);
    if is_plain && may_point && (settings.afford)(pointers as u64) {
        let (mut pointers, meter) = (Buffer::zeroed(pointers)?, Meter::new(sequences * steps));
        for (sequence, (total, states)) in results {
            let last = point(trellis, &observed, sequence, &mut pointers, &meter)?;
            *total = follow(trellis, &observed, &last, &pointers, states);
        }
    } else {
        let mut pass = RingPass::new(trellis, observed, sequences)?;
        for (sequence, (total, states)) in results {
            if let Some(path) = n_best::walk(&mut pass, sequence, 1)?.pop() {
                *total = path.total;
                states.iter_mut().zip(path.states).for_each(|(to, state)| *to = state as i32);
            }
        }
    }
    Ok((totals, states))
}

/// Runs forwards, and returns the last step's totals.
fn point(
    trellis: &Trellis,
    observed: &Observed,
    sequence: usize,
    pointers: &mut [u8],
    meter: &Meter,
) -> Result<Vec<f64>, Stop> {
    let (model, steps, places) = (trellis.model(), observed.timetable.steps(), trellis.states);
    let (width, run_len) = (places.next_multiple_of(LANES), RUN_CELLS.div_ceil(places).min(steps));
    let mut matrices = Matrices::new(trellis, observed).expect("the weights change");
    let (mut rewards, mut padded) = (vec![0.0; run_len * places + LANES], Vec::new());
    read_rewards(observed, sequence, 0..1, places, &mut rewards)?;
    let (mut before, mut after) = (vec![0.0; width], vec![0.0; width]);
    (0..places).for_each(|place| before[place] = model.begin_weight(place) + rewards[place]);
    for run in (1..steps).step_by(run_len).map(|first| first..steps.min(first + run_len)) {
        meter.tick(run.len(), places * width / LANES, observed.rewards)?;
        read_rewards(observed, sequence, run.clone(), places, &mut rewards)?;
        with_vectors!(f64, observed.settings.backend.level, simd => run.enumerate().try_for_each(
            #[inline(always)]
            |(index, step)| {
                let mut matrix = matrices.leading_to(sequence, step)?;
                if matrix.len() < places * places + width - places {
                    padded.clear();
                    padded.extend(matrix.iter().chain(&[0.0; LANES]));
                    matrix = &padded;
                }
                let (rewards, pointers) = (&rewards[index * places..], &mut pointers[step * width..]);
                product(simd, &before[..places], matrix, rewards, &mut after, pointers);
                std::mem::swap(&mut before, &mut after);
                Ok(())
            }
        ))?;
    }
    Ok(before)
}

/// One step. The lanes past the last place hold nonsense, which nothing reads.
#[inline(always)]
fn product<S: Simd>(simd: S, before: &[f64], matrix: &[f64], rewards: &[f64], after: &mut [f64], pointers: &mut [u8]) {
    for (first, after) in after.chunks_exact_mut(LANES).enumerate().map(|(vector, after)| (vector * LANES, after)) {
        let (mut best, mut pointer) = (<f64x8<S> as Vector<S, f64>>::splat(simd, f64::NONE), Vector::splat(simd, 0.0));
        for (source, &total) in before.iter().enumerate() {
            let at = source * before.len() + first;
            prefetch(matrix.as_ptr().wrapping_add(at).wrapping_byte_add(LOOK_AHEAD));
            let brought = <f64x8<S> as Vector<S, f64>>::read(simd, matrix, at).plus(Vector::splat(simd, total));
            pointer = brought.if_above(best, Vector::splat(simd, f64::from_byte(source as u8)), pointer);
            best = Vector::max(best, brought);
        }
        after.copy_from_slice(best.plus(Vector::read(simd, rewards, first)).lanes());
        pointer.write_bytes(&mut pointers[first..]);
    }
}

/// Writes the best path, if there is one, and returns its total.
fn follow(trellis: &Trellis, observed: &Observed, last: &[f64], pointers: &[u8], states: &mut [i32]) -> f64 {
    let stage = observed.timetable.stage_on(states.len() - 1);
    let may_finish = |place: &usize| stage.final_places.as_ref().is_none_or(|last| last.binary_search(place).is_ok());
    let finishes =
        (0..trellis.states).filter(may_finish).map(|place| (last[place] + trellis.model().end_weight(place), place));
    let (total, mut place) = finishes.fold((f64::NONE, 0), |best, next| if next.0 > best.0 { next } else { best });
    if total.is_reachable() {
        for (state, pointers) in states.iter_mut().zip(pointers.chunks_exact(last.len())).rev() {
            (*state, place) = (place as i32, pointers[place].into());
        }
    }
    total
}
