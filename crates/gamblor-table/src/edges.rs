//! Which places adjoin, as the user says it.

use std::collections::HashSet;
use std::sync::Arc;

use crate::{Message, Number, Place, PlaceName, Span};

/// A way from one place to another.
///
/// Its fields are for gamblor's own crates, and may change in any release.
#[derive(Clone, Debug)]
pub struct Edge {
    pub source: PlaceName,
    pub target: PlaceName,
    pub cost: Option<Number>,
    pub duration: Span,
    /// The line of the file that states it, for messages.
    pub line: Option<u64>,
}

impl Edge {
    /// An edge that takes one step and costs `Rules::edge_cost`.
    pub fn new(source: impl Into<PlaceName>, target: impl Into<PlaceName>) -> Self {
        Self { source: source.into(), target: target.into(), cost: None, duration: 1.into(), line: None }
    }

    /// What it costs to take: 0 or more.
    #[must_use]
    pub fn cost(self, cost: impl Into<Number>) -> Self {
        Self { cost: Some(cost.into()), ..self }
    }

    /// How long it takes: one step or more. All but the last are spent in transit.
    #[must_use]
    pub fn duration(self, duration: impl Into<Span>) -> Self {
        Self { duration: duration.into(), ..self }
    }
}

/// What to do with an edge that names a place which the table lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownPlaces {
    /// Refuse, offering the nearest names.
    #[default]
    Error,
    /// Drop the edge.
    Drop,
    /// Add the place, closed on every step.
    Pass,
}

/// Which places adjoin. Names and values are checked when a `Problem` is made. Cheap to clone.
///
/// Its fields are for gamblor's own crates, and may change in any release.
#[derive(Clone, Debug, Default)]
pub struct Edges {
    pub pattern: Pattern,
    pub diagonals: bool,
    pub directed: bool,
    pub unknown_places: UnknownPlaces,
    /// Places where staying is forbidden, as by a 0 on the diagonal of a puzzle's `adj`.
    pub no_stay: Vec<Place>,
    /// Whether they came from a matrix that is neither symmetric nor triangular, and so was probably meant as one-way.
    pub is_asymmetric_matrix: bool,
    /// The file that states them, for messages.
    pub file: Option<String>,
    /// What was guessed while reading. It joins the problem's notes if these edges are used.
    pub notes: Vec<Message>,
}

#[derive(Clone, Debug, Default)]
pub enum Pattern {
    #[default]
    Implied,
    Complete,
    Line,
    Grid {
        rows: usize,
        columns: usize,
    },
    Listed(Arc<[Edge]>),
}

impl Edges {
    fn of(pattern: Pattern) -> Self {
        Self { pattern, ..Self::default() }
    }

    /// The edges that came with the table (a puzzle's `adj`, an array's grid), or else every pair, with a note.
    /// Named places are then refused unless a rule is about moving, as they may be different quantities.
    pub fn implied() -> Self {
        Self::default()
    }

    /// Every place joined to every other. The edges are never built.
    pub fn complete() -> Self {
        Self::of(Pattern::Complete)
    }

    /// Each place joined to the next in table order.
    pub fn line() -> Self {
        Self::of(Pattern::Line)
    }

    /// The places in table order, row by row, each joined to its four neighbours.
    pub fn grid(rows: usize, columns: usize) -> Self {
        Self::of(Pattern::Grid { rows, columns })
    }

    /// The listed edges, each usable both ways. An edge from a place to itself changes nothing.
    pub fn list(edges: impl IntoIterator<Item = Edge>) -> Self {
        Self::of(Pattern::Listed(edges.into_iter().collect()))
    }

    /// Joins each place of a grid, given or implied, to eight neighbours. With other edges it is an error.
    #[must_use]
    pub fn diagonals(self) -> Self {
        Self { diagonals: true, ..self }
    }

    /// Makes listed edges one-way. It changes nothing else.
    #[must_use]
    pub fn directed(self) -> Self {
        Self { directed: true, ..self }
    }

    /// Says what to do with listed edges that name a place which the table lacks.
    #[must_use]
    pub fn unknown_places(self, unknown_places: UnknownPlaces) -> Self {
        Self { unknown_places, ..self }
    }
}

/// Whether a matrix with a 1 at each of these `(row, column)` is neither symmetric nor triangular.
pub fn is_asymmetric(entries: &[(usize, usize)]) -> bool {
    let has_upper = entries.iter().any(|(row, column)| row < column);
    let has_lower = entries.iter().any(|(row, column)| row > column);
    let all: HashSet<(usize, usize)> = entries.iter().copied().collect();
    has_upper && has_lower && entries.iter().any(|&(row, column)| !all.contains(&(column, row)))
}
