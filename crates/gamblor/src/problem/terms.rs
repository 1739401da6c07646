//! Rules, checked against a table and settled into places and whole steps.

use crate::{Error, Limit, Number, Place, PlaceName, Result, Rules, Span, Step, StepName, Table};

/// Limits on a count, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// 0 where no minimum is stated.
    pub(crate) least: usize,
    /// `usize::MAX` where no maximum is stated.
    pub(crate) most: usize,
}

impl Bounds {
    pub(crate) const ANY: Self = Self { least: 0, most: usize::MAX };
}

/// What the rules come to for one table, with every default filled in.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// Sorted, or `None` for any place.
    pub(crate) start: Option<Vec<Place>>,
    /// Sorted, or `None` for any place.
    pub(crate) end: Option<Vec<Place>>,
    /// Sorted. Two may share a step, and then no plan is legal.
    pub(crate) pins: Vec<(Step, Place)>,
    pub(crate) length: Bounds,
    pub(crate) quota: Bounds,
    pub(crate) windows: Bounds,
    pub(crate) rest: usize,
    pub(crate) step_cost: Number,
    pub(crate) move_cost: Number,
    pub(crate) edge_cost: Number,
    pub(crate) hops: usize,
    pub(crate) min_stay: usize,
    /// `usize::MAX` for no limit.
    pub(crate) max_moves: usize,
    pub(crate) minimize: bool,
}

impl Terms {
    pub(crate) fn new(rules: &Rules, table: &Table) -> Result<Self> {
        let default_start = table.is_puzzle.then(|| vec![Place(0)]);
        let default_windows = Bounds { least: 0, most: if rules.quota.is_some() { usize::MAX } else { 1 } };
        let steps = |span: Span| at_least_one(span.steps(&table.labels)?);
        let pins = rules.pins.iter().map(|(when, at)| Ok((step(when, table)?, place(at, table)?)));
        Ok(Self {
            start: if rules.start.is_empty() { default_start } else { naming("start", places(&rules.start, table))? },
            end: if rules.end.is_empty() { None } else { naming("end", places(&rules.end, table))? },
            pins: sorted(naming("pin", pins.collect())?),
            length: settle("length", rules.length, Bounds::ANY, |limit| bounds(limit, table))?,
            quota: settle("quota", rules.quota, Bounds::ANY, |limit| bounds(limit, table))?,
            windows: settle("windows", rules.windows, default_windows, window_bounds)?,
            rest: settle("rest", rules.rest, 1, |span| span.steps(&table.labels))?,
            step_cost: settle("step-cost", rules.step_cost, Number::ZERO, finite)?,
            move_cost: settle("move-cost", rules.move_cost, Number::ZERO, cost)?,
            edge_cost: settle("edge-cost", rules.edge_cost, Number::ZERO, cost)?,
            hops: settle("hops", rules.hops, 1, at_least_one)?,
            min_stay: settle("min-stay", rules.min_stay, 1, steps)?,
            max_moves: rules.max_moves.unwrap_or(usize::MAX),
            minimize: rules.minimize,
        })
    }

    /// Whether a stated minimum rules out the plan with no window.
    pub(crate) fn must_play(&self) -> bool {
        self.length.least > 0 || self.quota.least > 0 || self.windows.least > 0
    }
}

fn naming<T>(option: &str, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.within(|shell| shell.option(option)))
}

fn settle<V, T>(option: &str, value: Option<V>, default: T, check: impl Fn(V) -> Result<T>) -> Result<T> {
    naming(option, value.map_or(Ok(default), check))
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}

pub(super) fn place(name: &PlaceName, table: &Table) -> Result<Place> {
    let count = table.places.count();
    match name {
        PlaceName::Name(name) => table.places.find(name),
        PlaceName::Index(place) if place.0 < count => Ok(*place),
        PlaceName::Index(place) => {
            Err(Error::input(format!("there is no place {}: they run from 0 to {}", place.0, count - 1)))
        }
    }
}

fn places(names: &[PlaceName], table: &Table) -> Result<Option<Vec<Place>>> {
    // A place that is really called "Any" can still be named, by spelling it as the table does.
    let means_any = |name: &PlaceName| match name {
        PlaceName::Name(name) if name.eq_ignore_ascii_case("any") => {
            name == "any" || !matches!(table.places.lookup(name), Ok(Some(_)))
        }
        _ => false,
    };
    let named = names.iter().filter(|name| !means_any(name)).map(|name| place(name, table));
    let named = sorted(named.collect::<Result<_>>()?);
    Ok((!names.iter().any(means_any)).then_some(named))
}

fn step(name: &StepName, table: &Table) -> Result<Step> {
    match name {
        StepName::Label(label) => table.labels.find(label),
        StepName::Index(step) if step.0 < table.steps() => Ok(*step),
        StepName::Index(step) => Err(Error::worded(|shell| {
            let (first, last) = (shell.step(Step(0)), shell.step(Step(table.steps() - 1)));
            format!("there is no step {}: they run from {first} to {last}", shell.step(*step))
        })),
    }
}

fn bounds(limit: Limit, table: &Table) -> Result<Bounds> {
    let steps = |span: Span| at_least_one(span.steps(&table.labels)?);
    match limit {
        Limit::All => ordered(table.steps(), table.steps()),
        Limit::Single(span) => ordered(steps(span)?, steps(span)?),
        Limit::Between(least, most) => ordered(least.map_or(Ok(0), steps)?, most.map_or(Ok(usize::MAX), steps)?),
    }
}

fn window_bounds(limit: Limit) -> Result<Bounds> {
    let not_a_count = || Error::input(format!("\"{limit}\" is no number of windows; try 3, 2..5 or any"));
    let count = |span| if let Span::Steps(count) = span { Ok(count) } else { Err(not_a_count()) };
    match limit {
        Limit::All => Err(not_a_count()),
        Limit::Single(most) => ordered(0, count(most)?),
        Limit::Between(least, most) => ordered(least.map_or(Ok(0), count)?, most.map_or(Ok(usize::MAX), count)?),
    }
}

fn ordered(least: usize, most: usize) -> Result<Bounds> {
    if least > most {
        return Err(Error::input(format!("the minimum, {least}, is above the maximum, {most}")));
    }
    Ok(Bounds { least, most })
}

pub(super) fn at_least_one(count: usize) -> Result<usize> {
    if count == 0 { Err(Error::input("it must be at least 1")) } else { Ok(count) }
}

fn finite(number: Number) -> Result<Number> {
    if number.to_f64().is_finite() { Ok(number) } else { Err(Error::input(format!("{number} is not a finite number"))) }
}

pub(super) fn cost(number: Number) -> Result<Number> {
    if finite(number)? < Number::ZERO {
        return Err(Error::input(format!("the cost is {number}, but must be 0 or more")));
    }
    Ok(number)
}
