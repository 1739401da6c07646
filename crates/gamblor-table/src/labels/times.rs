//! Steps that are times.

use std::fmt::Write;
use std::ops::Range;

use super::calendar::{DAY, HOUR, MINUTE, SECOND, civil, midnight};
use super::{Extent, Spacing, Spelt, Zone};
use crate::choices::DateOrder;
use crate::{Error, Result};

/// When each step begins: as instants if there is a zone, and else as wall ticks.
#[derive(Clone, Debug)]
pub struct Times {
    ticks: Ticks,
    spacing: Option<Spacing>,
    zone: Option<Zone>,
    style: TimeStyle,
    /// How the file spells its dates, so that an option may spell them likewise.
    order: Option<DateOrder>,
}

#[derive(Clone, Debug)]
enum Ticks {
    Regular { first: i64, spacing: Spacing, count: usize },
    Listed(Vec<i64>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TimeStyle {
    Date,
    DateAndTime,
    /// Times of day with no date. The first falls on day 0.
    Clock,
}

impl Times {
    /// Rising ticks, with whatever spacing they show.
    ///
    /// Days and months in a zone differ in length, so such a series is kept by the clock on the wall.
    pub fn new(ticks: Vec<i64>, zone: Option<Zone>) -> Self {
        let spacing = Spacing::of(&ticks);
        if let Some(zone) = zone.as_ref().filter(|_| ticks.windows(2).all(|pair| pair[1] - pair[0] > HOUR)) {
            let walls: Vec<i64> = ticks.iter().map(|&instant| zone.wall(instant)).collect();
            let by_wall = Spacing::of(&walls);
            if by_wall.is_some() && (by_wall != spacing || walls.iter().all(|wall| wall % DAY == 0)) {
                return Self::spaced(walls, None, by_wall);
            }
        }
        Self::spaced(ticks, zone, spacing)
    }

    /// Rising ticks, each a whole number of spacings from the first.
    pub fn spaced(ticks: Vec<i64>, zone: Option<Zone>, spacing: Option<Spacing>) -> Self {
        let within_days = matches!(spacing, Some(Spacing::Fixed(length)) if length % DAY != 0);
        let dates = zone.is_none() && !within_days && ticks.iter().all(|tick| tick % DAY == 0);
        let style = if dates { TimeStyle::Date } else { TimeStyle::DateAndTime };
        let times = Self { ticks: Ticks::Listed(ticks), spacing, zone, style, order: None };
        if times.span() == times.count() as u64 { times.filled().unwrap_or(times) } else { times }
    }

    /// These times and all that are absent between them, if they have a spacing.
    pub fn filled(&self) -> Option<Self> {
        let spacing = self.spacing.filter(|_| self.count() > 0)?;
        let count = self.span() as usize;
        let ticks = Ticks::Regular { first: self.begin(0), spacing, count };
        Some(Self { ticks, spacing: self.spacing, zone: self.zone.clone(), style: self.style, order: self.order })
    }

    /// Some of these times.
    pub fn part(&self, steps: Range<usize>) -> Self {
        let ticks = steps.map(|step| self.begin(step)).collect();
        Self { style: self.style, order: self.order, ..Self::spaced(ticks, self.zone.clone(), self.spacing) }
    }

    /// Says how the file spelt them.
    pub fn spelt(self, order: Option<DateOrder>, dateless: bool) -> Self {
        Self { order, style: if dateless { TimeStyle::Clock } else { self.style }, ..self }
    }

    pub fn count(&self) -> usize {
        match &self.ticks {
            Ticks::Regular { count, .. } => *count,
            Ticks::Listed(ticks) => ticks.len(),
        }
    }

    /// How many steps there would be with no gaps.
    pub fn span(&self) -> u64 {
        self.count().checked_sub(1).map_or(0, |last| self.position(last) + 1)
    }

    /// Which step this one would be with no gaps.
    pub fn position(&self, step: usize) -> u64 {
        self.spacing.map_or(step as u64, |spacing| spacing.steps_between(self.begin(0), self.begin(step)))
    }

    pub fn spacing(&self) -> Option<Spacing> {
        self.spacing
    }

    pub fn zone(&self) -> Option<&Zone> {
        self.zone.as_ref()
    }

    pub fn begin(&self, step: usize) -> i64 {
        match &self.ticks {
            Ticks::Regular { first, spacing, .. } => spacing.after(*first, step),
            Ticks::Listed(ticks) => ticks[step],
        }
    }

    /// With no spacing, a step lasts until the next, and the last as long as the one before it.
    pub fn end(&self, step: usize) -> i64 {
        match self.spacing {
            Some(spacing) => spacing.after(self.begin(step), 1),
            None if step + 1 < self.count() => self.begin(step + 1),
            None if step > 0 => 2 * self.begin(step) - self.begin(step - 1),
            None => self.begin(0) + if self.style == TimeStyle::Date { DAY } else { 0 },
        }
    }

    /// From when the first step begins until the last ends.
    pub fn extent(&self) -> Range<i64> {
        self.begin(0)..self.end(self.count() - 1)
    }

    /// How the file spells its dates.
    pub fn date_order(&self) -> Option<DateOrder> {
        self.order
    }

    pub fn wall(&self, tick: i64) -> i64 {
        self.zone.as_ref().map_or(tick, |zone| zone.wall(tick))
    }

    /// A tick in ISO 8601, with seconds only if it has any.
    pub fn spell(&self, tick: i64) -> String {
        let wall = self.wall(tick);
        let time = civil(wall);
        let mut text = match self.style {
            TimeStyle::Date if wall % DAY == 0 => return time.date().to_string(),
            TimeStyle::Date | TimeStyle::DateAndTime => time.to_string(),
            TimeStyle::Clock => time.time().to_string(),
        };
        if wall % MINUTE == 0 {
            text.truncate(text.len() - ":00".len());
        }
        let sign = if wall < tick { '-' } else { '+' };
        let seconds = (wall - tick).abs() / SECOND;
        // Writing to a string cannot fail.
        let _ = match (&self.zone, seconds % 60) {
            (None, _) => Ok(()),
            _ if seconds == 0 => write!(text, "Z"),
            (_, 0) => write!(text, "{sign}{:02}:{:02}", seconds / 3600, seconds / 60 % 60),
            (_, odd) => write!(text, "{sign}{:02}:{:02}:{odd:02}", seconds / 3600, seconds / 60 % 60),
        };
        text
    }

    /// Whether they are times of day alone.
    pub fn is_dateless(&self) -> bool {
        self.style == TimeStyle::Clock
    }

    /// Step 0, and each step that is the first to begin once the clock has reached a boundary. `next` gives the first
    /// boundary after a wall tick. One that clocks skip is passed at the change, and one that they repeat only once.
    pub fn crossings(&self, next: impl Fn(i64) -> i64) -> Vec<usize> {
        let mut found = Vec::new();
        let mut step = 0;
        let mut boundary = i64::MIN;
        let mut offset = 0;
        let mut change = i64::MIN;
        while step < self.count() {
            let tick = self.begin(step);
            if tick >= change {
                offset = self.zone().map_or(0, |zone| zone.offset(tick));
                change = self.zone().map_or(i64::MAX, |zone| zone.next_change(tick));
            }
            if tick + offset >= boundary {
                found.push(step);
                boundary = next(tick + offset);
            }
            step = self.first_from(change.min(boundary - offset)).max(step + 1);
        }
        found
    }

    /// The first step that begins at or after a tick.
    pub fn first_from(&self, tick: i64) -> usize {
        if let Ticks::Regular { first, spacing: Spacing::Fixed(length), count } = self.ticks {
            return (tick.saturating_sub(first).max(0) as u64).div_ceil(length as u64).min(count as u64) as usize;
        }
        let mut low = 0;
        let mut high = self.count();
        while low < high {
            let middle = low.midpoint(high);
            if self.begin(middle) < tick {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        low
    }

    pub(super) fn find(&self, label: &str) -> Result<usize> {
        let (spelt, mut wall) = Spelt::of_option(label, self.order)?;
        let last = self.count().checked_sub(1).ok_or_else(|| Error::input("there are no steps"))?;
        let mut candidates = Vec::new();
        if spelt.extent == Extent::Clock {
            // A time of day names a step if it comes round only once.
            let first = self.wall(self.begin(0));
            wall += midnight(first) + if midnight(first) + wall < first { DAY } else { 0 };
            candidates.push(self.zone.as_ref().map_or(wall + DAY, |zone| zone.instants(wall + DAY)[0]));
        }
        candidates.extend(match (&self.zone, spelt.offset_in(self.zone.as_ref(), wall)) {
            (None, _) => [wall; 2],
            (Some(_), Some(offset)) => [wall - offset; 2],
            (Some(zone), None) => zone.instants(wall),
        });
        let same_wall = |tick: i64| spelt.offset.is_some() || (self.wall(tick) - wall) % DAY == 0;
        let step_at = |&tick: &i64| Some(self.first_from(tick)).filter(|&at| at <= last && self.begin(at) == tick);
        let mut steps: Vec<usize> = candidates.iter().filter(|&&tick| same_wall(tick)).filter_map(step_at).collect();
        steps.sort();
        steps.dedup();
        let name = |step: usize| self.spell(self.begin(step));
        Err(Error::input(match (&steps[..], self.first_from(candidates[candidates.len() - 1])) {
            (&[step], _) => return Ok(step),
            (&[one, other, ..], _) if name(one) == name(other) => {
                format!("{label} comes round more than once, and the steps have no dates; give a step's number")
            }
            (&[one, other, ..], _) => format!("\"{label}\" could mean {} or {}", name(one), name(other)),
            (_, next) if (1..=last).contains(&next) => {
                format!("no step begins at {label}; the nearest are {} and {}", name(next - 1), name(next))
            }
            _ => format!("no step begins at {label}; they run from {} to {}", name(0), name(last)),
        }))
    }
}
