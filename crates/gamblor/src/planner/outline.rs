//! The part of a model that the rules settle, whatever the edges weigh and whatever type the sums are in.

use std::ops::Range;
use std::sync::Arc;

use bytesize::ByteSize;
use gamblor_kernel::{Backend, Forced, Gate, Graph, Model, Settings, Stop, Ties, Transition, Way, least_memory};

use super::automaton::{Automaton, Ends};
use super::counters::Counters;
use super::sum::Sum;
use crate::message::{counted, listed};
use crate::problem::Terms;
use crate::{Error, ErrorKind, Message, Place, Resources, Result, Table};

/// What a layer and its transitions take while they are being built, in bytes, for each way of travelling.
const LAYER_BYTES: u64 = 400;

/// What the layers are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    /// The best plan.
    Best,
    /// The best plan that plays the first step.
    BeginningAtOnce,
    /// Totals at every cell, so that paths must run to the last step.
    EveryCell,
}

/// The size of the work, and what makes it so.
pub(crate) struct Outline<'a> {
    table: &'a Table,
    terms: &'a Terms,
    resources: &'a Resources,
    pub(crate) durations: Vec<usize>,
    counters: Counters,
}

impl<'a> Outline<'a> {
    /// `None` if the rules' minimums cannot be met in so few steps.
    pub(crate) fn new(
        table: &'a Table,
        terms: &'a Terms,
        resources: &'a Resources,
        mut durations: Vec<usize>,
    ) -> Option<Self> {
        durations.retain(|_| terms.max_moves > 0);
        let counters = Counters::new(terms, table.steps(), durations.iter().any(|&duration| duration > 1))?;
        Some(Self { table, terms, resources, durations, counters })
    }

    /// The largest magnitude of a cell for which no path's sum can leave the type's bounds.
    pub(crate) fn cell_limit<T: Sum>(&self, step_cost: T, dearest_move: T) -> Result<T, Stop> {
        let count = |count: usize| T::from_number((count.max(1) as u64).into(), 0).ok_or(Stop::TooNarrow);
        let (moves, covered) = (count(self.counters.most_moves)?, count(self.counters.most_covered)?);
        if dearest_move > T::BOUND / moves {
            return Err(Stop::TooNarrow);
        }
        let limit = (T::BOUND - dearest_move * moves) / covered - step_cost.or_better(step_cost.negated());
        if limit < T::ZERO { Err(Stop::TooNarrow) } else { Ok(limit) }
    }

    /// Refuses at once if the layers cannot fit in memory.
    pub(crate) fn afford<T>(&self) -> Result<(), Stop> {
        let (layers, depth) = (self.counters.layers(), self.durations.last().copied().unwrap_or(1));
        // The layer after the last window, which this counts, is often not needed.
        let frame = (layers - 1).max(1).saturating_mul((self.table.places.count() * size_of::<T>()) as u64);
        let automaton = layers.saturating_mul(LAYER_BYTES * (1 + self.durations.len() as u64));
        let bytes = least_memory(self.table.steps(), depth, frame).saturating_add(automaton);
        self.resources.afford(bytes).map_err(|_| Stop::Memory(bytes))
    }

    /// The model, or `None` if no path through the layers obeys the rules. `stay` is as in [`Model::stay`].
    pub(crate) fn model<T: Sum>(
        &self,
        aim: Aim,
        graphs: Arc<[Graph<T>]>,
        stay: Option<Arc<[T]>>,
        step_cost: T,
    ) -> Option<Model<T>> {
        let (steps, gates) = (self.table.steps(), gates(self.terms, self.table.steps()));
        let finish_early = aim != Aim::EveryCell && !self.counters.is_whole;
        let may_always_stop = finish_early && stay.is_none() && gates.iter().all(|gate| gate.step == 0);
        let ends = Ends { must_begin_playing: aim == Aim::BeginningAtOnce, may_always_stop };
        let Automaton { layers, idle_layers, arrows, last_layers } =
            Automaton::new(&self.counters, &self.durations, ends)?;
        let transitions = arrows.iter().map(|arrow| {
            let in_transit =
                if let (Way::Move(graph), true) = (arrow.way, arrow.continues) { self.durations[graph] - 1 } else { 0 };
            let transit = step_cost.negated() * T::from_count(in_transit);
            Transition { from: arrow.from, to: arrow.to, way: arrow.way, continues: arrow.continues, transit }
        });
        Some(Model {
            steps,
            places: self.table.places.count(),
            graphs,
            stay,
            begin: None,
            layers,
            idle_layers,
            transitions: transitions.collect(),
            last_layers,
            finish_early,
            gates,
            barred: Vec::<Range<usize>>::new(),
            ties: Ties::FirstListed,
        })
    }

    /// Calls `work` with the kernel's settings for these resources.
    pub(crate) fn with_settings<R>(&self, work: impl FnOnce(Settings) -> R) -> R {
        let afford = |bytes| self.resources.afford(bytes).is_ok();
        work(Settings {
            backend: Backend::chosen(),
            threads: self.resources.thread_limit(),
            afford: &afford,
            forced: Forced::default(),
        })
    }

    /// Says why the kernel stopped, once there is no wider type to try.
    pub(crate) fn explain(&self, stop: Stop) -> Error {
        match stop {
            Stop::Caller(error) => {
                error.downcast().map_or_else(|other| Error::input(other.to_string()), |error| *error)
            }
            Stop::Memory(bytes) => Error::new(ErrorKind::TooLarge, self.too_much_memory(bytes)),
            Stop::TooNarrow => Error::new(
                ErrorKind::TooLarge,
                Message::new(|shell| {
                    let costs = [
                        ("step-cost", self.terms.step_cost),
                        ("move-cost", self.terms.move_cost),
                        ("edge-cost", self.terms.edge_cost),
                    ];
                    let stated = costs
                        .iter()
                        .filter(|(_, cost)| *cost != 0.into())
                        .map(|(name, cost)| shell.setting(name, cost));
                    let suspects = listed(stated.chain(["the edges' own costs".to_owned()]));
                    format!(
                        "the costs are too large: over all the steps their sum might not fit in 128 bits; see {suspects}"
                    )
                }),
            ),
        }
    }

    fn too_much_memory(&self, bytes: u64) -> Message {
        let budget = ByteSize(self.resources.budget());
        let needed =
            if bytes == u64::MAX { format!("over {}", ByteSize(bytes)) } else { format!("about {}", ByteSize(bytes)) };
        let size =
            format!("{} and {}", counted(self.table.steps(), "step"), counted(self.table.places.count(), "place"));
        Message::new(|shell| {
            // A quota on a single window is counted as its length.
            let stated = |option| {
                if option == "length" && self.terms.length == crate::problem::Bounds::ANY { "quota" } else { option }
            };
            let factors =
                self.counters.causes().map(|(option, factor)| format!("{} (×{factor})", shell.option(stated(option))));
            let slow = self
                .durations
                .last()
                .filter(|&&depth| depth > 1)
                .map(|depth| format!("an edge that takes {depth} steps"));
            let hops = (self.terms.hops > 1).then(|| shell.setting("hops", self.terms.hops));
            let (causes, memory) = (listed(factors.chain(slow).chain(hops)), shell.option("memory"));
            let advice = if causes.is_empty() {
                format!("raise {memory}")
            } else {
                format!("the work is multiplied by {causes}; loosen one of them, or raise {memory}")
            };
            format!("planning {size} needs {needed} of memory, but {budget} is at hand: {advice}")
        })
    }
}

/// The start, the pins and the end, with those on one step combined.
fn gates(terms: &Terms, steps: usize) -> Vec<Gate> {
    let gate = |step, places: &[Place]| Gate { step, places: places.iter().map(|place| place.0).collect() };
    let mut gates: Vec<Gate> = (terms.start.iter().map(|places| gate(0, places)))
        .chain(terms.pins.iter().map(|&(step, place)| gate(step.0, &[place])))
        .chain(terms.end.iter().map(|places| gate(steps - 1, places)))
        .collect();
    gates.dedup_by(|next, kept| {
        kept.places.retain(|place| next.step != kept.step || next.places.binary_search(place).is_ok());
        next.step == kept.step
    });
    gates
}
