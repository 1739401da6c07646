//! The reading options on a table that has no labels and may be too large to copy: an array, or a puzzle.

use std::ops::Range;

use super::{Missing, Options, selection, steps};
use crate::wording::*;
use gamblor_table::edges::Pattern;
use gamblor_table::table::{Cells, Format, Source};
use gamblor_table::{Edge, Edges, Labels, Place, PlaceName, Places, Table};

/// Some steps and places of a table, taken a block at a time.
struct Selected {
    table: Table,
    first: usize,
    places: Vec<usize>,
    /// Whether NaN is 0.
    zero: bool,
}

pub(super) fn apply(table: Table, options: &Options) -> Result<Table> {
    let steps = steps::numbered_range(table.steps(), options)?;
    let zero = options.missing == Some(Missing::Zero);
    if !options.selects() && steps.len() == table.steps() && !zero {
        return Ok(table);
    }
    let mut places: Vec<usize> = (0..table.places.count()).collect();
    let mut named = table.places.clone();
    let mut implied_edges = table.implied_edges.clone();
    if options.selects() {
        let names: Vec<_> = table.places.names().collect();
        let selected = options.selected(&names)?;
        places.retain(|&place| selected[place]);
        if places.is_empty() {
            return Err(selection::none_left());
        }
        let those = |stay| names.iter().zip(&selected).filter(move |pair| *pair.1 == stay).map(|pair| &**pair.0);
        named = Places::named(those(true))?.leaving_out(Places::named(those(false))?);
        implied_edges = implied_edges.map(|edges| among(&edges, &places));
    }
    let headings = match &table.headings[..] {
        each @ [_, _, ..] => places.iter().map(|&place| each[place].clone()).collect(),
        shared => shared.to_vec(),
    };
    let source = Selected { table: table.clone(), first: steps.start, places, zero };
    let Table { source, labels, .. } = Table::from_source(source, steps.len(), named.count())?;
    let labels = if steps.start == 0 { labels } else { Labels::counting(steps.start as i64 + 1, steps.len()) };
    Ok(Table { source, headings, places: named, labels, implied_edges, ..table })
}

/// The edges of a grid or of a puzzle's `adj` that join the places that stay, which are sorted.
fn among(edges: &Edges, places: &[usize]) -> Edges {
    let stays = |place: usize| places.binary_search(&place).ok().map(Place);
    let pairs: Vec<(usize, usize)> = match &edges.pattern {
        &Pattern::Grid { columns, .. } => {
            let across = places.iter().filter(|&&place| (place + 1) % columns > 0).map(|&place| (place, place + 1));
            across.chain(places.iter().map(|&place| (place, place + columns))).collect()
        }
        Pattern::Listed(listed) => {
            let positions = |edge: &Edge| match (&edge.source, &edge.target) {
                (PlaceName::Index(source), PlaceName::Index(target)) => Some((source.0, target.0)),
                _ => None,
            };
            listed.iter().filter_map(positions).collect()
        }
        _ => return edges.clone(),
    };
    let listed = pairs.into_iter().filter_map(|(source, target)| Some(Edge::new(stays(source)?, stays(target)?)));
    let no_stay = edges.no_stay.iter().filter_map(|place| stays(place.0)).collect();
    Edges { pattern: Pattern::Listed(listed.collect()), no_stay, ..edges.clone() }
}

impl Source for Selected {
    fn format(&self) -> Format {
        self.table.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let cells = self.table.read(self.first + steps.start..self.first + steps.end)?;
        let starts = (0..cells.len()).step_by(self.table.places.count());
        let indexes = starts.flat_map(|start| self.places.iter().map(move |place| Some(start + place)));
        Ok(match cells.picked(indexes, cells.cell_type()) {
            Cells::F64(cells) if self.zero => {
                Cells::F64(cells.iter().map(|&cell| if cell.is_nan() { 0.0 } else { cell }).collect())
            }
            picked => picked,
        })
    }

    fn release(&self, steps: Range<usize>) {
        self.table.source.release(self.first + steps.start..self.first + steps.end);
    }
}
