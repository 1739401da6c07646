//! Spreading a row of observations over the places that share its columns.
//!
//! It is done for every place on every step, and can cost as much as the step itself. So places are taken two at a time:
//! models that share columns have few different pairs, and each of those is looked up only once.

use std::collections::HashMap;

/// Places come in vectors of this many pairs, as in the kernel.
const PAIRS: usize = 4;

pub(super) struct PlaceColumns {
    pub(super) places: usize,
    /// The columns of each different pair.
    pairs: Vec<[u32; 2]>,
    /// Which of those each vector of places has. The last is padded.
    vectors: Vec<[u32; PAIRS]>,
}

impl PlaceColumns {
    pub(super) fn new(columns: &[u32]) -> Self {
        let mut pairs = Vec::new();
        let mut known = HashMap::new();
        let mut number = |first: usize| {
            let pair = [first, first + 1].map(|place| columns.get(place).copied().unwrap_or(0));
            *known.entry(pair).or_insert_with(|| {
                pairs.push(pair);
                pairs.len() as u32 - 1
            })
        };
        let firsts = (0..columns.len()).step_by(2 * PAIRS);
        let vectors = firsts.map(|first| std::array::from_fn(|pair| number(first + 2 * pair))).collect();
        Self { places: columns.len(), pairs, vectors }
    }

    /// The places, in whole vectors.
    pub(super) fn width(&self) -> usize {
        self.vectors.len() * 2 * PAIRS
    }

    /// Each place's score on each of some rows of `columns` observations.
    pub(super) fn spread_rows(&self, rows: &[f64], columns: usize) -> Vec<f64> {
        let steps = rows.len() / columns;
        let mut scores = vec![0.0; (steps - 1) * self.places + self.width()];
        let mut pairs = Vec::new();
        for (step, row) in rows.chunks_exact(columns).enumerate() {
            self.spread(row, None, &mut pairs, &mut scores[step * self.places..]);
        }
        scores.truncate(steps * self.places);
        scores
    }

    /// Writes some vectors of places, or all. `pairs` is working space.
    #[inline(always)]
    pub(super) fn spread(&self, row: &[f64], vectors: Option<&[u32]>, pairs: &mut Vec<[f64; 2]>, scores: &mut [f64]) {
        let scores = scores.as_chunks_mut::<2>().0.as_chunks_mut::<PAIRS>().0;
        let look_up = |[first, second]: [u32; 2]| [row[first as usize], row[second as usize]];
        if let Some(vectors) = vectors {
            for &vector in vectors {
                for (scores, &pair) in scores[vector as usize].iter_mut().zip(&self.vectors[vector as usize]) {
                    *scores = look_up(self.pairs[pair as usize]);
                }
            }
            return;
        }
        pairs.clear();
        pairs.extend(self.pairs.iter().map(|&pair| look_up(pair)));
        let pairs = &pairs[..];
        for (scores, &[a, b, c, d]) in scores.iter_mut().zip(&self.vectors) {
            *scores = [pairs[a as usize], pairs[b as usize], pairs[c as usize], pairs[d as usize]];
        }
    }
}
