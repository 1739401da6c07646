//! What a move costs: the cheapest edge, or chain of edges, plus the charge for moving at all.

use std::collections::HashMap;

use crate::problem::{Link, Links};
use crate::{Error, Number, Place, Problem, Result};

pub(crate) struct Fares<'a> {
    problem: &'a Problem,
    /// With hops, the moves from each place that has been asked about.
    chained: HashMap<Place, Vec<(Place, Number)>>,
}

impl<'a> Fares<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, chained: HashMap::new() }
    }

    /// The cost of a move that the network allows.
    pub(crate) fn of(&mut self, source: Place, target: Place, duration: usize) -> Result<Number> {
        let Problem { network, terms, .. } = self.problem;
        let edges = match network.links {
            Links::Complete => Some(terms.edge_cost),
            Links::Grid { .. } if terms.hops == 1 => Some(terms.edge_cost),
            _ if terms.hops == 1 => (network.links_from(source))
                .filter(|link| link.target == target && link.duration == duration)
                .map(|link| self.cost(link))
                .reduce(|a, b| if b < a { b } else { a }),
            _ => {
                if !self.chained.contains_key(&source) {
                    self.chained.insert(source, self.chains_from(source)?);
                }
                let reach = &self.chained[&source];
                reach.binary_search_by_key(&target, |&(place, _)| place).ok().map(|index| reach[index].1)
            }
        };
        edges.ok_or_else(|| Error::input("the plan makes a move that has no edge"))?.plus(terms.move_cost)
    }

    fn cost(&self, link: Link) -> Number {
        link.cost.unwrap_or(self.problem.terms.edge_cost)
    }

    /// Each other place within `hops` edges, in order, with the cheapest sum of those edges' costs.
    fn chains_from(&self, source: Place) -> Result<Vec<(Place, Number)>> {
        let mut cheapest = HashMap::from([(source, Number::ZERO)]);
        let mut improved = vec![(source, Number::ZERO)];
        for _ in 0..self.problem.terms.hops {
            let mut next = HashMap::new();
            for (place, so_far) in improved {
                for link in self.problem.network.links_from(place) {
                    let cost = so_far.plus(self.cost(link))?;
                    if cheapest.get(&link.target).is_none_or(|&known| cost < known) {
                        cheapest.insert(link.target, cost);
                        next.insert(link.target, cost);
                    }
                }
            }
            improved = next.into_iter().collect();
            if improved.is_empty() {
                break;
            }
        }
        let mut reach: Vec<_> = cheapest.into_iter().filter(|&(place, _)| place != source).collect();
        reach.sort_by_key(|&(place, _)| place);
        Ok(reach)
    }
}
