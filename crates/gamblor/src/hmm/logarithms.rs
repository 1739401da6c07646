//! Checking scores as they are read.
//!
//! People mask a step by giving all its states one huge negative score. Added to a total, such a score would swallow
//! every later one. So the greatest score of a *masked* row is taken out of the row, and is added to the result at the
//! end. That changes no path's rank and no posterior. If a best path must take a huge score from any other place, it is
//! refused.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use gamblor_kernel::{Backend, Value};

use super::error::{DecodeError, Result};
use super::storage::{MOST_ROWS, ScoreTable};

pub(super) const IMPOSSIBLE: f64 = f64::NEG_INFINITY;

/// Larger logarithms than this could add up to infinity.
const LARGEST: f64 = f64::BOUND / MOST_ROWS as f64;

/// A row is masked if all its scores are below this. A sum of that size has only eight decimals left.
const MASKED: f64 = -1e7;

/// A sum of this size has no decimal left.
const SWAMPED: f64 = 1e15;

/// Whether a score can be added as it stands.
#[inline(always)]
fn is_ordinary(score: f64) -> bool {
    (MASKED..=LARGEST).contains(&score) | (score == IMPOSSIBLE)
}

/// Refuses NaN, +∞ and what could add up to +∞. `position` names an index.
pub(super) fn check_logarithms(scores: &[f64], position: impl Fn(usize) -> String) -> Result<()> {
    // The first loop has no early exit, so it vectorises.
    if scores.iter().fold(true, |all, &score| all & (score <= LARGEST)) {
        return Ok(());
    }
    let index = scores.iter().take_while(|&&score| score <= LARGEST).count();
    let position = position(index);
    Err(DecodeError::Value(match scores[index] {
        value if value.is_finite() => {
            format!("{position} is {value:e}, which is too large: a sum of such values might not fit in 64 bits")
        }
        value => format!("{position} is {value}, but must be a logarithm: finite, or -inf for impossible"),
    }))
}

/// The logarithm of a probability, which may be above 1 by a rounding error.
pub(super) fn logarithm_of(probability: f64, position: impl FnOnce() -> String) -> Result<f64> {
    if (0.0..=1.0 + 1e-5).contains(&probability) {
        return Ok(probability.ln());
    }
    Err(DecodeError::Value(format!("{} is {probability}, but must be a probability, from 0 to 1", position())))
}

/// Refuses a best path whose `score`, without its masked rows, is so large that rounding may have chosen it.
pub(super) fn check_not_swamped(score: f64) -> Result<()> {
    if score.abs() < SWAMPED || score == IMPOSSIBLE {
        return Ok(());
    }
    Err(DecodeError::Value(format!(
        "the best path must take a score so large that its others are lost to rounding: they add up to {score:.1e}. \
         Use -inf for what is impossible, and a milder score such as -1e6 for what a path may still have to take"
    )))
}

/// A score plus what was taken out of masked rows. A possible path stays possible, even if that sum overflows.
pub(super) fn with_masks(score: f64, masks: f64) -> f64 {
    if score == IMPOSSIBLE { score } else { (score + masks).max(f64::MIN) }
}

/// Names the cell at a row and a column.
pub(super) type Position<'a> = Box<dyn Fn(usize, usize) -> String + Sync + 'a>;

/// Reads a table's rows as logarithms that are safe to add.
pub(super) struct LogReader<'a> {
    pub(super) table: ScoreTable<'a>,
    /// The columns that count, if not all do.
    used_columns: Option<&'a [u32]>,
    holds_probabilities: bool,
    position: Position<'a>,
    has_seen_mask: AtomicBool,
}

impl<'a> LogReader<'a> {
    pub(super) fn new(table: ScoreTable<'a>, used_columns: Option<&'a [u32]>, position: Position<'a>) -> Self {
        Self { table, used_columns, holds_probabilities: false, position, has_seen_mask: AtomicBool::new(false) }
    }

    pub(super) fn holding_probabilities(self, holds_probabilities: bool) -> Self {
        Self { holds_probabilities, ..self }
    }

    pub(super) fn read(&self, rows: Range<usize>) -> Result<Cow<'a, [f64]>> {
        let scores = self.table.read(rows.clone())?;
        self.checked(scores, std::iter::once(rows))
    }

    /// Some runs of rows, one after another. They have `rows` rows in all.
    pub(super) fn gather(
        &self,
        runs: impl Iterator<Item = Range<usize>> + Clone,
        rows: usize,
    ) -> Result<Cow<'a, [f64]>> {
        let mut scores = Vec::new();
        let mut rest = runs.clone().peekable();
        while let Some(mut run) = rest.next() {
            while let Some(next) = rest.next_if(|next| next.start == run.end) {
                run.end = next.end;
            }
            if run.len() == rows {
                return self.read(run);
            }
            scores.reserve_exact(rows * self.table.columns - scores.len());
            scores.extend_from_slice(&self.table.read(run)?);
        }
        self.checked(scores.into(), runs)
    }

    /// The sum of what reading has taken out of these rows.
    pub(super) fn masks(&self, runs: impl Iterator<Item = Range<usize>>) -> Result<f64> {
        let mut sum = 0.0;
        if self.has_seen_mask.load(Relaxed) {
            for block in runs.flat_map(|run| self.table.blocks(run)) {
                sum += self.table.read(block)?.chunks(self.table.columns).map(|row| self.mask(row)).sum::<f64>();
            }
        }
        Ok(sum)
    }

    fn checked(
        &self,
        mut scores: Cow<'a, [f64]>,
        runs: impl Iterator<Item = Range<usize>> + Clone,
    ) -> Result<Cow<'a, [f64]>> {
        let columns = self.table.columns;
        let position = |cell: usize| {
            let row = runs.clone().flatten().nth(cell / columns).expect("the runs hold the cell");
            (self.position)(row, cell % columns)
        };
        if self.holds_probabilities {
            let logarithm = |(cell, &probability)| logarithm_of(probability, || position(cell));
            return scores.iter().enumerate().map(logarithm).collect();
        }
        if !are_ordinary(&scores) {
            check_logarithms(&scores, position)?;
            scores.to_mut().chunks_mut(columns).for_each(|row| self.unmask(row));
        }
        Ok(scores)
    }

    /// The greatest score of a masked row, or else 0.
    fn mask(&self, row: &[f64]) -> f64 {
        let greatest = match self.used_columns {
            Some(columns) => columns.iter().map(|&column| row[column as usize]).fold(IMPOSSIBLE, f64::max),
            None => row.iter().copied().fold(IMPOSSIBLE, f64::max),
        };
        if IMPOSSIBLE < greatest && greatest < MASKED { greatest } else { 0.0 }
    }

    fn unmask(&self, row: &mut [f64]) {
        let mask = self.mask(row);
        if mask < 0.0 {
            self.has_seen_mask.store(true, Relaxed);
        }
        for score in row {
            // Sums of lower scores could overflow. They stand for −∞, as after NumPy's `nan_to_num`.
            *score = if *score - mask < -LARGEST { IMPOSSIBLE } else { *score - mask };
        }
    }
}

/// It counts, because that vectorises better than stopping early.
pub(super) fn are_ordinary(scores: &[f64]) -> bool {
    Backend::chosen().run(
        #[inline(always)]
        || scores.iter().filter(|&&score| is_ordinary(score)).count() == scores.len(),
    )
}
