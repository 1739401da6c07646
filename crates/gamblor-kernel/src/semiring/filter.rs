//! Filtering: each hidden state's share of the paths so far, on each step.
//!
//! There is no backward pass to prove that the floors of scaled numbers are negligible. So a second frame goes through
//! the same recurrence, and holds just the part of each cell that came from floors.

use std::ops::Range;

use super::arithmetic::{LANES, LEAST_POSTERIOR, Log, LogScale, Overlap, Scaled, Semiring, earn, lift};
use super::forward::{begin, read_earnings};
use super::observed::{Matrices, Observed};
use super::segments::{Segments, transitions_into};
use super::stepper::{Stepper, run_steps};
use super::topology::Topology;
use super::trellis::Trellis;
use super::weights::{Direction, StepWeights};
use crate::meter::Meter;
use crate::stop::Stop;

impl Trellis {
    /// Like [`posteriors`](Self::posteriors), but each step's shares are given only the steps up to it. Finishing counts
    /// on the last step alone.
    pub fn filter(&self, observed: Observed, first_rows: &[usize], shares: &mut [f64]) -> Result<Vec<f64>, Stop> {
        self.search(observed);
        let states = self.topology.hidden_states;
        let meter = Meter::new(first_rows.len() * observed.steps());
        let mut scaled = Filter::<Scaled>::new(self, observed, &meter)?;
        let solve = |(sequence, row): (usize, &usize)| {
            let shares = &mut shares[row * states..][..observed.steps() * states];
            let mut log_z = scaled.solve(sequence, shares)?;
            if log_z.is_none() {
                log_z = Filter::<Log>::new(self, observed, &meter)?.solve(sequence, shares)?;
            }
            if log_z.is_none() {
                shares.fill(0.0);
            }
            Ok(log_z.unwrap_or(f64::NEG_INFINITY))
        };
        first_rows.iter().enumerate().map(solve).collect()
    }
}

struct Filter<'a, S> {
    topology: &'a Topology,
    observed: Observed<'a>,
    meter: &'a Meter,
    segments: Segments,
    weights: &'a StepWeights,
    stepper: Stepper<S>,
    matrices: Matrices<'a>,
    scale: LogScale,
    earned: Vec<f64>,
    frame: Vec<f64>,
    /// The part of each scaled cell that came from floors.
    floors: Vec<f64>,
    /// Room for one frame.
    spare: Vec<f64>,
    /// The semiring's 1 in each cell.
    ones: Vec<f64>,
}

impl<'a, S: Semiring> Filter<'a, S> {
    fn new(trellis: &'a Trellis, observed: Observed<'a>, meter: &'a Meter) -> Result<Self, Stop> {
        let topology = &trellis.topology;
        let weights = trellis.weights::<S>(Direction::Forward);
        let segments = Segments::new(topology, weights, &observed)?;
        let frame = vec![0.0; topology.frame_len];
        let mut ones = frame.clone();
        lift::<S>(&mut ones);
        Ok(Self {
            topology,
            observed,
            meter,
            segments,
            weights,
            stepper: Stepper::new(observed.settings.backend),
            matrices: Matrices::new(&observed, topology.hidden_states),
            scale: LogScale::default(),
            earned: vec![0.0; segments.run_len * topology.places + LANES],
            floors: frame.clone(),
            spare: frame.clone(),
            frame,
            ones,
        })
    }

    /// The logarithm of the sum, or `None` if there is no path or the sum is too small for the semiring.
    fn solve(&mut self, sequence: usize, shares: &mut [f64]) -> Result<Option<f64>, Stop> {
        self.scale = LogScale::default();
        for run in self.segments.all_runs() {
            self.meter.tick(run.len(), self.segments.step_cost, self.observed.rewards)?;
            let is_proven = run_steps::<S, _>(
                self.observed.settings.backend,
                #[inline(always)]
                || self.filter_run(sequence, run, shares),
            )?;
            if !is_proven {
                return Ok(None);
            }
        }
        let mut finishing = self.topology.finishing_frame(self.observed.last_stage());
        self.scale.add(lift::<S>(&mut finishing));
        let last_row = shares.len() - self.topology.hidden_states;
        let overlap = write_shares::<S>(
            self.topology,
            &self.frame,
            &self.floors,
            &finishing,
            &mut self.spare,
            &mut shares[last_row..],
        );
        Ok(overlap.map(|overlap| overlap.log_z(self.scale)))
    }

    #[inline(always)]
    fn filter_run(&mut self, sequence: usize, run: Range<usize>, shares: &mut [f64]) -> Result<bool, Stop> {
        let Topology { places, width, hidden_states, .. } = *self.topology;
        read_earnings::<S>(&self.observed, sequence, run.clone(), places, &mut self.earned, &mut self.scale)?;
        self.scale.add(self.weights.log_scale * transitions_into(&run));
        for (index, step) in run.enumerate() {
            if step == 0 {
                self.scale.add(begin::<S>(self.topology, &mut self.frame));
                self.floors.fill(0.0);
            } else {
                self.arrive(sequence, step)?;
            }
            let earned = &self.earned[index * places..][..width];
            earn::<S>(&mut self.frame, earned);
            if !S::IS_LOGARITHM {
                earn::<S>(&mut self.floors, earned);
            }
            let shares = &mut shares[step * hidden_states..][..hidden_states];
            if write_shares::<S>(self.topology, &self.frame, &self.floors, &self.ones, &mut self.spare, shares)
                .is_none()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn arrive(&mut self, sequence: usize, step: usize) -> Result<(), Stop> {
        self.stepper.load(self.weights, self.matrices.leading_to(sequence, step)?, &mut self.scale);
        let factor = self.stepper.arrive(self.weights, step, &self.frame, &mut self.spare, &mut self.scale);
        std::mem::swap(&mut self.frame, &mut self.spare);
        if const { !S::IS_LOGARITHM } {
            self.spare.fill(0.0);
            let values = self.stepper.values(self.weights);
            self.weights.multiply::<S>(values, &self.floors, &self.floors, &mut self.spare, step.is_multiple_of(2));
            self.floors.iter_mut().zip(&self.spare).for_each(|(floor, arrived)| *floor = arrived * factor);
        }
        Ok(())
    }
}

/// Writes each hidden state's share of a `frame` times some `factors`, unless there is no path or the floors matter.
#[inline(always)]
fn write_shares<S: Semiring>(
    topology: &Topology,
    frame: &[f64],
    floors: &[f64],
    factors: &[f64],
    products: &mut [f64],
    shares: &mut [f64],
) -> Option<Overlap> {
    let doubt = if S::IS_LOGARITHM { 0.0 } else { Overlap::of::<S>(floors, factors, products).sum };
    let overlap = Overlap::of::<S>(frame, factors, products);
    if overlap.is_too_small() || doubt >= LEAST_POSTERIOR * overlap.sum {
        return None;
    }
    topology.write_shares(products, overlap.sum, shares);
    Some(overlap)
}
