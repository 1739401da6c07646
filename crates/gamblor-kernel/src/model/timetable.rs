//! What may happen on each step.

use std::ops::Range;
use std::sync::Arc;

use super::automaton::Model;
use crate::simd::Value;

/// What may happen on a step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    /// Which list of [`Model::arcs`] leads to this step. An arc that would leave before step 0 is ignored.
    pub arcs: usize,
    /// The only places at which those arcs may arrive, sorted; or `None` for all.
    pub gate: Option<Arc<[usize]>>,
    /// The states in which a path may finish on this step, from most to least preferred. A path that finishes early is
    /// reported as staying where it is.
    pub final_states: Arc<[usize]>,
    /// The places at which a path may finish, sorted; or `None` for all.
    pub final_places: Option<Arc<[usize]>>,
}

/// Whether a sorted list holds a place. `None` holds every place.
fn includes(places: &Option<Arc<[usize]>>, place: usize) -> bool {
    places.as_ref().is_none_or(|places| places.binary_search(&place).is_ok())
}

impl Stage {
    /// Whether the gate lets a path arrive at this place.
    pub(crate) fn admits(&self, place: usize) -> bool {
        includes(&self.gate, place)
    }

    pub(crate) fn may_finish_at(&self, place: usize) -> bool {
        !self.final_states.is_empty() && includes(&self.final_places, place)
    }

    /// Whether both stages let paths finish in the same idle states, at the same places.
    fn has_same_idle_finishes(&self, other: &Self, idle_states: usize) -> bool {
        let is_idle = |state: &&usize| **state < idle_states;
        let ours = self.final_states.iter().filter(is_idle);
        let theirs = other.final_states.iter().filter(is_idle);
        ours.clone().eq(theirs) && (ours.count() == 0 || self.final_places == other.final_places)
    }
}

/// Consecutive steps that have one stage.
#[derive(Clone, Copy, Debug)]
struct Run {
    /// The step after the last.
    end: u32,
    stage: u32,
}

/// Which stage each run of steps has.
#[derive(Clone, Debug, Default)]
pub struct Timetable {
    stages: Vec<Stage>,
    runs: Vec<Run>,
}

impl Timetable {
    /// Adds a stage, and returns the number by which [`push`](Self::push) knows it.
    pub fn add(&mut self, mut stage: Stage) -> usize {
        if let Some(gate) = &stage.gate {
            let final_places = gate.iter().copied().filter(|&place| includes(&stage.final_places, place)).collect();
            stage.final_places = Some(final_places);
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
        let run = Run { end: end as u32, stage: stage as u32 };
        match self.runs.last_mut() {
            Some(last) if last.stage == run.stage => *last = run,
            _ if steps > 0 => self.runs.push(run),
            _ => {}
        }
    }

    /// How many steps there are.
    #[inline]
    pub fn steps(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end as usize)
    }

    /// Each run's steps, and the number of its stage.
    pub fn runs(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, usize)> + Clone + '_ {
        (0..self.runs.len()).map(|index| (self.steps_of(index), self.runs[index].stage as usize))
    }

    /// The stages, by number.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    #[inline]
    fn steps_of(&self, run: usize) -> Range<usize> {
        let start = run.checked_sub(1).map_or(0, |before| self.runs[before].end);
        start as usize..self.runs[run].end as usize
    }

    /// The steps and the stage of the run that holds `step`.
    ///
    /// `hint` is set to the index of that run. The search is skipped if `hint` names that run or the one before it.
    #[inline]
    pub(crate) fn run_on(&self, step: usize, hint: &mut usize) -> (Range<usize>, &Stage) {
        let (steps, stage) = self.numbered_run_on(step, hint);
        (steps, &self.stages[stage])
    }

    /// The same with the number of the stage.
    #[inline]
    pub(crate) fn numbered_run_on(&self, step: usize, hint: &mut usize) -> (Range<usize>, usize) {
        *hint += usize::from(self.runs[*hint].end as usize <= step);
        if !self.steps_of(*hint).contains(&step) {
            *hint = self.search(step);
        }
        (self.steps_of(*hint), self.runs[*hint].stage as usize)
    }

    /// The index of the run that holds `step`.
    #[inline(never)]
    fn search(&self, step: usize) -> usize {
        self.runs.partition_point(|run| run.end as usize <= step)
    }

    /// The stage of one step.
    pub fn stage_on(&self, step: usize) -> &Stage {
        &self.stages[self.runs[self.search(step)].stage as usize]
    }

    pub(crate) fn last_stage(&self) -> &Stage {
        self.stage_on(self.steps() - 1)
    }

    /// Panics unless it names only what the model has, and paths begin on step 0 alone.
    pub(crate) fn assert_fits<T: Value>(&self, model: &Model<T>) {
        assert!(self.steps() > 0, "a timetable has a step");
        for stage in &self.stages {
            for named in [&stage.gate, &stage.final_places].into_iter().flatten() {
                assert!(named.is_sorted() && named.last() < Some(&model.places), "a stage names places in order");
            }
            assert!(
                stage.final_states.iter().all(|&state| state < model.states.len()),
                "a final state is one of the states"
            );
        }
        for (steps, stage) in self.runs() {
            match model.list_begins(self.stages[stage].arcs) {
                Some(true) => assert!(steps.end == 1, "paths begin only on step 0"),
                Some(false) => assert!(steps.start > 0, "step 0 only begins paths"),
                None => {}
            }
        }
    }

    /// The first step from which every step has the same arcs into idle states, the same finishes in them, and no gate.
    /// From there on, idle totals that have stopped changing never change again.
    ///
    /// A gate or a finish on the last step does not count, as nothing follows it.
    pub(crate) fn idle_uniform_from<T: Value>(&self, model: &Model<T>) -> usize {
        let last_arcs = model.idle_arcs(self.last_stage().arcs);
        let last = self.steps() - 1;
        let mut later = None;
        for (steps, stage) in self.runs().rev().filter(|(steps, _)| steps.start < last) {
            let stage = &self.stages[stage];
            let finishes_alike = later.is_none_or(|later| stage.has_same_idle_finishes(later, model.idle_states));
            if model.idle_arcs(stage.arcs) != last_arcs || !finishes_alike || stage.gate.is_some() {
                return steps.end;
            }
            later = Some(stage);
        }
        1
    }
}
