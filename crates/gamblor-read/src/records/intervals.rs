//! How long the values of a series last, going by their times alone.

use gamblor_table::labels::{Spacing, Times, Zone};

use super::data::Records;

/// A gap that occurs this many times in a row is a spacing, and not a series of missing steps.
pub(crate) const RUN: usize = 5;

/// Which way an interval lies from its time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward = 1,
    Backward = -1,
}

impl Records {
    /// Shows `visit` each place's records in the order of their keys, and those keys, each once.
    pub(crate) fn each_series(&self, mut visit: impl FnMut(&[u32], &[i64])) {
        let place = |record: u32| self.shape.place(record as usize);
        let mut order: Vec<u32> = (0..self.lines.len() as u32).filter(|&record| self.exists(record as usize)).collect();
        order.sort_by_key(|&record| (place(record), self.keys[record as usize]));
        for series in order.chunk_by(|&a, &b| place(a) == place(b)) {
            let mut ticks: Vec<i64> = series.iter().map(|&record| self.keys[record as usize]).collect();
            ticks.dedup();
            visit(series, &ticks);
        }
    }
}

/// For each of some rising ticks, the spacing of the run that it belongs to.
///
/// A series that `is_alone` has whatever spacing it shows. One among others must show it clearly, as it may only be sparse.
pub(crate) fn lengths(ticks: &[i64], zone: Option<&Zone>, is_alone: bool, direction: Direction) -> Option<Vec<i64>> {
    let times = Times::new(ticks.to_vec(), zone.cloned());
    // Days and months in a zone are kept as wall ticks, and differ in length.
    let wall_zone = zone.filter(|_| times.zone().is_none());
    let is_fixed = wall_zone.is_none() && !matches!(times.spacing(), Some(Spacing::Months { .. }));
    if is_fixed
        && (is_alone || ticks.len() > 3)
        && let Some(lengths) = lengths_by_runs(ticks, direction)
    {
        return Some(lengths);
    }
    let is_plainly_regular = ticks.len() > 3 && times.span() == ticks.len() as u64;
    let spacing = times.spacing().filter(|_| is_alone || is_plainly_regular)?;
    let length = |step: usize| {
        let other_end = spacing.shift(times.begin(step), direction as i64);
        (wall_zone.map_or(other_end, |zone| zone.instants(other_end)[0]) - ticks[step]).abs()
    };
    Some((0..ticks.len()).map(length).collect())
}

/// `None` unless four fifths of the gaps lie in runs.
fn lengths_by_runs(ticks: &[i64], direction: Direction) -> Option<Vec<i64>> {
    let mut gaps: Vec<i64> = ticks.windows(2).map(|pair| pair[1] - pair[0]).collect();
    if direction == Direction::Backward {
        gaps.reverse();
    }
    let shortest_run = if gaps.len() < 3 * RUN { 2 } else { RUN };
    let equal_gaps = gaps.chunk_by(|a, b| a == b);
    let runs = equal_gaps.clone().filter(|run| run.len() >= shortest_run);
    if runs.clone().map(<[i64]>::len).sum::<usize>() * 5 < gaps.len() * 4 {
        return None;
    }
    let mut spacing = runs.clone().next()?[0];
    let mut lengths = Vec::with_capacity(ticks.len());
    for run in equal_gaps {
        if run.len() >= shortest_run {
            spacing = run[0];
        }
        lengths.extend(run.iter().map(|&gap| gap.min(spacing)));
    }
    lengths.push(lengths[gaps.len() - 1]);
    if direction == Direction::Backward {
        lengths.reverse();
    }
    Some(lengths)
}
