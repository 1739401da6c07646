//! A step's edges as matrices, and their products with a frame.

use std::ops::Range;

use indexmap::IndexSet;

use super::arithmetic::{LANES, Log, LogScale, Semiring, exp, lift};
use super::topology::{LATER_ARCS, Topology};
use crate::model::ArcKind;
use crate::simd::Buffer;

/// A dense product keeps this many vectors in registers.
const TILE: usize = 4;

/// What a matrix costs beside its weights, in vector operations.
const MATRIX_OVERHEAD: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    /// Each edge is turned round.
    Backward,
}

/// Calls its argument with the source, target and value of each edge.
type EachEdge<'a> = &'a dyn Fn(&mut dyn FnMut(usize, usize, f64));

/// One matrix applied to one row of a frame, and added to a row of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Product {
    from_state: usize,
    to_state: usize,
    matrix: usize,
}

/// The matrices of one direction.
pub(super) struct StepWeights {
    places: usize,
    width: usize,
    products: Vec<Product>,
    matrices: Vec<Matrix>,
    /// In the semiring's numbers. If the weights change, each is instead its position in a step's matrix, or −∞.
    pub(super) values: Buffer<f64>,
    /// The logarithm of what was divided out of them.
    log_scale: f64,
    /// About how many vector operations a step takes.
    pub(super) cost: usize,
}

impl StepWeights {
    pub(super) fn new<S: Semiring>(topology: &Topology, direction: Direction) -> Self {
        if topology.is_changing {
            return Self::of_entries(topology, direction);
        }
        let mut weights = Self::laid_out(topology, direction, &|_, _, weight| weight);
        weights.log_scale = lift::<S>(&mut weights.values);
        weights
    }

    /// In place of each weight, its position in a matrix of hidden states.
    pub(super) fn of_entries(topology: &Topology, direction: Direction) -> Self {
        Self::laid_out(topology, direction, &|source, target, _| topology.entry(source, target) as f64)
    }

    /// `value` is given each edge's source, target and weight.
    fn laid_out(topology: &Topology, direction: Direction, value: &dyn Fn(usize, usize, f64) -> f64) -> Self {
        let places = topology.places;
        let mut arcs = topology.model().arcs[LATER_ARCS].clone();
        arcs.sort_by_key(|arc| (arc.to, arc.from, arc.kind));
        let mut kinds_of_matrices = IndexSet::new();
        let mut matrices = Vec::new();
        let mut values = Vec::new();
        let mut products = Vec::new();
        // The arcs between two states have no edge in common, so they make one matrix.
        for parallel in arcs.chunk_by(|one, next| (one.to, one.from) == (next.to, next.from)) {
            let kinds: Vec<ArcKind> = parallel.iter().map(|arc| arc.kind).collect();
            let (matrix, is_new) = kinds_of_matrices.insert_full(kinds.clone());
            if is_new {
                let each_edge: EachEdge = &|edge| visit_edges(topology, &kinds, direction, value, edge);
                matrices.push(Matrix::new(places, each_edge, &mut values));
            }
            let arc = parallel[0];
            products.push(match direction {
                Direction::Forward => Product { from_state: arc.from, to_state: arc.to, matrix },
                Direction::Backward => Product { from_state: arc.to, to_state: arc.from, matrix },
            });
        }
        let cost = products.iter().map(|product| matrices[product.matrix].values.len() / LANES + MATRIX_OVERHEAD).sum();
        Self {
            places,
            width: topology.width,
            products,
            matrices,
            values: Buffer::from_slice(&values),
            log_scale: 0.0,
            cost,
        }
    }

    /// What is divided out of the weights on the way through so many steps, if they never change.
    pub(super) fn scale_of_steps(&self, steps: usize) -> LogScale {
        let mut scale = LogScale::default();
        scale.add(self.log_scale * (steps - 1) as f64);
        scale
    }

    /// Whether a row is one vector, and a step is one product of the first row with itself. Then the values are a
    /// vector of targets for each source.
    pub(super) fn is_one_vector(&self) -> bool {
        self.places <= LANES && self.products == [Product { from_state: 0, to_state: 0, matrix: 0 }]
    }

    /// Adds to each cell of `sums` the paths that come to it from `frame`. `values` lie as this one's do. `best` has each
    /// cell's best path, if the semiring needs that.
    ///
    /// Dense matrices are read from their other end when `is_odd`, since that end is what the cache still holds.
    #[inline(always)]
    pub(super) fn multiply<S: Semiring>(
        &self,
        values: &[f64],
        frame: &[f64],
        best: &[f64],
        sums: &mut [f64],
        is_odd: bool,
    ) {
        let Self { places, width, .. } = *self;
        for product in &self.products {
            let matrix = &self.matrices[product.matrix];
            let values = &values[matrix.values.clone()];
            let sources = &frame[product.from_state * width..][..places];
            let best = &best[product.to_state * width..][..width];
            let sums = &mut sums[product.to_state * width..][..width];
            match &matrix.sparse {
                None => multiply_dense::<S>(values, sources, best, sums, is_odd),
                Some(sparse) => sparse.multiply::<S>(values, sources, best, sums),
            }
        }
    }

    /// Adds to each edge's count, as a plain number, its source's cell times its weight times its target's cell, for
    /// some pairs of frames. `values` and `counts` lie as this one's values do.
    #[inline(always)]
    pub(super) fn count<S: Semiring>(&self, values: &[f64], frames: &FramePairs, counts: &mut [f64]) {
        let Self { places, width, .. } = *self;
        for product in &self.products {
            let matrix = &self.matrices[product.matrix];
            let values = &values[matrix.values.clone()];
            let counts = &mut counts[matrix.values.clone()];
            let rows = frames.rows(product.from_state * width, product.to_state * width, width);
            match &matrix.sparse {
                Some(sparse) => {
                    for (sources, targets) in rows {
                        sparse.count::<S>(values, &sources[..places], targets, counts);
                    }
                }
                None if S::IS_LOGARITHM => {
                    for (sources, targets) in rows {
                        count_dense_in_logarithms(values, &sources[..places], targets, counts);
                    }
                }
                None => count_dense_scaled(values, places, rows, counts),
            }
        }
    }
}

/// The frames at both ends of some steps' edges.
pub(super) struct FramePairs {
    pub(super) sources: Vec<f64>,
    pub(super) targets: Vec<f64>,
    pub(super) frame_len: usize,
}

impl FramePairs {
    pub(super) fn clear(&mut self) {
        self.sources.clear();
        self.targets.clear();
    }

    /// One row from each frame of each pair.
    #[inline(always)]
    fn rows(&self, source: usize, target: usize, width: usize) -> impl Iterator<Item = (&[f64], &[f64])> + Clone {
        let pairs = self.sources.chunks_exact(self.frame_len).zip(self.targets.chunks_exact(self.frame_len));
        pairs.map(move |(sources, targets)| (&sources[source..][..width], &targets[target..][..width]))
    }
}

fn visit_edges(
    topology: &Topology,
    kinds: &[ArcKind],
    direction: Direction,
    value: &dyn Fn(usize, usize, f64) -> f64,
    visit: &mut dyn FnMut(usize, usize, f64),
) {
    for &kind in kinds {
        for target in 0..topology.places {
            topology.model().edges_into(kind, target, |source, weight| match direction {
                Direction::Forward => visit(source, target, value(source, target, weight)),
                Direction::Backward => visit(target, source, value(source, target, weight)),
            });
        }
    }
}

struct Matrix {
    /// Where its values lie among those of all matrices.
    values: Range<usize>,
    /// How they lie. Those of a dense matrix go by vector of targets, then by source, then by lane.
    sparse: Option<Sparse>,
}

impl Matrix {
    /// Chooses a form, and appends the values.
    fn new(places: usize, each_edge: EachEdge, values: &mut Vec<f64>) -> Self {
        let first = values.len();
        let mut edges_by_diagonal = vec![0; 2 * places];
        each_edge(&mut |source, target, _| edges_by_diagonal[places + source - target] += 1);
        let is_dense = places <= LANES || 3 * edges_by_diagonal.iter().sum::<usize>() >= places.saturating_mul(places);
        let sparse = (!is_dense).then(|| Sparse::new(places, each_edge, &edges_by_diagonal, values));
        if is_dense {
            values.resize(first + places.next_multiple_of(LANES) * places, f64::NEG_INFINITY);
            each_edge(&mut |source, target, value| {
                values[first + (target / LANES * places + source) * LANES + target % LANES] = value;
            });
        }
        let end = values.len();
        values.resize(end.next_multiple_of(LANES), f64::NEG_INFINITY);
        Self { values: first..end, sparse }
    }
}

#[inline(always)]
fn multiply_dense<S: Semiring>(values: &[f64], sources: &[f64], best: &[f64], sums: &mut [f64], is_odd: bool) {
    let places = sources.len();
    let tiles = sums.len() / (TILE * LANES);
    for tile in 0..tiles {
        let first = TILE * LANES * if is_odd { tiles - 1 - tile } else { tile };
        multiply_tile::<S, TILE>(&values[first * places..], sources, &best[first..], &mut sums[first..]);
    }
    let mut first = tiles * TILE * LANES;
    if first + 2 * LANES <= sums.len() {
        multiply_tile::<S, 2>(&values[first * places..], sources, &best[first..], &mut sums[first..]);
        first += 2 * LANES;
    }
    if first < sums.len() {
        multiply_tile::<S, 1>(&values[first * places..], sources, &best[first..], &mut sums[first..]);
    }
}

/// The first `N` vectors of targets.
#[inline(always)]
fn multiply_tile<S: Semiring, const N: usize>(values: &[f64], sources: &[f64], best: &[f64], sums: &mut [f64]) {
    let sums = &mut sums.as_chunks_mut::<LANES>().0[..N];
    let best = &best.as_chunks::<LANES>().0[..N];
    let mut registers = [[0.0; LANES]; N];
    let mut columns = [&[][..]; N];
    for vector in 0..N {
        registers[vector] = sums[vector];
        columns[vector] = &values.as_chunks::<LANES>().0[vector * sources.len()..][..sources.len()];
    }
    for (source, &total) in sources.iter().enumerate() {
        for vector in 0..N {
            let weights = columns[vector][source];
            for lane in 0..LANES {
                let path = S::times(total, weights[lane]);
                registers[vector][lane] = S::plus(registers[vector][lane], path, best[vector][lane]);
            }
        }
    }
    sums.copy_from_slice(&registers);
}

/// The probability of the paths through one edge.
#[inline(always)]
fn probability<S: Semiring>(source: f64, weight: f64, target: f64) -> f64 {
    let product = S::times(S::times(weight, target), source);
    if S::IS_LOGARITHM { exp(product) } else { product }
}

#[inline(always)]
fn count_dense_in_logarithms(values: &[f64], sources: &[f64], targets: &[f64], counts: &mut [f64]) {
    let columns = values.as_chunks::<LANES>().0.chunks_exact(sources.len());
    let count_columns = counts.as_chunks_mut::<LANES>().0.chunks_exact_mut(sources.len());
    for ((column, counts), &targets) in columns.zip(count_columns).zip(targets.as_chunks::<LANES>().0) {
        for ((&weights, counts), &source) in column.iter().zip(counts).zip(sources) {
            let mut sums = *counts;
            for lane in 0..LANES {
                sums[lane] += probability::<Log>(source, weights[lane], targets[lane]);
            }
            *counts = sums;
        }
    }
}

/// The steps are summed in registers first, so the weights and the counts are read only once for all of them.
#[inline(always)]
fn count_dense_scaled<'a>(
    values: &[f64],
    places: usize,
    rows: impl Iterator<Item = (&'a [f64], &'a [f64])> + Clone,
    counts: &mut [f64],
) {
    let columns = values.as_chunks::<LANES>().0.chunks_exact(places);
    let count_columns = counts.as_chunks_mut::<LANES>().0.chunks_exact_mut(places);
    for (vector, (column, counts)) in columns.zip(count_columns).enumerate() {
        for (tile, (weights, counts)) in column.chunks(TILE).zip(counts.chunks_mut(TILE)).enumerate() {
            let mut sums = [[0.0; LANES]; TILE];
            for (sources, targets) in rows.clone() {
                let sources = sources.as_chunks::<TILE>().0[tile];
                let targets = targets.as_chunks::<LANES>().0[vector];
                for source in 0..TILE {
                    for lane in 0..LANES {
                        sums[source][lane] += sources[source] * targets[lane];
                    }
                }
            }
            for ((counts, &weights), sums) in counts.iter_mut().zip(weights).zip(sums) {
                *counts = std::array::from_fn(|lane| counts[lane] + weights[lane] * sums[lane]);
            }
        }
    }
}

/// A diagonal that is well filled.
struct Diagonal {
    targets: Range<usize>,
    first_source: usize,
}

/// The values are a row for each diagonal, and then those of the other edges.
struct Sparse {
    diagonals: Vec<Diagonal>,
    /// The source and target of each other edge. They are in order of source, so that no sum waits for the one before.
    others: Vec<(u32, u32)>,
}

impl Sparse {
    fn new(places: usize, each_edge: EachEdge, edges_by_diagonal: &[usize], values: &mut Vec<f64>) -> Self {
        let first = values.len();
        let filled: Vec<usize> =
            (0..2 * places).filter(|&diagonal| 4 * edges_by_diagonal[diagonal] >= places).collect();
        let mut others = Vec::new();
        values.resize(first + filled.len() * places, f64::NEG_INFINITY);
        each_edge(&mut |source, target, value| match filled.binary_search(&(places + source - target)) {
            Ok(row) => values[first + row * places + target] = value,
            Err(_) => others.push(((source as u32, target as u32), value)),
        });
        others.sort_by_key(|&(ends, _)| ends);
        values.extend(others.iter().map(|&(_, value)| value));
        let diagonal = |&number: &usize| Diagonal {
            targets: places.saturating_sub(number)..places.min(2 * places - number),
            first_source: number.saturating_sub(places),
        };
        Self {
            diagonals: filled.iter().map(diagonal).collect(),
            others: others.iter().map(|&(ends, _)| ends).collect(),
        }
    }

    #[inline(always)]
    fn multiply<S: Semiring>(&self, values: &[f64], sources: &[f64], best: &[f64], sums: &mut [f64]) {
        let places = sources.len();
        for (row, Diagonal { targets, first_source }) in self.diagonals.iter().enumerate() {
            let edges = sources[*first_source..].iter().zip(&values[row * places..][targets.clone()]);
            for ((sum, &best), (&total, &weight)) in
                sums[targets.clone()].iter_mut().zip(&best[targets.clone()]).zip(edges)
            {
                *sum = S::plus(*sum, S::times(total, weight), best);
            }
        }
        for (&(source, target), &weight) in self.others.iter().zip(&values[self.diagonals.len() * places..]) {
            let sum = &mut sums[target as usize];
            *sum = S::plus(*sum, S::times(sources[source as usize], weight), best[target as usize]);
        }
    }

    #[inline(always)]
    fn count<S: Semiring>(&self, values: &[f64], sources: &[f64], targets: &[f64], counts: &mut [f64]) {
        let places = sources.len();
        for (row, diagonal) in self.diagonals.iter().enumerate() {
            let ends = sources[diagonal.first_source..].iter().zip(&targets[diagonal.targets.clone()]);
            let weights = &values[row * places..][diagonal.targets.clone()];
            let counts = &mut counts[row * places..][diagonal.targets.clone()];
            for ((count, &weight), (&source, &target)) in counts.iter_mut().zip(weights).zip(ends) {
                *count += probability::<S>(source, weight, target);
            }
        }
        let first = self.diagonals.len() * places;
        for ((&(source, target), &weight), count) in self.others.iter().zip(&values[first..]).zip(&mut counts[first..])
        {
            *count += probability::<S>(sources[source as usize], weight, targets[target as usize]);
        }
    }
}
