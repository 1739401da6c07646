//! Finding few loads that bring each lane of a vector the values that it wants, in the order in which it wants them.
//!
//! The best order is a shortest common supersequence. This greedy search takes whichever load serves the most lanes
//! next. That finds the diagonals of a band or a counter, and the rows of a full matrix.

use std::ops::Range;

use crate::simd::MOST_LANES;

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

/// A load, and what it brings to each lane.
pub(super) struct CoveringLoad {
    pub(super) load: Load,
    /// The item that it brings, if any.
    pub(super) items: [Option<usize>; MOST_LANES],
    /// Where that item lies, unless it is the number 0.
    pub(super) positions: [Option<i32>; MOST_LANES],
}

/// Loads that bring each lane the items that are `wanted` there. `position_of` says where an item lies, unless it is the
/// number 0. If the program `permutes`, every load must be of one vector as it was stored.
pub(super) fn cover(
    mut wanted: Vec<Range<usize>>,
    position_of: &dyn Fn(usize) -> Option<i32>,
    permutes: bool,
) -> Vec<CoveringLoad> {
    let mut loads = Vec::new();
    loop {
        let next_items = wanted.iter().enumerate().filter(|(_, items)| !items.is_empty());
        let wishes: Vec<Wish> =
            next_items.map(|(lane, items)| Wish { lane, position: position_of(items.start) }).collect();
        let lanes = wanted.len() as i32;
        let Some(load) = best_load(&wishes, lanes, permutes) else { return loads };
        let mut covering = CoveringLoad { load, items: [None; MOST_LANES], positions: [None; MOST_LANES] };
        for wish in wishes.iter().filter(|wish| wish.is_met_by(load, lanes)) {
            covering.items[wish.lane] = wanted[wish.lane].next();
            covering.positions[wish.lane] = wish.position;
        }
        loads.push(covering);
    }
}

/// The load that meets the most wishes, or any that meets half of them. `None` if there are no wishes.
fn best_load(wishes: &[Wish], lanes: i32, permutes: bool) -> Option<Load> {
    let mut best = None;
    let mut most_met = 0;
    for wish in wishes {
        for load in wish.candidates(lanes, permutes) {
            let met = wishes.iter().filter(|wish| wish.is_met_by(load, lanes)).count();
            if met > most_met {
                best = Some(load);
                most_met = met;
            }
        }
        if 2 * most_met >= wishes.len() && !permutes {
            break;
        }
    }
    best
}

/// The next item that a lane wants.
struct Wish {
    lane: usize,
    position: Option<i32>,
}

impl Wish {
    fn is_met_by(&self, load: Load, lanes: i32) -> bool {
        match load {
            Load::Shifted(first) => self.position == Some(first + self.lane as i32),
            Load::Broadcast(at) => self.position == Some(at),
            Load::Zero => self.position.is_none(),
            Load::Permuted(first) => self.position.is_none_or(|at| (first..first + lanes).contains(&at)),
        }
    }

    /// The loads that meet it. A broadcast comes first and so wins a tie, since a shifted load that spans two recent
    /// stores must wait for both.
    fn candidates(&self, lanes: i32, permutes: bool) -> [Load; 2] {
        match self.position {
            position if permutes => [Load::Permuted(position.map_or(0, |at| at - at.rem_euclid(lanes))); 2],
            Some(at) => [Load::Broadcast(at), Load::Shifted(at - self.lane as i32)],
            None => [Load::Zero; 2],
        }
    }
}
