//! The real layers, run over just those cells that could lie on a path within a gap of the bound.

use std::fmt;

use gamblor_kernel::{ArcKind, Arrival, Backward, Graph, Legs, Stop, max, min};

use super::layers::{Layers, ROOT, WayOut};
use super::market::{Market, due};
use super::{Priced, PricingOutcome, RelaxedTask};
use crate::planner::automaton::{Automaton, Tastes};
use crate::planner::best::Best;
use crate::planner::calendar::StepKind;
use crate::planner::outline::Course;
use crate::planner::rules::{Act, Counters};
use crate::planner::sum::Sum;
use crate::planner::tariff::Tariff;
use crate::problem::{Bounds, Terms, Weights};

/// How much wider each gap is than the last.
const WIDENING: usize = 6;

/// A cell that was kept on some step.
#[derive(Clone, Copy)]
struct Kept<T> {
    layer: u32,
    place: u32,
    total: T,
    /// Its entry in the trail.
    crumb: u32,
}

/// The best way so far into a cell of the step in hand.
#[derive(Clone, Copy)]
struct Entrance<T> {
    layer: u32,
    place: u32,
    total: T,
    from: Kept<T>,
    passage: u32,
    act: Act,
}

#[derive(Clone, Copy)]
struct LastCell<T> {
    cell: Kept<T>,
    step: usize,
}

/// Why a pass ended before the last step.
#[derive(Debug, PartialEq)]
enum Halt {
    NoCellsLeft,
    TooManyCells,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl std::error::Error for Halt {}

/// What is the same for every gap.
struct Setting<'a, T: Sum> {
    market: &'a Market<'a, T>,
    terms: &'a Terms,
    counters: &'a Counters,
    course: Course,
    tariff: Tariff<T>,
    /// The graphs, by the place that a move leaves.
    leaving: Vec<Graph<T>>,
    places: usize,
    /// For each period: its price, its bounds, and what the later periods are due.
    dues: Vec<(T, Bounds, T)>,
}

/// One pass, for one gap.
struct Sieve<'a, 'l, T: Sum> {
    setting: &'a Setting<'a, T>,
    layers: &'l mut Layers<'a>,
    tries_left: u64,
    gap: T,
    /// The bound on all paths, known after step 0; the least bound that a cell may have; and the best that was dropped.
    bound: T,
    least: T,
    nearest_miss: T,
    /// The cells of the latest steps, in a ring.
    kept: Vec<Vec<Kept<T>>>,
    entrances: Vec<Entrance<T>>,
    /// For each row and place, one more than the index of its entrance, or 0.
    slots: Vec<u32>,
    rows: u32,
    /// For each cell ever kept, the one before it and how it was reached.
    trail: Vec<(u32, Arrival)>,
    bytes_allowed: usize,
    finish: Option<LastCell<T>>,
    /// The calendar's next run, the steps left of the present one, and the period.
    run: usize,
    steps_left: usize,
    period: usize,
}

pub(super) fn best_path<T: Sum>(
    attempt: &RelaxedTask,
    market: &Market<T>,
    automaton: &Automaton,
    prices: &[T],
) -> Result<PricingOutcome, Stop> {
    let (RelaxedTask { question, outline, priced, tries }, relaxed) = (attempt, market.relaxed);
    let (terms, counters, mut later) = (question.terms, &outline.counters, T::ZERO);
    let mut dues: Vec<_> = (prices.iter().zip(market.bounds()).rev())
        .map(|(&price, bounds)| {
            let own = (price, bounds, later);
            later = later.plus(due(price, bounds, 0));
            own
        })
        .collect();
    dues.reverse();
    let setting = &Setting {
        market,
        terms,
        counters,
        course: question.course(outline),
        tariff: Tariff::new(terms, relaxed.decimals)?,
        leaving: relaxed.graphs.iter().map(Graph::reversed).collect(),
        places: question.problem.table.places.count(),
        dues,
    };
    let is_marked = *priced == Priced::Played && matches!(terms.weights, Weights::LastDiffers { .. });
    let passages = setting.course.calendar.passages(&outline.durations);
    let Some(mut layers) = Layers::new(counters, *priced, passages, automaton, is_marked.then_some(terms.quota.least))
    else {
        return Ok(PricingOutcome::Settled(None));
    };

    // In doubles, a bound and the total that it bounds are rounded differently, a few times a step.
    let dearest = prices.iter().fold(T::ZERO, |most, &price| max(max(most, price), price.negated()));
    let steps = T::from_count(market.steps() + 1);
    let margin =
        if T::ROUNDS { market.reach.plus(dearest * steps) * T::from_f64(8.0 * f64::EPSILON) * steps } else { T::ZERO };
    let (mut gap, mut tries_left) = (margin, *tries);
    loop {
        let mut sieve = Sieve::new(setting, &mut layers, gap.plus(margin), tries_left);
        match market.at(prices, |search| {
            T::totals_backward(search, &mut |step, rewards, onward| sieve.step(step, rewards, onward))
        }) {
            Err(Stop::Caller(halt)) if halt.downcast_ref() == Some(&Halt::TooManyCells) => {
                return Ok(PricingOutcome::LeftToTheFullSearch);
            }
            Err(Stop::Caller(halt)) if halt.is::<Halt>() => {}
            outcome => outcome?,
        }
        // No path that was dropped can reach the nearest miss, and none at all is below the reach.
        let (found, beaten) = (sieve.finish.map(|finish| finish.cell.total), sieve.nearest_miss.plus(margin));
        if found.is_some_and(|total| total > beaten) || min(sieve.bound, beaten) < market.reach.negated() - margin {
            return Ok(PricingOutcome::Settled(sieve.path()));
        }
        let wider = max(gap * T::from_count(WIDENING), sieve.bound - sieve.nearest_miss);
        gap = found.map_or(wider, |total| min(wider, (sieve.bound - total).plus(margin).plus(margin)));
        tries_left = sieve.tries_left;
    }
}

impl<'a, 'l, T: Sum> Sieve<'a, 'l, T> {
    fn new(setting: &'a Setting<T>, layers: &'l mut Layers<'a>, gap: T, tries_left: u64) -> Self {
        layers.all.iter_mut().for_each(|layer| layer.row = (0, 0));
        let depth = setting.leaving.iter().map(Graph::duration).max().unwrap_or(1);
        Self {
            setting,
            layers,
            tries_left,
            gap,
            bound: T::NONE,
            least: T::NONE,
            nearest_miss: T::NONE,
            kept: vec![Vec::new(); (depth + 1).next_power_of_two()],
            entrances: Vec::new(),
            slots: Vec::new(),
            rows: 0,
            trail: Vec::new(),
            bytes_allowed: 0,
            finish: None,
            run: 0,
            steps_left: 0,
            period: 0,
        }
    }

    fn step(&mut self, step: usize, rewards: &[T], onward: Backward<T>) -> Result<(), Stop> {
        let Setting { course, terms, .. } = self.setting;
        if self.steps_left == 0 {
            (self.steps_left, self.run) = (course.calendar.runs[self.run].0, self.run + 1);
            self.period += usize::from(step == terms.periods[self.period].steps.end);
        }
        self.steps_left -= 1;
        let (kind, ring) = (&course.calendar.kinds[course.calendar.runs[self.run - 1].1], self.kept.len() - 1);
        for index in 0..self.layers.passages.len() {
            let passage = self.layers.passages[index];
            if kind.opening.passage(passage.way, passage.duration) != Some(passage) {
                continue;
            }
            let is_open = [Act::Continue, Act::Open, Act::Wait].map(|act| kind.opening.allows(act, passage.duration));
            if passage.way == ArcKind::Begin {
                self.leave(
                    Kept { layer: ROOT, place: 0, total: T::ZERO, crumb: 0 },
                    index as u32,
                    is_open,
                    step,
                    &onward,
                );
            } else if passage.duration <= step {
                let cells = std::mem::take(&mut self.kept[(step - passage.duration) & ring]);
                cells.iter().for_each(|&cell| self.leave(cell, index as u32, is_open, step, &onward));
                self.kept[(step - passage.duration) & ring] = cells;
            }
        }
        if step == 0 {
            self.least = if self.bound.is_reachable() { self.bound - self.gap } else { T::NONE };
        }
        self.keep(step, kind, rewards);
        self.check_room()
    }

    /// Offers every way out of a cell by one passage. A gate needs no looking at, as nothing can follow a cell outside it.
    #[inline(always)]
    fn leave(&mut self, from: Kept<T>, passage: u32, is_open: [bool; 3], step: usize, onward: &Backward<T>) {
        let Setting { market, tariff, leaving, dues, places, .. } = self.setting;
        for index in self.layers.leaving(from.layer) {
            let WayOut { passage: own, act, to, relaxed, count } = self.layers.ways_out[index];
            if own != passage || !is_open[act as usize] {
                continue;
            }
            let ((price, bounds, later), its) = (dues[self.period], self.layers.passages[passage as usize]);
            let (onward, owed, offset) = (
                onward.row(relaxed as usize),
                due(price, bounds, count as usize).plus(later),
                tariff.offset(act, its.duration),
            );
            let mut offer = |place: usize, weight: T| {
                let (total, onward) = (from.total.plus(weight).plus(offset), onward.at(place));
                self.tries_left = self.tries_left.saturating_sub(1);
                match total.plus(onward) - owed {
                    _ if !onward.is_reachable() || !weight.is_reachable() => {}
                    bound if bound < self.least => self.nearest_miss = max(self.nearest_miss, bound),
                    bound => {
                        self.bound = if step == 0 { max(self.bound, bound) } else { self.bound };
                        self.enter(step, Entrance { layer: to, place: place as u32, total, from, passage, act });
                    }
                }
            };
            match its.way {
                ArcKind::Begin => (0..*places).for_each(|place| offer(place, T::ZERO)),
                ArcKind::Stay => offer(
                    from.place as usize,
                    market.relaxed.stay.as_ref().map_or(T::ZERO, |stay| stay[from.place as usize]),
                ),
                ArcKind::Move(graph) => leaving[graph].moves_into(from.place as usize, offer),
            }
        }
    }

    #[inline]
    fn enter(&mut self, step: usize, new: Entrance<T>) {
        let (places, row) = (self.setting.places, &mut self.layers.all[new.layer as usize].row);
        if row.0 != step as u32 + 1 {
            (*row, self.rows) = ((step as u32 + 1, self.rows), self.rows + 1);
            self.slots.resize(self.slots.len().max(self.rows as usize * places), 0);
        }
        let slot = &mut self.slots[row.1 as usize * places + new.place as usize];
        let Some(old) = slot.checked_sub(1).map(|index| &mut self.entrances[index as usize]) else {
            self.entrances.push(new);
            return *slot = self.entrances.len() as u32;
        };
        // Ties may be everywhere, and comparing two layers is dear, so that is done only where it decides.
        let is_preferred = || {
            let [ours, theirs] = [&new, &*old].map(|its| self.layers.passages[its.passage as usize].way);
            let must_compare = new.from.layer != old.from.layer && (ours == ArcKind::Stay) == (theirs == ArcKind::Stay);
            let preference = |its: &Entrance<T>, way| {
                let from = || self.layers.all[its.from.layer as usize].state.preference(self.setting.counters, false);
                (Tastes::preference(must_compare.then(from), way, its.act), its.from.place)
            };
            preference(&new, ours) < preference(old, theirs)
        };
        if new.total > old.total || (new.total == old.total && is_preferred()) {
            *old = new;
        }
    }

    /// Adds what each cell that was entered earns, and sees whether it may finish.
    fn keep(&mut self, step: usize, kind: &StepKind, rewards: &[T]) {
        let (Setting { course, counters, tariff, places, .. }, ring) = (self.setting, self.kept.len() - 1);
        let mut cells = std::mem::take(&mut self.kept[step & ring]);
        cells.clear();
        for index in 0..self.entrances.len() {
            let Entrance { layer, place, total, from, passage, act } = self.entrances[index];
            let (its, passage) = (&mut self.layers.all[layer as usize], self.layers.passages[passage as usize]);
            self.slots[its.row.1 as usize * places + place as usize] = 0;
            let total = tariff.rate(its.state).map_or(total, |rate| total.plus(rate.of(rewards[place as usize])));
            let cell = Kept { layer, place, total, crumb: self.trail.len() as u32 };
            let duration = if passage.way == ArcKind::Begin { 0 } else { passage.duration as u32 };
            self.trail.push((
                from.crumb,
                Arrival { place, duration, is_new: passage.way != ArcKind::Stay, label: act.mark(passage.way) },
            ));
            cells.push(cell);

            let Some((ending, resting)) = kind.finish else { continue };
            if its.finish.is_none_or(|known| known.0 != ending) {
                its.finish = Some((ending, course.tastes.may_finish(its.state, counters, ending)));
            }
            if its.finish == Some((ending, true)) && course.calendar.gates.admits(resting, place as usize) {
                self.consider(LastCell { cell, step });
            }
        }
        (self.kept[step & ring], self.rows) = (cells, 0);
        self.entrances.clear();
    }

    /// Finishes are preferred as in the kernel: idle, early, by layer, and by place.
    fn consider(&mut self, new: LastCell<T>) {
        let preference = |LastCell { cell, step }: LastCell<T>| {
            let state = self.layers.all[cell.layer as usize].state;
            (!state.is_fresh, step, state.preference(self.setting.counters, false), cell.place)
        };
        if self.finish.is_none_or(|old| {
            new.cell.total > old.cell.total || (new.cell.total == old.cell.total && preference(new) < preference(old))
        }) {
            self.finish = Some(new);
        }
    }

    fn check_room(&mut self) -> Result<(), Stop> {
        let bytes = size_of_val(&self.trail[..]) + size_of_val(&self.slots[..]) + self.layers.bytes();
        // Vectors double, and asking about memory is dear.
        let must_ask = bytes > self.bytes_allowed;
        self.bytes_allowed = if must_ask { 2 * bytes } else { self.bytes_allowed };
        let is_too_large = must_ask
            && (self.trail.len() >= 1 << 30 || !(self.setting.market.relaxed.settings.afford)(4 * bytes as u64));
        match () {
            () if self.tries_left == 0 || is_too_large => Err(Stop::Caller(Box::new(Halt::TooManyCells))),
            () if self.kept.iter().all(Vec::is_empty) => Err(Stop::Caller(Box::new(Halt::NoCellsLeft))),
            () => Ok(()),
        }
    }

    fn path(&self) -> Option<Best> {
        let LastCell { cell, mut step } = self.finish?;
        let (mut legs, mut crumb) = (Legs::new(self.setting.market.steps(), step), cell.crumb);
        loop {
            let (before, arrival) = self.trail[crumb as usize];
            legs.take(step, arrival);
            if arrival.duration == 0 {
                return self.setting.market.relaxed.best(legs.into_path(cell.total));
            }
            (step, crumb) = (step - arrival.duration as usize, before);
        }
    }
}
