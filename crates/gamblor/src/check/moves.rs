//! Which moves there are, and what they cost, found the plain way.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::problem::Links;
use crate::{Number, Place, Problem, Result, Shell};

pub(super) struct Moves<'a> {
    problem: &'a Problem,
    known: HashMap<(Place, Place, usize), Option<Number>>,
}

impl<'a> Moves<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self { problem, known: HashMap::new() }
    }

    /// The cost of the cheapest such move, or `None` if there is none.
    pub(super) fn cost(&mut self, source: Place, target: Place, duration: usize) -> Result<Option<Number>> {
        let key = (source, target, duration);
        if !self.known.contains_key(&key) {
            let edges = self.cheapest_chain(source, target, duration)?;
            self.known.insert(key, edges.map(|cost| cost.plus(self.problem.resolved.move_cost)).transpose()?);
        }
        Ok(self.known[&key])
    }

    /// Bellman–Ford, stopped after as many rounds as a move may have edges.
    fn cheapest_chain(&self, source: Place, target: Place, duration: usize) -> Result<Option<Number>> {
        let Problem { network, resolved: rules, .. } = self.problem;
        if source == target {
            return Ok(None);
        }
        if let Links::Complete = network.links {
            return Ok((duration == 1).then_some(rules.edge_cost));
        }
        let mut costs = BTreeMap::from([(source, Number::ZERO)]);
        let mut frontier = costs.clone();
        for _ in 0..rules.hops.min(network.places) {
            for (place, so_far) in std::mem::take(&mut frontier) {
                // With more than one hop, every edge takes one step.
                for link in network.links_from(place).filter(|link| link.duration == duration) {
                    let cost = so_far.plus(link.cost.unwrap_or(rules.edge_cost))?;
                    if costs.get(&link.target).is_none_or(|&known| cost < known) {
                        costs.insert(link.target, cost);
                        frontier.insert(link.target, cost);
                    }
                }
            }
        }
        Ok(costs.get(&target).copied())
    }

    /// Why a move that has no cost is illegal.
    pub(super) fn why_not(&self, source: Place, target: Place, shell: Shell) -> String {
        let Problem { network, resolved: rules, .. } = self.problem;
        let links = network.links_from(source).filter(|link| link.target == target);
        let durations: Vec<_> =
            links.map(|link| link.duration).collect::<BTreeSet<_>>().iter().map(usize::to_string).collect();
        match rules.hops {
            _ if source == target => "a move ends at a different place".to_owned(),
            1 if durations.is_empty() => "no edge leads there".to_owned(),
            1 => format!("that takes {}", durations.join(" or ")),
            hops => format!("{} allows one step and at most {hops} edges", shell.option("hops")),
        }
    }
}
