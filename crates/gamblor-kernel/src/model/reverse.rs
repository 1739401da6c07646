//! The same paths, from the last step to the first.

use indexmap::IndexSet;

use super::automaton::{ArcKind, ArcLabel, Model, StateArc};
use super::graph::Graph;
use super::timetable::{Stage, Timetable};
use crate::simd::Value;

/// Where one list of reversed arcs comes from. For each duration, it names the original list of the step that lies so
/// much later, or `None` if that is past the last step.
type ListOrigins = Vec<Option<usize>>;

/// The reversed model and timetable. Its paths begin where the given ones finish on the last step, and never finish.
pub(crate) fn reversed<T: Value>(model: &Model<T>, timetable: &Timetable) -> (Model<T>, Timetable) {
    let mut durations: Vec<usize> = model.graphs.iter().map(Graph::duration).chain([1]).collect();
    durations.sort_unstable();
    durations.dedup();
    let (reversed_timetable, all_origins) = reverse_timetable(timetable, &durations);

    let begin_in = |&state: &usize| StateArc {
        from: state,
        to: state,
        kind: ArcKind::Begin,
        offset: T::ZERO,
        label: ArcLabel::Outside,
    };
    let mut arcs = vec![Vec::from_iter(timetable.last_stage().final_states.iter().map(begin_in))];
    arcs.extend(all_origins.iter().map(|origins| reverse_arcs(model, &durations, origins)));
    for list in &mut arcs {
        list.sort_by_key(|arc| arc.to);
    }

    let reversed_model = Model {
        graphs: model.graphs.iter().map(Graph::reversed).collect(),
        stay: model.stay.clone(),
        begin: model.end.clone(),
        end: model.begin.clone(),
        states: model.states.clone(),
        idle_states: 0,
        arcs,
        ..*model
    };
    (reversed_model, reversed_timetable)
}

/// The reversed timetable, and the origins of its lists of arcs from list 1 on. List 0 begins the paths.
///
/// An arc that leaves a step arrives one duration later, so each duration looks ahead to a stage of its own.
fn reverse_timetable(timetable: &Timetable, durations: &[usize]) -> (Timetable, IndexSet<ListOrigins>) {
    let last = timetable.steps() - 1;
    let mut reversed = Timetable::default();
    let first = reversed.add(Stage { gate: timetable.last_stage().final_places.clone(), ..Stage::default() });
    reversed.push(first, 1);

    let mut all_origins = IndexSet::new();
    let mut stages = IndexSet::new();
    let mut hint = 0;
    let mut later_hints = vec![0; durations.len()];
    let mut end = last;
    while end > 0 {
        // The steps from `start` up to `end` have the same stage, and the same stage after each duration.
        let (steps, stage) = timetable.run_on(end - 1, &mut hint);
        let mut start = steps.start;
        let mut origins = ListOrigins::new();
        for (&duration, later_hint) in durations.iter().zip(&mut later_hints) {
            if end - 1 + duration <= last {
                let (later_steps, later_stage) = timetable.run_on(end - 1 + duration, later_hint);
                start = start.max(later_steps.start.saturating_sub(duration));
                origins.push(Some(later_stage.arcs));
            } else {
                start = start.max((last + 1).saturating_sub(duration));
                origins.push(None);
            }
        }
        // List 0 and stage 0 are those of the first step.
        let arcs = 1 + all_origins.insert_full(origins).0;
        let stage = Stage { arcs, gate: stage.gate.clone(), ..Stage::default() };
        let (index, is_new) = stages.insert_full(stage);
        if is_new {
            reversed.add(stages[index].clone());
        }
        reversed.push(1 + index, end - start);
        end = start;
    }
    (reversed, all_origins)
}

/// The arcs of each duration in the list that `origins` names for it, each in the other direction.
fn reverse_arcs<T: Value>(model: &Model<T>, durations: &[usize], origins: &ListOrigins) -> Vec<StateArc<T>> {
    let mut arcs = Vec::new();
    for (&duration, &origin) in durations.iter().zip(origins) {
        let Some(list) = origin else { continue };
        for arc in &model.arcs[list] {
            if model.duration(arc.kind) == duration {
                arcs.push(StateArc { from: arc.to, to: arc.from, ..*arc });
            }
        }
    }
    arcs
}
