//! The same paths, from the last step to the first.

use std::collections::HashMap;

use crate::model::{ArcKind, ArcLabel, Graph, Model, Stage, StateArc, Timetable};
use crate::simd::Value;

/// Paths begin where the given ones finish on the last step, and never finish.
pub(crate) fn reversed<T: Value>(model: &Model<T>, timetable: &Timetable) -> (Model<T>, Timetable) {
    let (last, mut mirrored) = (timetable.steps() - 1, Timetable::default());
    let finish = timetable.stage_on(last);
    let begin =
        |&to: &usize| StateArc { from: to, to, kind: ArcKind::Begin, offset: T::ZERO, label: ArcLabel::Outside };
    let mut lists = vec![finish.final_states.iter().map(begin).collect::<Vec<_>>()];
    let first = mirrored.add(Stage { gate: finish.final_places.clone(), ..Stage::default() });
    mirrored.push(first, 1);

    // What leaves a step is what arrives one duration later, so each duration looks ahead to a stage of its own.
    let mut durations: Vec<usize> = model.graphs.iter().map(Graph::duration).chain([1]).collect();
    durations.sort_unstable();
    durations.dedup();
    let (mut list_of, mut stage_of) = (HashMap::new(), HashMap::new());
    let (mut end, mut nears) = (last, vec![0; durations.len() + 1]);
    while end > 0 {
        let (steps, here) = timetable.run_on(end - 1, &mut nears[0]);
        let (mut start, mut later_lists) = (steps.start, Vec::new());
        for (&duration, near) in durations.iter().zip(&mut nears[1..]) {
            let later = (end - 1 + duration <= last).then(|| timetable.run_on(end - 1 + duration, near));
            start = start.max(later.as_ref().map_or(last + 1, |run| run.0.start).saturating_sub(duration));
            later_lists.push(later.map(|run| timetable.stages()[run.1].arcs));
        }
        let arcs = *list_of.entry(later_lists).or_insert_with_key(|later_lists| {
            let leaving = durations.iter().zip(later_lists).flat_map(|(&duration, list)| {
                let arriving = list.iter().flat_map(|&list| &model.arcs[list]);
                arriving.filter(move |each| model.duration(each.kind) == duration)
            });
            lists.push(leaving.map(|each| StateArc { from: each.to, to: each.from, ..*each }).collect());
            lists.len() - 1
        });
        let stage = Stage { arcs, gate: timetable.stages()[here].gate.clone(), ..Stage::default() };
        let stage = *stage_of.entry(stage).or_insert_with_key(|stage| mirrored.add(stage.clone()));
        mirrored.push(stage, end - start);
        end = start;
    }

    lists.iter_mut().for_each(|list| list.sort_by_key(|each| each.to));
    let model = Model {
        graphs: model.graphs.iter().map(Graph::reversed).collect(),
        stay: model.stay.clone(),
        begin: model.end.clone(),
        end: model.begin.clone(),
        states: model.states.clone(),
        idle_states: 0,
        arcs: lists,
        ..*model
    };
    (model, mirrored)
}
