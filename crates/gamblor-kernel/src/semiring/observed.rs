//! The sequences that a question is about, and reading them.

use std::borrow::Cow;
use std::ops::Range;

use crate::model::Timetable;
use crate::settings::Settings;
use crate::source::RewardRows;
use crate::stop::Stop;

/// One or more sequences with one timetable, whose steps follow one another in the sources.
#[derive(Clone, Copy)]
pub struct Observed<'a> {
    /// Step 0 has the first list of arcs, and the others the second. Only finishes on the last step count.
    pub timetable: &'a Timetable,
    /// A reward for each place.
    pub rewards: &'a dyn RewardRows<f64>,
    /// If the weights change: for each step but a sequence's last, the matrix that leads to the next, from × to.
    pub matrices: Option<&'a dyn RewardRows<f64>>,
    /// How the work is done.
    pub settings: Settings<'a>,
}

impl Observed<'_> {
    /// The steps of each sequence.
    #[inline]
    pub(super) fn steps(&self) -> usize {
        self.timetable.steps()
    }

    /// Fills `rows` with the rewards of some of a sequence's steps. What their gates do not admit is closed.
    pub(super) fn read_rewards(&self, sequence: usize, steps: Range<usize>, rows: &mut [f64]) -> Result<(), Stop> {
        let places = rows.len() / steps.len();
        let block = self.rewards.block_steps();
        let origin = sequence * self.steps();
        for (first, rows) in steps.clone().step_by(block).zip(rows.chunks_mut(block * places)) {
            rows.copy_from_slice(&self.rewards.rows(origin + first..origin + steps.end.min(first + block))?);
        }
        self.close_gates(steps, places, rows);
        Ok(())
    }

    fn close_gates(&self, steps: Range<usize>, places: usize, rows: &mut [f64]) {
        let mut step = steps.start;
        let mut near = 0;
        while step < steps.end {
            let (run, stage) = self.timetable.run_on(step, &mut near);
            let end = run.end.min(steps.end);
            if stage.gate.is_some() {
                let cells = rows[(step - steps.start) * places..(end - steps.start) * places].iter_mut().enumerate();
                cells
                    .filter(|(cell, _)| !stage.admits(cell % places))
                    .for_each(|(_, reward)| *reward = f64::NEG_INFINITY);
            }
            step = end;
        }
    }
}

/// Hands out the matrices of weights that change. It reads ahead, in the direction in which they are asked for.
pub(super) struct Matrices<'a> {
    source: Option<&'a dyn RewardRows<f64>>,
    steps: usize,
    /// The numbers in a matrix.
    size: usize,
    held: Range<usize>,
    block: Cow<'a, [f64]>,
}

impl<'a> Matrices<'a> {
    pub(super) fn new(observed: &Observed<'a>, hidden_states: usize) -> Self {
        let size = hidden_states * hidden_states;
        Self { source: observed.matrices, steps: observed.steps(), size, held: 0..0, block: Cow::default() }
    }

    /// The matrix that leads to `step`, and any that follow it in memory; or `None` if the weights never change.
    #[inline]
    pub(super) fn leading_to(&mut self, sequence: usize, step: usize) -> Result<Option<&[f64]>, Stop> {
        let Some(source) = self.source else { return Ok(None) };
        let origin = sequence * self.steps;
        let row = origin + step - 1;
        if !self.held.contains(&row) {
            let ahead = source.block_steps();
            let is_going_back = row + 1 == self.held.start;
            let rows = match is_going_back {
                true => origin + step.saturating_sub(ahead)..row + 1,
                false => row..(row + ahead).min(origin + self.steps - 1),
            };
            self.block = source.rows(rows.clone())?;
            self.held = rows;
        }
        Ok(Some(&self.block[(row - self.held.start) * self.size..]))
    }
}
