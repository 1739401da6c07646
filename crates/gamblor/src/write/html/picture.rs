//! The places and edges of a grid or a small graph, for the page to draw.

use std::collections::BTreeSet;

use serde::Serialize;

use super::mean::Mean;
use super::thinning::Thinning;
use crate::problem::{Links, Network};
use crate::table::Cursor;
use crate::write::clock::Clock;
use crate::write::entries::report_progress;
use crate::{Place, Problem, Result, Step};

/// The largest graph that is drawn as dots and lines.
const MOST_PLACES: usize = 150;
const MOST_EDGES: usize = 1_500;
/// A larger grid is drawn as tiles, and a longer line as a strip of them.
const MOST_DOTS_A_SIDE: usize = 12;

/// Where the map has merged a grid's places, its rewards are sampled on this many steps, at this many tiles a side.
const FRAMES: usize = 32;
const MOST_TILES_A_SIDE: usize = 64;

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Picture {
    Complete,
    /// Each edge is `(source, target, both ways)`.
    Graph {
        edges: Vec<(usize, usize, bool)>,
    },
    Grid {
        rows: usize,
        columns: usize,
        frames: Option<Animation>,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Animation {
    steps_apart: usize,
    /// A tile is this many places high and wide.
    tile_rows: usize,
    tile_columns: usize,
    /// Each frame's step, and the mean of each tile, row by row between commas.
    rewards: Vec<(String, String)>,
}

impl Picture {
    pub(super) fn new(problem: &Problem, clock: Clock, thinning: Thinning) -> Result<Option<Self>> {
        let network = &problem.network;
        Ok(match network.links {
            Links::Grid { rows, columns, .. } if rows.max(columns) > MOST_DOTS_A_SIDE => {
                let frames = (thinning.places_each > 1).then(|| Animation::new(problem, clock, rows, columns));
                Some(Self::Grid { rows, columns, frames: frames.transpose()? })
            }
            _ if !(2..=MOST_PLACES).contains(&network.places) => None,
            Links::Complete => Some(Self::Complete),
            _ => Some(edges(network)).filter(|edges| edges.len() <= MOST_EDGES).map(|edges| Self::Graph { edges }),
        })
    }
}

/// Each pair of places that an edge joins, once.
fn edges(network: &Network) -> Vec<(usize, usize, bool)> {
    let links = (0..network.places).flat_map(|place| network.links_from(Place(place)));
    let pairs: BTreeSet<_> = links.map(|link| (link.source.0, link.target.0)).collect();
    let edges = pairs.iter().map(|&(source, target)| (source, target, pairs.contains(&(target, source))));
    edges.filter(|&(source, target, both_ways)| !both_ways || source < target).collect()
}

impl Animation {
    fn new(problem: &Problem, clock: Clock, rows: usize, columns: usize) -> Result<Self> {
        let steps = problem.table.steps();
        let steps_apart = steps.div_ceil(FRAMES);
        let tile_rows = rows.div_ceil(MOST_TILES_A_SIDE);
        let tile_columns = columns.div_ceil(MOST_TILES_A_SIDE);
        let tiles_across = columns.div_ceil(tile_columns);
        let mut cursor = Cursor::new(&problem.table, &problem.resources);
        let mut rewards = Vec::new();
        for step in (0..steps).step_by(steps_apart).map(Step) {
            report_progress(problem, "drawing", step.0)?;
            let mut means = vec![Mean::default(); rows.div_ceil(tile_rows) * tiles_across];
            for row in 0..rows {
                for column in 0..columns {
                    let tile = row / tile_rows * tiles_across + column / tile_columns;
                    means[tile].add(cursor.reward(step, Place(row * columns + column))?);
                }
            }
            rewards.push((clock.start(step), means.iter().map(Mean::rounded).collect::<Vec<_>>().join(",")));
        }
        Ok(Self { steps_apart, tile_rows, tile_columns, rewards })
    }
}
