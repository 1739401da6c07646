//! The moves of one duration, and what each adds to a total.

use crate::simd::{Value, max};

/// Weighted moves between different places, all of one duration. Weights are added, so a cost is negative.
#[derive(Clone, Debug)]
pub struct Graph<T> {
    pub(crate) places: usize,
    pub(crate) duration: usize,
    pub(crate) edges: GraphEdges<T>,
    /// The weight of a move between any two different places. No listed edge is worse.
    pub(crate) floor: Option<T>,
}

#[derive(Clone, Debug)]
pub(crate) enum GraphEdges<T> {
    None,
    Grid(Grid<T>),
    Listed(EdgeLists<T>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<T> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) diagonals: bool,
    pub(crate) weight: T,
}

/// A source, a target and a weight.
type Edge<T> = (u32, u32, T);

/// For each place, the edges that arrive there, in order of source.
#[derive(Clone, Debug)]
pub(crate) struct EdgeLists<T> {
    starts: Vec<usize>,
    /// Sources and weights.
    edges: Vec<(u32, T)>,
}

impl<T> EdgeLists<T> {
    #[inline]
    pub(crate) fn arriving(&self, target: usize) -> &[(u32, T)] {
        &self.edges[self.starts[target]..self.starts[target + 1]]
    }

    pub(crate) fn places(&self) -> usize {
        self.starts.len() - 1
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }
}

impl<T: Value> EdgeLists<T> {
    /// Groups edges by target, with a counting sort. The edges into each target keep their order.
    fn new(places: usize, edges: &[Edge<T>]) -> Self {
        let mut starts = vec![0; places + 1];
        for &(_, target, _) in edges {
            starts[target as usize] += 1;
        }
        for place in 0..places {
            starts[place + 1] += starts[place];
        }
        let mut by_target = vec![(0, T::ZERO); edges.len()];
        for &(source, target, weight) in edges.iter().rev() {
            starts[target as usize] -= 1;
            by_target[starts[target as usize]] = (source, weight);
        }
        Self { starts, edges: by_target }
    }

    /// The edges with source and target exchanged, in order of their new source.
    fn flipped(&self) -> Vec<Edge<T>> {
        let mut flipped = Vec::with_capacity(self.edges.len());
        for target in 0..self.places() {
            for &(source, weight) in self.arriving(target) {
                flipped.push((target as u32, source, weight));
            }
        }
        flipped
    }
}

impl<T: Value> Grid<T> {
    /// Calls `edge` with each neighbour of `target`, in order.
    #[inline(always)]
    fn edges_into(&self, target: usize, mut edge: impl FnMut(usize, T)) {
        // Division is faster in 32 bits.
        let row = (target as u32 / self.columns as u32) as usize;
        let column = (target as u32 % self.columns as u32) as usize;
        for source_row in row.saturating_sub(1)..self.rows.min(row + 2) {
            let middle = source_row * self.columns + column;
            let has_sides = self.diagonals || source_row == row;
            if has_sides && column > 0 {
                edge(middle - 1, self.weight);
            }
            if source_row != row {
                edge(middle, self.weight);
            }
            if has_sides && column + 1 < self.columns {
                edge(middle + 1, self.weight);
            }
        }
    }
}

impl<T: Value> Graph<T> {
    /// Every place joined to every other in one step.
    pub fn complete(places: usize, weight: T) -> Self {
        Self { places, duration: 1, edges: GraphEdges::None, floor: Some(weight) }
    }

    /// Places row by row, each joined in one step to four neighbours, or to eight.
    ///
    /// # Panics
    /// If there are 2³¹ places or more.
    pub fn grid(rows: usize, columns: usize, diagonals: bool, weight: T) -> Self {
        assert!(rows.saturating_mul(columns) < 1 << 31, "a grid has fewer than 2³¹ places");
        let edges = GraphEdges::Grid(Grid { rows, columns, diagonals, weight });
        Self { places: rows * columns, duration: 1, edges, floor: None }
    }

    /// Edges as `(source, target, weight)`. Loops and unreachable weights are dropped, and of parallel edges the best
    /// is kept. If every pair is joined and many share the least weight, those are kept as that one number.
    ///
    /// # Panics
    /// If an edge names a place that is not below `places`, or the duration is not from 1 to 2³¹ − 1.
    pub fn listed(places: usize, duration: usize, mut edges: Vec<(u32, u32, T)>) -> Self {
        assert!((1..1 << 31).contains(&duration), "a move takes from 1 to 2³¹ − 1 steps");
        for &(source, target, _) in &edges {
            assert!((source.max(target) as usize) < places, "an edge joins two of the places");
        }
        if !edges.is_sorted_by_key(|&(source, target, _)| (source, target)) {
            // A radix sort: the first round groups by target, and the second by source. The two flips cancel.
            for _ in 0..2 {
                let lists = EdgeLists::new(places, &std::mem::take(&mut edges));
                edges = lists.flipped();
            }
        }
        keep_distinct_moves(&mut edges);

        let mut floor = None;
        if edges.len() as u64 == places as u64 * (places as u64).saturating_sub(1) {
            floor = common_least(edges.iter().map(|&(_, _, weight)| weight));
            edges.retain(|&(_, _, weight)| Some(weight) != floor);
        }
        Self::from_sorted(places, duration, &edges, floor)
    }

    /// The moves of one step in `weights[source * places + target]`. The diagonal is ignored.
    ///
    /// # Panics
    /// If there are no places, or not one weight for each pair.
    pub fn matrix(places: usize, weights: &[T]) -> Self {
        assert!(places > 0 && places.checked_mul(places) == Some(weights.len()), "a matrix is square");
        // Between one entry of the diagonal and the next lie `places` others.
        let off_diagonal = weights[1..].chunks(places + 1).flat_map(|run| &run[..places]);
        let floor = common_least(off_diagonal.copied()).unwrap_or(T::NONE);
        let mut edges = Vec::new();
        for (source, row) in weights.chunks(places).enumerate() {
            for (target, &weight) in row.iter().enumerate() {
                if weight > floor && target != source {
                    edges.push((source as u32, target as u32, weight));
                }
            }
        }
        Self::from_sorted(places, 1, &edges, floor.is_reachable().then_some(floor))
    }

    /// From distinct edges in order of source.
    fn from_sorted(places: usize, duration: usize, edges: &[Edge<T>], floor: Option<T>) -> Self {
        let edges = if edges.is_empty() { GraphEdges::None } else { GraphEdges::Listed(EdgeLists::new(places, edges)) };
        Self { places, duration, edges, floor }
    }

    /// The steps that each move takes.
    pub fn duration(&self) -> usize {
        self.duration
    }

    /// The same moves, each in the other direction.
    pub fn reversed(&self) -> Self {
        let GraphEdges::Listed(lists) = &self.edges else { return self.clone() };
        let edges = GraphEdges::Listed(EdgeLists::new(self.places, &lists.flipped()));
        Self { edges, ..*self }
    }

    /// Calls `edge` with the source and weight of each edge into `target`, in order of source. The floor is left out.
    #[inline(always)]
    pub(crate) fn edges_into(&self, target: usize, mut edge: impl FnMut(usize, T)) {
        match &self.edges {
            GraphEdges::None => {}
            GraphEdges::Listed(lists) => {
                for &(source, weight) in lists.arriving(target) {
                    edge(source as usize, weight);
                }
            }
            GraphEdges::Grid(grid) => grid.edges_into(target, edge),
        }
    }

    /// Calls `edge` with the source and weight of each move into `target`, in order of source.
    pub fn moves_into(&self, target: usize, mut edge: impl FnMut(usize, T)) {
        let Some(floor) = self.floor else { return self.edges_into(target, edge) };
        let mut listed = if let GraphEdges::Listed(lists) = &self.edges { lists.arriving(target) } else { &[] };
        for source in 0..self.places {
            let mut weight = floor;
            if let [(next_source, next_weight), rest @ ..] = listed
                && *next_source as usize == source
            {
                weight = *next_weight;
                listed = rest;
            }
            if source != target {
                edge(source, weight);
            }
        }
    }

    /// The weight of every edge, if they all have the same and there is no floor.
    pub(crate) fn only_weight(&self) -> Option<T> {
        match (&self.edges, self.floor) {
            (GraphEdges::Grid(grid), None) => Some(grid.weight),
            (GraphEdges::Listed(lists), None) => {
                let &(_, first) = lists.edges.first()?;
                lists.edges.iter().all(|&(_, weight)| weight == first).then_some(first)
            }
            _ => None,
        }
    }

    /// How many edges there are beside the floor, or for a grid slightly more.
    pub(crate) fn edge_count(&self) -> usize {
        match &self.edges {
            GraphEdges::None => 0,
            GraphEdges::Listed(lists) => lists.edge_count(),
            GraphEdges::Grid(grid) => self.places * if grid.diagonals { 8 } else { 2 * grid.rows.min(2) },
        }
    }
}

/// Drops loops and forbidden edges from a sorted list, and keeps the best of each set of parallel edges.
fn keep_distinct_moves<T: Value>(edges: &mut Vec<Edge<T>>) {
    edges.retain(|&(source, target, weight)| source != target && weight.is_reachable());
    edges.dedup_by(|(source, target, weight), (kept_source, kept_target, best)| {
        let is_parallel = source == kept_source && target == kept_target;
        if is_parallel {
            *best = max(*best, *weight);
        }
        is_parallel
    });
}

/// The least weight, if at least a quarter of the weights equal it.
fn common_least<T: Value>(weights: impl Iterator<Item = T>) -> Option<T> {
    let mut least = T::TOP;
    let mut occurrences = 0u64;
    let mut seen = 0;
    weights.for_each(|weight| {
        if weight < least {
            least = weight;
            occurrences = 0;
        }
        occurrences += u64::from(weight == least);
        seen += 1;
    });
    (occurrences > 0 && 4 * occurrences >= seen).then_some(least)
}
