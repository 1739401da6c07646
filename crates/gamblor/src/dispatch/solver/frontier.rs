//! What the joint search knows between two steps.

use std::ops::Range;

use super::piecewise::Segment;
use super::traceback::{Link, START};

/// One state of every load.
#[derive(Clone, Debug)]
pub struct JointState {
    /// The loads' states, as the digits of one number. The first load's digit is the lowest.
    pub states: u64,
    /// Where the least cost of reaching it is, as a function of the level, in the frontier's `segments`.
    pub function: Range<usize>,
    /// No plan through it costs less.
    pub bound: f64,
    /// Its place in the order of preference.
    pub rank: usize,
}

#[derive(Default)]
pub struct Frontier {
    /// Sorted by rank.
    pub states: Vec<JointState>,
    pub segments: Vec<Segment<Link>>,
    /// What must be added to every value of `segments`.
    pub offset: f64,
}

impl Frontier {
    /// The frontier before the first step.
    pub fn start() -> Self {
        Self {
            states: vec![JointState { states: 0, function: 0..1, bound: f64::NEG_INFINITY, rank: 0 }],
            segments: vec![Segment::new(0.0, 0.0, 0.0, 0.0).tagged(START)],
            offset: 0.0,
        }
    }

    pub fn function(&self, state: usize) -> &[Segment<Link>] {
        &self.segments[self.states[state].function.clone()]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.segments[..])
    }
}
