//! When a load is switched on and off, to the second.

use std::ops::Range;

use gamblor_table::labels::Times;
use gamblor_table::labels::calendar::SECOND;

use super::cut_step::CutStep;
use super::definition::Plan;
use crate::{Number, Step};

/// What a plan does at present, which is the time of `at`, or else the start of step 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Now {
    /// Whether it plays. It does not if the present lies before the table.
    pub is_playing: bool,
    /// The step on which that or the place next changes, or `None` if neither does. It may be the one after the last.
    pub next_step: Option<Step>,
    /// The time of that change in ISO 8601, if the steps are times.
    pub until: Option<String>,
}

impl Plan {
    /// When the window with this index begins and ends, in ISO 8601. `None` if the steps are not times.
    ///
    /// A short step's time is rounded up to a whole second, so a load that is switched at these times gets all its energy.
    pub fn switching_times(&self, window: usize) -> Option<(String, String)> {
        let times = self.problem.table.labels.as_times()?;
        self.switching_ticks(window).map(|ticks| (times.spell(ticks.start), times.spell(ticks.end)))
    }

    /// The same as ticks of the table's times.
    pub(crate) fn switching_ticks(&self, window: usize) -> Option<Range<i64>> {
        let times = self.problem.table.labels.as_times()?;
        let window = *self.windows.get(window)?;
        let whole = self.start_of(window.first, times)..times.end(window.last.0);
        let late = self.ticks_if_cut(window.first, times).filter(|_| window.length() > 1);
        let early = self.ticks_if_cut(window.last, times);
        let from = late.map_or(whole.start, |ticks| whole.start.max(times.end(window.first.0) - ticks));
        let until = early.map_or(whole.end, |ticks| whole.end.min(self.start_of(window.last, times) + ticks));
        Some(from..until)
    }

    /// When a step begins, or the present if it is in progress.
    fn start_of(&self, step: Step, times: &Times) -> i64 {
        let in_progress = self.problem.resolved.short_start.filter(|_| step == Step(0));
        in_progress.map_or(times.begin(step.0), |start| start.now)
    }

    /// For how long the load is on, if this step is cut short.
    fn ticks_if_cut(&self, step: Step, times: &Times) -> Option<i64> {
        let cut = CutStep::find(&self.cuts, step)?;
        let seconds_in_all = Number::exact((times.end(step.0) - times.begin(step.0)).into(), 6);
        let seconds = cut.weight.times(seconds_in_all).over(self.problem.resolved.weights.whole);
        // A nanosecond is only rounding.
        Some(((seconds.to_f64() - 1e-9).ceil() as i64).max(1) * SECOND)
    }

    /// What it does at present, and until when.
    pub fn now(&self) -> Now {
        let times = self.problem.table.labels.as_times();
        let span = |index: usize| {
            let window = self.windows[index];
            self.switching_ticks(index).unwrap_or(window.first.0 as i64..window.last.0 as i64 + 1)
        };
        let present = times
            .map_or(0, |times| self.problem.table.horizon.at.unwrap_or(i64::MAX).min(self.start_of(Step(0), times)));

        // Windows that follow with no gap are one run, and play stops with the table.
        let mut run_end = present;
        let mut switch = self.windows.first().map(|window| (span(0).start, window.first));
        for (index, window) in self.windows.iter().enumerate() {
            if span(index).start != run_end {
                break;
            }
            run_end = span(index).end;
            let is_cut = CutStep::find(&self.cuts, window.last).is_some();
            switch = Some((run_end, Step(window.last.0 + usize::from(!is_cut))));
        }
        let departure = self.legs.first().filter(|_| self.legs.len() > 1).map(|leg| leg.last as usize + 1);
        let departure = departure.map(|step| (times.map_or(step as i64, |times| times.begin(step)), Step(step)));
        let change = switch.into_iter().chain(departure).min();
        Now {
            is_playing: run_end > present,
            next_step: change.map(|(_, step)| step),
            until: change.zip(times).map(|((tick, _), times)| times.spell(tick)),
        }
    }
}
