//! The best totals of a block of a stream's rows, and the way back from each cell.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;

use super::arithmetic::{LANES, LogScale, Semiring, Tropical, earn};
use super::changing::advance;
use super::stepper::Stepper;
use super::topology::{Candidate, FIRST_ARCS, LATER_ARCS, Topology};
use super::trellis::Trellis;
use super::weights::Direction;
use crate::model::{Stage, Ties, Timetable};
use crate::settings::Settings;
use crate::simd::{Backend, with_vectors};
use crate::source::RewardRows;
use crate::stop::Stop;
use crate::viterbi::{Kernel, Search};

/// From this many places on, the structure of the edges saves more than it costs to start the main kernel.
const LEAST_PLACES_FOR_KERNEL: usize = 96;

/// The rewards of some steps, and the matrices that lead to them if the weights change. A path's first step has none.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub(super) trellis: &'a Trellis,
    pub(super) count: usize,
    pub(super) rewards: &'a [f64],
    pub(super) matrices: &'a [f64],
    /// Whether the first row is a path's first.
    pub(super) begins: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn new(trellis: &'a Trellis, rewards: &'a [f64], matrices: &'a [f64], begins: bool) -> Self {
        Self { trellis, count: rewards.len() / trellis.topology.places, rewards, matrices, begins }
    }

    /// The matrices that lead to the rows before this one, and the others.
    #[inline(always)]
    pub(super) fn split_matrices(&self, row: usize) -> (&'a [f64], &'a [f64]) {
        self.matrices.split_at(row.saturating_sub(usize::from(self.begins)) * self.trellis.topology.matrix_len())
    }

    /// The matrix that leads to a row, and all that follow it; or `None` if the weights never change.
    #[inline(always)]
    fn matrix_leading_to(&self, row: usize) -> Option<&'a [f64]> {
        self.trellis.topology.is_changing.then(|| self.split_matrices(row).1)
    }

    /// The rows after the first `count`.
    pub(super) fn after(self, count: usize) -> Self {
        let rewards = &self.rewards[count * self.trellis.topology.places..];
        Self::new(self.trellis, rewards, self.split_matrices(count).1, self.begins && count == 0)
    }
}

/// How a block's frames are computed. All ways make the same sums.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// A frame is one vector, so backpointers cost next to nothing.
    Backpointers,
    /// The main kernel, which uses the structure of a large model's edges.
    Kernel,
    /// The recurrence that sums use too. It serves every model.
    Plain,
}

pub(super) struct Block {
    backend: Backend,
    method: Method,
    /// The latest frame, and then room for those of a block.
    pub(super) frames: Vec<f64>,
    /// A block's rewards, and a vector of padding.
    earned: Vec<f64>,
    backpointers: Vec<[u8; LANES]>,
}

impl Block {
    pub(super) fn new(trellis: &Trellis, backend: Backend) -> Self {
        let topology = &trellis.topology;
        let is_one_vector = || trellis.weights::<Tropical>(Direction::Forward).is_one_vector();
        let method = match topology.has_one_fixed_matrix() {
            true if topology.places >= LEAST_PLACES_FOR_KERNEL => Method::Kernel,
            true if topology.model().ties == Ties::LowestPlace && is_one_vector() => Method::Backpointers,
            _ => Method::Plain,
        };
        Self {
            backend,
            method,
            frames: vec![Tropical::ZERO; topology.frame_len],
            earned: Vec::new(),
            backpointers: Vec::new(),
        }
    }

    /// Writes the frame of each row, after the latest frame.
    pub(super) fn compute(&mut self, rows: Rows) {
        let trellis = rows.trellis;
        let topology = &trellis.topology;
        let Topology { places, width, frame_len, .. } = *topology;
        self.frames.resize(self.frames.len().max((rows.count + 1) * frame_len), Tropical::ZERO);
        self.earned.clear();
        self.earned.extend_from_slice(&rows.rewards[..rows.count * places]);
        self.earned.extend([0.0; LANES]);
        if rows.begins {
            let first_frame = &mut self.frames[frame_len..][..frame_len];
            topology.begin::<Tropical>(first_frame);
            earn::<Tropical>(first_frame, &self.earned[..width]);
        }
        let later_rows = usize::from(rows.begins)..rows.count;
        match self.method {
            Method::Backpointers => self.compute_with_backpointers(trellis, later_rows),
            Method::Plain => self.compute_plainly(&rows, later_rows),
            // The kernel fails only if it gets no memory for its own frames, which the plain recurrence does not need.
            Method::Kernel => self
                .compute_by_kernel(trellis, later_rows.clone())
                .unwrap_or_else(|_| self.compute_plainly(&rows, later_rows)),
        }
    }

    fn compute_with_backpointers(&mut self, trellis: &Trellis, rows: Range<usize>) {
        let places = trellis.topology.places;
        let weights = &trellis.weights::<Tropical>(Direction::Forward).values[..];
        self.backpointers.resize(rows.end, [0; LANES]);
        let frames = self.frames.as_chunks_mut::<LANES>().0;
        let earned = &self.earned[..];
        let backpointers = &mut self.backpointers[..];
        with_vectors!(f64, self.backend.level, simd => for row in rows {
            let (earlier, later) = frames.split_at_mut(row + 1);
            let before = &earlier[row][..places];
            advance(simd, before, weights, LANES, &earned[row * places..], &mut later[0], &mut backpointers[row]);
        });
    }

    fn compute_by_kernel(&mut self, trellis: &Trellis, rows: Range<usize>) -> Result<(), Stop> {
        let Topology { places, width, .. } = trellis.topology;
        let frames = &mut self.frames[rows.start * width..];
        let rewards = [&frames[..places], &self.earned[rows.start * places..rows.end * places]].concat();
        let mut timetable = Timetable::default();
        for (arcs, steps) in [(FIRST_ARCS, 1), (LATER_ARCS, rows.len())] {
            let stage = timetable.add(Stage { arcs, ..Stage::default() });
            timetable.push(stage, steps);
        }
        let search = Search {
            prepared: trellis.resumed(),
            timetable: &timetable,
            source: &HeldRewards { rewards, places },
            settings: Settings { backend: self.backend, ..Settings::new(Some(NonZeroUsize::MIN), &|_| true) },
        };
        f64::totals_forward(search, 1..1 + rows.len(), &mut |step, totals| {
            frames[step * width..][..places].copy_from_slice(totals);
            Ok(())
        })
    }

    fn compute_plainly(&mut self, block: &Rows, rows: Range<usize>) {
        let Topology { places, width, frame_len, .. } = block.trellis.topology;
        let mut stepper = Stepper::<Tropical>::new(block.trellis.weights::<Tropical>(Direction::Forward), self.backend);
        for row in rows {
            let (before, frame) = self.frames[row * frame_len..][..2 * frame_len].split_at_mut(frame_len);
            stepper.arrive(block.matrix_leading_to(row), row, before, frame, &mut LogScale::default());
            earn::<Tropical>(frame, &self.earned[row * places..][..width]);
        }
    }

    /// The cell before this one on its best path. Before a path's first step, that is the survivors' cell 0.
    #[inline(always)]
    pub(super) fn predecessor(&self, block: &Rows, row: usize, cell: usize) -> usize {
        if row == 0 && block.begins {
            0
        } else if self.method == Method::Backpointers {
            self.backpointers[row][cell].into()
        } else {
            self.search_predecessor(block, row, cell)
        }
    }

    fn search_predecessor(&self, block: &Rows, row: usize, cell: usize) -> usize {
        let topology = &block.trellis.topology;
        let before = &self.frames[row * topology.frame_len..][..topology.frame_len];
        if let Some(incoming) = block.trellis.incoming() {
            return incoming.best_source(self.backend, cell, before);
        }
        let mut best = Candidate::NONE;
        topology.predecessors(cell, before, block.matrix_leading_to(row), |source| best.improve(source));
        best.cell
    }
}

/// Rewards that are all in memory.
struct HeldRewards {
    rewards: Vec<f64>,
    places: usize,
}

impl RewardRows<f64> for HeldRewards {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        Ok(self.rewards[steps.start * self.places..steps.end * self.places].into())
    }

    fn block_steps(&self) -> usize {
        self.rewards.len() / self.places
    }
}
