//! An automaton and a calendar, as the kernel's model and timetable.

use std::sync::Arc;

use foldhash::HashMap;
use gamblor_kernel::{Model, Prepared, Search, Stage, StateArc, Stop, Ties, Timetable};

use super::automaton::{Automaton, AutomatonArc};
use super::compiled::Compiled;
use super::step_kind::Admission;
use super::sum::Sum;
use crate::planner::rules::Ending;

impl<T: Sum> Compiled<'_, T> {
    /// Calls the kernel, unless no path obeys the rules.
    pub(crate) fn search<R>(&self, entry: impl FnOnce(Search<T>) -> Result<R, Stop>) -> Result<Option<R>, Stop> {
        let Some(automaton) = self.automaton() else { return Ok(None) };
        let (model, timetable) = self.model(&automaton, &|_| T::ZERO);
        self.search_in(model, &timetable, entry).map(Some)
    }

    /// Calls the kernel on this query's rewards.
    pub(in crate::planner) fn search_in<R>(
        &self,
        model: Model<T>,
        timetable: &Timetable,
        entry: impl FnOnce(Search<T>) -> R,
    ) -> R {
        entry(Search { prepared: &Prepared::new(model), timetable, source: self.rewards, settings: self.settings })
    }

    /// Each arc earns its `bonus`, beside what the rules give it. The stages are numbered as the calendar's kinds.
    pub(in crate::planner) fn model(
        &self,
        automaton: &Automaton,
        bonus: &dyn Fn(AutomatonArc) -> T,
    ) -> (Model<T>, Timetable) {
        let mut lists = Vec::new();
        let mut timetable = Timetable::default();
        let mut list_of = HashMap::default();
        let mut final_states_of = HashMap::default();
        for kind in &self.calendar().kinds {
            let arcs = *list_of.entry(kind.admission).or_insert_with(|| {
                lists.push(self.admitted_arcs(automaton, kind.admission, bonus));
                lists.len() - 1
            });
            let mut stage = Stage { arcs, gate: self.calendar().gates.places(kind.places), ..Stage::default() };
            if let Some((ending, places)) = kind.finish {
                let states = final_states_of.entry(ending).or_insert_with(|| self.final_states(automaton, ending));
                stage.final_states = Arc::clone(states);
                stage.final_places = self.calendar().gates.places(places);
            }
            timetable.add(stage);
        }
        for run in &self.calendar().runs {
            timetable.push(run.kind, run.steps);
        }
        let model = Model {
            places: self.query.problem.network.places,
            graphs: self.moves.graphs.clone(),
            stay: self.moves.stay.clone(),
            begin: None,
            end: None,
            states: automaton.states.iter().map(|state| self.costs.rate(state)).collect(),
            idle_states: self.idle_states(automaton),
            arcs: lists,
            ties: if self.calendar().prefers_late { Ties::LatestFinish } else { Ties::FirstListed },
        };
        (model, timetable)
    }

    fn admitted_arcs(
        &self,
        automaton: &Automaton,
        admission: Admission,
        bonus: &dyn Fn(AutomatonArc) -> T,
    ) -> Vec<StateArc<T>> {
        let is_admitted = Vec::from_iter(automaton.events.iter().map(|&event| admission.admits(event)));
        let weighted = |&arc: &AutomatonArc| {
            let event = automaton.events[arc.event];
            let from = if event.advance.begins() { 0 } else { arc.from };
            let offset = self.costs.offset(event).plus(bonus(arc));
            StateArc { from, to: arc.to, kind: event.advance.kind, offset, label: event.label() }
        };
        automaton.arcs.iter().filter(|arc| is_admitted[arc.event]).map(weighted).collect()
    }

    /// From most to least preferred.
    fn final_states(&self, automaton: &Automaton, ending: Ending) -> Arc<[usize]> {
        let may_finish = |&state: &usize| self.calendar().may_finish(self.rule_set, &automaton.states[state], ending);
        automaton.preferred.iter().copied().filter(may_finish).collect()
    }

    /// The states before the first window, which the kernel sets aside once their totals stop changing.
    ///
    /// If each period must be played, they die with the first, and are not worth setting aside.
    fn idle_states(&self, automaton: &Automaton) -> usize {
        let rules = self.query.rules;
        if rules.periods.len() > 1 && rules.must_play() && !rules.fills {
            return 0;
        }
        automaton.states.iter().filter(|state| !state.has_played).count()
    }
}
