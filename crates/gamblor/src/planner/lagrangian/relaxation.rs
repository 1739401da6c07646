//! The relaxed problem, at whatever multiplier each period has.

use foldhash::HashMap;
use gamblor_kernel::{Model, Search, Stage, StateArc, Stop, Timetable, max, min};

use super::measure::Measure;
use crate::planner::compile::{Compiled, Extremes, Sum};
use crate::planner::rules::State;

pub(super) struct Relaxation<'a, T: Sum> {
    compiled: &'a Compiled<'a, T>,
    pub(super) measure: &'a Measure<'a, T>,
    /// Each period has lists of arcs of its own, so that it can have its own multiplier.
    model: Model<T>,
    timetable: Timetable,
    /// For each list: its period, and what each of its arcs adds to the measure.
    lists: Vec<(usize, Vec<T>)>,
    pub(super) extremes: Extremes<T>,
}

impl<'a, T: Sum> Relaxation<'a, T> {
    /// `model` and `timetable` are those of `states`, with a stage for each kind of step of `compiled`.
    pub(super) fn new(
        compiled: &'a Compiled<T>,
        (model, timetable): (Model<T>, Timetable),
        states: &[State],
        measure: &'a Measure<T>,
        extremes: Extremes<T>,
    ) -> Self {
        let mut by_period = Timetable::default();
        let mut arcs = Vec::new();
        let mut lists = Vec::new();
        let mut list_of = HashMap::default();
        let mut stage_of = HashMap::default();
        for run in &compiled.calendar().runs {
            let stage = *stage_of.entry((run.period, run.kind)).or_insert_with(|| {
                let shared = &timetable.stages()[run.kind];
                let list = *list_of.entry((run.period, shared.arcs)).or_insert_with(|| {
                    let own: Vec<StateArc<T>> = model.arcs[shared.arcs].clone();
                    lists.push((run.period, own.iter().map(|arc| measure.added_by(arc, &states[arc.to])).collect()));
                    arcs.push(own);
                    arcs.len() - 1
                });
                by_period.add(Stage { arcs: list, ..shared.clone() })
            });
            by_period.push(stage, run.steps);
        }
        Self { compiled, measure, model: Model { arcs, ..model }, timetable: by_period, lists, extremes }
    }

    /// Calls the kernel on the model in which each arc earns its period's multiplier, times what it adds.
    pub(super) fn search<R>(&self, multipliers: &[T], entry: impl FnOnce(Search<T>) -> R) -> R {
        let mut model = self.model.clone();
        for (arcs, (period, added)) in model.arcs.iter_mut().zip(&self.lists) {
            for (arc, &added) in arcs.iter_mut().zip(added) {
                arc.offset = arc.offset.plus(multipliers[*period] * added);
            }
        }
        self.compiled.search_in(model, &self.timetable, entry)
    }

    /// For each period, what all later periods are owed. One more at the front is what all of them are owed.
    pub(super) fn owed_from(&self, multipliers: &[T]) -> Vec<T> {
        let mut owed = vec![T::ZERO; multipliers.len() + 1];
        for (period, (&multiplier, limits)) in multipliers.iter().zip(&self.measure.limits).enumerate().rev() {
            owed[period] = owed[period + 1].plus(limits.owed(multiplier, T::ZERO));
        }
        owed
    }

    /// The largest multiplier for which no sum can leave the type's bounds.
    pub(super) fn safe_multiplier(&self) -> T {
        let room = T::BOUND - min(self.extremes.path, T::BOUND);
        room / T::from_count(self.timetable.steps() + self.measure.limits.len()) / self.measure.unit
    }

    /// Multipliers that served another search, in this one's type.
    pub(super) fn adopt(&self, values: &[f64]) -> Result<Vec<T>, Stop> {
        let safe = self.safe_multiplier().to_f64();
        if T::HAS_WIDER && values.iter().any(|value| value.abs() > safe) {
            return Err(Stop::TooNarrow);
        }
        Ok(values.iter().map(|value| T::from_f64(value.clamp(-safe, safe))).collect())
    }

    /// How far rounding can put a bound from the total that it bounds. The two are summed in different orders.
    pub(super) fn rounding_margin(&self, multipliers: &[T]) -> T {
        if !T::ROUNDS {
            return T::ZERO;
        }
        let steps = T::from_count(self.timetable.steps() + 1);
        let greatest = multipliers.iter().fold(T::ZERO, |greatest, multiplier| max(greatest, multiplier.magnitude()));
        self.extremes.path.plus(greatest * self.measure.unit * steps) * T::from_f64(8.0 * f64::EPSILON) * steps
    }
}
