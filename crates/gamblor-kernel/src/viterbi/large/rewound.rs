//! A pass that has run through every step, and is then read from the last step to the first.

use super::checkpoints::Checkpoints;
use super::cone::Cone;
use super::pass::Pass;
use super::schedule::Schedule;
use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;
use crate::viterbi::feed::Direction;
use crate::viterbi::frame_source::FrameSource;
use crate::viterbi::search::Search;
use crate::viterbi::state_row::StateRow;

pub(crate) struct RewoundPass<'a, T: Value> {
    pass: Pass<'a, T>,
    checkpoints: Checkpoints<T>,
    /// The cone that includes every place.
    everywhere: Cone,
}

impl<'a, T: Value> RewoundPass<'a, T> {
    /// Runs a reversed model through every step.
    pub(crate) fn new(search: Search<'a, T>, meter: &'a Meter) -> Result<Self, Stop> {
        let schedule = Schedule::for_all_cells(&search)?;
        let mut pass = Pass::new(search, Direction::Backward, schedule.frames, meter)?;
        let mut checkpoints = Checkpoints::new(&pass, schedule)?;
        for step in 0..search.steps() {
            pass.seek(step)?;
            checkpoints.offer(&pass, step);
        }
        Ok(Self { pass, checkpoints, everywhere: Cone::default() })
    }
}

impl<T: Value> FrameSource<T> for RewoundPass<'_, T> {
    fn seek(&mut self, step: usize) -> Result<(), Stop> {
        if self.checkpoints.recall(&mut self.pass, step, &self.everywhere) {
            return Ok(());
        }
        self.checkpoints.replay(&mut self.pass, step, &self.everywhere)
    }

    fn row(&self, step: usize, state: usize) -> StateRow<'_, T> {
        self.checkpoints.row(&self.pass, step, state)
    }
}
