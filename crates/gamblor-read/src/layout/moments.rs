//! Which of several columns of times labels the steps, and which says when they end.

use std::collections::BTreeSet;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE};
use gamblor_table::labels::{Extent, Spelt};

use super::{Head, labelling, words};
use crate::cell::{Kind, Spelling};

/// A column of times.
pub(super) struct Moment {
    pub(super) column: usize,
    pub(super) spelling: Spelling,
    /// `Days(1)` too if every time is a midnight.
    pub(super) extent: Extent,
    /// Each row's instant if there is a zone, and else its wall tick.
    pub(super) ticks: Vec<Option<i64>>,
    pub(super) is_zoned: bool,
    pub(super) says_end: Option<bool>,
}

pub(super) fn is_day(time: &Spelt) -> bool {
    matches!(time.extent, Extent::Moment | Extent::Days(1))
        && time.readings.iter().flatten().all(|tick| tick % DAY == 0)
}

impl Moment {
    pub(super) fn of(head: &Head, column: usize) -> Option<Self> {
        let spelling = match head.kinds[column] {
            Kind::Time => Spelling::Words,
            Kind::Number if head.spells_times(column) || head.says[column].date => {
                labelling::spelling(&[head.cells(column).collect()], &[head.name(column)])?
            }
            _ => return None,
        };
        let times: Vec<Option<Spelt>> = head.rows.iter().map(|line| spelling.time(line.row.cell(column))).collect();
        let (first, name) = (*times.iter().flatten().next()?, head.name(column));
        let order = usize::from(times.iter().flatten().any(|time| time.readings[0].is_none()));
        let zone = words::offset(name).or(spelling.zone());
        let tick = |time: Spelt| Some(time.readings[order]? - time.offset.or(zone).unwrap_or(0));
        Some(Self {
            column,
            spelling,
            extent: match first.extent {
                Extent::Clock | Extent::Months(_) => first.extent,
                _ if times.iter().flatten().all(is_day) => Extent::Days(1),
                _ => Extent::Moment,
            },
            ticks: times.iter().map(|&time| tick(time?)).collect(),
            is_zoned: first.offset.or(zone).is_some(),
            says_end: words::says_end(name).or_else(|| words::says_end_beside(name, &head.names)),
        })
    }

    /// How much later than this one's the other's time is, on each row that has both.
    fn until(&self, other: &Self) -> Vec<i64> {
        self.ticks.iter().zip(&other.ticks).filter_map(|(&ours, &theirs)| Some(theirs? - ours?)).collect()
    }

    /// Whether the other column says when the steps end that begin at these times.
    pub(super) fn is_ended_by(&self, other: &Self, head: &Head) -> bool {
        let distinct = |moment: &Self| head.rows.len() - head.repeats(&[moment.column]);
        let (lengths, is_clock) = (self.until(other), self.extent == Extent::Clock);
        let is_later = is_clock || lengths.iter().filter(|&&length| length > 0).count() * 2 > lengths.len();
        (self.says_end, other.says_end) != (Some(true), Some(true))
            && other.says_end == Some(true)
            && is_clock == (other.extent == Extent::Clock)
            // A day's date is no start of its hours, and a contract's end is no end of its days.
            && distinct(self) * 2 > distinct(other)
            && (self.says_end.is_some() || (is_later && self.is_zoned == other.is_zoned && distinct(other) * 2 > distinct(self)))
    }

    /// Whether the two differ by no more than zones do, which change their offsets seldom.
    fn is_same_as(&self, other: &Self) -> bool {
        let offsets = BTreeSet::from_iter(self.until(other));
        let is_offset = |offset: &i64| offset.abs() <= 15 * HOUR && offset % (5 * MINUTE) == 0;
        let is_same_end = self.says_end.is_none_or(|ours| ours == other.says_end.unwrap_or(false));
        (1..=2).contains(&offsets.len()) && offsets.iter().all(is_offset) && is_same_end
    }
}

/// The first of the columns that tells the rows apart, given how many rows `repeat` under each, and is not the end
/// of another; or one that gives the same instants with a zone.
pub(super) fn choose<'a>(head: &Head, moments: &'a [Moment], repeat: impl Fn(&Moment) -> usize) -> Option<&'a Moment> {
    let is_start = |moment: &&Moment| !moments.iter().any(|start| start.is_ended_by(moment, head));
    let starts: Vec<&Moment> = moments.iter().filter(is_start).collect();
    let &[first, _, ..] = &starts[..] else { return starts.first().copied() };
    // Clocks that go back repeat a few rows.
    let telling = starts.iter().find(|moment| repeat(moment) <= head.rows.len() / 50);
    let is_finer = |moment: &&&Moment| {
        (first.extent, moment.extent) == (Extent::Days(1), Extent::Moment) && repeat(moment) < repeat(first)
    };
    let chosen = telling.or_else(|| starts.iter().find(is_finer)).unwrap_or(&first);
    let has_zone = |other: &&&Moment| {
        other.is_zoned && !chosen.is_zoned && chosen.extent == Extent::Moment && chosen.is_same_as(other)
    };
    Some(starts.iter().find(has_zone).unwrap_or(chosen))
}
