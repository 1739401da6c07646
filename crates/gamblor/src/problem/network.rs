//! Edges, checked against a table and settled into places and whole steps.

use std::collections::HashMap;

use super::settle::{at_least_one, cost, place};
use crate::edges::Pattern;
use crate::{Edge, Edges, Error, Message, Number, Place, PlaceName, Result, Table, UnknownPlaces};

/// A one-way edge between two different places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NetworkLink {
    pub(crate) source: Place,
    pub(crate) target: Place,
    /// `None` where the edge states no cost, and so costs `Terms::edge_cost`.
    pub(crate) cost: Option<Number>,
    pub(crate) duration: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Links {
    Complete,
    /// A line is a grid of one row.
    Grid {
        rows: usize,
        columns: usize,
        diagonals: bool,
    },
    /// Sorted by source. Two places may be joined several times.
    Listed(Vec<NetworkLink>),
}

/// Which places of one table adjoin.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub(crate) places: usize,
    pub(crate) links: Links,
    /// Sorted.
    pub(crate) no_stay: Vec<Place>,
}

impl Network {
    /// Settles `edges`, adding to `table` any places that they pass by, and to `notes` whatever was assumed.
    pub(crate) fn new(edges: &Edges, table: &mut Table, notes: &mut Vec<Message>) -> Result<Self> {
        if let (Pattern::Implied, Some(doubt)) = (&edges.pattern, &table.doubt) {
            return Err(Error::input(doubt.clone()));
        }
        let implied = table.implied_edges.clone().filter(|_| matches!(edges.pattern, Pattern::Implied));
        let (diagonals, edges) = (edges.diagonals, implied.as_ref().unwrap_or(edges));
        notes.extend(edges.notes.iter().cloned());
        let count = table.places.count();
        let links = match &edges.pattern {
            &Pattern::Grid { rows, columns } if rows.checked_mul(columns) == Some(count) => {
                Links::Grid { rows, columns, diagonals }
            }
            Pattern::Grid { rows, columns } => {
                let wrong = format!("{rows} rows of {columns} do not make the table's {count} places");
                return Err(Error::input(wrong).within(|shell| shell.option("grid")));
            }
            _ if diagonals => {
                return Err(Error::worded(|s| {
                    format!("{} needs a grid: give {}", s.option("diagonals"), s.option("grid"))
                }));
            }
            Pattern::Line => Links::Grid { rows: 1, columns: count, diagonals: false },
            Pattern::Complete => Links::Complete,
            Pattern::Implied => {
                notes.extend((count > 1).then(|| {
                    Message::new(|shell| {
                        let [edges, grid, line] = ["edges", "grid", "line"].map(|option| shell.option(option));
                        format!(
                            "no edges were given, so every place adjoins every other; see {edges}, {grid} and {line}"
                        )
                    })
                }));
                Links::Complete
            }
            Pattern::Listed(listed) => Links::Listed(Resolver::new(edges, table).links(listed, notes)?),
        };
        let mut no_stay = edges.no_stay.clone();
        no_stay.sort();
        Ok(Self { places: table.places.count(), links, no_stay })
    }

    pub(crate) fn may_stay(&self, place: Place) -> bool {
        self.no_stay.binary_search(&place).is_err()
    }

    /// The edges that leave a place.
    pub(crate) fn links_from(&self, source: Place) -> Box<dyn Iterator<Item = NetworkLink> + '_> {
        let link = move |target| NetworkLink { source, target: Place(target), cost: None, duration: 1 };
        match &self.links {
            Links::Complete => Box::new((0..self.places).filter(move |&target| target != source.0).map(link)),
            &Links::Grid { rows, columns, diagonals } => {
                let (row, column) = (source.0 / columns, source.0 % columns);
                let around = |at: usize, size: usize| at.saturating_sub(1)..size.min(at + 2);
                let cells = around(row, rows).flat_map(move |r| around(column, columns).map(move |c| (r, c)));
                let adjoins = move |&(r, c): &(usize, usize)| (r != row) != (c != column) || (diagonals && r != row);
                Box::new(cells.filter(adjoins).map(move |(r, c)| link(r * columns + c)))
            }
            Links::Listed(links) => {
                let first = links.partition_point(|link| link.source < source);
                Box::new(links[first..].iter().take_while(move |link| link.source == source).copied())
            }
        }
    }

    /// The most steps that an edge takes.
    pub(crate) fn longest_duration(&self) -> usize {
        match &self.links {
            Links::Listed(links) => links.iter().map(|link| link.duration).max().unwrap_or(1),
            Links::Complete | Links::Grid { .. } => 1,
        }
    }
}

/// Turns listed edges into links, dealing with the places that the table lacks.
struct Resolver<'a> {
    edges: &'a Edges,
    table: &'a mut Table,
    unknown: Vec<String>,
    unknown_index: HashMap<String, usize>,
}

impl<'a> Resolver<'a> {
    fn new(edges: &'a Edges, table: &'a mut Table) -> Self {
        Self { edges, table, unknown: Vec::new(), unknown_index: HashMap::new() }
    }

    fn links(mut self, listed: &[Edge], notes: &mut Vec<Message>) -> Result<Vec<NetworkLink>> {
        let mut links = Vec::with_capacity(listed.len() * if self.edges.directed { 1 } else { 2 });
        for (index, edge) in listed.iter().enumerate() {
            let link = self.link(edge).map_err(|error| match (&self.edges.file, edge.line) {
                (Some(file), Some(line)) => error.at(format!("{file}, line {line}")),
                (Some(file), None) => error.at(file),
                (None, _) => error.at(format!("edge {index}")),
            })?;
            if let Some(link) = link.filter(|link| link.source != link.target) {
                links.push(link);
                links.extend((!self.edges.directed).then_some(NetworkLink {
                    source: link.target,
                    target: link.source,
                    ..link
                }));
            }
        }
        links.sort_by_cached_key(|link| link.source);
        if let Some(first) = self.unknown.first() {
            let more = self.unknown.len() - 1;
            let names = if more == 0 { format!("\"{first}\"") } else { format!("\"{first}\" and {more} more") };
            if self.edges.unknown_places == UnknownPlaces::Pass {
                notes.push(format!("added places that only the edges name, closed on every step: {names}").into());
                *self.table = self.table.with_closed_places(self.unknown)?;
            } else {
                notes.push(format!("dropped the edges of places that have no rewards: {names}").into());
            }
        }
        Ok(links)
    }

    fn link(&mut self, edge: &Edge) -> Result<Option<NetworkLink>> {
        let cost = edge.cost.map(cost).transpose()?;
        let duration = edge.duration.steps(&self.table.labels).and_then(at_least_one);
        let duration = duration.map_err(|error| error.at("the duration"))?;
        let ends = self.end(&edge.source)?.zip(self.end(&edge.target)?);
        Ok(ends.map(|(source, target)| NetworkLink { source, target, cost, duration }))
    }

    /// The place at one end of an edge, or `None` if the edge is to be dropped.
    fn end(&mut self, end: &PlaceName) -> Result<Option<Place>> {
        let PlaceName::Name(name) = end else { return place(end, self.table).map(Some) };
        let places = &self.table.places;
        match places.lookup(name)? {
            Some(place) => Ok(Some(place)),
            None if places.is_left_out(name) => Ok(None),
            None if self.edges.unknown_places == UnknownPlaces::Error => places.find(name).map(Some).map_err(|error| {
                Error::worded(|shell| {
                    let (said, option) = (error.message().text(shell), shell.option("unknown-places"));
                    format!("{said} ({option} can drop such edges, or pass by such places)")
                })
            }),
            None => {
                let index = *self.unknown_index.entry(name.trim().to_lowercase()).or_insert_with(|| {
                    self.unknown.push(name.trim().to_owned());
                    self.unknown.len() - 1
                });
                Ok((self.edges.unknown_places == UnknownPlaces::Pass).then_some(Place(places.count() + index)))
            }
        }
    }
}
