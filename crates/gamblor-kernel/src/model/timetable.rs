//! What may happen on each step.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{ArcKind, Model};
use crate::simd::Value;

/// What may happen on a step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    /// Which of [`Model::arcs`] lead to this step. One that would leave before step 0 is passed over.
    pub arcs: usize,
    /// The only places at which they may arrive, sorted; or `None` for all.
    pub gate: Option<Arc<[usize]>>,
    /// The states in which a path may finish on this step, from most to least preferred. One that finishes early is
    /// reported as staying where it is.
    pub final_states: Arc<[usize]>,
    /// The places at which it may, sorted; or `None` for all.
    pub final_places: Option<Arc<[usize]>>,
}

impl Stage {
    pub(crate) fn admits(&self, place: usize) -> bool {
        self.gate.as_ref().is_none_or(|gate| gate.binary_search(&place).is_ok())
    }

    pub(crate) fn may_finish_at(&self, place: usize) -> bool {
        self.finishes() && self.final_places.as_ref().is_none_or(|places| places.binary_search(&place).is_ok())
    }

    pub(crate) fn finishes(&self) -> bool {
        !self.final_states.is_empty() && self.final_places.as_ref().is_none_or(|places| !places.is_empty())
    }
}

/// Which stage each run of steps has.
#[derive(Clone, Debug, Default)]
pub struct Timetable {
    stages: Vec<Stage>,
    /// The step after each run, and its stage.
    runs: Vec<(u32, u32)>,
}

impl Timetable {
    /// Adds a stage, and returns the number by which [`push`](Self::push) knows it.
    pub fn add(&mut self, mut stage: Stage) -> usize {
        if let Some(gate) = &stage.gate {
            let wanted =
                |place: &usize| stage.final_places.as_ref().is_none_or(|last| last.binary_search(place).is_ok());
            stage.final_places = Some(gate.iter().copied().filter(wanted).collect());
        }
        self.stages.push(stage);
        self.stages.len() - 1
    }

    /// Gives the next `steps` steps this stage.
    ///
    /// # Panics
    /// If the stage has not been added, or the steps come to 2³¹.
    #[inline]
    pub fn push(&mut self, stage: usize, steps: usize) {
        let end = self.steps().saturating_add(steps);
        assert!(stage < self.stages.len() && end < 1 << 31);
        match self.runs.last_mut() {
            Some(last) if last.1 == stage as u32 => last.0 = end as u32,
            _ if steps > 0 => self.runs.push((end as u32, stage as u32)),
            _ => {}
        }
    }

    /// How many steps there are.
    #[inline]
    pub fn steps(&self) -> usize {
        self.runs.last().map_or(0, |run| run.0 as usize)
    }

    /// Each run's steps, and the number of its stage.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, usize)> + Clone + '_ {
        (0..self.runs.len()).map(|run| self.run(run))
    }

    /// The stages, by number.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    #[inline]
    fn run(&self, run: usize) -> (Range<usize>, usize) {
        let first = run.checked_sub(1).map_or(0, |before| self.runs[before].0);
        (first as usize..self.runs[run].0 as usize, self.runs[run].1 as usize)
    }

    /// The run that holds a step. `near` is a run to search from, and is left at that one.
    #[inline]
    pub(crate) fn run_on(&self, step: usize, near: &mut usize) -> (Range<usize>, usize) {
        *near += usize::from(self.runs[*near].0 as usize <= step);
        if !self.run(*near).0.contains(&step) {
            *near = self.runs.partition_point(|run| run.0 as usize <= step);
        }
        self.run(*near)
    }

    /// The stage of one step.
    pub fn stage_on(&self, step: usize) -> &Stage {
        &self.stages[self.run_on(step, &mut 0).1]
    }

    /// Panics unless it names only what the model has, and paths begin on step 0 alone.
    pub(crate) fn assert_fits<T: Value>(&self, model: &Model<T>) {
        assert!(self.steps() > 0, "a timetable has a step");
        for stage in &self.stages {
            let places = [&stage.gate, &stage.final_places];
            let are_places = |places: &Arc<[usize]>| places.is_sorted() && places.last() < Some(&model.places);
            assert!(places.into_iter().flatten().all(are_places), "a stage names places in order");
            assert!(stage.final_states.iter().all(|&state| state < model.states.len()));
        }
        let begins = |stage: &Stage| model.arcs[stage.arcs].first().map(|each| each.kind == ArcKind::Begin);
        let begins: Vec<_> = self.stages.iter().map(begins).collect();
        let is_right = |(steps, stage): (Range<usize>, usize)| match begins[stage] {
            Some(true) => steps.end == 1,
            Some(false) => steps.start > 0,
            None => true,
        };
        assert!(self.runs().all(is_right), "paths begin on step 0, and on no other");
    }

    /// The first step from which the idle states are entered, and finished in, in the same ways on every step. A gate or
    /// a finish on the last step does not count, as nothing follows it.
    pub(crate) fn calm_from<T: Value>(&self, model: &Model<T>) -> usize {
        let (last, mut later) = (self.steps() - 1, None::<&Stage>);
        let idle_ways = model.idle_ways(self.stage_on(last).arcs);
        let finish_alike = |a: &Stage, b: &Stage| {
            let [ours, theirs] =
                [a, b].map(|stage| stage.final_states.iter().filter(|&&state| state < model.idle_states));
            ours.clone().eq(theirs) && (ours.count() == 0 || a.final_places == b.final_places)
        };
        for (steps, stage) in self.runs().rev().filter(|(steps, _)| steps.start < last) {
            let stage = &self.stages[stage];
            let is_alike = model.idle_ways(stage.arcs) == idle_ways && finish_alike(stage, later.unwrap_or(stage));
            if !is_alike || stage.gate.is_some() {
                return steps.end;
            }
            later = Some(stage);
        }
        1
    }
}
