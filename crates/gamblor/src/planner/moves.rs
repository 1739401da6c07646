//! The network as the kernel's graphs, one for each duration, with each move's fare as its weight.

use gamblor_kernel::{Graph, Stop, max};

use super::outline::Aim;
use super::sum::Sum;
use crate::problem::{Fares, Links};
use crate::stop::stop;
use crate::{Place, Problem};

/// What one edge takes, in bytes, in all the forms that it has on its way into the kernel.
const EDGE_BYTES: u64 = 64;

/// The durations of the edges that fit within the steps, in order.
pub(super) fn durations(problem: &Problem, aim: Aim) -> Vec<usize> {
    let mut durations = match (aim, &problem.network.links) {
        (Aim::LatestAlong(legs), _) => legs.windows(2).map(|pair| (pair[1].first - pair[0].last) as usize).collect(),
        (_, Links::Listed(links)) => links.iter().map(|link| link.duration).collect(),
        (_, Links::Complete | Links::Grid { .. }) => Vec::from_iter((problem.network.places > 1).then_some(1)),
    };
    durations.sort_unstable();
    durations.dedup();
    durations.retain(|&duration| duration < problem.table.steps());
    durations
}

/// A graph for each of `durations`, and the dearest fare in them.
pub(super) fn graphs<T: Sum>(
    problem: &Problem,
    aim: Aim,
    durations: &[usize],
    decimals: u8,
) -> Result<(Vec<Graph<T>>, T), Stop> {
    let (Problem { network, terms, resources, .. }, mut fares) = (problem, Fares::new(problem));
    let units = |fare| T::from_number(fare, decimals).ok_or(Stop::TooNarrow);
    let plain = || units(fares.of_plain_edge().map_err(stop)?);
    if let Aim::LatestAlong(legs) = aim {
        let taking = |duration| legs.windows(2).filter(move |pair| (pair[1].first - pair[0].last) as usize == duration);
        let edges = |duration| taking(duration).map(|pair| (pair[0].place, pair[1].place, T::ZERO)).collect();
        return Ok((
            durations.iter().map(|&duration| Graph::listed(network.places, duration, edges(duration))).collect(),
            T::ZERO,
        ));
    }
    match network.links {
        _ if durations.is_empty() => return Ok((Vec::new(), T::ZERO)),
        // No chain of edges is cheaper than the one edge that joins its ends.
        Links::Complete => return Ok((vec![Graph::complete(network.places, plain()?.negated())], plain()?)),
        Links::Grid { rows, columns, diagonals } if terms.hops == 1 => {
            return Ok((vec![Graph::grid(rows, columns, diagonals, plain()?.negated())], plain()?));
        }
        _ => {}
    }
    let (mut edges, mut dearest, mut count) = (vec![Vec::new(); durations.len()], T::ZERO, 0);
    for source in 0..network.places {
        for each in fares.from(Place(source)).map_err(stop)? {
            if let Ok(graph) = durations.binary_search(&each.duration) {
                let fare = units(each.fare)?;
                edges[graph].push((source as u32, each.target.0 as u32, fare.negated()));
                (dearest, count) = (max(dearest, fare), count + 1);
            }
        }
        if terms.hops > 1 {
            resources.report("chaining edges", source as u64, network.places as u64).map_err(stop)?;
            // The places so far stand for the rest, so that a hopeless number of hops is refused early.
            let bytes = (count / (source as u64 + 1) * EDGE_BYTES).saturating_mul(network.places as u64);
            if (source + 1).is_power_of_two() && resources.afford(bytes).is_err() {
                return Err(Stop::Memory(bytes));
            }
        }
    }
    Ok((
        durations.iter().zip(edges).map(|(&duration, edges)| Graph::listed(network.places, duration, edges)).collect(),
        dearest,
    ))
}
