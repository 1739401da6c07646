//! One layer of a handful of places, where the overhead of a step is everything.
//!
//! The totals stay in registers, and each step leaves one word of back-pointers, which here is cheaper than computing
//! anything twice.

use fearless_simd::{Simd, f64x8};

use crate::buffer::Buffer;
use crate::dispatch::with_vectors;
use crate::vector::Vector;
use crate::{Model, Settings, Source, Stop, Value};

/// The most places that [`decode_few`] takes.
pub const FEW_PLACES: usize = 8;

/// By source, then target.
type Weights = [[f64; FEW_PLACES]; FEW_PLACES];

/// The best total and the place on each step, or `None` if no path is legal. Ties go to the lowest place.
///
/// The model has at most [`FEW_PLACES`] places, one graph, no gates, and one rewarded layer that stays and moves.
pub fn decode_few(
    model: &Model<f64>,
    source: &dyn Source<f64>,
    settings: Settings,
) -> Result<Option<(f64, Vec<u32>)>, Stop> {
    let (places, graph) = (model.places, &model.graphs[0]);
    let mut weights = [[f64::NONE; FEW_PLACES]; FEW_PLACES];
    for target in 0..places {
        graph.moves_into(target, |source, weight| weights[source][target] = weight);
        weights[target][target] = model.stay_weight(target);
    }
    let mut totals = [f64::NONE; FEW_PLACES];
    for (place, reward) in source.rows(0..1)?.iter().enumerate() {
        totals[place] = model.begin_weight(place) + reward;
    }

    let mut words = Buffer::<i64>::zeroed(model.steps)?;
    for first in (1..model.steps).step_by(source.block_steps()) {
        source.poll(first as u64, model.steps as u64)?;
        let steps = first..model.steps.min(first + source.block_steps());
        let (rewards, words) = (&source.rows(steps.clone())?[..], &mut words[steps]);
        with_vectors!(f64, settings.backend.level, simd => match places {
            1 => by_scalars::<1>(&weights, &mut totals, rewards, words),
            2 => by_scalars::<2>(&weights, &mut totals, rewards, words),
            3 => by_scalars::<3>(&weights, &mut totals, rewards, words),
            _ => by_vectors(simd, &weights, &mut totals, (rewards, places), words),
        });
    }

    let mut place = (0..places).fold(0, |best, place| if totals[place] > totals[best] { place } else { best });
    let total = totals[place];
    if !total.is_reachable() {
        return Ok(None);
    }
    let mut route = vec![0; model.steps];
    for (&word, on_route) in words.iter().zip(&mut route).rev() {
        *on_route = place as u32;
        place = (word >> place & 0x0101_0101_0101_0101).trailing_zeros() as usize / 8;
    }
    Ok(Some((total, route)))
}

/// In a step's word, bit `8 * source + target` says that no way into the target is better than that from the source.
#[inline(always)]
fn by_scalars<const N: usize>(weights: &Weights, totals: &mut [f64; FEW_PLACES], rewards: &[f64], words: &mut [i64]) {
    let mut before: [f64; N] = std::array::from_fn(|place| totals[place]);
    for (rewards, word) in rewards.as_chunks::<N>().0.iter().zip(words) {
        let (mut now, mut bits) = ([0.0; N], 0);
        for target in 0..N {
            let ways: [f64; N] = std::array::from_fn(|source| before[source] + weights[source][target]);
            let best = ways[1..].iter().copied().fold(ways[0], f64::or_better);
            for (source, &way) in ways.iter().enumerate() {
                bits |= i64::from(source == N - 1 || way >= best) << (8 * source + target);
            }
            now[target] = best + rewards[target];
        }
        (before, *word) = (now, bits);
    }
    totals[..N].copy_from_slice(&before);
}

#[inline(always)]
fn by_vectors<S: Simd>(
    simd: S,
    weights: &Weights,
    totals: &mut [f64; FEW_PLACES],
    (rewards, places): (&[f64], usize),
    words: &mut [i64],
) {
    let mut before: f64x8<S> = Vector::read(simd, totals, 0);
    for (step, word) in words.iter_mut().enumerate() {
        let mut ways = [before; FEW_PLACES];
        for (source, way) in ways.iter_mut().enumerate() {
            *way = f64x8::splat(simd, before.lanes()[source]).plus(Vector::read(simd, &weights[source], 0));
        }
        let [a, b, c, d, e, f, g, h] = ways;
        let best = a.max(b).max(c.max(d)).max(e.max(f).max(g.max(h)));
        let mut bytes = [0; FEW_PLACES];
        for (byte, way) in bytes.iter_mut().zip(ways) {
            *byte = way.at_least(best) as u8;
        }
        *word = i64::from_le_bytes(bytes);
        // Spare lanes read on into the next step's rewards, which cannot lift them from −∞.
        let rest = &rewards[step * places..];
        before = best.plus(if rest.len() >= FEW_PLACES {
            Vector::read(simd, rest, 0)
        } else {
            Vector::from_fn(
                simd,
                #[inline(always)]
                |lane| rest.get(lane).copied().unwrap_or(0.0),
            )
        });
    }
    totals.copy_from_slice(before.lanes());
}
