//! The relaxed model, at whatever price each period puts on the count.

use foldhash::HashMap;
use gamblor_kernel::{ArcKind, ArcLabel, Model, Path, Prepared, Search, Stage, StateArc, Stop, Timetable, max, min};

use super::Priced;
use crate::planner::automaton::Automaton;
use crate::planner::question::Compiled;
use crate::planner::sum::Sum;
use crate::problem::{Before, Bounds, Terms};

pub(super) struct Market<'a, T: Sum> {
    pub(super) relaxed: &'a Compiled<'a, T>,
    pub(super) priced: Priced,
    /// The real ones.
    terms: &'a Terms,
    /// Each period has stages of its own, and this says whose each list of transitions is.
    model: Model<T>,
    timetable: Timetable,
    period_of_list: Vec<usize>,
    /// No path's total is further from 0 than this, and no step's reward than that.
    pub(super) reach: T,
    pub(super) greatest_reward: T,
}

impl<'a, T: Sum> Market<'a, T> {
    pub(super) fn new(
        relaxed: &'a Compiled<T>,
        automaton: &Automaton,
        priced: Priced,
        terms: &'a Terms,
    ) -> Result<Self, Stop> {
        let (shared, runs) = relaxed.model(automaton);
        let (mut timetable, mut transitions, mut period_of_list) = (Timetable::default(), Vec::new(), Vec::new());
        let (mut list_of, mut stage_of, mut period) = (HashMap::default(), HashMap::default(), 0);
        for &(steps, kind) in &relaxed.course.calendar.runs {
            period += usize::from(timetable.steps() == terms.periods[period].steps.end);
            let stage = *stage_of.entry((period, kind)).or_insert_with(|| {
                let stage = &runs.stages()[kind];
                let list = *list_of.entry((period, stage.arcs)).or_insert_with(|| {
                    transitions.push(shared.arcs[stage.arcs].clone());
                    period_of_list.push(period);
                    transitions.len() - 1
                });
                timetable.add(Stage { arcs: list, ..stage.clone() })
            });
            timetable.push(stage, steps);
        }

        let (source, steps, mut greatest) = (relaxed.source, timetable.steps(), T::ZERO);
        for first in (0..steps).step_by(source.block_steps()) {
            source.poll(first as u64, steps as u64)?;
            let rewards = source.rows(first..steps.min(first + source.block_steps()))?;
            let is_open = |reward: T| source.limit().is_some() || reward > T::NONE;
            let open = rewards.iter().map(|&reward| if is_open(reward) { reward } else { T::ZERO });
            let (least, most) =
                open.fold((T::ZERO, T::ZERO), |(least, most), reward| (min(least, reward), max(most, reward)));
            if source.limit().is_some_and(|limit| most > limit || least < limit.negated()) {
                return Err(Stop::TooNarrow);
            }
            greatest = max(max(greatest, most), least.negated());
        }
        let (greatest_reward, reach) =
            relaxed.tariff.reach(&relaxed.outline.counters.room, greatest, relaxed.dearest_move);
        Ok(Self {
            relaxed,
            priced,
            terms,
            model: Model { arcs: transitions, ..shared },
            timetable,
            period_of_list,
            reach,
            greatest_reward,
        })
    }

    pub(super) fn steps(&self) -> usize {
        self.timetable.steps()
    }

    /// What each period's count must come to.
    pub(super) fn bounds(&self) -> Vec<Bounds> {
        let holds = |is_planned| is_planned || self.priced == Priced::Moves;
        self.terms
            .periods
            .iter()
            .map(|period| if holds(period.is_planned) { self.priced.bounds(self.terms) } else { Bounds::ANY })
            .collect()
    }

    /// Calls `work` with the model in which each counted event is paid its period's price.
    pub(super) fn at<R>(&self, prices: &[T], work: impl FnOnce(Search<T>) -> R) -> R {
        let mut model = self.model.clone();
        for (list, &period) in model.arcs.iter_mut().zip(&self.period_of_list) {
            list.iter_mut()
                .filter(|each| self.counts(each))
                .for_each(|each| each.offset = each.offset.plus(prices[period]));
        }
        let Compiled { source, settings, .. } = *self.relaxed;
        work(Search { prepared: &Prepared::new(model), timetable: &self.timetable, source, settings })
    }

    fn counts(&self, transition: &StateArc<T>) -> bool {
        match self.priced {
            Priced::Windows => transition.label == ArcLabel::Opens,
            Priced::Played => transition.label != ArcLabel::Outside,
            Priced::Moves => matches!(transition.kind, ArcKind::Move(_)),
        }
    }

    /// What a path's count comes to in each period.
    pub(super) fn tally(&self, path: &Path<T>) -> Vec<usize> {
        let (periods, mut counts) = (&self.terms.periods, vec![0; self.terms.periods.len()]);
        let mut add =
            |step: usize, more: usize| counts[periods.partition_point(|period| period.steps.end <= step)] += more;
        match self.priced {
            Priced::Windows => {
                let has_ended = matches!(self.terms.before, Before::Running(_))
                    && path.windows.first().is_none_or(|first| *first.start() > 0);
                add(0, has_ended.into());
                path.windows.iter().for_each(|window| add(*window.start(), 1));
            }
            Priced::Played => {
                let mut legs = &path.legs[..];
                for (&first, &last) in path.windows.iter().map(|window| (window.start(), window.end())) {
                    legs = &legs[legs.iter().take_while(|leg| (leg.last as usize) < first).count()..];
                    let own = legs.iter().take_while(|leg| leg.first as usize <= last);
                    add(first, own.map(|leg| last.min(leg.last as usize) + 1 - first.max(leg.first as usize)).sum());
                }
            }
            Priced::Moves => path.legs[1..].iter().for_each(|leg| add(leg.first as usize, 1)),
        }
        counts
    }
}

/// The least that a period is paid for its events after the first `count`, if it is to end within its bounds.
#[inline]
pub(super) fn due<T: Sum>(price: T, bounds: Bounds, count: usize) -> T {
    match price {
        price if price == T::ZERO => price,
        price => price * T::from_count(if price > T::ZERO { bounds.least } else { bounds.most }.saturating_sub(count)),
    }
}
