//! Filtering: each hidden state's share of the paths so far, on each step.
//!
//! There is no backward pass to prove that the floors of scaled numbers are negligible. So a second frame goes through
//! the same recurrence, and holds just the part of each cell that came from floors.

use std::ops::Range;

use super::answers::{Answers, LogSum};
use super::arithmetic::{LANES, LEAST_POSTERIOR, Log, LogScale, Overlap, Scaled, Semiring, earn, lift};
use super::observed::Observed;
use super::reader::Reader;
use super::stepper::{Stepper, run_steps};
use super::topology::Topology;
use super::trellis::Trellis;
use super::weights::Direction;
use crate::stop::Stop;

impl Trellis {
    /// Like [`posteriors`](Self::posteriors), but each step's shares are given only the steps up to it. Finishing counts
    /// on the last step alone.
    pub fn filter(&self, observed: Observed, first_rows: &[usize], shares: &mut [f64]) -> Result<Vec<f64>, Stop> {
        self.search(observed);
        let mut answers = Answers::new(first_rows, shares, self.topology.hidden_states, observed.steps());
        Filter::<Scaled>::solve_missing(self, observed, &mut answers)?;
        if answers.missing() > 0 {
            Filter::<Log>::solve_missing(self, observed, &mut answers)?;
        }
        Ok(answers.into_log_z())
    }
}

struct Filter<'a, S> {
    reader: Reader<'a>,
    stepper: Stepper<'a, S>,
    scale: LogScale,
    earned: Vec<f64>,
    frame: Vec<f64>,
    /// The part of each scaled cell that came from floors.
    floors: Vec<f64>,
    /// Room for one frame.
    spare: Vec<f64>,
}

impl<'a, S: Semiring> Filter<'a, S> {
    fn solve_missing(trellis: &'a Trellis, observed: Observed<'a>, answers: &mut Answers) -> Result<(), Stop> {
        let topology = &trellis.topology;
        let weights = trellis.weights::<S>(Direction::Forward);
        let reader = Reader::new(topology, weights, observed, answers.missing())?;
        let frame = vec![0.0; topology.frame_len];
        let mut filter = Self {
            stepper: Stepper::new(weights, observed.settings.backend),
            scale: LogScale::default(),
            earned: vec![0.0; reader.run_len * topology.places + LANES],
            floors: frame.clone(),
            spare: frame.clone(),
            frame,
            reader,
        };
        answers.solve_missing(&mut |sequence, shares| filter.solve(sequence, shares))
    }

    fn solve(&mut self, sequence: usize, shares: &mut [f64]) -> LogSum {
        let Reader { topology, observed, .. } = self.reader;
        self.reader.sequence = sequence;
        self.scale = self.stepper.weights.scale_of_steps(observed.steps());
        let mut ones = vec![0.0; topology.frame_len];
        lift::<S>(&mut ones);
        for run in self.reader.runs(0..observed.steps()) {
            self.reader.tick(run.len())?;
            let is_proven = run_steps::<S, _>(
                observed.settings.backend,
                #[inline(always)]
                || self.filter_run(run, &ones, shares),
            )?;
            if !is_proven {
                return Ok(None);
            }
        }
        let finishing = topology.finishing_frame::<S>(observed.timetable.last_stage(), &mut self.scale);
        Ok(self.write_shares(observed.steps() - 1, &finishing, shares).map(|overlap| overlap.log_z(self.scale)))
    }

    /// `ones` has the semiring's 1 in each cell.
    #[inline(always)]
    fn filter_run(&mut self, run: Range<usize>, ones: &[f64], shares: &mut [f64]) -> Result<bool, Stop> {
        let Topology { places, width, .. } = *self.reader.topology;
        self.reader.read_earnings::<S>(run.clone(), &mut self.earned, &mut self.scale)?;
        for (index, step) in run.enumerate() {
            if step == 0 {
                self.scale.add(self.reader.topology.begin::<S>(&mut self.frame));
                self.floors.fill(0.0);
            } else {
                self.arrive(step)?;
            }
            let earned = &self.earned[index * places..][..width];
            earn::<S>(&mut self.frame, earned);
            if !S::IS_LOGARITHM {
                earn::<S>(&mut self.floors, earned);
            }
            if self.write_shares(step, ones, shares).is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn arrive(&mut self, step: usize) -> Result<(), Stop> {
        let factor =
            self.stepper.arrive(self.reader.matrix(step)?, step, &self.frame, &mut self.spare, &mut self.scale);
        std::mem::swap(&mut self.frame, &mut self.spare);
        if const { !S::IS_LOGARITHM } {
            self.spare.fill(0.0);
            let values = self.stepper.values();
            self.stepper.weights.multiply::<S>(
                values,
                &self.floors,
                &self.floors,
                &mut self.spare,
                step.is_multiple_of(2),
            );
            self.floors.iter_mut().zip(&self.spare).for_each(|(floor, arrived)| *floor = arrived * factor);
        }
        Ok(())
    }

    /// Writes each hidden state's share of the frame times some `factors`, unless there is no path or the floors matter.
    #[inline(always)]
    fn write_shares(&mut self, step: usize, factors: &[f64], shares: &mut [f64]) -> Option<Overlap> {
        let doubt = if S::IS_LOGARITHM { 0.0 } else { Overlap::of::<S>(&self.floors, factors, &mut self.spare).sum };
        let overlap = Overlap::of::<S>(&self.frame, factors, &mut self.spare);
        if overlap.is_too_small() || doubt >= LEAST_POSTERIOR * overlap.sum {
            return None;
        }
        self.reader.topology.write_shares(&mut self.spare, overlap.sum, step, shares);
        Some(overlap)
    }
}
