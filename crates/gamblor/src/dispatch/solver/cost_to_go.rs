//! The backward pass: the least cost from each level to the end, for every step, in little memory.
//!
//! The functions are made from the last step to the first, and read from the first to the last. So they are kept in
//! blocks. When a block is full, only its checkpoint is saved, and the block is made again when it is read.

use super::effort::{Effort, Halt};
use super::piecewise::{Segment, lower_end};
use super::store::{Stepper, Store};

/// The segments in a block, so that it stays in a core's own cache.
const BLOCK: usize = if cfg!(test) { 200 } else { 1 << 14 };

/// A block has at least this many steps, so that large functions are not all checkpoints.
const LEAST_STEPS: usize = if cfg!(test) { 2 } else { 256 };

/// The work of one step, apart from its segments.
const STEP_WORK: usize = 30;

/// Gives the cost of each step, for each change of the battery's level.
pub trait StepCosts {
    fn step_cost(&mut self, step: usize) -> &[Segment];
}

/// A function whose values are all `offset` more than its segments say. So the segments hold small numbers, however
/// many steps there are.
#[derive(Clone, Copy)]
pub struct Remaining<'a> {
    pub segments: &'a [Segment],
    pub offset: f64,
}

struct Checkpoint {
    /// The function is the cost to go from before this step.
    step: usize,
    segments: Vec<Segment>,
    offset: f64,
}

/// Where one function of the block begins.
struct Entry {
    first: usize,
    offset: f64,
}

pub struct CostToGo {
    stepper: Stepper<()>,
    /// From the end of time backward. The last one is where the block in hand begins.
    checkpoints: Vec<Checkpoint>,
    entries: Vec<Entry>,
    block: Vec<Segment>,
    newest: Vec<Segment>,
}

impl CostToGo {
    pub fn new(store: &Store, steps: usize, costs: &mut impl StepCosts, effort: &Effort) -> Result<Self, Halt> {
        let mut pass = Self {
            stepper: Stepper::new(store),
            checkpoints: vec![Checkpoint { step: steps, segments: store.final_cost(), offset: 0.0 }],
            entries: Vec::new(),
            block: Vec::new(),
            newest: Vec::new(),
        };
        pass.begin_block();
        let mut saved = 0;
        for step in (0..steps).rev() {
            if pass.block.len() >= BLOCK && pass.entries.len() >= LEAST_STEPS {
                let Remaining { segments, offset } = pass.entry(pass.entries.len() - 1);
                saved += segments.len();
                pass.checkpoints.push(Checkpoint { step: step + 1, segments: segments.to_vec(), offset });
                pass.begin_block();
            }
            pass.extend(costs.step_cost(step), effort)?;
            effort.hold((saved + pass.block.len()) * size_of::<Segment>())?;
        }
        Ok(pass)
    }

    /// The cost to go from before `step`. No call may ask for an earlier step than the call before it.
    pub fn before(&mut self, step: usize, costs: &mut impl StepCosts, effort: &Effort) -> Result<Remaining<'_>, Halt> {
        if step > self.block_end() {
            self.checkpoints.truncate(self.checkpoints.partition_point(|checkpoint| checkpoint.step >= step));
            self.begin_block();
            for earlier in (step..self.block_end()).rev() {
                self.extend(costs.step_cost(earlier), effort)?;
            }
        }
        Ok(self.entry(self.block_end() - step))
    }

    fn block_end(&self) -> usize {
        self.checkpoints[self.checkpoints.len() - 1].step
    }

    fn entry(&self, index: usize) -> Remaining<'_> {
        let Entry { first, offset } = self.entries[index];
        let end = self.entries.get(index + 1).map_or(self.block.len(), |next| next.first);
        Remaining { segments: &self.block[first..end], offset }
    }

    fn begin_block(&mut self) {
        let checkpoint = &self.checkpoints[self.checkpoints.len() - 1];
        self.block.clone_from(&checkpoint.segments);
        self.entries.clear();
        self.entries.push(Entry { first: 0, offset: checkpoint.offset });
    }

    /// Adds the function of one step earlier to the block.
    fn extend(&mut self, cost: &[Segment], effort: &Effort) -> Result<(), Halt> {
        let Entry { first, offset } = self.entries[self.entries.len() - 1];
        let after = &self.block[first..];
        let taken_out = lower_end(after) + lower_end(cost);
        self.stepper.backward(after, cost, -taken_out, &mut self.newest);
        self.entries.push(Entry { first: self.block.len(), offset: offset + taken_out });
        self.block.extend_from_slice(&self.newest);
        effort.spend(STEP_WORK + self.newest.len())
    }
}
