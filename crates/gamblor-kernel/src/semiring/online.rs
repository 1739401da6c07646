//! The online Viterbi algorithm: a step is decided once the best paths into all later cells agree on it.
//!
//! Rows come a block at a time. The block's frames are computed first. Then the paths into its last
//! frame are traced back together. They mostly merge within a few steps, and from there on only one path is traced.

use std::collections::VecDeque;

use super::arithmetic::{Semiring, Tropical, greatest};
use super::block::{Block, Rows};
use super::survivors::{NodeId, Survivors};
use super::topology::{Candidate, Topology};
use super::trellis::Trellis;
use crate::model::Stage;
use crate::simd::Backend;

/// A block has about this many cells, so that its frames stay in cache.
const BLOCK_CELLS: usize = 1 << 16;

/// A large model's block still has this many rows, since tracing all paths back from its end costs several steps.
const LEAST_BLOCK_ROWS: usize = 16;

/// What is kept to limit the undecided steps.
struct Lag {
    most_steps: usize,
    /// The rewards and the matrices of the undecided steps.
    rewards: VecDeque<f64>,
    matrices: VecDeque<f64>,
}

impl Lag {
    fn add_rows(&mut self, rows: Rows) {
        self.rewards.extend(&rows.rewards[..rows.count * rows.trellis.topology.places]);
        self.matrices.extend(rows.split_matrices(rows.count).0);
    }

    fn keep_last_rows(&mut self, topology: &Topology, count: usize) {
        self.rewards.drain(..self.rewards.len() - count * topology.places);
        self.matrices.drain(..self.matrices.len().saturating_sub(count * topology.matrix_len()));
    }
}

/// Decodes one sequence as its rows come. Each method must be given the trellis that it was made for.
pub struct OnlineViterbi {
    block: Block,
    block_rows: usize,
    survivors: Survivors,
    tracer: Tracer,
    has_begun: bool,
    lag: Option<Lag>,
}

/// Working space for tracing paths back.
#[derive(Default)]
struct Tracer {
    leaves: Vec<(usize, NodeId)>,
    /// The distinct cells of the paths on one step, and their nodes; and the same for the step before.
    current: Vec<(usize, NodeId)>,
    earlier: Vec<(usize, NodeId)>,
    /// The node of each cell that is in `earlier`.
    node_of_cell: Vec<Option<NodeId>>,
}

impl OnlineViterbi {
    /// With a `max_lag`, at most that many steps stay undecided.
    pub fn new(trellis: &Trellis, max_lag: Option<usize>, backend: Backend) -> Self {
        let topology = &trellis.topology;
        let lag = |most_steps| Lag { most_steps, rewards: VecDeque::new(), matrices: VecDeque::new() };
        Self {
            block: Block::new(trellis, backend),
            block_rows: (BLOCK_CELLS / (topology.frame_len + topology.matrix_len())).max(LEAST_BLOCK_ROWS),
            survivors: Survivors::new(topology.frame_len),
            tracer: Tracer { node_of_cell: vec![None; topology.frame_len], ..Tracer::default() },
            has_begun: false,
            lag: max_lag.map(lag),
        }
    }

    /// How many rows it takes at a time.
    pub fn block_rows(&self) -> usize {
        self.block_rows
    }

    /// Whether the path has a step.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// The total of the best path so far, or 0 if none has begun.
    pub fn best_total(&self, trellis: &Trellis) -> f64 {
        greatest(&self.block.frames[..trellis.topology.frame_len])
    }

    /// About the bytes that it holds.
    pub fn memory(&self) -> u64 {
        let rows = self.lag.as_ref().map_or(0, |lag| lag.rewards.capacity() + lag.matrices.capacity());
        (self.survivors.bytes() + (self.block.frames.len() + rows) * size_of::<f64>()) as u64
    }

    /// Takes a reward for each place on some more steps, and appends the hidden states that they decide. If the weights
    /// change, `matrices` lead to each of those steps but a path's first.
    ///
    /// Returns how many of the steps some path gets past. The rest are not taken.
    pub fn push(&mut self, trellis: &Trellis, rewards: &[f64], matrices: &[f64], decided: &mut Vec<i32>) -> usize {
        let mut rest = Rows::new(trellis, rewards, matrices, !self.has_begun);
        let count = rest.count;
        while rest.count > 0 {
            // Only the last row of a block may pass the lag, so the result does not depend on how rows are cut.
            let room =
                self.lag.as_ref().map_or(usize::MAX, |lag| (lag.most_steps - self.survivors.depth()).saturating_add(1));
            let block = Rows { count: rest.count.min(self.block_rows).min(room), ..rest };
            let taken = self.advance(block, decided);
            self.keep_to_lag(Rows { count: taken, ..block }, decided);
            rest = rest.after(taken);
            if taken < block.count {
                break;
            }
        }
        count - rest.count
    }

    /// Appends the rest of the best path that may finish in this `stage`, and returns its total, if there is one. Then
    /// the next row begins a new path.
    pub fn finish(&mut self, trellis: &Trellis, stage: &Stage, decided: &mut Vec<i32>) -> Option<f64> {
        self.end_in(&trellis.topology, trellis.topology.best_finish(stage, &self.block.frames), decided)
    }

    /// The same for the best path so far, wherever it is.
    pub fn break_off(&mut self, trellis: &Trellis, decided: &mut Vec<i32>) -> Option<f64> {
        self.end_in(&trellis.topology, self.best_so_far(&trellis.topology), decided)
    }

    fn best_so_far(&self, topology: &Topology) -> Candidate {
        let mut best = Candidate::NONE;
        for (cell, &total) in self.block.frames[..topology.frame_len].iter().enumerate() {
            let (state, place) = topology.state_and_place(cell);
            best.improve(Candidate { cell, total, tie: (place as u32, state as u32) });
        }
        best
    }

    fn end_in(&mut self, topology: &Topology, last: Candidate, decided: &mut Vec<i32>) -> Option<f64> {
        if last.total == Tropical::ZERO {
            return None;
        }
        let first = decided.len();
        decided.extend(self.survivors.ancestry(last.cell).map(|(cell, _)| topology.label(cell)));
        decided[first..].reverse();
        self.restart_from(topology, 0, Tropical::ZERO);
        self.has_begun = false;
        self.lag.iter_mut().for_each(|lag| lag.keep_last_rows(topology, 0));
        Some(last.total)
    }

    /// Takes the rows of one block up to its first dead end, and returns how many those are.
    fn advance(&mut self, block: Rows, decided: &mut Vec<i32>) -> usize {
        let frame_len = block.trellis.topology.frame_len;
        self.block.compute(block);
        let is_reached = |row: &usize| {
            self.block.frames[(row + 1) * frame_len..][..frame_len].iter().any(|&total| total > Tropical::ZERO)
        };
        let count = (0..block.count).rev().find(is_reached).map_or(0, |last| last + 1);
        if count > 0 {
            self.trace_back(Rows { count, ..block }, decided);
            self.block.frames.copy_within(count * frame_len..(count + 1) * frame_len, 0);
            self.has_begun = true;
        }
        count
    }

    /// Adds a block's steps to the survivors, and appends the hidden states that are now decided.
    fn trace_back(&mut self, block: Rows, decided: &mut Vec<i32>) {
        let topology = &block.trellis.topology;
        let mut tracer = std::mem::take(&mut self.tracer);
        let last_frame = &self.block.frames[block.count * topology.frame_len..][..topology.frame_len];
        let reached = last_frame.iter().enumerate().filter(|&(_, &total)| total > Tropical::ZERO);
        tracer.leaves.clear();
        tracer.leaves.extend(reached.map(|(cell, &total)| (cell, self.survivors.add(cell, total))));
        tracer.current.clone_from(&tracer.leaves);
        let mut row = block.count - 1;
        while row > 0 && tracer.current.len() > 1 {
            self.trace_one_step(&block, row, &mut tracer);
            row -= 1;
        }
        let leaves = tracer.leaves.iter().map(|&(_, node)| node);
        if let [(cell, node)] = tracer.current[..] {
            self.decide_up_to(&block, row, cell, decided);
            self.survivors.grow(leaves, block.count - 1 - row, Some(node));
        } else {
            for &(cell, node) in &tracer.current {
                let parent = self.survivors.leaf(self.block.predecessor(&block, 0, cell));
                self.survivors.link(node, parent);
            }
            self.survivors.grow(leaves, block.count, None);
            self.decide_shared_steps(topology, decided);
        }
        self.tracer = tracer;
    }

    /// Takes the tracer's paths from a row to the row before it, where some of them may merge.
    fn trace_one_step(&mut self, block: &Rows, row: usize, tracer: &mut Tracer) {
        let topology = &block.trellis.topology;
        for (cell, node) in tracer.current.drain(..) {
            let source = self.block.predecessor(block, row, cell);
            let parent = *tracer.node_of_cell[source].get_or_insert_with(|| {
                let parent = self.survivors.add(source, self.block.frames[row * topology.frame_len + source]);
                tracer.earlier.push((source, parent));
                parent
            });
            self.survivors.link(node, parent);
        }
        tracer.earlier.iter().for_each(|&(cell, _)| tracer.node_of_cell[cell] = None);
        std::mem::swap(&mut tracer.current, &mut tracer.earlier);
    }

    /// All paths go through this cell of this row, so it and every step before it are decided.
    fn decide_up_to(&self, block: &Rows, last_row: usize, mut cell: usize, decided: &mut Vec<i32>) {
        let topology = &block.trellis.topology;
        let first = decided.len();
        decided.reserve(last_row + 1 + self.survivors.depth());
        for row in (0..=last_row).rev() {
            decided.push(topology.label(cell));
            cell = self.block.predecessor(block, row, cell);
        }
        decided.extend(self.survivors.ancestry(cell).map(|(cell, _)| topology.label(cell)));
        decided[first..].reverse();
    }

    fn decide_shared_steps(&mut self, topology: &Topology, decided: &mut Vec<i32>) {
        decided.extend(std::iter::from_fn(|| self.survivors.pop_shared_step()).map(|cell| topology.label(cell)));
    }

    /// After some rows have been taken, decides the oldest step if it lags too far, and keeps the undecided rows.
    fn keep_to_lag(&mut self, taken: Rows, decided: &mut Vec<i32>) {
        let Some(mut lag) = self.lag.take() else { return };
        let topology = &taken.trellis.topology;
        lag.add_rows(taken);
        if self.survivors.depth() > lag.most_steps {
            self.decide_oldest_step(topology, decided);
            // A cell whose best path was dropped may have another that agrees with the decision. So the later steps
            // are decoded again. The lag has been taken away meanwhile, so that drops nothing.
            lag.keep_last_rows(topology, lag.most_steps);
            self.push(taken.trellis, lag.rewards.make_contiguous(), lag.matrices.make_contiguous(), decided);
        }
        lag.keep_last_rows(topology, self.survivors.depth());
        self.lag = Some(lag);
    }

    /// Gives the oldest undecided step the cell of the best path so far, and forgets the steps after it.
    fn decide_oldest_step(&mut self, topology: &Topology, decided: &mut Vec<i32>) {
        let best = self.best_so_far(topology);
        let (cell, total) = self.survivors.ancestry(best.cell).last().expect("a step is undecided");
        decided.push(topology.label(cell));
        self.restart_from(topology, cell, total);
    }

    /// Forgets all but one cell of the latest frame.
    fn restart_from(&mut self, topology: &Topology, cell: usize, total: f64) {
        self.survivors.restart_from(cell, total);
        self.block.frames[..topology.frame_len].fill(Tropical::ZERO);
        self.block.frames[cell] = total;
    }
}
