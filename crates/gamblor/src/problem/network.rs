//! Edges, checked against a table and settled into places and whole steps.

use indexmap::IndexMap;

use super::values::{at_least_one, cost, place};
use crate::edges::Pattern;
use crate::names::quoted;
use crate::{Edge, Edges, Error, Message, Number, Place, PlaceName, Result, Table, UnknownPlaces};

/// A one-way edge between two different places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NetworkLink {
    pub(crate) source: Place,
    pub(crate) target: Place,
    /// `None` where the edge states no cost, and so costs `ResolvedRules::edge_cost`.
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
    /// What the listed edges leave open, each with the option that settles it.
    pub(crate) ambiguities: Vec<Message>,
}

impl Network {
    /// Settles `edges`, adding to `table` any places that they pass by, and to `notes` whatever was assumed.
    /// `edge_cost` is the rule that gives a cost to the edges that state none.
    pub(crate) fn new(
        edges: &Edges,
        table: &mut Table,
        edge_cost: Option<Number>,
        notes: &mut Vec<Message>,
    ) -> Result<Self> {
        let diagonals = edges.diagonals;
        let implied = table.implied_edges.clone().filter(|_| matches!(edges.pattern, Pattern::Implied));
        let edges = implied.as_ref().unwrap_or(edges);
        notes.extend(edges.notes.iter().cloned());
        let count = table.places.count();
        let mut ambiguities = Vec::new();
        let links = match &edges.pattern {
            &Pattern::Grid { rows, columns } if rows.checked_mul(columns) == Some(count) => {
                Links::Grid { rows, columns, diagonals }
            }
            Pattern::Grid { rows, columns } => {
                let wrong = format!("{rows} rows of {columns} do not make the table's {count} places");
                return Err(Error::input(wrong).within(|shell| shell.option("grid")));
            }
            _ if diagonals => {
                return Err(Error::worded(|shell| {
                    format!("{} needs a grid: give {}", shell.option("diagonals"), shell.option("grid"))
                }));
            }
            Pattern::Line => Links::Grid { rows: 1, columns: count, diagonals: false },
            Pattern::Complete => Links::Complete,
            Pattern::Implied => {
                notes.extend((count > 1).then(no_edges_were_given));
                Links::Complete
            }
            Pattern::Listed(listed) => {
                let stated = Resolver { edges, table, unknown: IndexMap::new() }.links(listed, notes)?;
                ambiguities = ambiguities_of(&stated, edges, table, edge_cost);
                Links::Listed(usable(stated, edges.directed))
            }
        };
        let mut no_stay = edges.no_stay.clone();
        no_stay.sort();
        Ok(Self { places: table.places.count(), links, no_stay, ambiguities })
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
                let row = source.0 / columns;
                let column = source.0 % columns;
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

fn no_edges_were_given() -> Message {
    Message::new(|shell| {
        let [edges, grid, line] = ["edges", "grid", "line"].map(|option| shell.option(option));
        format!("no edges were given, so every place adjoins every other; see {edges}, {grid} and {line}")
    })
}

/// The stated links, each followed by its reverse unless they are `directed`, and then sorted by source.
fn usable(stated: Vec<NetworkLink>, directed: bool) -> Vec<NetworkLink> {
    let both_ways = |link: NetworkLink| [link, NetworkLink { source: link.target, target: link.source, ..link }];
    let mut links = if directed { stated } else { stated.into_iter().flat_map(both_ways).collect() };
    links.sort_by_cached_key(|link| link.source);
    links
}

fn ambiguities_of(stated: &[NetworkLink], edges: &Edges, table: &Table, edge_cost: Option<Number>) -> Vec<Message> {
    let file = edges.file.as_ref().map_or(String::new(), |file| format!("{file}: "));
    let ends = |link: &NetworkLink| [link.source, link.target].map(|place| quoted(&table.places.name(place)));
    let mut ambiguities = Vec::new();
    let has_costs = stated.iter().any(|link| link.cost.is_some());
    if let Some(blank) = stated.iter().find(|link| link.cost.is_none()).filter(|_| has_costs && edge_cost.is_none()) {
        let [source, target] = ends(blank);
        ambiguities.push(Message::new(|shell| {
            let cure = format!("say what such edges cost, as with {}", shell.setting("edge-cost", 0));
            format!("{file}the edge from {source} to {target} has no cost, but others have one; {cure}")
        }));
    }
    if edges.directed {
        return ambiguities;
    }
    let difference = if edges.is_asymmetric_matrix {
        Some("the matrix of edges is neither symmetric nor triangular".to_owned())
    } else {
        differing_by_direction(stated, edge_cost.unwrap_or(Number::ZERO)).map(|link| {
            let [source, target] = ends(link);
            format!("the edges from {source} to {target} and back differ in cost or duration")
        })
    };
    ambiguities.extend(difference.map(|difference| {
        Message::new(|shell| format!("{file}{difference}; if the edges are one-way, give {}", shell.option("directed")))
    }));
    ambiguities
}

/// A link that has links in the opposite direction, none of which costs and takes what it does.
fn differing_by_direction(stated: &[NetworkLink], edge_cost: Number) -> Option<&NetworkLink> {
    let cost = |link: &NetworkLink| link.cost.unwrap_or(edge_cost);
    let order = |one: &&NetworkLink, other: &&NetworkLink| {
        cost(one).to_f64().total_cmp(&cost(other).to_f64()).then(one.duration.cmp(&other.duration))
    };
    let are_all_alike = stated.iter().all(|link| order(&link, &&stated[0]).is_eq());
    if are_all_alike || stated.iter().all(|link| link.source < link.target) {
        return None;
    }
    let pair = |link: &NetworkLink| (link.source.min(link.target), link.source.max(link.target));
    let mut sorted: Vec<&NetworkLink> = stated.iter().collect();
    sorted.sort_by(|one, other| pair(one).cmp(&pair(other)).then_with(|| order(one, other)));
    let has_both_directions = |links: &&[&NetworkLink]| links.iter().any(|link| link.source != links[0].source);
    let pairs = sorted.chunk_by(|one, other| pair(one) == pair(other)).filter(has_both_directions);
    let mut alike = pairs.flat_map(|links| links.chunk_by(|one, other| order(one, other).is_eq()));
    alike.find(|links| !has_both_directions(links)).map(|links| links[0])
}

/// Turns listed edges into links, dealing with the places that the table lacks.
struct Resolver<'a> {
    edges: &'a Edges,
    table: &'a mut Table,
    /// The names that the table lacks, each under its spelling in lower case.
    unknown: IndexMap<String, String>,
}

impl Resolver<'_> {
    /// A link for each edge that is kept, in the direction in which it is stated.
    fn links(mut self, listed: &[Edge], notes: &mut Vec<Message>) -> Result<Vec<NetworkLink>> {
        let mut links = Vec::with_capacity(listed.len());
        for (index, edge) in listed.iter().enumerate() {
            let link = self.link(edge).map_err(|error| match (&self.edges.file, edge.line) {
                (Some(file), Some(line)) => error.at(format!("{file}, line {line}")),
                (Some(file), None) => error.at(file),
                (None, _) => error.at(format!("edge {index}")),
            })?;
            links.extend(link.filter(|link| link.source != link.target));
        }
        if let Some((_, first)) = self.unknown.first() {
            let more = self.unknown.len() - 1;
            let names = if more == 0 { format!("\"{first}\"") } else { format!("\"{first}\" and {more} more") };
            if self.edges.unknown_places == UnknownPlaces::Pass {
                notes.push(format!("added places that only the edges name, closed on every step: {names}").into());
                *self.table = self.table.with_closed_places(self.unknown.into_values().collect())?;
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
                    let cure =
                        format!("{} can drop such edges, or pass by such places", shell.option("unknown-places"));
                    format!("{} ({cure})", error.message().text(shell))
                })
            }),
            None => {
                let entry = self.unknown.entry(name.trim().to_lowercase());
                let index = entry.index();
                entry.or_insert_with(|| name.trim().to_owned());
                Ok((self.edges.unknown_places == UnknownPlaces::Pass).then_some(Place(places.count() + index)))
            }
        }
    }
}
