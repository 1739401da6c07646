//! Which of several columns of times labels the steps, and which says when they end.

use std::collections::BTreeSet;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE};
use gamblor_table::labels::{Extent, Spelt};

use super::head::Head;
use super::time_spelling::{self, LabelPart, holds_times_as_numbers};
use super::words;
use crate::LabelsAt;
use crate::cell::{Kind, Spelling};

pub(super) struct TimeColumn {
    pub(super) column: usize,
    pub(super) spelling: Spelling,
    /// `Days(1)` too if every time is a midnight.
    pub(super) extent: Extent,
    /// Each row's instant if there is a zone, and else its wall tick.
    pub(super) ticks: Vec<Option<i64>>,
    pub(super) has_zone: bool,
    /// Which end of its step the heading says that a time is.
    pub(super) bound: Option<LabelsAt>,
}

/// Whether a time is a date, or the midnight that begins one.
pub(super) fn is_day(time: &Spelt) -> bool {
    matches!(time.extent, Extent::Moment | Extent::Days(1))
        && time.readings.iter().flatten().all(|tick| tick % DAY == 0)
}

impl TimeColumn {
    /// `None` if the column holds no times.
    pub(super) fn of(head: &Head, column: usize) -> Option<Self> {
        let spelling = match head.kinds[column] {
            Kind::Time => Spelling::Words,
            Kind::Number if holds_times_as_numbers(head, column) || head.meanings[column].date => {
                time_spelling::infer(&[LabelPart::of_column(head, column)])?
            }
            _ => return None,
        };
        let times: Vec<Option<Spelt>> = head.rows.iter().map(|line| spelling.time(line.row.cell(column))).collect();
        let first = *times.iter().flatten().next()?;
        let name = head.name(column);
        let is_month_first = times.iter().flatten().any(|time| time.readings[0].is_none());
        let zone = words::offset(name).or(spelling.zone());
        let tick = |time: Spelt| Some(time.readings[usize::from(is_month_first)]? - time.offset.or(zone).unwrap_or(0));
        Some(Self {
            column,
            spelling,
            extent: match first.extent {
                Extent::Clock | Extent::Months(_) => first.extent,
                _ if times.iter().flatten().all(is_day) => Extent::Days(1),
                _ => Extent::Moment,
            },
            ticks: times.iter().map(|&time| tick(time?)).collect(),
            has_zone: first.offset.or(zone).is_some(),
            bound: words::bound(name).or_else(|| words::bound_by_twin(name, &head.names)),
        })
    }

    /// How much later the other's time is, on each row that has both.
    fn until(&self, other: &Self) -> Vec<i64> {
        self.ticks.iter().zip(&other.ticks).filter_map(|(&ours, &theirs)| Some(theirs? - ours?)).collect()
    }

    /// Whether the other column says when the steps end that begin at these times.
    pub(super) fn is_ended_by(&self, other: &Self, head: &Head) -> bool {
        let is_clock = self.extent == Extent::Clock;
        let is_end = |times: &Self| times.bound == Some(LabelsAt::End);
        if is_end(self) || !is_end(other) || is_clock != (other.extent == Extent::Clock) {
            return false;
        }
        // A start and its end take about as many values. A day's date is not the start of each of its hours.
        let starts = head.rows.len() - head.repeats(&[self.column]);
        let ends = head.rows.len() - head.repeats(&[other.column]);
        if starts * 2 <= ends {
            return false;
        }
        if self.bound == Some(LabelsAt::Start) {
            return true;
        }
        // Nor is the end of a contract the end of each of its days.
        let lengths = self.until(other);
        let is_later = is_clock || lengths.iter().filter(|&&length| length > 0).count() * 2 > lengths.len();
        is_later && self.has_zone == other.has_zone && ends * 2 > starts
    }

    /// Whether the two are the same instants in different zones. An offset changes at most once in the first rows.
    fn is_same_as(&self, other: &Self) -> bool {
        let offsets = BTreeSet::from_iter(self.until(other));
        let is_offset = |offset: &i64| offset.abs() <= 15 * HOUR && offset % (5 * MINUTE) == 0;
        let is_same_bound = self.bound.is_none_or(|ours| ours == other.bound.unwrap_or(LabelsAt::Start));
        (1..=2).contains(&offsets.len()) && offsets.iter().all(is_offset) && is_same_bound
    }
}

/// The column that labels the steps. `repeats` says how many rows would share a label under a column.
///
/// It is the first that tells the rows apart and is not the end of another, or one that has the same instants with a zone.
/// A start that has its end comes before any third column, which may well be that end in another zone.
pub(super) fn choose<'a>(
    head: &Head,
    columns: &'a [TimeColumn],
    repeats: impl Fn(&TimeColumn) -> usize,
) -> Option<&'a TimeColumn> {
    let is_end = |end: &TimeColumn| columns.iter().any(|start| start.is_ended_by(end, head));
    // Clocks that go back repeat a few rows.
    let tells_rows_apart = |times: &TimeColumn| repeats(times) <= head.rows.len() / 50;
    let mut starts: Vec<&TimeColumn> = columns.iter().filter(|times| !is_end(times)).collect();
    let is_start = |times: &&TimeColumn| times.bound == Some(LabelsAt::Start);
    let has_end = |start: &&TimeColumn| columns.iter().any(|end| start.is_ended_by(end, head));
    let fewest_repeats = || starts.iter().map(|times| repeats(times)).min();
    let is_fine_enough = |start: &&TimeColumn| tells_rows_apart(start) || Some(repeats(start)) == fewest_repeats();
    if starts.len() > 1 && starts.iter().any(|start| is_start(start) && has_end(start) && is_fine_enough(start)) {
        starts.retain(is_start);
    }
    let &[first, _, ..] = &starts[..] else { return starts.first().copied() };
    let find = |test: &dyn Fn(&TimeColumn) -> bool| starts.iter().copied().find(|times| test(times));
    let is_finer = |times: &TimeColumn| {
        first.extent == Extent::Days(1) && times.extent == Extent::Moment && repeats(times) < repeats(first)
    };
    let chosen = find(&tells_rows_apart).or_else(|| find(&is_finer)).unwrap_or(first);
    if chosen.has_zone || chosen.extent != Extent::Moment {
        return Some(chosen);
    }
    find(&|other| other.has_zone && chosen.is_same_as(other)).or(Some(chosen))
}
