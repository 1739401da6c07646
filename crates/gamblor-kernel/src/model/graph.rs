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
    Listed(Lists<T>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid<T> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) diagonals: bool,
    pub(crate) weight: T,
}

/// For each place, the edges that arrive there, in order of source.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    starts: Vec<usize>,
    edges: Vec<(u32, T)>,
    /// No move of the graph is better, by an edge or by the floor.
    pub(crate) best_weight: T,
}

impl<T> Lists<T> {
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
        assert!(edges.iter().all(|edge| (edge.0.max(edge.1) as usize) < places), "an edge joins two of the places");
        edges.retain(|&(source, target, weight)| source != target && weight.is_reachable());
        if !edges.is_sorted_by_key(|&(source, target, _)| (source, target)) {
            edges.sort_unstable_by_key(|&(source, target, _)| (source, target));
        }
        edges.dedup_by(|next, kept| {
            let parallel = (next.0, next.1) == (kept.0, kept.1);
            kept.2 = if parallel { max(kept.2, next.2) } else { kept.2 };
            parallel
        });
        let joins_all = edges.len() as u64 == places as u64 * (places as u64).saturating_sub(1);
        let floor = if joins_all { common_floor(edges.iter().map(|edge| edge.2)) } else { None };
        edges.retain(|edge| Some(edge.2) != floor);
        Self::sorted(places, duration, &edges, floor)
    }

    /// The moves of one step in `weights[source * places + target]`. The diagonal is passed over.
    ///
    /// # Panics
    /// If there are no places, or not one weight for each pair.
    pub fn matrix(places: usize, weights: &[T]) -> Self {
        assert!(places > 0 && places.checked_mul(places) == Some(weights.len()), "a matrix is square");
        // Between one entry of the diagonal and the next lie `places` others.
        let off_diagonal = weights[1..].chunks(places + 1).flat_map(|run| &run[..places]);
        let floor = common_floor(off_diagonal.copied());
        let least = floor.unwrap_or(T::NONE);
        let mut edges = Vec::new();
        for (source, row) in weights.chunks(places).enumerate() {
            let above = row.iter().enumerate().filter(|&(target, &weight)| weight > least && target != source);
            edges.extend(above.map(|(target, &weight)| (source as u32, target as u32, weight)));
        }
        Self::sorted(places, 1, &edges, floor.filter(|floor| floor.is_reachable()))
    }

    /// From distinct edges in order of source.
    fn sorted(places: usize, duration: usize, edges: &[(u32, u32, T)], floor: Option<T>) -> Self {
        if edges.is_empty() {
            return Self { places, duration, edges: GraphEdges::None, floor };
        }
        let mut starts = vec![0; places + 1];
        let mut best_weight = T::NONE;
        for &(_, target, weight) in edges {
            (starts[target as usize], best_weight) = (starts[target as usize] + 1, max(best_weight, weight));
        }
        (1..=places).for_each(|place| starts[place] += starts[place - 1]);
        let mut by_target = vec![(0, T::ZERO); edges.len()];
        for &(source, target, weight) in edges.iter().rev() {
            starts[target as usize] -= 1;
            by_target[starts[target as usize]] = (source, weight);
        }
        Self { places, duration, edges: GraphEdges::Listed(Lists { starts, edges: by_target, best_weight }), floor }
    }

    /// The steps that each move takes.
    pub fn duration(&self) -> usize {
        self.duration
    }

    /// The same moves, each the other way.
    pub fn reversed(&self) -> Self {
        let GraphEdges::Listed(lists) = &self.edges else { return self.clone() };
        let flipped = |target: usize| lists.arriving(target).iter().map(move |&(source, w)| (target as u32, source, w));
        Self::sorted(self.places, self.duration, &(0..self.places).flat_map(flipped).collect::<Vec<_>>(), self.floor)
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
            &GraphEdges::Grid(Grid { rows, columns, diagonals, weight }) => {
                let (row, column) =
                    ((target as u32 / columns as u32) as usize, (target as u32 % columns as u32) as usize);
                let sources =
                    [(row > 0, target.wrapping_sub(columns)), (true, target), (row + 1 < rows, target + columns)];
                for (_, middle) in sources.into_iter().filter(|row| row.0) {
                    let has_sides = diagonals || middle == target;
                    if has_sides && column > 0 {
                        edge(middle - 1, weight);
                    }
                    if middle != target {
                        edge(middle, weight);
                    }
                    if has_sides && column + 1 < columns {
                        edge(middle + 1, weight);
                    }
                }
            }
        }
    }

    /// Like [`edges_into`](Self::edges_into), with the floor.
    pub fn moves_into(&self, target: usize, mut edge: impl FnMut(usize, T)) {
        let Some(floor) = self.floor else { return self.edges_into(target, edge) };
        let mut listed =
            if let GraphEdges::Listed(lists) = &self.edges { lists.arriving(target) } else { &[] }.iter().peekable();
        for source in (0..self.places).filter(|&source| source != target) {
            edge(source, listed.next_if(|listed| listed.0 as usize == source).map_or(floor, |listed| listed.1));
        }
    }

    /// The weight of every edge, if they all have the same and there is no floor.
    pub(crate) fn only_weight(&self) -> Option<T> {
        match (&self.edges, self.floor) {
            (GraphEdges::Grid(grid), None) => Some(grid.weight),
            (GraphEdges::Listed(Lists { edges, .. }), None) => {
                edges.first().map(|edge| edge.1).filter(|&weight| edges.iter().all(|edge| edge.1 == weight))
            }
            _ => None,
        }
    }

    /// How many edges there are beside the floor, or for a grid, slightly more.
    pub(crate) fn edge_count(&self) -> usize {
        match &self.edges {
            GraphEdges::None => 0,
            GraphEdges::Listed(lists) => lists.edge_count(),
            GraphEdges::Grid(grid) => self.places * if grid.diagonals { 8 } else { 2 * grid.rows.min(2) },
        }
    }
}

/// The least weight, if at least a quarter of the weights are that.
fn common_floor<T: Value>(weights: impl Iterator<Item = T>) -> Option<T> {
    let (mut least, mut equal, mut all) = (T::TOP, 0u64, 0u64);
    for weight in weights {
        if weight < least {
            (least, equal) = (weight, 0);
        }
        equal += u64::from(weight == least);
        all += 1;
    }
    (equal > 0 && 4 * equal >= all).then_some(least)
}
