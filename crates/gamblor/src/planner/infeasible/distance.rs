//! How many steps it takes to get from some places to others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::problem::Links;
use crate::{Place, Problem};

/// The fewest steps from one of `sources` to one of `targets`, by Dijkstra's algorithm. `targets` are sorted.
pub(super) fn distance(problem: &Problem, sources: &[Place], targets: &[Place]) -> Option<usize> {
    let network = &problem.network;
    if matches!(network.links, Links::Complete) {
        return Some(usize::from(!sources.iter().any(|source| targets.contains(source))));
    }
    let mut queue: BinaryHeap<_> = sources.iter().map(|&place| Reverse((0usize, place))).collect();
    let mut is_reached = vec![false; network.places];
    while let Some(Reverse((steps, place))) = queue.pop() {
        if targets.binary_search(&place).is_ok() {
            return Some(steps.div_ceil(problem.resolved.hops));
        }
        if !std::mem::replace(&mut is_reached[place.0], true) {
            let onward =
                network.links_from(place).map(|link| Reverse((steps.saturating_add(link.duration), link.target)));
            queue.extend(onward);
        }
    }
    None
}
