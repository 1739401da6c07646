//! A series as values that each hold over an interval, and its alignment with the steps of a table.

use std::ops::Range;

use gamblor_table::labels::Times;

use super::aligned::Aligned;
use super::clock::{Clock, times_of};
use crate::{Error, Number, Place, Result, Table};

/// Values that each hold over an interval of ticks.
pub(super) struct Pieces {
    /// Sorted and apart. Time that none of them covers has no value.
    pub(super) intervals: Vec<Range<i64>>,
    /// `width` of them for each interval.
    pub(super) values: Vec<Number>,
    /// 1, or the number of places.
    pub(super) width: usize,
}

/// The steps of a table, as a series is aligned with them.
pub(super) struct Target<'a> {
    pub(super) times: &'a Times,
    /// The present. What is before it needs no value.
    pub(super) at: Option<i64>,
    pub(super) clock: Clock<'a>,
}

impl Pieces {
    /// Some columns of a series, each multiplied by its factor. A step on which any is closed has no piece.
    pub(super) fn of(series: &Table, columns: &[(usize, Number)]) -> Result<Self> {
        let times = times_of(series, "its steps")?;
        let cells = series.read(0..series.steps())?;
        let mut pieces = Self { intervals: Vec::new(), values: Vec::new(), width: columns.len() };
        for step in 0..series.steps() {
            let begin = times.begin(step);
            let long = if let [(only, _)] = columns { series.long_interval(Place(*only), begin) } else { None };
            let interval = long.unwrap_or(begin..times.end(step));
            if pieces.intervals.last() == Some(&interval) {
                continue;
            }
            let cell = |column: usize| cells.reward(step * series.places.count() + column, series.format);
            if columns.iter().all(|&(column, _)| cell(column).is_some()) {
                pieces.intervals.push(interval);
                pieces.values.extend(columns.iter().filter_map(|&(column, factor)| Some(cell(column)?.times(factor))));
            }
        }
        Ok(pieces)
    }

    /// The same values of one column, with 0 at all other times within an interval.
    pub(super) fn zero_elsewhere_in(self, whole: Range<i64>) -> Self {
        let mut filled = Self { intervals: Vec::new(), values: Vec::new(), width: 1 };
        let mut push = |interval: Range<i64>, value: Number| {
            if !interval.is_empty() {
                filled.intervals.push(interval);
                filled.values.push(value);
            }
        };
        let mut covered = whole.start;
        for (interval, value) in self.intervals.into_iter().zip(self.values) {
            push(covered..interval.start, Number::ZERO);
            covered = interval.end;
            push(interval, value);
        }
        push(covered..whole.end, Number::ZERO);
        filled
    }

    /// The ticks of the table at which a value begins or ends.
    pub(super) fn edges(&self, target: &Target) -> Vec<i64> {
        let extent = target.times.extent();
        let mut edges = Vec::new();
        let mut tick = extent.start;
        while tick < extent.end {
            let own = target.clock.convert(tick);
            let Some(interval) = self.intervals.get(self.first_ending_after(own)) else { break };
            tick += if own < interval.start { interval.start } else { interval.end } - own;
            edges.push(tick);
        }
        edges
    }

    /// The value on the steps that it applies to, and 0 on the others. A step within which it changes has its mean.
    pub(super) fn align(&self, target: &Target, applies: &[Range<usize>]) -> Result<Aligned> {
        let mut aligned = Aligned::new(self.width);
        for run in applies {
            aligned.zero_until(run.start);
            for step in run.clone() {
                let start = target.times.begin(step).max(target.at.unwrap_or(i64::MIN));
                let end = target.times.end(step).max(start + 1);
                let piece = self.piece_at(start, target)?;
                if self.intervals[piece].contains(&target.clock.convert(end - 1)) {
                    aligned.hold_until(step + 1, self.row(piece));
                } else {
                    aligned.hold_until(step + 1, &self.mean(start..end, target)?);
                }
            }
        }
        aligned.zero_until(target.times.count());
        Ok(aligned)
    }

    /// The mean over some ticks of the table, in which each value weighs as long as it holds.
    fn mean(&self, ticks: Range<i64>, target: &Target) -> Result<Vec<Number>> {
        let mut sums = vec![Number::ZERO; self.width];
        let mut tick = ticks.start;
        while tick < ticks.end {
            let piece = self.piece_at(tick, target)?;
            let length = (self.intervals[piece].end - target.clock.convert(tick)).min(ticks.end - tick);
            for (sum, value) in sums.iter_mut().zip(self.row(piece)) {
                *sum = sum.plus(value.times(length.into()))?;
            }
            tick += length;
        }
        Ok(sums.into_iter().map(|sum| sum.over((ticks.end - ticks.start).into())).collect())
    }

    fn row(&self, piece: usize) -> &[Number] {
        &self.values[piece * self.width..][..self.width]
    }

    /// The piece that holds at a tick of the table.
    fn piece_at(&self, tick: i64, target: &Target) -> Result<usize> {
        let own = target.clock.convert(tick);
        let piece = self.first_ending_after(own);
        let why = match self.intervals.get(piece) {
            Some(interval) if interval.start <= own => return Ok(piece),
            Some(_) if piece == 0 => "it begins too late",
            Some(_) => "it has a gap",
            None if piece == 0 => "it holds no numbers",
            None => "it ends too early",
        };
        Err(Error::input(format!("{why}, and has no value at {}", target.times.spell(tick))))
    }

    fn first_ending_after(&self, tick: i64) -> usize {
        self.intervals.partition_point(|interval| interval.end <= tick)
    }
}
