//! A run of steps with the times at which it really begins and ends. On a short step, those are not the step's own.

use std::ops::Range;

use gamblor_table::labels::Times;

use crate::{Plan, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stretch {
    pub(super) first: Step,
    pub(super) last: Step,
    /// The tick at which it begins, if that is not when its first step does.
    pub(super) start: Option<i64>,
    /// The tick at which it ends, if that is not when its last step does.
    pub(super) end: Option<i64>,
}

impl Stretch {
    pub(super) fn of_steps(first: Step, last: Step) -> Self {
        Self { first, last, start: None, end: None }
    }

    /// The window with this index, between its switching times.
    pub(super) fn of_window(plan: &Plan, index: usize) -> Self {
        let window = plan.windows()[index];
        let whole = Self::of_steps(window.first, window.last);
        let Some((times, ticks)) = plan.problem().table.labels.as_times().zip(plan.switching_ticks(index)) else {
            return whole;
        };
        Self {
            start: (ticks.start > times.begin(window.first.0)).then_some(ticks.start),
            end: (ticks.end < times.end(window.last.0)).then_some(ticks.end),
            ..whole
        }
    }

    /// The part of it that lies on these steps.
    pub(super) fn part(self, first: Step, last: Step) -> Self {
        let start = self.start.filter(|_| first == self.first);
        let end = self.end.filter(|_| last == self.last);
        Self { first, last, start, end }
    }

    /// From its start to the end of a later one.
    pub(super) fn through(self, later: Self) -> Self {
        Self { last: later.last, end: later.end, ..self }
    }

    /// Whether it begins or ends within a step.
    pub(super) fn is_short(self) -> bool {
        self.start.is_some() || self.end.is_some()
    }

    pub(super) fn ticks(self, times: &Times) -> Range<i64> {
        let from = self.start.unwrap_or_else(|| times.begin(self.first.0));
        let until = self.end.unwrap_or_else(|| times.end(self.last.0));
        from..until
    }

    /// Where it lies on an axis on which step n runs from n to n + 1.
    pub(super) fn positions(self, times: Option<&Times>) -> Range<f64> {
        let position = |step: Step, tick: Option<i64>| {
            let (times, tick) = times.zip(tick)?;
            let begin = times.begin(step.0);
            Some(step.0 as f64 + (tick - begin) as f64 / (times.end(step.0) - begin) as f64)
        };
        let from = position(self.first, self.start).unwrap_or(self.first.0 as f64);
        let until = position(self.last, self.end).unwrap_or(self.last.0 as f64 + 1.0);
        from..until
    }
}
