//! A step's ways as matrices, and their product with a frame.

use std::ops::Range;

use super::ring::{Ring, weigh};
use super::{GOING_ON, Trellis};
use crate::model::ArcKind;
use crate::simd::Buffer;

/// Each layer's row is padded to a multiple of this many cells.
pub(super) const LANES: usize = 8;

/// A dense product keeps this many vectors of targets in registers.
const TILE: usize = 4;

/// How one matrix's weights lie.
enum MatrixForm {
    /// By vector of targets, then by source, then by lane.
    Dense,
    /// A row for each well-filled diagonal, with its targets and its first source; then the other edges, by target.
    Sparse { diagonals: Vec<(Range<usize>, usize)>, targets: Vec<(u32, u32)>, sources: Vec<u32> },
}

/// The matrices of one direction.
pub(super) struct TrellisWeights {
    places: usize,
    /// The layer that each product reads, the layer that it adds to, and its matrix.
    products: Vec<(usize, usize, usize)>,
    /// Each with where it begins in `values`.
    matrices: Vec<(MatrixForm, usize)>,
    /// In the ring's numbers. If the weights change, each is instead its position in a step's matrix, or −∞.
    pub(super) values: Buffer<f64>,
    /// The logarithm of what was divided out of them.
    pub(super) top: f64,
    /// About how many vector operations a step takes.
    pub(super) cost: usize,
}

/// Calls its argument with the source, target and weight of each edge.
type EachEdge<'a> = &'a dyn Fn(&mut dyn FnMut(usize, usize, f64));

impl TrellisWeights {
    pub(super) fn new<R: Ring>(trellis: &Trellis, backwards: bool) -> Self {
        let mut weights = Self::of_logarithms(trellis, backwards);
        if !trellis.is_changing {
            weights.top = weigh::<R>(&mut weights.values);
        }
        weights
    }

    fn of_logarithms(trellis: &Trellis, backwards: bool) -> Self {
        let (places, mut list) = (trellis.model().places, trellis.model().arcs[GOING_ON].clone());
        list.sort_by_key(|each| (each.to, each.from, each.kind));
        let (mut known, mut matrices, mut values, mut products) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut sizes, mut cost) = (Vec::new(), 0);
        // The ways between two layers have no edge in common, so they make one matrix.
        for pair in list.chunk_by(|a, b| (a.to, a.from) == (b.to, b.from)) {
            let ways: Vec<ArcKind> = pair.iter().map(|each| each.kind).collect();
            let each_edge = |edge: &mut dyn FnMut(usize, usize, f64)| {
                for (&way, target) in ways.iter().flat_map(|way| (0..places).map(move |target| (way, target))) {
                    trellis.edges_into(way, target, |source, weight| {
                        let value = if trellis.is_changing { trellis.entry(source, target) as f64 } else { weight };
                        if backwards { edge(target, source, value) } else { edge(source, target, value) }
                    });
                }
            };
            let matrix = known.iter().position(|known| *known == ways).unwrap_or(known.len());
            if matrix == known.len() {
                let first = values.len();
                matrices.push((MatrixForm::new(places, &each_edge, &mut values), first));
                sizes.push((values.len() - first) / LANES + 10);
                values.resize(values.len().next_multiple_of(LANES), f64::NEG_INFINITY);
                known.push(ways);
            }
            let (from, to) = (pair[0].from, pair[0].to);
            products.push(if backwards { (to, from, matrix) } else { (from, to, matrix) });
            cost += sizes[matrix];
        }
        Self { places, products, matrices, values: Buffer::from_slice(&values), top: 0.0, cost }
    }

    /// Whether a frame is one vector, and a step one product.
    pub(super) fn is_tiny(&self) -> bool {
        self.places <= LANES && self.products == [(0, 0, 0)]
    }

    /// Adds to what each cell has `gathered` all that its ways bring from a frame. `values` lie as this one's do, and
    /// `best` as a frame. Dense matrices are read from their other end on `odd` steps, as that is what the cache holds.
    #[inline(always)]
    pub(super) fn gather<R: Ring, const TINY: bool>(
        &self,
        values: &[f64],
        (frame, best): (&[f64], &[f64]),
        gathered: &mut [f64],
        odd: bool,
    ) {
        if TINY {
            return dense::<R, 1>(values, &frame[..self.places], best, gathered);
        }
        let (places, width) = (self.places, self.places.next_multiple_of(LANES));
        for &(from, to, matrix) in &self.products {
            let (form, first) = &self.matrices[matrix];
            let (values, from) = (&values[*first..], &frame[from * width..][..places]);
            let (best, out) = (&best[to * width..][..width], &mut gathered[to * width..][..width]);
            match form {
                MatrixForm::Dense => {
                    let tiles = width / (TILE * LANES);
                    for tile in 0..tiles {
                        let at = TILE * LANES * if odd { tiles - 1 - tile } else { tile };
                        dense::<R, TILE>(&values[at * places..], from, &best[at..], &mut out[at..]);
                    }
                    for at in (tiles * TILE..width / LANES).map(|vector| vector * LANES) {
                        dense::<R, 1>(&values[at * places..], from, &best[at..], &mut out[at..]);
                    }
                }
                MatrixForm::Sparse { diagonals, targets, sources } => {
                    for (index, (cells, source)) in diagonals.iter().enumerate() {
                        let ways = from[*source..].iter().zip(&values[index * places..][cells.clone()]);
                        for ((out, &best), (&total, &weight)) in
                            out[cells.clone()].iter_mut().zip(&best[cells.clone()]).zip(ways)
                        {
                            *out = R::gather(*out, R::times(total, weight), best);
                        }
                    }
                    let mut edges = sources.iter().zip(&values[diagonals.len() * places..]);
                    for (target, count) in targets.iter().map(|&(target, count)| (target as usize, count as usize)) {
                        let mut so_far = out[target];
                        for (&source, &weight) in edges.by_ref().take(count) {
                            so_far = R::gather(so_far, R::times(from[source as usize], weight), best[target]);
                        }
                        out[target] = so_far;
                    }
                }
            }
        }
    }
}

/// The first `N` vectors of targets.
#[inline(always)]
fn dense<R: Ring, const N: usize>(values: &[f64], from: &[f64], best: &[f64], out: &mut [f64]) {
    let (out, best) = (&mut out.as_chunks_mut::<LANES>().0[..N], &best.as_chunks::<LANES>().0[..N]);
    let (mut gathered, mut columns) = ([[0.0; LANES]; N], [&[][..]; N]);
    for vector in 0..N {
        (gathered[vector], columns[vector]) =
            (out[vector], &values.as_chunks::<LANES>().0[vector * from.len()..][..from.len()]);
    }
    for (source, &total) in from.iter().enumerate() {
        for vector in 0..N {
            let weights = columns[vector][source];
            for lane in 0..LANES {
                let brought = R::times(total, weights[lane]);
                gathered[vector][lane] = R::gather(gathered[vector][lane], brought, best[vector][lane]);
            }
        }
    }
    out.copy_from_slice(&gathered);
}

impl MatrixForm {
    /// Chooses one, and appends its values.
    fn new(places: usize, each_edge: EachEdge, values: &mut Vec<f64>) -> Self {
        let (first, mut counts) = (values.len(), vec![0; 2 * places]);
        each_edge(&mut |source, target, _| counts[places + source - target] += 1);
        if places <= LANES || 3 * counts.iter().sum::<usize>() >= places.saturating_mul(places) {
            values.resize(first + places.next_multiple_of(LANES) * places, f64::NEG_INFINITY);
            each_edge(&mut |source, target, value| {
                values[first + (target / LANES * places + source) * LANES + target % LANES] = value;
            });
            return Self::Dense;
        }
        let filled: Vec<usize> = (0..2 * places).filter(|&diagonal| 4 * counts[diagonal] >= places).collect();
        let mut others = Vec::new();
        values.resize(first + filled.len() * places, f64::NEG_INFINITY);
        each_edge(&mut |source, target, value| match filled.binary_search(&(places + source - target)) {
            Ok(index) => values[first + index * places + target] = value,
            Err(_) => others.push((target as u32, source as u32, value)),
        });
        others.sort_by_key(|edge| edge.0);
        values.extend(others.iter().map(|edge| edge.2));
        let extent = |&diagonal: &usize| {
            (places.saturating_sub(diagonal)..places.min(2 * places - diagonal), diagonal.saturating_sub(places))
        };
        Self::Sparse {
            diagonals: filled.iter().map(extent).collect(),
            targets: others.chunk_by(|a, b| a.0 == b.0).map(|edges| (edges[0].0, edges.len() as u32)).collect(),
            sources: others.iter().map(|edge| edge.1).collect(),
        }
    }
}
