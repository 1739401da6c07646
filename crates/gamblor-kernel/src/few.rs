//! One layer of a handful of places, where the overhead of a step is everything.
//!
//! The totals stay in registers, and each step leaves a bit for each pair of places, set if no way into the target is
//! better than that from the source. Here that is cheaper than computing anything twice. The bits of eight sources and
//! eight targets make a word, with a byte for each source.

use fearless_simd::{Simd, f64x8};

use crate::buffer::Buffer;
use crate::dispatch::with_vectors;
use crate::vector::Vector;
use crate::{Model, Settings, Source, Stop, Value};

const GROUP: usize = 8;
const MOST_PLACES: usize = 4 * GROUP;

type Totals = [f64; MOST_PLACES];

/// By source, then target.
type Weights = [Totals; MOST_PLACES];

/// Whether [`decode_few`] can take a model of this size, and is the faster way.
pub fn are_few(steps: usize, places: usize, settings: Settings) -> bool {
    places <= MOST_PLACES && (settings.afford)(steps as u64 * (8 * places.div_ceil(GROUP).pow(2) as u64 + 4))
}

/// The best total and the place on each step, or `None` if no path is legal. Ties go to the lowest place.
///
/// The model's places [`are_few`], and it has one graph, no gates, and one rewarded layer that stays and moves.
pub fn decode_few(
    model: &Model<f64>,
    source: &dyn Source<f64>,
    settings: Settings,
) -> Result<Option<(f64, Vec<u32>)>, Stop> {
    let (places, groups) = (model.places, model.places.div_ceil(GROUP));
    let mut weights = [[f64::NONE; MOST_PLACES]; MOST_PLACES];
    let mut set = |source: usize, target: usize, weight| weights[source][target] = weight;
    for target in 0..places {
        model.graphs[0].moves_into(target, |source, weight| set(source, target, weight));
        set(target, target, model.stay_weight(target));
    }
    let mut totals = [f64::NONE; MOST_PLACES];
    for (place, reward) in source.rows(0..1)?.iter().enumerate() {
        totals[place] = model.begin_weight(place) + reward;
    }

    // By step, then group of targets, then group of sources.
    let mut words = Buffer::<i64>::zeroed(model.steps * groups * groups)?;
    for first in (1..model.steps).step_by(source.block_steps()) {
        source.poll(first as u64, model.steps as u64)?;
        let until = model.steps.min(first + source.block_steps());
        let (rewards, words) =
            (&source.rows(first..until)?[..], &mut words[first * groups * groups..until * groups * groups]);
        let (weights, totals) = (&weights, &mut totals);
        with_vectors!(f64, settings.backend.level, simd => match (places, groups) {
            (2, _) => by_scalars::<2>(weights, totals, rewards, words),
            (3, _) => by_scalars::<3>(weights, totals, rewards, words),
            (_, 1) => by_vectors::<_, 1>(simd, weights, totals, (rewards, places), words),
            (_, 2) => by_vectors::<_, 2>(simd, weights, totals, (rewards, places), words),
            (_, 3) => by_vectors::<_, 3>(simd, weights, totals, (rewards, places), words),
            _ => by_vectors::<_, 4>(simd, weights, totals, (rewards, places), words),
        });
    }

    let last = (0..places).fold(0, |best, place| if totals[place] > totals[best] { place } else { best });
    Ok(totals[last].is_reachable().then(|| (totals[last], walk_back(&words, groups, last))))
}

fn walk_back(words: &[i64], groups: usize, mut place: usize) -> Vec<u32> {
    let mut route = vec![0; words.len() / (groups * groups)];
    for (words, on_route) in words.chunks_exact(groups * groups).zip(&mut route).rev() {
        *on_route = place as u32;
        let lowest = |word: i64| (word >> (place % GROUP) & 0x0101_0101_0101_0101).trailing_zeros() as usize / GROUP;
        place = match words {
            &[word] => lowest(word),
            // A word with no best source gives `GROUP`, which passes the count on to the next.
            _ => words[place / GROUP * groups..][..groups]
                .iter()
                .rev()
                .fold(0, |later, &word| lowest(word) + lowest(word) / GROUP * later),
        };
    }
    route
}

#[inline(always)]
fn by_scalars<const N: usize>(weights: &Weights, totals: &mut Totals, rewards: &[f64], words: &mut [i64]) {
    let mut before: [f64; N] = std::array::from_fn(|place| totals[place]);
    for (rewards, word) in rewards.as_chunks::<N>().0.iter().zip(words) {
        let (mut now, mut bits) = ([0.0; N], 0);
        for target in 0..N {
            let ways: [f64; N] = std::array::from_fn(|source| before[source] + weights[source][target]);
            let best = ways[1..].iter().copied().fold(ways[0], f64::or_better);
            for (source, &way) in ways.iter().enumerate() {
                bits |= i64::from(source == N - 1 || way >= best) << (GROUP * source + target);
            }
            now[target] = best + rewards[target];
        }
        (before, *word) = (now, bits);
    }
    totals[..N].copy_from_slice(&before);
}

#[inline(always)]
fn by_vectors<S: Simd, const GROUPS: usize>(
    simd: S,
    weights: &Weights,
    totals: &mut Totals,
    (rewards, places): (&[f64], usize),
    words: &mut [i64],
) {
    let mut now = [f64x8::splat(simd, f64::NONE); GROUPS];
    for (group, now) in now.iter_mut().enumerate() {
        *now = Vector::read(simd, totals, group * GROUP);
    }
    for (step, words) in words.chunks_exact_mut(GROUPS * GROUPS).enumerate() {
        let before = now;
        for (targets, words) in words.chunks_exact_mut(GROUPS).enumerate() {
            let mut best = f64x8::splat(simd, f64::NONE);
            let mut ways = [[best; GROUP]; GROUPS];
            for (sources, ways) in ways.iter_mut().enumerate() {
                for (source, way) in (sources * GROUP..).zip(&mut *ways) {
                    *way = f64x8::splat(simd, before[sources].lanes()[source % GROUP]).plus(Vector::read(
                        simd,
                        &weights[source],
                        targets * GROUP,
                    ));
                }
                let [a, b, c, d, e, f, g, h] = *ways;
                let top = a.max(b).max(c.max(d)).max(e.max(f).max(g.max(h)));
                best = if sources == 0 { top } else { best.max(top) };
            }
            for (word, ways) in words.iter_mut().zip(&ways) {
                for (byte, way) in bytemuck::bytes_of_mut(word).iter_mut().zip(ways) {
                    *byte = way.at_least(best) as u8;
                }
                *word = i64::from_le(*word);
            }
            // Spare lanes read on into the next step's rewards, which cannot lift them from −∞.
            let rest = &rewards[step * places + targets * GROUP..];
            now[targets] = best.plus(if rest.len() >= GROUP {
                Vector::read(simd, rest, 0)
            } else {
                Vector::from_fn(
                    simd,
                    #[inline(always)]
                    |lane| rest.get(lane).copied().unwrap_or(0.0),
                )
            });
        }
    }
    for (totals, now) in totals.chunks_exact_mut(GROUP).zip(now) {
        totals.copy_from_slice(now.lanes());
    }
}
