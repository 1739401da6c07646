//! Steps and times as people read them, for the text and the report alike.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::{DAY, MINUTE, civil};

use super::names::isolated;
use super::stretch::Stretch;
use crate::message::{counted, printable};
use crate::{Labels, Plan, Shell, Step};

/// Names steps by their times or labels, or else by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    pub(super) labels: &'a Labels,
    pub(super) shell: Shell,
    /// Whether the labels have a time of day. Hours run *until* the end of the last one, whereas days and other labels
    /// run *to* the last one.
    has_hours: bool,
    has_labels: bool,
    is_for_browser: bool,
}

impl<'a> Clock<'a> {
    pub(super) fn new(labels: &'a Labels, shell: Shell) -> Self {
        let has_hours = labels.until(Step(0)).is_some_and(|time| time.contains(':'));
        // Labels that only count the steps say nothing more than their numbers.
        let says_more = |step| labels.label(step).is_some_and(|label| label != shell.step(step).to_string());
        let has_labels = says_more(Step(0)) || says_more(Step(labels.count() - 1));
        Self { labels, shell, has_hours, has_labels, is_for_browser: false }
    }

    /// The same clock, with each label's direction of writing [`isolated`].
    pub(super) fn for_browser(self) -> Self {
        Self { is_for_browser: true, ..self }
    }

    pub(super) fn has_labels(self) -> bool {
        self.has_labels
    }

    /// When a step begins.
    pub(super) fn start(self, step: Step) -> String {
        self.labels.label(step).map_or_else(|| self.shell.step(step).to_string(), |label| self.tidy(&label))
    }

    /// The word that goes before [`end`](Self::end).
    pub(super) fn to(self) -> &'static str {
        if self.has_hours { "until" } else { "to" }
    }

    /// When a run of steps that ends with this one ends.
    pub(super) fn end(self, step: Step) -> String {
        match self.labels.until(step) {
            Some(time) if self.has_hours => self.tidy(&time),
            _ => self.start(step),
        }
    }

    /// When a stretch begins.
    pub(super) fn start_of(self, stretch: Stretch) -> String {
        self.moment(stretch.start).unwrap_or_else(|| self.start(stretch.first))
    }

    /// When a stretch ends, to follow the word [`to`](Self::to).
    pub(super) fn end_of(self, stretch: Stretch) -> String {
        self.moment(stretch.end).unwrap_or_else(|| self.end(stretch.last))
    }

    fn moment(self, tick: Option<i64>) -> Option<String> {
        Some(self.labels.as_times()?.spell(tick?).replacen('T', " ", 1))
    }

    fn tidy(self, label: &str) -> String {
        if self.has_hours {
            label.replacen('T', " ", 1)
        } else if self.is_for_browser {
            isolated(printable(label))
        } else {
            printable(label)
        }
    }

    /// `steps 3 to 5`.
    pub(super) fn numbers(self, first: Step, last: Step) -> String {
        let first = self.shell.step(first);
        let last = self.shell.step(last);
        if first == last { format!("step {first}") } else { format!("steps {first} to {last}") }
    }

    /// `2024-01-03 to 2024-01-05`, or the steps' numbers if they have no labels.
    pub(super) fn span(self, stretch: Stretch) -> String {
        if !self.has_labels {
            return self.numbers(stretch.first, stretch.last);
        }
        let start = self.start_of(stretch);
        let end = self.end_of(stretch);
        let to = if stretch.end.is_some() { "until" } else { self.to() };
        if start == end { start } else { format!("{start} {to} {end}") }
    }

    /// `22:00–02:00`, if the steps have times of day.
    pub(super) fn hours(self, stretch: Stretch) -> Option<String> {
        let times = self.labels.as_times().filter(|_| self.has_hours)?;
        let ticks = stretch.ticks(times);
        Some(format!("{}–{}", time_of_day(times, ticks.start), time_of_day(times, ticks.end)))
    }

    /// `Mon 6 22:00–02:00`, which is enough within a week or a month, if the stretch is shorter than a day.
    pub(super) fn day_and_hours(self, stretch: Stretch) -> Option<String> {
        let times = self.labels.as_times().filter(|times| !times.is_dateless())?;
        let ticks = stretch.ticks(times);
        let hours = self.hours(stretch).filter(|_| ticks.end - ticks.start < DAY)?;
        Some(format!("{} {hours}", civil(times.wall(ticks.start)).strftime("%a %-d")))
    }

    /// When the windows with these indices play, in a few words however many they are.
    pub(super) fn windows(self, plan: &Plan, indices: Range<usize>) -> String {
        if indices.is_empty() {
            return "no window".to_owned();
        }
        let span =
            self.span(Stretch::of_window(plan, indices.start).through(Stretch::of_window(plan, indices.end - 1)));
        match indices.len() {
            1 => span,
            count => format!("{} {} {span}", counted(count, "window"), if self.has_labels { "from" } else { "in" }),
        }
    }

    /// The same for all of a plan's windows.
    pub(super) fn all_windows(self, plan: &Plan) -> String {
        self.windows(plan, 0..plan.windows().len())
    }
}

/// `02:30`, or `02:30+01:00` if the clocks go back that night and so show this time twice.
pub(super) fn time_of_day(times: &Times, tick: i64) -> String {
    let wall = times.wall(tick);
    let is_repeated = times.zone().map(|zone| zone.instants(wall)).is_some_and(|[first, second]| first < second);
    match times.spell(tick).split_once('T') {
        Some((_date, time_and_offset)) if is_repeated => time_and_offset.to_owned(),
        _ => civil(wall).strftime(if wall % MINUTE == 0 { "%R" } else { "%T" }).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_time_in_the_repeated_hour_shows_its_offset() {
        // From 01:00 on 27 October 2024.
        let labels = Labels::times(480_551..480_555, Duration::from_secs(3600), Some("Europe/Berlin")).unwrap();
        let clock = Clock::new(&labels, Shell::CommandLine);
        let hours = [0, 1, 2, 3].map(|step| clock.hours(Stretch::of_steps(Step(step), Step(step))).unwrap());
        assert_eq!(hours, ["01:00–02:00+02:00", "02:00+02:00–02:00+01:00", "02:00+01:00–03:00", "03:00–04:00"]);
    }
}
