//! The forward pass. It holds a segment of frames, and can compute any earlier one again from its checkpoint.

use std::ops::Range;

use super::arithmetic::{LANES, LogScale, Semiring, earn, lift, lift_rows};
use super::observed::{Matrices, Observed};
use super::segments::{Segments, transitions_into};
use super::stepper::{Stepper, run_steps};
use super::topology::Topology;
use super::trellis::Trellis;
use super::weights::{Direction, StepWeights};
use crate::meter::Meter;
use crate::simd::Buffer;
use crate::stop::Stop;

pub(super) struct ForwardPass<'a, S> {
    pub(super) topology: &'a Topology,
    pub(super) observed: Observed<'a>,
    pub(super) sequence: usize,
    pub(super) segments: Segments,
    weights: &'a StepWeights,
    stepper: Stepper<S>,
    matrices: Matrices<'a>,
    held: Range<usize>,
    /// The frame before the first step held, and then the frame of each.
    frames: Buffer<f64>,
    /// What each place earns on each step held, and a vector of padding.
    earned: Buffer<f64>,
    /// The last frame of each segment so far.
    checkpoints: Vec<f64>,
    /// What was divided out on the way to the last of those.
    pub(super) scale: LogScale,
    meter: Meter,
}

impl<'a, S: Semiring> ForwardPass<'a, S> {
    /// For going forwards and then backwards through this many sequences.
    pub(super) fn new(trellis: &'a Trellis, observed: Observed<'a>, sequences: usize) -> Result<Self, Stop> {
        let topology = &trellis.topology;
        let weights = trellis.weights::<S>(Direction::Forward);
        let segments = Segments::new(topology, weights, &observed)?;
        let passes = if segments.len < observed.steps() { 3 } else { 2 };
        Ok(Self {
            topology,
            observed,
            sequence: 0,
            segments,
            weights,
            stepper: Stepper::new(observed.settings.backend),
            matrices: Matrices::new(&observed, topology.hidden_states),
            held: 0..0,
            frames: Buffer::zeroed((segments.len + 1) * topology.frame_len)?,
            earned: Buffer::zeroed(segments.len * topology.places + LANES)?,
            checkpoints: Vec::new(),
            scale: LogScale::default(),
            meter: Meter::new(sequences * observed.steps() * passes),
        })
    }

    pub(super) fn turn_to(&mut self, sequence: usize) {
        self.sequence = sequence;
        self.held = 0..0;
        self.scale = LogScale::default();
        self.checkpoints.clear();
    }

    /// The frame of a step that is held.
    #[inline(always)]
    pub(super) fn frame(&self, step: usize) -> &[f64] {
        &self.frames[(step + 1 - self.held.start) * self.topology.frame_len..][..self.topology.frame_len]
    }

    /// The frame of the step before one that is held.
    #[inline(always)]
    pub(super) fn frame_before(&self, step: usize) -> &[f64] {
        &self.frames[(step - self.held.start) * self.topology.frame_len..][..self.topology.frame_len]
    }

    /// What each place earns on a step that is held, padded to whole vectors.
    #[inline(always)]
    pub(super) fn earned(&self, step: usize) -> &[f64] {
        &self.earned[(step - self.held.start) * self.topology.places..][..self.topology.width]
    }

    /// Counts some steps of any pass as done.
    pub(super) fn tick(&self, steps: usize) -> Result<(), Stop> {
        self.meter.tick(steps, self.segments.step_cost, self.observed.rewards)
    }

    /// Makes it hold the segment that has this step.
    #[inline]
    pub(super) fn hold(&mut self, step: usize) -> Result<(), Stop> {
        while !self.held.contains(&step) {
            self.compute((step / self.segments.len).min(self.finished_segments()))?;
        }
        Ok(())
    }

    fn finished_segments(&self) -> usize {
        self.checkpoints.len() / self.topology.frame_len
    }

    #[inline(never)]
    fn compute(&mut self, segment: usize) -> Result<(), Stop> {
        let frame_len = self.topology.frame_len;
        let is_new = segment == self.finished_segments();
        if !is_new {
            self.observed.settings.forced.witness.inspect(|witness| witness.see_replay());
        }
        if let Some(before) = segment.checked_sub(1) {
            self.frames[..frame_len].copy_from_slice(&self.checkpoints[before * frame_len..][..frame_len]);
        }
        self.held = self.segments.steps(segment);
        let mut scale = self.scale;
        for run in self.segments.runs(segment) {
            self.tick(run.len())?;
            scale = run_steps::<S, _>(
                self.observed.settings.backend,
                #[inline(always)]
                || self.compute_run(run, scale),
            )?;
        }
        if is_new {
            self.scale = scale;
            self.checkpoints.extend_from_slice(&self.frames[self.held.len() * frame_len..][..frame_len]);
        }
        Ok(())
    }

    #[inline(always)]
    fn compute_run(&mut self, run: Range<usize>, mut scale: LogScale) -> Result<LogScale, Stop> {
        let Topology { places, width, frame_len, .. } = *self.topology;
        let skipped = run.start - self.held.start;
        let earned = &mut self.earned[skipped * places..];
        read_earnings::<S>(&self.observed, self.sequence, run.clone(), places, earned, &mut scale)?;
        scale.add(self.weights.log_scale * transitions_into(&run));
        let mut frames = self.frames[skipped * frame_len..].chunks_exact_mut(frame_len);
        let mut before = &*frames.next().expect("there is room for the frame before");
        for (index, (step, frame)) in run.zip(frames).enumerate() {
            if step == 0 {
                scale.add(begin::<S>(self.topology, frame));
            } else {
                self.stepper.load(self.weights, self.matrices.leading_to(self.sequence, step)?, &mut scale);
                self.stepper.arrive(self.weights, step, before, frame, &mut scale);
            }
            earn::<S>(frame, &earned[index * places..][..width]);
            before = frame;
        }
        Ok(scale)
    }
}

/// Writes a run's rewards in the semiring's numbers, and a vector of padding. What is divided out goes to `scale`.
#[inline(always)]
pub(super) fn read_earnings<S: Semiring>(
    observed: &Observed,
    sequence: usize,
    run: Range<usize>,
    places: usize,
    earned: &mut [f64],
    scale: &mut LogScale,
) -> Result<(), Stop> {
    let (rows, padding) = earned.split_at_mut(run.len() * places);
    observed.read_rewards(sequence, run, rows)?;
    lift_rows::<S>(rows, places, scale);
    // The last row's padding is read, and must not make NaN of anything.
    padding[..LANES].fill(0.0);
    Ok(())
}

/// Writes what arrives on step 0, and returns the logarithm of what was divided out.
#[inline(never)]
pub(super) fn begin<S: Semiring>(topology: &Topology, frame: &mut [f64]) -> f64 {
    topology.begin(frame);
    lift::<S>(frame)
}
