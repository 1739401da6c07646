//! Planning again: the step in progress, and what the load did before it.

use gamblor_table::Located;
use gamblor_table::labels::{Spacing, Times};
use gamblor_table::table::LONGEST_SIDE;

use super::bounds::Bounds;
use super::finer::Stepping;
use super::load::Remainder;
use super::resolved::{Before, InLength, ShortStart};
use super::values::at_least_one;
use crate::{Limit, Number, Result, Rules, Span, Table};

/// When something began, seen from step 0.
#[derive(Clone, Copy, PartialEq)]
enum Began {
    /// At the start of step 0 or earlier, with so many whole steps in between.
    StepsBefore(usize),
    /// Within step 0.
    WithinTheStep,
}

impl Began {
    fn whole_steps(self) -> usize {
        if let Self::StepsBefore(steps) = self { steps } else { 0 }
    }
}

/// What `--at`, `--running` and `--rested` come to.
pub(super) struct Present {
    pub(super) before: Before,
    pub(super) short_start: Option<ShortStart>,
    pub(super) remainder: Option<Remainder>,
}

/// What else the present depends on.
pub(super) struct Limits {
    pub(super) length: Bounds,
    pub(super) longest_rest: usize,
    /// Whether step 0 is the first of a day, week or month of `--per`.
    pub(super) begins_a_period: bool,
}

impl Present {
    pub(super) fn new(rules: &Rules, table: &Table, limits: &Limits, stepping: Stepping) -> Result<Self> {
        let began = |span: Span| began(span, table, stepping);
        let running =
            rules.running.filter(|&span| span != Span::Steps(0)).map(began).transpose().in_option("running")?;
        let rested = rules.rested.map(|span| require_a_rest(span).and_then(began)).transpose().in_option("rested")?;
        let in_progress = in_progress(table).filter(|_| stepping != Stepping::BeforeShares);
        // A window that was switched on as this period began belongs to it, and not to the period before.
        let began_in_this_period =
            in_progress.is_some() && rules.running.is_some_and(|span| is_within_step(span, table));
        let before = match (running, rested) {
            (Some(_), _) if limits.begins_a_period && !began_in_this_period => Before::Rested(0),
            (Some(began), _) => Before::Running(began.whole_steps().min(limits.length.most)),
            (None, Some(began)) => Before::Rested(began.whole_steps().min(limits.longest_rest)),
            (None, None) => Before::Nothing,
        };
        let Some((now, times)) = in_progress else { return Ok(Self { before, short_start: None, remainder: None }) };

        let seconds = |ticks: i64| Number::ONE.times(Number::exact(ticks.into(), 6));
        let seconds_left = seconds(times.end(0) - now);
        let seconds_in_all = seconds(times.end(0) - times.begin(0));
        let position = if let Before::Running(steps) = before { steps } else { 0 };
        let in_length = match (before, running) {
            _ if rules.length == Some(Limit::All) => InLength::Both,
            (Before::Running(_), Some(Began::StepsBefore(_))) => InLength::Both,
            (Before::Running(_), _) if limits.length.least == limits.length.most => InLength::Neither,
            _ => InLength::Greatest,
        };
        let counts_as_rest = running.is_none() && rested != Some(Began::WithinTheStep);
        Ok(Self {
            before,
            short_start: Some(ShortStart { now, share: seconds_left.over(seconds_in_all), in_length, counts_as_rest }),
            remainder: Some(Remainder { seconds_left, seconds_in_all, position }),
        })
    }
}

fn require_a_rest(span: Span) -> Result<Span> {
    if let Span::Steps(steps) = span {
        at_least_one(steps)?;
    }
    Ok(span)
}

/// The present and the table's times, if the present lies within step 0 and after its start.
fn in_progress(table: &Table) -> Option<(i64, &Times)> {
    let times = table.labels.as_times()?;
    let now = table.horizon.at?;
    (times.begin(0) < now && now < times.end(0)).then_some((now, times))
}

/// The ticks from the start of step 0 to the present. They are negative if the table has not yet begun.
fn elapsed(table: &Table) -> i128 {
    table.labels.as_times().zip(table.horizon.at).map_or(0, |(times, now)| (now - times.begin(0)).into())
}

/// Whether a span that ends now reaches back no further than the start of step 0.
fn is_within_step(span: Span, table: &Table) -> bool {
    matches!(span, Span::Time(time) if time.as_micros() as i128 <= elapsed(table))
}

/// When a span that ends now began. A number of steps is counted back from the start of step 0.
fn began(span: Span, table: &Table, stepping: Stepping) -> Result<Began> {
    let steps = match (span, table.labels.as_times().and_then(Times::spacing)) {
        (Span::Time(time), Some(Spacing::Fixed(step))) if stepping == Stepping::BeforeShares => {
            (time.as_micros() as i128 / i128::from(step)).max(1)
        }
        (Span::Time(time), Some(Spacing::Fixed(step))) => {
            let before_the_step = time.as_micros() as i128 - elapsed(table).max(0);
            if before_the_step < 0 {
                return Ok(Began::WithinTheStep);
            }
            before_the_step / i128::from(step)
        }
        _ => span.steps(&table.labels)? as i128,
    };
    Ok(Began::StepsBefore(steps.min(LONGEST_SIDE as i128) as usize))
}
