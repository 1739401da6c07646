//! What a table's steps are called, and when they are.

pub mod calendar;
mod hours;
mod spacing;
mod spelling;
mod tag;
mod times;
mod typed;
mod zone;

use std::sync::Arc;
use std::time::Duration;

pub use hours::{Coverage, Hours, merged};
pub use spacing::Spacing;
pub use spelling::{Extent, Spelt, is_calendar_word};
pub use tag::Tag;
pub use times::Times;
pub use typed::TypedTime;
pub use zone::Zone;

use crate::names::fold;
use crate::{Error, Result, Span, Step};

/// The labels of a table's steps. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Labels {
    count: usize,
    kind: LabelKind,
}

#[derive(Clone, Debug)]
enum LabelKind {
    Numbered,
    Counted {
        first: i64,
        stride: i64,
    },
    /// With how long each step lasts, if they are times of a calendar other than ours.
    Text(Arc<[String]>, Option<Spacing>),
    Times(Arc<Times>),
}

impl Labels {
    /// Steps with no labels.
    pub fn numbered(count: usize) -> Self {
        Self { count, kind: LabelKind::Numbered }
    }

    /// Steps with these labels, which mean nothing to the planner.
    pub fn text(labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let labels: Arc<[String]> = labels.into_iter().map(Into::into).collect();
        Self { count: labels.len(), kind: LabelKind::Text(labels, None) }
    }

    /// Steps that begin at these times, each a count of `unit`s since 1970, kept to the microsecond.
    ///
    /// With a `zone` (`Europe/Berlin`, `UTC`, `+05:30`) the counts are instants; without one, they are what a clock
    /// on the wall shows. Evenly spaced times are not stored. Each time is one step, even after a gap.
    ///
    /// ```
    /// # extern crate gamblor_table as gamblor;
    /// use std::time::Duration;
    /// use gamblor::{Labels, Step};
    ///
    /// let labels = Labels::times([1_711_843_200, 1_711_846_800], Duration::from_secs(1), Some("Europe/Berlin"))?;
    /// assert_eq!(labels.label(Step(1)).unwrap(), "2024-03-31T03:00+02:00");
    /// # Ok::<(), gamblor::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the times do not rise, one is outside the years 1 to 9999, or the zone is unknown.
    pub fn times(counts: impl IntoIterator<Item = i64>, unit: Duration, zone: Option<&str>) -> Result<Self> {
        let ticks = counts.into_iter().map(|count| calendar::since_epoch(count, unit)).collect::<Result<Vec<_>>>()?;
        if let Some(step) = ticks.windows(2).position(|pair| pair[0] >= pair[1]) {
            return Err(Error::worded(|shell| {
                format!("the times must rise, but step {} is no later than the one before", shell.step(Step(step + 1)))
            }));
        }
        Ok(Times::new(ticks, zone.map(Zone::named).transpose()?).into())
    }

    /// How many steps there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The label of a step, if steps have labels. A time is when the step begins, in ISO 8601.
    pub fn label(&self, step: Step) -> Option<String> {
        match &self.kind {
            _ if step.0 >= self.count => None,
            LabelKind::Numbered => None,
            &LabelKind::Counted { first, stride } => {
                Some((i128::from(first) + step.0 as i128 * i128::from(stride)).to_string())
            }
            LabelKind::Text(labels, _) => Some(labels[step.0].clone()),
            LabelKind::Times(times) => Some(times.spell(times.begin(step.0))),
        }
    }

    /// When a step ends, in ISO 8601, if the steps are times.
    pub fn until(&self, step: Step) -> Option<String> {
        self.as_times().filter(|_| step.0 < self.count).map(|times| times.spell(times.end(step.0)))
    }

    /// The step that has this label, or begins at this time.
    ///
    /// # Errors
    /// If there is none, or there are several.
    pub fn find(&self, label: &str) -> Result<Step> {
        let found = match &self.kind {
            LabelKind::Numbered => {
                return Err(Error::input(format!("\"{label}\" is no step: the steps have no labels")));
            }
            LabelKind::Times(times) => return times.find(label).map(Step),
            &LabelKind::Counted { first, stride } => {
                let offset = label.trim().parse::<i64>().ok().and_then(|number| number.checked_sub(first));
                let step = offset.filter(|offset| offset % stride == 0).and_then(|at| (at / stride).try_into().ok());
                step.filter(|&step: &usize| step < self.count).into_iter().collect()
            }
            LabelKind::Text(labels, _) => {
                let steps = |same: &dyn Fn(&str) -> bool| (0..self.count).filter(|&at| same(&labels[at])).collect();
                let exact: Vec<usize> = steps(&|other| other == label);
                let folded = fold(label);
                if exact.is_empty() { steps(&|other| fold(other) == folded) } else { exact }
            }
        };
        match found[..] {
            [step] => Ok(Step(step)),
            [] => Err(Error::input(format!("no step is labelled \"{label}\"; {}", self.reach()))),
            _ => Err(Error::input(format!("{} steps are labelled \"{label}\"; give a step's number", found.len()))),
        }
    }

    fn reach(&self) -> String {
        let [first, last] = [0, self.count.saturating_sub(1)].map(|step| self.label(Step(step)).unwrap_or_default());
        format!("they run from {first} to {last}")
    }
}

/// For gamblor's own crates. These may change in any release.
impl Labels {
    /// These steps under other labels, which mean nothing to the planner. Each lasts as long as it did.
    pub fn renamed(&self, labels: Vec<String>) -> Self {
        Self { count: labels.len(), kind: LabelKind::Text(labels.into(), self.as_times().and_then(Times::spacing)) }
    }

    /// Steps labelled by the numbers from `first` up.
    pub fn counting(first: i64, count: usize) -> Self {
        Self { count, kind: LabelKind::Counted { first, stride: 1 } }
    }

    /// Steps labelled by whole numbers, which are not stored if they are evenly spaced.
    pub fn counted(numbers: &[i64]) -> Self {
        let stride = |pair: &[i64]| pair[1].checked_sub(pair[0]);
        match (numbers.first(), numbers.get(..2).map_or(Some(1), stride)) {
            (Some(&first), Some(even)) if even > 0 && numbers.windows(2).all(|pair| stride(pair) == Some(even)) => {
                Self { count: numbers.len(), kind: LabelKind::Counted { first, stride: even } }
            }
            _ => Self::text(numbers.iter().map(i64::to_string)),
        }
    }

    /// How many steps make up a duration. If it is no whole number of them, the error offers the nearest two.
    pub fn steps_in(&self, duration: Duration) -> Result<usize> {
        if let LabelKind::Text(_, Some(spacing)) = self.kind {
            return spacing.steps_in(duration);
        }
        match self.as_times().map(Times::spacing) {
            Some(Some(spacing)) => spacing.steps_in(duration),
            Some(None) => Err(Error::input("the steps' times have no even spacing, so give a number of steps")),
            None => Err(Error::input("the steps are not times, so give a number of steps")),
        }
    }

    pub fn as_times(&self) -> Option<&Times> {
        if let LabelKind::Times(times) = &self.kind { Some(times) } else { None }
    }
}

impl Span {
    /// How many steps it is.
    ///
    /// # Errors
    /// If it is a duration that is no whole number of these steps.
    pub fn steps(self, labels: &Labels) -> Result<usize> {
        match self {
            Span::Steps(steps) => Ok(steps),
            Span::Time(duration) => labels.steps_in(duration),
        }
    }
}

impl From<Times> for Labels {
    fn from(times: Times) -> Self {
        Self { count: times.count(), kind: LabelKind::Times(Arc::new(times)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Duration = Duration::from_secs(86_400);
    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn calendar_months_are_one_spacing() {
        let labels = Labels::times([19_723, 19_754, 19_783], DAY, None).unwrap();
        assert_eq!(labels.label(Step(1)).unwrap(), "2024-02-01");
        assert_eq!(labels.until(Step(2)).unwrap(), "2024-04-01");
        assert_eq!(labels.find("March 2024").unwrap(), Step(2));
    }

    #[test]
    fn days_in_a_zone_are_days_across_a_clock_change() {
        let labels = Labels::times([475_487, 475_511, 475_534], HOUR, Some("Europe/Berlin")).unwrap();
        assert_eq!(labels.label(Step(2)).unwrap(), "2024-04-01");
        assert_eq!(labels.steps_in(2 * DAY).unwrap(), 2);
    }

    #[test]
    fn the_hour_that_clocks_repeat_needs_its_offset() {
        let labels = Labels::times(480_551..480_555, HOUR, Some("Europe/Berlin")).unwrap();
        assert_eq!(labels.find("2024-10-27 01:00").unwrap(), Step(0));
        assert_eq!(labels.find("2024-10-27T02:00+01:00").unwrap(), Step(2));
        assert!(labels.find("2024-10-27 02:00").unwrap_err().to_string().contains("2024-10-27T02:00+02:00"));
    }

    #[test]
    fn a_duration_between_steps_is_offered_the_nearest_two() {
        let said = Labels::times(0..5, HOUR, None).unwrap().steps_in(HOUR * 3 / 2).unwrap_err().to_string();
        assert_eq!(said, "90m is not a whole number of steps of 1h; try 1h or 2h");
    }

    #[test]
    fn times_must_rise_and_be_in_the_calendar() {
        assert!(Labels::times([2, 1], DAY, None).is_err());
        assert!(Labels::times([i64::MIN], Duration::from_nanos(1), None).is_err());
        assert!(Labels::times([0, 365_000_000], DAY, None).is_err());
    }

    #[test]
    fn numbers_and_text_are_found_by_their_labels() {
        assert_eq!(Labels::counted(&[2010, 2015, 2020]).find("2020").unwrap(), Step(2));
        assert!(Labels::counted(&[2010, 2015, 2020]).find("2011").is_err());
        assert_eq!(Labels::text(["Mon", "Tue"]).find("tue").unwrap(), Step(1));
        assert!(Labels::text(["Mon", "Mon"]).find("Mon").is_err());
    }
}
