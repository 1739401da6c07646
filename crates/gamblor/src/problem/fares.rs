//! What a move costs: the cheapest edge, or chain of edges, plus the charge for moving at all.

use std::collections::HashMap;

use super::{Links, NetworkLink};
use crate::{Error, Number, Place, Problem, Result};

pub(crate) struct Fares<'a> {
    problem: &'a Problem,
    /// With hops, the moves from each place that `of` has been asked about.
    known: HashMap<Place, Vec<Move>>,
    /// By place, while chaining edges: one more than its index among the moves found so far, or 0.
    found: Vec<u32>,
}

/// A move from some place.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub(crate) target: Place,
    pub(crate) duration: usize,
    pub(crate) fare: Number,
}

impl<'a> Fares<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, known: HashMap::new(), found: Vec::new() }
    }

    /// The cost of a move that the network allows.
    pub(crate) fn of(&mut self, source: Place, target: Place, duration: usize) -> Result<Number> {
        let Problem { network, terms, .. } = self.problem;
        match network.links {
            Links::Complete => return self.of_plain_edge(),
            Links::Grid { .. } if terms.hops == 1 => return self.of_plain_edge(),
            _ if self.known.contains_key(&source) => {}
            _ => {
                let moves = self.from(source)?;
                self.known.insert(source, moves);
            }
        }
        let moves = &self.known[&source];
        let there =
            moves[moves.partition_point(|each| each.target < target)..].iter().take_while(|each| each.target == target);
        let fares = there.filter(|each| each.duration == duration).map(|each| each.fare);
        fares
            .reduce(|a, b| if b < a { b } else { a })
            .ok_or_else(|| Error::input("the plan makes a move that has no edge"))
    }

    /// The cost of a move along one edge that states no cost.
    pub(crate) fn of_plain_edge(&self) -> Result<Number> {
        self.problem.terms.edge_cost.plus(self.problem.terms.move_cost)
    }

    /// Every move from a place, in order of target.
    pub(crate) fn from(&mut self, source: Place) -> Result<Vec<Move>> {
        let Problem { network, terms, .. } = self.problem;
        let single = |link: NetworkLink| Move { target: link.target, duration: link.duration, fare: self.cost(link) };
        let mut moves =
            if terms.hops == 1 { network.links_from(source).map(single).collect() } else { self.chains(source)? };
        moves.sort_unstable_by_key(|each| each.target);
        for each in &mut moves {
            each.fare = each.fare.plus(terms.move_cost)?;
        }
        Ok(moves)
    }

    fn cost(&self, link: NetworkLink) -> Number {
        link.cost.unwrap_or(self.problem.terms.edge_cost)
    }

    /// Each other place within `hops` edges, at the cheapest sum of their costs: Bellman and Ford's rounds.
    fn chains(&mut self, source: Place) -> Result<Vec<Move>> {
        self.found.resize(self.problem.network.places, 0);
        let (mut moves, mut improved) = (Vec::<Move>::new(), vec![(source, Number::ZERO)]);
        for _ in 0..self.problem.terms.hops {
            let mut changed = Vec::new();
            for (place, so_far) in improved {
                for link in self.problem.network.links_from(place).filter(|link| link.target != source) {
                    let (fare, found) = (so_far.plus(self.cost(link))?, &mut self.found[link.target.0]);
                    match (*found as usize).checked_sub(1) {
                        Some(index) if fare < moves[index].fare => moves[index].fare = fare,
                        Some(_) => continue,
                        None => {
                            moves.push(Move { target: link.target, duration: 1, fare });
                            *found = moves.len() as u32;
                        }
                    }
                    changed.push(*found as usize - 1);
                }
            }
            changed.sort_unstable();
            changed.dedup();
            improved = changed.into_iter().map(|index| (moves[index].target, moves[index].fare)).collect();
            if improved.is_empty() {
                break;
            }
        }
        moves.iter().for_each(|each| self.found[each.target.0] = 0);
        Ok(moves)
    }
}
