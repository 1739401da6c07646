//! The network as the kernel's graphs, one for each duration. The weight of an edge is the negative of its move's cost.

use std::sync::Arc;

use gamblor_kernel::{Graph, Leg, Stop, max};

use super::costs::cost_in;
use super::sum::Sum;
use crate::planner::query::Query;
use crate::problem::{Links, MoveCosts};
use crate::stop::stop;
use crate::{Place, Problem};

/// What one edge takes, in bytes, in all the forms that it has on its way into the kernel.
const EDGE_BYTES: u64 = 64;

#[derive(Clone)]
pub(in crate::planner) struct Moves<T> {
    /// One for each of the query's durations.
    pub(in crate::planner) graphs: Arc<[Graph<T>]>,
    /// The weight of staying at each place, or `None` if it is free everywhere.
    pub(in crate::planner) stay: Option<Arc<[T]>>,
    /// The highest cost of a move.
    pub(super) dearest: T,
}

impl<T: Sum> Moves<T> {
    pub(super) fn new(query: &Query, decimals: u8) -> Result<Self, Stop> {
        let network = &query.problem.network;
        let (graphs, dearest) = match query.route {
            _ if query.durations().is_empty() => (Vec::new(), T::ZERO),
            Some(legs) => (along(query, legs), T::ZERO),
            None => of_network(query, decimals)?,
        };
        let stay_weight = |place| if network.may_stay(Place(place)) { T::ZERO } else { T::NONE };
        let stay = (!network.no_stay.is_empty()).then(|| (0..network.places).map(stay_weight).collect());
        Ok(Self { graphs: graphs.into(), stay, dearest })
    }
}

/// The moves of a chosen route, at no cost.
fn along<T: Sum>(query: &Query, legs: &[Leg]) -> Vec<Graph<T>> {
    let graph = |&duration: &usize| {
        let moves = legs.windows(2).filter(|pair| (pair[1].first - pair[0].last) as usize == duration);
        let edges = moves.map(|pair| (pair[0].place, pair[1].place, T::ZERO)).collect();
        Graph::listed(query.problem.network.places, duration, edges)
    };
    query.durations().iter().map(graph).collect()
}

/// The graphs, and the highest cost in them.
fn of_network<T: Sum>(query: &Query, decimals: u8) -> Result<(Vec<Graph<T>>, T), Stop> {
    let network = &query.problem.network;
    let plain_cost =
        || cost_in::<T>(MoveCosts::new(query.problem).of_plain_edge().map_err(stop)?, query.rules, decimals);
    match network.links {
        // No chain of edges is cheaper than the one edge that joins its ends.
        Links::Complete => plain_cost().map(|cost| (vec![Graph::complete(network.places, cost.negated())], cost)),
        Links::Grid { rows, columns, diagonals } if query.rules.hops == 1 => {
            plain_cost().map(|cost| (vec![Graph::grid(rows, columns, diagonals, cost.negated())], cost))
        }
        _ => listed(query, decimals),
    }
}

fn listed<T: Sum>(query: &Query, decimals: u8) -> Result<(Vec<Graph<T>>, T), Stop> {
    let places = query.problem.network.places;
    let durations = query.durations();
    let mut costs = MoveCosts::new(query.problem);
    let mut edges = vec![Vec::new(); durations.len()];
    let mut dearest = T::ZERO;
    for source in 0..places {
        for each in costs.from(Place(source)).map_err(stop)? {
            if let Ok(graph) = durations.binary_search(&each.duration) {
                let cost: T = cost_in(each.cost, query.rules, decimals)?;
                edges[graph].push((source as u32, each.target.0 as u32, cost.negated()));
                dearest = max(dearest, cost);
            }
        }
        if query.rules.hops > 1 {
            afford_chains(query.problem, source + 1, edges.iter().map(Vec::len).sum())?;
        }
    }
    let graphs = durations.iter().zip(edges).map(|(&duration, edges)| Graph::listed(places, duration, edges));
    Ok((graphs.collect(), dearest))
}

/// Takes the places so far to stand for the rest, so that a hopeless number of hops is refused early.
fn afford_chains(problem: &Problem, places_done: usize, edges: usize) -> Result<(), Stop> {
    let places = problem.network.places as u64;
    problem.resources.report("chaining edges", places_done as u64 - 1, places).map_err(stop)?;
    let bytes = ((edges / places_done) as u64 * EDGE_BYTES).saturating_mul(places);
    if places_done.is_power_of_two() && problem.resources.afford(bytes).is_err() {
        return Err(Stop::Memory(bytes));
    }
    Ok(())
}
