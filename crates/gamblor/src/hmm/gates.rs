//! The rules of one question: pinned steps and last states.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use gamblor_kernel::{Stage, Timetable};

use super::automaton::Automaton;
use super::error::{DecodeError, Result};

/// Pins and last states, checked and sorted.
#[derive(Clone, Default)]
pub(super) struct Gates {
    /// Each step and state.
    pub(super) pins: Vec<(usize, usize)>,
    pub(super) end: Option<Vec<usize>>,
}

impl Gates {
    /// For a model of so many `states`. Pins may name the steps below `steps`.
    pub(super) fn new(pins: &[(usize, usize)], end: Option<&[usize]>, states: usize, steps: usize) -> Result<Self> {
        let check_state = |rule: &str, state: usize| match state < states {
            true => Ok(()),
            false => Err(DecodeError::Value(format!(
                "`{rule}`: there is no state {state}: they run from 0 to {}",
                states - 1
            ))),
        };
        for &(step, state) in pins {
            if step >= steps {
                return Err(DecodeError::Value(format!("`pin`: there is no step {step}: there are {steps}, from 0")));
            }
            check_state("pin", state)?;
        }
        if end.is_some_and(<[usize]>::is_empty) {
            return Err(DecodeError::Value("`end` names no state".to_owned()));
        }
        end.into_iter().flatten().try_for_each(|&state| check_state("end", state))?;
        Ok(Self { pins: sorted(pins), end: end.map(sorted) })
    }

    /// The names of the rules that were given.
    pub(super) fn names(&self) -> Vec<&'static str> {
        let rules = [("end", self.end.is_some()), ("pin", !self.pins.is_empty())];
        rules.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
    }

    /// The pins on some steps, with their steps counted from the first of those.
    pub(super) fn pins_on(&self, steps: Range<usize>) -> impl Iterator<Item = (usize, usize)> {
        let first = self.pins.partition_point(|&(step, _)| step < steps.start);
        let end = self.pins.partition_point(|&(step, _)| step < steps.end);
        self.pins[first..end].iter().map(move |&(step, state)| (step - steps.start, state))
    }

    pub(super) fn may_end_in(&self, state: usize) -> bool {
        self.end.as_ref().is_none_or(|states| states.binary_search(&state).is_ok())
    }

    /// The stage of a sequence's last step, but for its arcs and its pin.
    pub(super) fn last_stage(&self, automaton: &Automaton) -> Stage {
        Stage {
            final_states: automaton.final_states.clone(),
            final_places: self.end.as_ref().map(|states| automaton.places(states)),
            ..Stage::default()
        }
    }

    /// The timetable of the sequence that pins know by these steps.
    pub(super) fn timetable(&self, automaton: &Automaton, steps: Range<usize>) -> Timetable {
        let last = steps.len() - 1;
        let mut timetable = Timetable::default();
        let free = timetable.add(Stage { arcs: 1, ..Stage::default() });
        let mut pinned_stages = HashMap::new();
        for (step, admitted) in self.special_steps(steps) {
            timetable.push(free, step - timetable.steps());
            let gate: Option<Arc<[usize]>> = admitted.as_ref().map(|states| automaton.places(states));
            let finish = if step == last { self.last_stage(automaton) } else { Stage::default() };
            let stage = Stage { arcs: step.min(1), gate, ..finish };
            let number = if step == 0 || step == last {
                timetable.add(stage)
            } else {
                *pinned_stages.entry(admitted).or_insert_with(|| timetable.add(stage))
            };
            timetable.push(number, 1);
        }
        timetable
    }

    /// The first step, the pinned steps and the last step, each once. A pinned step has the states that it admits,
    /// which are none if two pins disagree.
    fn special_steps(&self, steps: Range<usize>) -> Vec<(usize, Option<Vec<usize>>)> {
        let last = steps.len() - 1;
        let mut special = vec![(0, None)];
        for (step, state) in self.pins_on(steps) {
            match special.last_mut() {
                Some((latest, admitted)) if *latest == step => {
                    admitted.get_or_insert_with(|| vec![state]).retain(|&other| other == state);
                }
                _ => special.push((step, Some(vec![state]))),
            }
        }
        if special.last().is_some_and(|&(latest, _)| latest < last) {
            special.push((last, None));
        }
        special
    }
}

fn sorted<T: Ord + Copy>(values: &[T]) -> Vec<T> {
    let mut values = values.to_vec();
    values.sort_unstable();
    values.dedup();
    values
}
