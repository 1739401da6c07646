//! One step in either direction: its rewards, its weights, and what arrives in each cell.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::Range;

use super::ring::{Greatest, LogScale, Ring, exp, top, weigh};
use super::weights::{LANES, TrellisWeights};
use super::{Observed, Trellis};
use crate::source::RewardRows;
use crate::stop::Stop;

/// A scaled frame is divided by its sum only once that leaves this range, so that the next step need not wait for it.
const SUMS: Range<f64> = 1e-15..1e5;

/// Copies the rewards of some of a sequence's steps, closing what their gates do not admit.
pub(super) fn read_rewards(
    observed: &Observed,
    sequence: usize,
    steps: Range<usize>,
    places: usize,
    rows: &mut [f64],
) -> Result<(), Stop> {
    let (timetable, block) = (observed.timetable, observed.rewards.block_steps());
    let origin = sequence * timetable.steps();
    for (first, rows) in steps.clone().step_by(block).zip(rows[..steps.len() * places].chunks_mut(block * places)) {
        rows.copy_from_slice(&observed.rewards.rows(origin + first..origin + steps.end.min(first + block))?);
    }
    let (mut step, mut near) = (steps.start, 0);
    while step < steps.end {
        let (run, stage) = timetable.run_on(step, &mut near);
        let (stage, end) = (&timetable.stages()[stage], run.end.min(steps.end));
        if stage.gate.is_some() {
            let cells = rows[(step - steps.start) * places..(end - steps.start) * places].iter_mut().enumerate();
            cells.filter(|(cell, _)| !stage.admits(cell % places)).for_each(|(_, reward)| *reward = Greatest::NONE);
        }
        step = end;
    }
    Ok(())
}

/// Like [`weigh`] for each of some rows of rewards, which have a vector of padding after them.
#[inline(always)]
pub(super) fn weigh_rows<R: Ring, const TINY: bool>(
    rewards: &mut [f64],
    (rows, places): (usize, usize),
    tops: &mut Vec<f64>,
    scale: &mut LogScale,
) {
    tops.resize(rows * places + LANES, 0.0);
    let (tops, mut sum) = (&mut tops[..], *scale);
    let caps: [f64; LANES] = std::array::from_fn(|lane| if lane < places { f64::INFINITY } else { Greatest::NONE });
    for first in (0..rows).map(|row| row * places) {
        let (len, row) = if TINY { (LANES, &rewards[first..][..LANES]) } else { (places, &rewards[first..][..places]) };
        let own = |lane: usize| if row[lane] < caps[lane] { row[lane] } else { caps[lane] };
        let top = if TINY { top(&[own(0), own(1), own(2), own(3), own(4), own(5), own(6), own(7)]) } else { top(row) };
        tops[first..][..len].fill(top);
        sum.add(top);
    }
    *scale = sum;
    // An exponential is a long chain of operations, so two are taken at once. The halves may take in some padding.
    let half = (rows * places).div_ceil(2);
    let ((early, late), (early_tops, late_tops)) = (rewards.split_at_mut(half), tops.split_at(half));
    for ((early, late), (early_top, late_top)) in early.iter_mut().zip(late).zip(early_tops.iter().zip(late_tops)) {
        let lowered = (*early - early_top, *late - late_top);
        (*early, *late) = if R::IS_LOGARITHM { lowered } else { (exp(lowered.0), exp(lowered.1)) };
    }
}

/// Hands out the matrices of changing weights, reading ahead in the direction in which they are asked for.
pub(super) struct Matrices<'a> {
    source: &'a dyn RewardRows<f64>,
    steps: usize,
    size: usize,
    held: Range<usize>,
    block: Cow<'a, [f64]>,
}

impl<'a> Matrices<'a> {
    pub(super) fn new(trellis: &Trellis, observed: &Observed<'a>) -> Option<Self> {
        let (steps, size) = (observed.timetable.steps(), trellis.states * trellis.states);
        Some(Self { source: observed.matrices?, steps, size, held: 0..0, block: Cow::default() })
    }

    /// The matrix that leads to `step`, and any that follow it in memory.
    #[inline]
    pub(super) fn leading_to(&mut self, sequence: usize, step: usize) -> Result<&[f64], Stop> {
        let (origin, row) = (sequence * self.steps, sequence * self.steps + step - 1);
        if !self.held.contains(&row) {
            let ahead = self.source.block_steps();
            let rows = match row + 1 == self.held.start {
                true => origin + step.saturating_sub(ahead)..row + 1,
                false => row..(row + ahead).min(origin + self.steps - 1),
            };
            (self.block, self.held) = (self.source.rows(rows.clone())?, rows);
        }
        Ok(&self.block[(row - self.held.start) * self.size..])
    }
}

/// Takes a frame one step forwards, or one backwards.
pub(super) struct RingStepper<'a, R> {
    pub(super) weights: &'a TrellisWeights,
    matrices: Option<Matrices<'a>>,
    /// The weights of this step, if they change.
    values: Vec<f64>,
    /// The best way into each cell, for logarithms.
    best: Vec<f64>,
    ring: PhantomData<R>,
}

impl<'a, R: Ring> RingStepper<'a, R> {
    pub(super) fn new(trellis: &'a Trellis, observed: &Observed<'a>, backwards: bool, frame_len: usize) -> Self {
        let (weights, matrices) = (trellis.weights::<R>(backwards), Matrices::new(trellis, observed));
        let values = vec![0.0; if matrices.is_some() { weights.values.len() } else { 0 }];
        Self { weights, matrices, values, best: vec![0.0; frame_len], ring: PhantomData }
    }

    /// Whether [`arrive`](Self::arrive) may be `TINY`.
    pub(super) fn is_tiny(&self) -> bool {
        !R::IS_LOGARITHM && self.weights.is_tiny() && self.matrices.is_none() && self.best.len() == LANES
    }

    /// What arrives from a frame, by the ways between `step` and the one before it. It adds to `scale` what it divides
    /// out, but for the [`top`](Weights::top) of weights that never change.
    #[inline(always)]
    pub(super) fn arrive<const TINY: bool>(
        &mut self,
        (sequence, step): (usize, usize),
        frame: &[f64],
        arrived: &mut [f64],
        scale: &mut LogScale,
    ) -> Result<(), Stop> {
        let (weights, odd) = (self.weights, step % 2 == 1);
        let values = match &mut self.matrices {
            Some(matrices) if !TINY => {
                let matrix = matrices.leading_to(sequence, step)?;
                for (value, &entry) in self.values.iter_mut().zip(&*weights.values) {
                    *value = if entry < 0.0 { entry } else { matrix[entry as usize] };
                }
                scale.add(weigh::<R>(&mut self.values));
                &self.values[..]
            }
            _ => &weights.values[..],
        };
        let needs_best = R::IS_SUM && R::IS_LOGARITHM;
        if needs_best {
            self.best.fill(Greatest::NONE);
            weights.gather::<Greatest, TINY>(values, (frame, frame), &mut self.best, !odd);
        }
        arrived.fill(if R::IS_SUM { 0.0 } else { R::NONE });
        weights.gather::<R, TINY>(values, (frame, if needs_best { &self.best } else { frame }), arrived, odd);

        if needs_best {
            let top = top(&self.best);
            arrived.iter_mut().zip(&self.best).for_each(|(sum, best)| *sum = (best - top) + sum.ln());
            scale.add(top);
        } else if R::IS_SUM {
            let sum = sum(frame);
            if !SUMS.contains(&sum) {
                // A power of two rounds nothing, and its logarithm is a product.
                let twos = (sum.to_bits() >> 52) as i64 - 1023;
                let factor = f64::from_bits(((1023 - twos) as u64) << 52);
                arrived.iter_mut().for_each(|total| *total *= factor);
                scale.add(twos as f64 * std::f64::consts::LN_2);
            }
        }
        Ok(())
    }
}

/// The sum of whole vectors.
#[inline(always)]
pub(super) fn sum(frame: &[f64]) -> f64 {
    let mut sums = [0.0; LANES / 2];
    for vector in frame.as_chunks::<LANES>().0 {
        (0..LANES / 2).for_each(|lane| sums[lane] += vector[lane] + vector[lane + LANES / 2]);
    }
    (sums[0] + sums[2]) + (sums[1] + sums[3])
}

/// Adds a step's earnings to what has arrived in each layer. `earned` is a whole row, whose padding means nothing.
#[inline(always)]
pub(super) fn earn<R: Ring>(frame: &mut [f64], earned: &[f64]) {
    let (earned, mut cells) = (earned.as_chunks::<LANES>().0, frame.as_chunks_mut::<LANES>().0);
    while let Some(row) = cells.split_off_mut(..earned.len()) {
        for (cells, &earned) in row.iter_mut().zip(earned) {
            (0..LANES).for_each(|lane| cells[lane] = R::total(cells[lane], earned[lane]));
        }
    }
}
