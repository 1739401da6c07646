//! Numbers, names, times and comparisons as people read them, for the text and the report alike.

use std::collections::HashSet;

use gamblor_table::labels::calendar::civil;

use crate::message::{counted, printable};
use crate::{Number, Place, Plan, Result, Shell, Step, Table, Window};

/// An exact number in full, and an `f64` to ten digits, which hides the rounding of its sums.
pub(super) fn figure(number: Number) -> String {
    match number.as_exact() {
        Some(_) => number.to_string(),
        None => format!("{:.9e}", number.to_f64()).parse().map_or(number, Number::float).to_string(),
    }
}

/// A unit such as ` [€/MWh]` that is in the name of each of a few places, if they differ before it.
pub(super) fn shared_unit(table: &Table) -> Option<String> {
    let (first, count) = (table.places.name(Place(0)), table.places.count());
    let rest = &first[first.find(" [").filter(|_| (2..=200).contains(&count))?..];
    let unit = &rest[..=rest.find(']')?];
    let stem = |place| Some(table.places.name(Place(place)).split_once(unit)?.0.to_owned());
    ((0..count).map(stem).collect::<Option<HashSet<_>>>()?.len() == count).then(|| unit.to_owned())
}

/// A place's name up to the unit that all share. Options take that spelling too.
pub(super) fn short_name(table: &Table, place: Place) -> String {
    let name = table.places.name(place);
    printable(shared_unit(table).and_then(|unit| name.split_once(&unit)).map_or(&name, |(stem, _)| stem))
}

/// Names steps by their times or labels, or else by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    table: &'a Table,
    shell: Shell,
    /// Hours run until the end of the last one, whereas days and other labels run to the last one.
    has_hours: bool,
    has_labels: bool,
}

impl<'a> Clock<'a> {
    pub(super) fn new(table: &'a Table, shell: Shell) -> Self {
        let has_hours = table.labels.until(Step(0)).is_some_and(|time| time.contains(':'));
        // Labels that only count the steps say nothing more than their numbers.
        let is_news = |step| table.labels.label(step).is_some_and(|label| label != shell.step(step).to_string());
        Self { table, shell, has_hours, has_labels: is_news(Step(0)) || is_news(Step(table.steps() - 1)) }
    }

    pub(super) fn has_labels(self) -> bool {
        self.has_labels
    }

    /// When a run of steps that begins with this one begins.
    pub(super) fn start(self, step: Step) -> String {
        self.table.labels.label(step).map_or_else(|| self.shell.step(step).to_string(), |label| self.tidy(&label))
    }

    /// The word that goes before [`end`](Self::end).
    pub(super) fn to(self) -> &'static str {
        if self.has_hours { "until" } else { "to" }
    }

    /// When a run of steps that ends with this one ends.
    pub(super) fn end(self, step: Step) -> String {
        self.table
            .labels
            .until(step)
            .filter(|_| self.has_hours)
            .map_or_else(|| self.start(step), |time| self.tidy(&time))
    }

    fn tidy(self, label: &str) -> String {
        if self.has_hours { label.replacen('T', " ", 1) } else { printable(label) }
    }

    /// `steps 3 to 5`.
    pub(super) fn numbers(self, Window { first, last }: Window) -> String {
        let (first, last) = (self.shell.step(first), self.shell.step(last));
        if first == last { format!("step {first}") } else { format!("steps {first} to {last}") }
    }

    /// `2024-01-03 to 2024-01-05`, or the steps' numbers if they have no labels.
    pub(super) fn span(self, window: Window) -> String {
        let (start, end) = (self.start(window.first), self.end(window.last));
        match () {
            () if !self.has_labels => self.numbers(window),
            () if start == end => start,
            () => format!("{start} {} {end}", self.to()),
        }
    }

    /// `22:00–02:00`, if the steps are shorter than days.
    pub(super) fn hours(self, window: Window) -> Option<String> {
        let times = self.table.labels.as_times().filter(|_| self.has_hours)?;
        let [from, until] = [times.begin(window.first.0), times.end(window.last.0)].map(|tick| {
            let time = civil(times.wall(tick)).time().to_string();
            time.strip_suffix(":00").map(str::to_owned).unwrap_or(time)
        });
        Some(format!("{from}–{until}"))
    }

    /// When a plan plays, in a few words however many windows it has.
    pub(super) fn windows(self, windows: &[Window]) -> String {
        match *windows {
            [] => "no window".to_owned(),
            [window] => self.span(window),
            [Window { first, .. }, .., Window { last, .. }] => {
                let from = if self.has_labels { "from" } else { "in" };
                format!("{} {from} {}", counted(windows.len(), "window"), self.span(Window { first, last }))
            }
        }
    }
}

/// How another total stands to the plan's: `12 less`, `3 more` or `the same`.
pub(super) fn difference(plan: &Plan, other: Number) -> Result<String> {
    let (lag, direction) = (plan.lag(other)?, if other < plan.total() { "less" } else { "more" });
    Ok(if lag == Number::ZERO {
        "the same".to_owned()
    } else {
        format!("{} {direction}", figure(lag).trim_start_matches('-'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_hides_rounding_but_no_exact_digit() {
        assert_eq!(figure(Number::float(0.1 + 0.2)), "0.3");
        assert_eq!(figure(Number::float(-1234.56789012345)), "-1234.56789");
        assert_eq!(figure(Number::exact(123_456_789_012_345, 2)), "1234567890123.45");
    }
}
