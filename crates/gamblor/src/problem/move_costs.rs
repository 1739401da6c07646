//! What a move costs: the cheapest edge, or chain of edges, plus the charge for moving at all.

use std::collections::HashMap;

use super::definition::Problem;
use super::network::{Links, NetworkLink};
use crate::{Error, Number, Place, Result};

pub(crate) struct MoveCosts<'a> {
    problem: &'a Problem,
    /// The moves from each place that [`of`](Self::of) has been asked about.
    known: HashMap<Place, Vec<Move>>,
    /// While edges are being chained: each place's index among the moves found so far.
    index_of: Vec<Option<u32>>,
}

/// A move from some place.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) target: Place,
    pub(crate) duration: usize,
    pub(crate) cost: Number,
}

impl<'a> MoveCosts<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, known: HashMap::new(), index_of: Vec::new() }
    }

    /// The cost of a move that the network allows.
    pub(crate) fn of(&mut self, source: Place, target: Place, duration: usize) -> Result<Number> {
        match self.problem.network.links {
            Links::Complete => return self.of_plain_edge(),
            Links::Grid { .. } if self.problem.resolved.hops == 1 => return self.of_plain_edge(),
            _ if self.known.contains_key(&source) => {}
            _ => {
                let moves = self.from(source)?;
                self.known.insert(source, moves);
            }
        }
        let moves = &self.known[&source];
        let first = moves.partition_point(|each| each.target < target);
        let there = moves[first..].iter().take_while(|each| each.target == target);
        let costs = there.filter(|each| each.duration == duration).map(|each| each.cost);
        let cheapest = costs.reduce(|one, other| if other < one { other } else { one });
        cheapest.ok_or_else(|| Error::input("the plan makes a move that has no edge"))
    }

    /// The cost of a move along one edge that states no cost.
    pub(crate) fn of_plain_edge(&self) -> Result<Number> {
        self.problem.resolved.edge_cost.plus(self.problem.resolved.move_cost)
    }

    /// Every move from a place, in order of target.
    pub(crate) fn from(&mut self, source: Place) -> Result<Vec<Move>> {
        let Problem { network, resolved, .. } = self.problem;
        let single = |link: NetworkLink| Move { target: link.target, duration: link.duration, cost: self.cost(link) };
        let mut moves =
            if resolved.hops == 1 { network.links_from(source).map(single).collect() } else { self.chains(source)? };
        moves.sort_unstable_by_key(|each| each.target);
        for each in &mut moves {
            each.cost = each.cost.plus(resolved.move_cost)?;
        }
        Ok(moves)
    }

    fn cost(&self, link: NetworkLink) -> Number {
        link.cost.unwrap_or(self.problem.resolved.edge_cost)
    }

    /// Each other place within `hops` edges, at the cheapest sum of their costs. It takes that many rounds of the
    /// Bellman–Ford algorithm.
    fn chains(&mut self, source: Place) -> Result<Vec<Move>> {
        self.index_of.resize(self.problem.network.places, None);
        let mut moves = Vec::new();
        let mut frontier = vec![(source, Number::ZERO)];
        for _ in 0..self.problem.resolved.hops {
            let mut improved = Vec::new();
            for (place, so_far) in frontier {
                for link in self.problem.network.links_from(place).filter(|link| link.target != source) {
                    improved.extend(self.offer(&mut moves, link.target, so_far.plus(self.cost(link))?));
                }
            }
            improved.sort_unstable();
            improved.dedup();
            frontier = improved.into_iter().map(|index| (moves[index].target, moves[index].cost)).collect();
            if frontier.is_empty() {
                break;
            }
        }
        for each in &moves {
            self.index_of[each.target.0] = None;
        }
        Ok(moves)
    }

    /// Keeps this cost for the move to `target` if it is the cheapest so far, and then gives that move's index.
    fn offer(&mut self, moves: &mut Vec<Move>, target: Place, cost: Number) -> Option<usize> {
        let Some(index) = self.index_of[target.0].map(|index| index as usize) else {
            self.index_of[target.0] = Some(moves.len() as u32);
            moves.push(Move { target, duration: 1, cost });
            return Some(moves.len() - 1);
        };
        (cost < moves[index].cost).then(|| {
            moves[index].cost = cost;
            index
        })
    }
}
