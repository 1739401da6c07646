//! Forward filtering, backward sampling.
//!
//! The forward sums say how much of all paths' weight comes through each cell. So a path is drawn from its last step
//! backwards, each time choosing among the ways in by their weights. The sums are logarithms, which have no floors, so a
//! path that is impossible is never drawn.

use super::arithmetic::{Log, exp};
use super::forward::ForwardPass;
use super::observed::Observed;
use super::topology::Candidate;
use super::trellis::Trellis;
use crate::simd::max;
use crate::stop::Stop;

/// The source is polled after this many draws for one step.
const DRAWS_PER_POLL: usize = 1 << 10;

impl Trellis {
    /// Draws each of `paths` through one sequence, in proportion to its exponentiated total. `uniform` gives numbers from
    /// 0 up to 1. Returns whether there is any path; if not, nothing is written.
    pub fn sample(
        &self,
        observed: Observed,
        paths: &mut [&mut [i32]],
        uniform: &mut dyn FnMut() -> f64,
    ) -> Result<bool, Stop> {
        let last = self.search(observed).steps() - 1;
        let topology = &self.topology;
        let mut pass = ForwardPass::<Log>::new(self, observed, 1)?;
        let mut lottery = Lottery::default();
        topology.finishes(observed.timetable.last_stage(), pass.run(0)?, |finish| lottery.enter(finish));
        if !lottery.close() {
            return Ok(false);
        }
        let mut cells: Vec<usize> = paths.iter().map(|_| lottery.draw(uniform())).collect();
        for step in (0..=last).rev() {
            paths.iter_mut().zip(&cells).for_each(|(path, &cell)| path[step] = topology.label(cell));
            if step == 0 {
                break;
            }
            pass.reader.tick(1)?;
            let mut lottery_cell = None;
            for (draw, cell) in (1..).zip(&mut cells) {
                if lottery_cell.replace(*cell) != Some(*cell) {
                    lottery.entries.clear();
                    pass.predecessors(step, *cell, |source| lottery.enter(source))?;
                    lottery.close();
                }
                *cell = lottery.draw(uniform());
                if draw % DRAWS_PER_POLL == 0 {
                    observed.rewards.poll((last - step) as u64, last as u64)?;
                }
            }
        }
        Ok(true)
    }
}

/// A choice among cells.
#[derive(Default)]
struct Lottery {
    /// Each cell with its logarithm; or, once closed, with the sum of the weights up to and including its own.
    entries: Vec<(usize, f64)>,
}

impl Lottery {
    fn enter(&mut self, candidate: Candidate) {
        if candidate.total > f64::NEG_INFINITY {
            self.entries.push((candidate.cell, candidate.total));
        }
    }

    /// Returns whether any cell can be drawn.
    fn close(&mut self) -> bool {
        let greatest = self.entries.iter().map(|&(_, logarithm)| logarithm).fold(f64::NEG_INFINITY, max);
        let mut sum = 0.0;
        for (_, value) in &mut self.entries {
            sum += exp(*value - greatest);
            *value = sum;
        }
        !self.entries.is_empty()
    }

    fn draw(&self, uniform: f64) -> usize {
        let (last, others) = self.entries.split_last().expect("a cell that a path reaches has a way in");
        let ticket = uniform * last.1;
        self.entries[others.partition_point(|&(_, sum)| sum <= ticket)].0
    }
}
