//! How long the values of a series last, going by their times alone.

use gamblor_table::labels::{Spacing, Times, Zone};

use super::Records;

/// A spacing that occurs this many times running is one in its own right, and no mere string of gaps.
pub(crate) const RUN: usize = 5;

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

/// For each of some rising ticks, the spacing of the run that it belongs to: onwards if the `sign` is 1, and backwards
/// if it is −1. A series that stands `alone` has whatever spacing it shows; one among others must show it clearly.
pub(crate) fn lengths(ticks: &[i64], zone: Option<&Zone>, alone: bool, sign: i64) -> Option<Vec<i64>> {
    let times = Times::new(ticks.to_vec(), zone.cloned());
    let by_wall = zone.filter(|_| times.zone().is_none());
    let turned = |numbers: Vec<i64>| if sign < 0 { numbers.into_iter().rev().collect() } else { numbers };
    let gaps = turned(ticks.windows(2).map(|pair| pair[1] - pair[0]).collect());
    let is_fixed = by_wall.is_none() && !matches!(times.spacing(), Some(Spacing::Months { .. }));
    if let Some(lengths) = runs(&gaps).filter(|_| is_fixed && (alone || ticks.len() > 3)) {
        return Some(turned(lengths));
    }
    let spacing = times.spacing().filter(|_| alone || (ticks.len() > 3 && times.span() == ticks.len() as u64))?;
    let others = (0..ticks.len()).map(|step| spacing.shift(times.begin(step), sign));
    let others = others.map(|other| by_wall.map_or(other, |zone| zone.instants(other)[0]));
    Some(others.zip(ticks).map(|(other, tick)| (other - tick).abs()).collect())
}

/// A length for the tick before each gap and for the last, if most of the gaps lie in runs.
fn runs(gaps: &[i64]) -> Option<Vec<i64>> {
    let (chunks, least) = (gaps.chunk_by(|a, b| a == b), if gaps.len() < 3 * RUN { 2 } else { RUN });
    let long = chunks.clone().filter(|run| run.len() >= least);
    let mut spacing = long.clone().next().filter(|_| long.map(<[i64]>::len).sum::<usize>() * 5 >= gaps.len() * 4)?[0];
    let mut lengths = Vec::with_capacity(gaps.len() + 1);
    for run in chunks {
        spacing = if run.len() >= least { run[0] } else { spacing };
        lengths.extend(run.iter().map(|&gap| gap.min(spacing)));
    }
    lengths.push(lengths[gaps.len() - 1]);
    Some(lengths)
}
