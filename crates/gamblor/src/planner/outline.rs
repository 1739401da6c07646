//! The part of a model that the rules settle, whatever the edges weigh and whatever type the sums are in.

use std::ops::Range;
use std::sync::Arc;

use bytesize::ByteSize;
use foldhash::HashMap;
use gamblor_kernel::{
    Backend, Forced, Graph, Leg, Model, Settings, Stage, Stop, Ties, Timetable, Transition, Way, least_memory,
};

use super::automaton::{Automaton, Tastes};
use super::calendar::{Calendar, Dates, Opening};
use super::gates::Gates;
use super::rules::{Act, Counters, Ending};
use super::sum::Sum;
use super::tariff::Tariff;
use crate::message::{counted, listed};
use crate::problem::{Bounds, Terms, Weights};
use crate::{Error, ErrorKind, Message, Resources, Result, Table};

/// What a layer and its transitions take while they are being built, in bytes, for each way of travelling.
const LAYER_BYTES: u64 = 400;

/// Which plans are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim<'a> {
    /// Any.
    Best,
    /// Those that have a window.
    WithAWindow,
    /// Those that play the first step.
    BeginningAtOnce,
    /// Any, for the totals at every cell, so that paths must run to the last step.
    EveryCell,
    /// Those that have a window along this route, and of equal ones the latest. Its moves cost nothing.
    LatestAlong(&'a [Leg]),
}

/// The size of the work, and what makes it so.
pub(crate) struct Outline<'a> {
    table: &'a Table,
    terms: &'a Terms,
    resources: &'a Resources,
    pub(crate) durations: Vec<usize>,
    pub(super) counters: Counters,
}

/// What the rules make of each step, for one aim.
pub(crate) struct Course {
    pub(super) calendar: Calendar,
    pub(super) tastes: Tastes,
    must_begin_playing: bool,
}

impl Course {
    /// Whether a path may do this on its way to a step.
    #[inline]
    pub(super) fn allows(&self, opening: Opening, way: Way, duration: usize, act: Act) -> bool {
        opening.allows(act, duration) && !(self.must_begin_playing && way == Way::Begin && act == Act::Wait)
    }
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
        let counters = Counters::new(terms, durations.iter().any(|&duration| duration > 1))?;
        Some(Self { table, terms, resources, durations, counters })
    }

    /// Refuses at once if the layers cannot fit in memory.
    pub(crate) fn afford<T>(&self) -> Result<(), Stop> {
        let (layers, depth) = (self.counters.layers(), self.durations.last().copied().unwrap_or(1));
        // The layer after the last window, which this counts, is often not needed.
        let frame = (layers - 1).max(1).saturating_mul((self.table.places.count() * size_of::<T>()) as u64);
        let automaton = layers
            .saturating_mul(LAYER_BYTES * (1 + self.durations.len() as u64) * self.terms.periods.len().min(3) as u64);
        // Each step within the longest rest of the end has its own list of the layers that may finish.
        let endings = Some(self.counters.longest_rest()).filter(|&rest| rest < usize::MAX).unwrap_or(0);
        let finishes = layers.saturating_mul(endings.min(self.table.steps()) as u64 * 4);
        let bytes = least_memory(self.table.steps(), depth, frame).saturating_add(automaton).saturating_add(finishes);
        self.resources.afford(bytes).map_err(|_| Stop::Memory(bytes))
    }

    /// `barred` is the steps that no window may cover, and `may_stay` the places that allow it, unless all do.
    pub(crate) fn course(&self, aim: Aim, barred: &[Range<usize>], may_stay: Option<Vec<usize>>) -> Course {
        let (terms, room) = (self.terms, &self.counters.room);
        let along = if let Aim::LatestAlong(legs) = aim { Some(legs) } else { None };
        let gates = along.map_or_else(|| Gates::new(terms, room.all_steps, may_stay), Gates::along);
        let finishes_early = aim != Aim::EveryCell && !room.is_whole;
        let tastes = Tastes {
            must_play: aim == Aim::WithAWindow || along.is_some(),
            may_always_stop: finishes_early && gates.may_always_stop(),
            is_late: along.is_some(),
        };
        let most_left = if finishes_early { self.counters.longest_rest() } else { 0 };
        let calendar = Calendar::new(&Dates { terms, durations: &self.durations, barred, along, most_left }, gates);
        Course { calendar, tastes, must_begin_playing: aim == Aim::BeginningAtOnce }
    }

    /// The model and its timetable, or `None` if no path through the layers obeys the rules.
    pub(crate) fn model<T: Sum>(
        &self,
        course: &Course,
        graphs: Arc<[Graph<T>]>,
        stay: Option<Arc<[T]>>,
        tariff: &Tariff<T>,
    ) -> Option<(Model<T>, Timetable)> {
        Some(self.model_of(course, &self.automaton(course)?, graphs, stay, tariff))
    }

    pub(super) fn automaton(&self, Course { calendar, tastes, .. }: &Course) -> Option<Automaton> {
        Automaton::new(&self.counters, &calendar.passages(&self.durations), &calendar.endings(), *tastes)
    }

    /// Its stages are numbered as the calendar's kinds.
    pub(super) fn model_of<T: Sum>(
        &self,
        course: &Course,
        Automaton { states, arrows, preferred }: &Automaton,
        graphs: Arc<[Graph<T>]>,
        stay: Option<Arc<[T]>>,
        tariff: &Tariff<T>,
    ) -> (Model<T>, Timetable) {
        let (Course { calendar, tastes, .. }, counters) = (course, &self.counters);
        let list = |opening: Opening| {
            let open = arrows.iter().filter_map(|arrow| {
                let (way, duration, act) = (arrow.passage.way, arrow.passage.duration, arrow.act);
                let is_open =
                    opening.passage(way, duration) == Some(arrow.passage) && course.allows(opening, way, duration, act);
                is_open.then(|| Transition {
                    from: arrow.from,
                    to: arrow.to,
                    way,
                    offset: tariff.offset(act, duration),
                    mark: act.mark(way),
                })
            });
            open.collect::<Vec<_>>()
        };
        let last_layers = |ending: Ending| {
            preferred.iter().copied().filter(|&layer| tastes.may_finish(states[layer], counters, ending)).collect()
        };

        let (mut transitions, mut timetable) = (Vec::new(), Timetable::default());
        let (mut list_of, mut layers_of) = (HashMap::default(), HashMap::<_, Arc<[usize]>>::default());
        for kind in &calendar.kinds {
            let list = *list_of.entry(kind.opening).or_insert_with(|| {
                transitions.push(list(kind.opening));
                transitions.len() - 1
            });
            let mut stage = Stage { transitions: list, gate: calendar.gates.places(kind.gate), ..Stage::default() };
            if let Some((ending, places)) = kind.finish {
                stage.last_layers = layers_of.entry(ending).or_insert_with(|| last_layers(ending)).clone();
                stage.last_places = calendar.gates.places(places);
            }
            timetable.add(stage);
        }
        calendar.runs.iter().for_each(|&(steps, kind)| timetable.push(kind, steps));

        // If each period must be played, the fresh layers die with the first, and are not worth setting apart.
        let are_idle = self.terms.periods.len() == 1 || !self.terms.must_play();
        let model = Model {
            places: self.table.places.count(),
            graphs,
            stay,
            begin: None,
            end: None,
            layers: states.iter().map(|&state| tariff.rate(state)).collect(),
            idle_layers: states.iter().filter(|state| are_idle && state.is_fresh).count(),
            transitions,
            ties: if tastes.is_late { Ties::LatestFinish } else { Ties::FirstListed },
        };
        (model, timetable)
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
                        ("window-cost", self.terms.window_cost),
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
            let stated = |option| match (option, &self.terms.weights) {
                ("length", Weights::ByPosition(_)) => "profile",
                ("quota", Weights::LastDiffers { .. }) => "energy",
                // A quota on a single window is counted as its length.
                ("length", _) if self.terms.length == Bounds::ANY => "quota",
                _ => option,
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
