//! Layers, a calendar and a tariff, as the kernel's model and timetable.

use std::sync::Arc;

use foldhash::HashMap;
use gamblor_kernel::{Model, Stage, StateArc, Ties, Timetable};

use super::automaton::Automaton;
use super::calendar::Opening;
use super::outline::Course;
use super::question::Compiled;
use super::rules::Ending;
use super::sum::Sum;

impl<T: Sum> Compiled<'_, T> {
    /// `None` if no path through the layers obeys the rules.
    pub(super) fn automaton(&self) -> Option<Automaton> {
        let (outline, Course { calendar, tastes }) = (self.outline, self.course);
        Automaton::new(&outline.counters, &calendar.passages(&outline.durations), &calendar.endings(), *tastes)
    }

    /// Its stages are numbered as the calendar's kinds.
    pub(super) fn model(&self, Automaton { states, arrows, preferred }: &Automaton) -> (Model<T>, Timetable) {
        let Self { outline, course: Course { calendar, tastes }, tariff, .. } = *self;
        let (counters, terms) = (&outline.counters, outline.terms);
        let list = |opening: Opening| {
            let open = arrows.iter().filter_map(|arrow| {
                let (way, duration, act) = (arrow.passage.way, arrow.passage.duration, arrow.act);
                let is_open = opening.passage(way, duration) == Some(arrow.passage) && opening.allows(act, duration);
                is_open.then(|| StateArc {
                    from: arrow.from,
                    to: arrow.to,
                    kind: way,
                    offset: tariff.offset(act, duration),
                    label: act.mark(way),
                })
            });
            open.collect::<Vec<_>>()
        };
        let final_states = |ending: Ending| {
            preferred.iter().copied().filter(|&layer| tastes.may_finish(states[layer], counters, ending)).collect()
        };

        let (mut transitions, mut timetable) = (Vec::new(), Timetable::default());
        let (mut list_of, mut layers_of) = (HashMap::default(), HashMap::<_, Arc<[usize]>>::default());
        for kind in &calendar.kinds {
            let list = *list_of.entry(kind.opening).or_insert_with(|| {
                transitions.push(list(kind.opening));
                transitions.len() - 1
            });
            let mut stage = Stage { arcs: list, gate: calendar.gates.places(kind.gate), ..Stage::default() };
            if let Some((ending, places)) = kind.finish {
                stage.final_states = layers_of.entry(ending).or_insert_with(|| final_states(ending)).clone();
                stage.final_places = calendar.gates.places(places);
            }
            timetable.add(stage);
        }
        calendar.runs.iter().for_each(|&(steps, kind)| timetable.push(kind, steps));

        // If each period must be played, the fresh layers die with the first, and are not worth setting apart.
        let are_idle = terms.periods.len() == 1 || !terms.must_play();
        let model = Model {
            places: outline.table.places.count(),
            graphs: self.graphs.clone(),
            stay: self.stay.clone(),
            begin: None,
            end: None,
            states: states.iter().map(|&state| tariff.rate(state)).collect(),
            idle_states: states.iter().filter(|state| are_idle && state.is_fresh).count(),
            arcs: transitions,
            ties: if tastes.is_late { Ties::LatestFinish } else { Ties::FirstListed },
        };
        (model, timetable)
    }
}
