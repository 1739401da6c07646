//! The forward pass, which holds a segment of frames and can have any earlier one again from its checkpoint.

use std::ops::Range;

use super::ring::{LogScale, Ring, weigh};
use super::step::{RingStepper, earn, read_rewards, weigh_rows};
use super::weights::LANES;
use super::{BEGINNING, Observed, Trellis};
use crate::meter::Meter;
use crate::simd::Buffer;
use crate::stop::Stop;

/// A segment of this many bytes stays in cache.
const SEGMENT_BYTES: usize = 128 << 10;

/// Every frame is kept if they take at most `LARGE` bytes, and a vector takes `DEAR` operations, more than storing it.
const DEAR: usize = 32;
const LARGE: usize = 256 << 20;

/// Steps are computed about this many vector operations at a time, between which the source may be polled.
const RUN_COST: usize = 1 << 16;

pub(super) struct RingPass<'a, R> {
    pub(super) trellis: &'a Trellis,
    pub(super) observed: Observed<'a>,
    pub(super) sequence: usize,
    /// The places in whole vectors, and that for each layer.
    pub(super) width: usize,
    pub(super) frame_len: usize,
    stepper: RingStepper<'a, R>,
    segment: usize,
    pub(super) held: Range<usize>,
    /// The frame before the first held, and then each of those.
    frames: Buffer<f64>,
    /// What each place earns on each step held, and a vector of padding.
    earned: Buffer<f64>,
    /// Working space for making those.
    tops: Vec<f64>,
    /// The last frame of each segment so far.
    checkpoints: Vec<f64>,
    /// What was divided out on the way to the last of those.
    pub(super) scale: LogScale,
    meter: Meter,
}

impl<'a, R: Ring> RingPass<'a, R> {
    /// For going forwards and then backwards through this many sequences.
    pub(super) fn new(trellis: &'a Trellis, observed: Observed<'a>, sequences: usize) -> Result<Self, Stop> {
        let (model, steps, settings) = (trellis.model(), observed.timetable.steps(), observed.settings);
        let width = model.places.next_multiple_of(LANES);
        let frame_len = model.states.len() * width;
        let each = (frame_len + model.places) * size_of::<f64>();
        let bytes = |segment: usize| (segment as u64 + (steps / segment) as u64 / 2 + 4).saturating_mul(each as u64);
        let stepper = RingStepper::new(trellis, &observed, false, frame_len);
        let is_dear = stepper.weights.cost * LANES >= DEAR * frame_len && bytes(steps) <= LARGE as u64;
        let segment = match settings.forced.segment {
            Some(segment) => segment,
            None if is_dear && (settings.afford)(bytes(steps)) => steps,
            None => steps.isqrt().max(SEGMENT_BYTES / each),
        };
        let segment = segment.min(steps);
        if !(settings.afford)(bytes(segment)) {
            return Err(Stop::Memory(bytes(segment)));
        }
        Ok(Self {
            trellis,
            observed,
            sequence: 0,
            width,
            frame_len,
            stepper,
            segment,
            held: 0..0,
            frames: Buffer::zeroed((segment + 1) * frame_len)?,
            earned: Buffer::zeroed(segment * model.places + LANES)?,
            tops: Vec::new(),
            checkpoints: Vec::new(),
            scale: LogScale::default(),
            meter: Meter::new(sequences * steps * if segment < steps { 3 } else { 2 }),
        })
    }

    pub(super) fn turn_to(&mut self, sequence: usize) {
        (self.sequence, self.held, self.scale) = (sequence, 0..0, LogScale::default());
        self.checkpoints.clear();
    }

    /// The frames of the steps held, from this one on.
    #[inline]
    pub(super) fn frames_from(&self, step: usize) -> &[f64] {
        &self.frames[(step + 1 - self.held.start) * self.frame_len..]
    }

    #[inline]
    pub(super) fn frame(&self, step: usize) -> &[f64] {
        &self.frames_from(step)[..self.frame_len]
    }

    #[inline]
    pub(super) fn earned_from(&self, step: usize) -> &[f64] {
        &self.earned[(step - self.held.start) * self.trellis.model().places..]
    }

    /// How many steps to take between two calls of [`tick`](Self::tick).
    pub(super) fn run_len(&self) -> usize {
        RUN_COST.div_ceil(self.stepper.weights.cost + self.frame_len / LANES)
    }

    pub(super) fn tick(&self, steps: usize) -> Result<(), Stop> {
        self.meter.tick(steps, self.stepper.weights.cost + self.frame_len / LANES, self.observed.rewards)
    }

    /// Makes it hold the segment that has this step.
    #[inline]
    pub(super) fn hold(&mut self, step: usize) -> Result<(), Stop> {
        while !self.held.contains(&step) {
            self.compute((step / self.segment).min(self.checkpoints.len() / self.frame_len))?;
        }
        Ok(())
    }

    /// What finishing adds to each cell of the last step, as a logarithm.
    pub(super) fn finishes(&self, frame: &mut [f64]) {
        let (model, timetable) = (self.trellis.model(), self.observed.timetable);
        let stage = timetable.stage_on(timetable.steps() - 1);
        frame.fill(f64::NEG_INFINITY);
        let may_finish =
            |place: &usize| stage.final_places.as_ref().is_none_or(|last| last.binary_search(place).is_ok());
        for place in (0..model.places).filter(may_finish) {
            stage.final_states.iter().for_each(|layer| frame[layer * self.width + place] = model.end_weight(place));
        }
    }

    #[inline(never)]
    fn compute(&mut self, segment: usize) -> Result<(), Stop> {
        let (frame_len, first) = (self.frame_len, segment * self.segment);
        let (end, is_new) =
            (self.observed.timetable.steps().min(first + self.segment), self.checkpoints.len() == segment * frame_len);
        if !is_new {
            self.observed.settings.forced.witness.inspect(|witness| witness.see_replay());
        }
        if let Some(before) = segment.checked_sub(1) {
            self.frames[..frame_len].copy_from_slice(&self.checkpoints[before * frame_len..][..frame_len]);
        }
        self.held = first..end;
        let (mut scale, places, run_len) = (self.scale, self.trellis.model().places, self.run_len());
        for steps in (first..end).step_by(run_len).map(|step| step..end.min(step + run_len)) {
            self.tick(steps.len())?;
            let earned = &mut self.earned[(steps.start - first) * places..];
            read_rewards(&self.observed, self.sequence, steps.clone(), places, earned)?;
            let backend = self.observed.settings.backend;
            scale = backend.run(
                #[inline(always)]
                || match !R::IS_LOGARITHM && self.stepper.is_tiny() {
                    true => self.run::<true>(steps, scale),
                    false => self.run::<false>(steps, scale),
                },
            )?;
        }
        if is_new {
            self.scale = scale;
            self.checkpoints.extend_from_slice(&self.frames[(end - first) * frame_len..][..frame_len]);
        }
        Ok(())
    }

    #[inline(always)]
    fn run<const TINY: bool>(&mut self, steps: Range<usize>, mut scale: LogScale) -> Result<LogScale, Stop> {
        let (model, skipped) = (self.trellis.model(), steps.start - self.held.start);
        let (places, (width, frame_len)) =
            (model.places, if TINY { (LANES, LANES) } else { (self.width, self.frame_len) });
        let earned = &mut self.earned[skipped * places..];
        if R::IS_SUM {
            weigh_rows::<R, TINY>(earned, (steps.len(), places), &mut self.tops, &mut scale);
            scale.add(self.stepper.weights.top * (steps.end - steps.start.max(1)) as f64);
        }
        // The last row's padding is read, and must not make NaN of anything.
        earned[steps.len() * places..][..LANES].fill(0.0);
        let mut frames = self.frames[skipped * frame_len..].chunks_exact_mut(frame_len);
        let mut before = &*frames.next().expect("there is room for the frame before");
        for (index, (step, frame)) in steps.zip(frames).enumerate() {
            if step > 0 {
                self.stepper.arrive::<TINY>((self.sequence, step), before, frame, &mut scale)?;
            } else {
                scale.add(begin::<R>(self.trellis, width, frame));
            }
            earn::<R>(frame, &earned[index * places..][..width]);
            before = frame;
        }
        Ok(scale)
    }
}

/// Writes what arrives on step 0, and returns the logarithm of what was divided out.
#[inline(never)]
fn begin<R: Ring>(trellis: &Trellis, width: usize, frame: &mut [f64]) -> f64 {
    let model = trellis.model();
    frame.fill(f64::NEG_INFINITY);
    for each in &model.arcs[BEGINNING] {
        (0..model.places).for_each(|place| frame[each.to * width + place] = model.begin_weight(place));
    }
    weigh::<R>(frame)
}
