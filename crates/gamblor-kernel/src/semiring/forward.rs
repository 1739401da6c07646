//! The forward pass. It holds a segment of frames, and can compute any earlier one again from its checkpoint.

use std::ops::Range;

use super::arithmetic::{LANES, LogScale, Semiring, earn};
use super::observed::Observed;
use super::reader::Reader;
use super::stepper::{Stepper, run_steps};
use super::topology::{Candidate, Topology};
use super::trellis::Trellis;
use super::weights::Direction;
use crate::meter::Meter;
use crate::simd::Buffer;
use crate::stop::Stop;

pub(super) struct ForwardPass<'a, S> {
    pub(super) reader: Reader<'a>,
    stepper: Stepper<'a, S>,
    frame_len: usize,
    held: Range<usize>,
    /// The frame before the first step held, and then the frame of each.
    frames: Buffer<f64>,
    /// What each place earns on each step held, and a vector of padding.
    earned: Buffer<f64>,
    /// The last frame of each segment so far.
    checkpoints: Vec<f64>,
    /// What was divided out on the way to the last of those.
    pub(super) scale: LogScale,
}

impl<'a, S: Semiring> ForwardPass<'a, S> {
    /// For going forwards and then backwards through this many sequences.
    pub(super) fn new(trellis: &'a Trellis, observed: Observed<'a>, sequences: usize) -> Result<Self, Stop> {
        let topology = &trellis.topology;
        let weights = trellis.weights::<S>(Direction::Forward);
        let mut reader = Reader::new(topology, weights, observed, 2 * sequences)?;
        if reader.segment_len < observed.steps() {
            // Going back computes the forward frames again.
            reader.meter = Meter::new(3 * sequences * observed.steps());
        }
        Ok(Self {
            stepper: Stepper::new(weights, observed.settings.backend),
            frame_len: topology.frame_len,
            held: 0..0,
            frames: Buffer::zeroed((reader.segment_len + 1) * topology.frame_len)?,
            earned: Buffer::zeroed(reader.segment_len * topology.places + LANES)?,
            checkpoints: Vec::new(),
            scale: LogScale::default(),
            reader,
        })
    }

    /// Runs through a sequence, and returns its last frame.
    pub(super) fn run(&mut self, sequence: usize) -> Result<&[f64], Stop> {
        let steps = self.reader.observed.steps();
        self.reader.sequence = sequence;
        self.held = 0..0;
        self.scale = self.stepper.weights.scale_of_steps(steps);
        self.checkpoints.clear();
        self.hold(steps - 1)?;
        Ok(self.frame(steps - 1))
    }

    /// The frame of a step that is held.
    #[inline(always)]
    pub(super) fn frame(&self, step: usize) -> &[f64] {
        &self.frames[(step + 1 - self.held.start) * self.frame_len..][..self.frame_len]
    }

    /// What each place earns on a step that is held, padded to whole vectors.
    #[inline(always)]
    pub(super) fn earned(&self, step: usize) -> &[f64] {
        let Topology { places, width, .. } = *self.reader.topology;
        &self.earned[(step - self.held.start) * places..][..width]
    }

    /// Visits each cell of the step before that has an edge into a cell of this `step`.
    #[inline]
    pub(super) fn predecessors(&mut self, step: usize, cell: usize, visit: impl FnMut(Candidate)) -> Result<(), Stop> {
        self.hold(step)?;
        let topology = self.reader.topology;
        let before = &self.frames[(step - self.held.start) * self.frame_len..];
        topology.predecessors(cell, before, self.reader.matrix(step)?, visit);
        Ok(())
    }

    /// Makes it hold the segment that has this step.
    #[inline]
    pub(super) fn hold(&mut self, step: usize) -> Result<(), Stop> {
        while !self.held.contains(&step) {
            self.compute((step / self.reader.segment_len).min(self.finished_segments()))?;
        }
        Ok(())
    }

    /// For going backwards: holds a run of steps that ends just before `end`, counts it as done, and returns it.
    pub(super) fn hold_run_before(&mut self, end: usize) -> Result<Range<usize>, Stop> {
        self.hold(end - 1)?;
        let run = end.saturating_sub(self.reader.run_len).max(self.held.start)..end;
        self.reader.tick(run.len())?;
        Ok(run)
    }

    fn finished_segments(&self) -> usize {
        self.checkpoints.len() / self.frame_len
    }

    #[inline(never)]
    fn compute(&mut self, segment: usize) -> Result<(), Stop> {
        let frame_len = self.frame_len;
        let is_new = segment == self.finished_segments();
        if !is_new {
            self.reader.observed.settings.count_replay();
        }
        if let Some(before) = segment.checked_sub(1) {
            self.frames[..frame_len].copy_from_slice(&self.checkpoints[before * frame_len..][..frame_len]);
        }
        let first = segment * self.reader.segment_len;
        self.held = first..self.reader.observed.steps().min(first + self.reader.segment_len);
        let mut scale = self.scale;
        for run in self.reader.runs(self.held.clone()) {
            self.reader.tick(run.len())?;
            scale = run_steps::<S, _>(
                self.reader.observed.settings.backend,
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
        let Topology { places, width, frame_len, .. } = *self.reader.topology;
        let skipped = run.start - self.held.start;
        let earned = &mut self.earned[skipped * places..];
        self.reader.read_earnings::<S>(run.clone(), earned, &mut scale)?;
        let mut frames = self.frames[skipped * frame_len..].chunks_exact_mut(frame_len);
        let mut before = &*frames.next().expect("there is room for the frame before");
        for (index, (step, frame)) in run.zip(frames).enumerate() {
            if step == 0 {
                scale.add(self.reader.topology.begin::<S>(frame));
            } else {
                self.stepper.arrive(self.reader.matrix(step)?, step, before, frame, &mut scale);
            }
            earn::<S>(frame, &earned[index * places..][..width]);
            before = frame;
        }
        Ok(scale)
    }
}
