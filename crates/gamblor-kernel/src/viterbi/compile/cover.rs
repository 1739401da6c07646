//! Finding few loads that bring each lane of a vector the values that it wants, in the order in which it wants them.
//!
//! The best order is a shortest common supersequence. This greedy search takes whichever load serves the most lanes
//! next. That finds the diagonals of a band or a counter, and the rows of a full matrix.

use std::ops::Range;

use super::cell_order::MOST_LANES;

/// Where a vector's lanes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Load {
    /// Each lane has the value at this position plus its own number.
    Shifted(i32),
    /// Every lane has the value at this position.
    Broadcast(i32),
    /// Every lane has 0.
    Zero,
    /// Each lane has any value of the vector at this position, or 0.
    Permuted(i32),
}

/// A load, and for each lane the index of the item that it brings there, if any.
pub(super) struct CoveringLoad {
    pub(super) load: Load,
    pub(super) items: [Option<usize>; MOST_LANES],
}

/// Yields loads until every lane has had all its items.
pub(super) struct Cover<'a> {
    /// Where each item lies, or `None` if it is the number 0.
    positions: &'a [Option<i32>],
    /// For each lane, the items that it still wants.
    wanted: Vec<Range<usize>>,
    /// Whether every load must be of one vector as it was stored.
    permutes: bool,
}

impl<'a> Cover<'a> {
    pub(super) fn new(positions: &'a [Option<i32>], wanted: Vec<Range<usize>>, permutes: bool) -> Self {
        Self { positions, wanted, permutes }
    }

    /// Whether a load brings a lane the next item that it wants.
    fn serves(&self, load: Load, lane: usize) -> bool {
        if self.wanted[lane].is_empty() {
            return false;
        }
        let position = self.positions[self.wanted[lane].start];
        match load {
            Load::Shifted(first) => position == Some(first + lane as i32),
            Load::Broadcast(at) => position == Some(at),
            Load::Zero => position.is_none(),
            Load::Permuted(first) => position.is_none_or(|at| (first..first + self.wanted.len() as i32).contains(&at)),
        }
    }

    /// The loads that serve one lane. A broadcast comes first and so wins a tie, since a shifted load that spans two
    /// recent stores must wait for both.
    fn candidates(&self, lane: usize) -> [Load; 2] {
        let lanes = self.wanted.len() as i32;
        match self.positions[self.wanted[lane].start] {
            position if self.permutes => [Load::Permuted(position.map_or(0, |at| at - at.rem_euclid(lanes))); 2],
            Some(at) => [Load::Broadcast(at), Load::Shifted(at - lane as i32)],
            None => [Load::Zero; 2],
        }
    }

    /// The load that serves the most lanes, or any that serves half of them. `None` if no lane wants more.
    fn best_load(&self) -> Option<Load> {
        let lanes = 0..self.wanted.len();
        let waiting = self.wanted.iter().filter(|items| !items.is_empty()).count();
        let mut best = None;
        let mut most_served = 0;
        for lane in lanes.clone().filter(|&lane| !self.wanted[lane].is_empty()) {
            for load in self.candidates(lane) {
                let served = lanes.clone().filter(|&lane| self.serves(load, lane)).count();
                if served > most_served {
                    best = Some(load);
                    most_served = served;
                }
            }
            if 2 * most_served >= waiting && !self.permutes {
                break;
            }
        }
        best
    }
}

impl Iterator for Cover<'_> {
    type Item = CoveringLoad;

    fn next(&mut self) -> Option<CoveringLoad> {
        let load = self.best_load()?;
        let mut items = [None; MOST_LANES];
        for (lane, item) in items[..self.wanted.len()].iter_mut().enumerate() {
            if self.serves(load, lane) {
                *item = self.wanted[lane].next();
            }
        }
        Some(CoveringLoad { load, items })
    }
}
