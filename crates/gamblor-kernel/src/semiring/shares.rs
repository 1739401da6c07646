//! Each state's share of the sum of all paths: what leads up to a cell, times what can follow it.
//!
//! Scaled numbers are tried first. Where they would underflow they are rounded up, to [`FLOOR`](super::ring::FLOOR), so
//! both passes bound the truth from above. What a step's floor adds to the whole sum is then at most the floor times what
//! can follow that step. If that is next to nothing on every step, the answer is proven. If not, logarithms take over.

use std::ops::Range;

use super::pass::RingPass;
use super::ring::{LogScale, Logarithms, Ring, Scaled, weigh};
use super::step::{RingStepper, earn, sum};
use super::weights::LANES;
use super::{Observed, Trellis};
use crate::stop::Stop;

/// If the products on every step sum to this, the floors of 10¹⁵ cells together have less than the `LEAST_SHARE`.
const LEAST_OVERLAP: f64 = 1e-70;

/// A smaller share may be the floors' alone, so it is given as 0.
const LEAST_SHARE: f64 = 1e-48;

pub(super) fn shares(
    trellis: &Trellis,
    observed: Observed,
    first_rows: &[usize],
    shares: &mut [f64],
) -> Result<Vec<f64>, Stop> {
    let (mut scaled, mut logarithms) = (None, None);
    let len = observed.timetable.steps() * trellis.states;
    let mut solve = |(sequence, &row): (usize, &usize)| {
        let shares = &mut shares[row * trellis.states..][..len];
        let mut total =
            Both::<Scaled>::in_place(&mut scaled, trellis, observed, first_rows.len())?.solve(sequence, shares)?;
        if total.is_none() {
            // Only a short sequence is worth the memory of both.
            scaled.take_if(|_| len > 1 << 12);
            total = Both::<Logarithms>::in_place(&mut logarithms, trellis, observed, first_rows.len())?
                .solve(sequence, shares)?;
            logarithms.take_if(|_| len > 1 << 12);
        }
        if total.is_none() {
            shares.fill(0.0);
        }
        Ok(total.unwrap_or(f64::NEG_INFINITY))
    };
    first_rows.iter().enumerate().map(&mut solve).collect()
}

/// The passes in both directions.
struct Both<'a, R> {
    forward: RingPass<'a, R>,
    backward: RingStepper<'a, R>,
    /// What can follow each cell of the step that is next, less its own earnings; and room for two more such frames.
    onward: Vec<f64>,
}

impl<'a, R: Ring> Both<'a, R> {
    fn in_place<'s>(
        slot: &'s mut Option<Self>,
        trellis: &'a Trellis,
        observed: Observed<'a>,
        sequences: usize,
    ) -> Result<&'s mut Self, Stop> {
        if let Some(both) = slot {
            return Ok(both);
        }
        let forward = RingPass::new(trellis, observed, sequences)?;
        let backward = RingStepper::new(trellis, &observed, true, forward.frame_len);
        Ok(slot.insert(Self { onward: vec![0.0; 3 * forward.frame_len], forward, backward }))
    }

    /// The logarithm of the sum, or `None` if it has no path or is too small for the ring.
    fn solve(&mut self, sequence: usize, shares: &mut [f64]) -> Result<Option<f64>, Stop> {
        let (mut end, frame_len) = (self.forward.observed.timetable.steps(), self.forward.frame_len);
        self.forward.turn_to(sequence);
        self.forward.hold(end - 1)?;
        let (mut scale, (onward, products)) = (self.forward.scale, self.onward.split_at_mut(frame_len));
        self.forward.finishes(onward);
        scale.add(weigh::<R>(onward));
        let (overlap, top) = multiply::<R>(self.forward.frame(end - 1), onward, &mut products[..frame_len]);
        scale.add(top);
        scale.add(overlap.ln());
        while end > 0 {
            self.forward.hold(end - 1)?;
            let steps = self.forward.held.start.max(end.saturating_sub(self.forward.run_len()))..end;
            end = steps.start;
            self.forward.tick(steps.len())?;
            let backend = self.forward.observed.settings.backend;
            let is_sure = backend.run(
                #[inline(always)]
                || match !R::IS_LOGARITHM && self.backward.is_tiny() && self.forward.trellis.state_of.is_none() {
                    true => self.run::<true>(steps, shares),
                    false => self.run::<false>(steps, shares),
                },
            )?;
            if !is_sure {
                return Ok(None);
            }
        }
        Ok(Some(scale.get()))
    }

    /// Writes the shares of some steps, last first, and says whether they can be trusted.
    #[inline(always)]
    fn run<const TINY: bool>(&mut self, steps: Range<usize>, shares: &mut [f64]) -> Result<bool, Stop> {
        let Self { forward, backward, onward } = self;
        let (trellis, places) = (forward.trellis, forward.trellis.model().places);
        let (width, frame_len) = if TINY { (LANES, LANES) } else { (forward.width, forward.frame_len) };
        let (frames, earned) = (forward.frames_from(steps.start), forward.earned_from(steps.start));
        let (onward, rest) = onward.split_at_mut(frame_len);
        let (after, products) = rest[..2 * frame_len].split_at_mut(frame_len);
        for (index, step) in steps.enumerate().rev() {
            let (overlap, _) = multiply::<R>(&frames[index * frame_len..][..frame_len], onward, products);
            if overlap < LEAST_OVERLAP {
                return Ok(false);
            }
            let (row, factor) = (&mut shares[step * trellis.states..][..trellis.states], 1.0 / overlap);
            let (first, others) = products.split_at_mut(width);
            for layer in others.chunks_exact(width) {
                first.iter_mut().zip(layer).for_each(|(sum, product)| *sum += product);
            }
            first
                .iter_mut()
                .for_each(|share| *share = if *share * factor < LEAST_SHARE { 0.0 } else { *share * factor });
            match &trellis.state_of {
                Some(state_of) if !TINY => {
                    row.fill(0.0);
                    state_of.iter().zip(first).for_each(|(&state, share)| row[state as usize] += *share);
                }
                _ => row.copy_from_slice(&first[..places]),
            }
            if step > 0 {
                after.copy_from_slice(onward);
                earn::<R>(after, &earned[index * places..][..width]);
                backward.arrive::<TINY>((forward.sequence, step), after, onward, &mut LogScale::default())?;
            }
        }
        Ok(true)
    }
}

/// Writes each cell's product as a plain number. Returns their sum, and the logarithm of what was divided out.
#[inline(always)]
fn multiply<R: Ring>(so_far: &[f64], onward: &[f64], products: &mut [f64]) -> (f64, f64) {
    let vectors = so_far.as_chunks::<LANES>().0.iter().zip(onward.as_chunks::<LANES>().0);
    for (products, (&so_far, &onward)) in products.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
        (0..LANES).for_each(|lane| products[lane] = R::times(so_far[lane], onward[lane]));
    }
    let top = if R::IS_LOGARITHM { weigh::<Scaled>(products) } else { 0.0 };
    (sum(products), top)
}
