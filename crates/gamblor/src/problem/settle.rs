//! Checking one rule's value against a table.

use gamblor_table::labels::{Spacing, Times};
use gamblor_table::table::LONGEST_SIDE;

use crate::{Error, Limit, Number, Place, PlaceName, Result, Span, Step, StepName, Table};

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

    pub(crate) fn exactly(count: usize) -> Self {
        Self { least: count, most: count }
    }
}

pub(super) fn naming<T>(option: &str, result: Result<T>) -> Result<T> {
    result.map_err(|error| error.within(|shell| shell.option(option)))
}

pub(super) fn settle<V, T>(option: &str, value: Option<V>, default: T, check: impl Fn(V) -> Result<T>) -> Result<T> {
    naming(option, value.map_or(Ok(default), check))
}

pub(super) fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items.dedup();
    items
}

pub(super) fn place(name: &PlaceName, table: &Table) -> Result<Place> {
    let count = table.places.count();
    match name.index() {
        Err(name) => table.places.find(name),
        Ok(place) if place.0 < count => Ok(place),
        Ok(place) => Err(Error::input(format!("there is no place {}: they run from 0 to {}", place.0, count - 1))),
    }
}

pub(super) fn places(names: &[PlaceName], table: &Table) -> Result<Option<Vec<Place>>> {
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

pub(super) fn step(name: &StepName, table: &Table) -> Result<Step> {
    match name.index() {
        Err(label) => table.labels.find(label),
        Ok(step) if step.0 < table.steps() => Ok(step),
        Ok(step) => Err(Error::worded(|shell| {
            let (first, last) = (shell.step(Step(0)), shell.step(Step(table.steps() - 1)));
            format!("there is no step {}: they run from {first} to {last}", shell.step(step))
        })),
    }
}

/// The least and the most, each where it is given, or `None` for all steps.
fn ends(limit: Limit) -> Option<(Option<Span>, Option<Span>)> {
    match limit {
        Limit::Single(span) => Some((Some(span), Some(span))),
        Limit::Between(least, most) => Some((least, most)),
        Limit::All => None,
    }
}

/// The shortest and the longest rest, each where it is stated. A single number is the shortest.
pub(super) fn rests(limit: Option<Limit>) -> Result<(Option<Span>, Option<Span>)> {
    match limit {
        None => Ok((None, None)),
        Some(Limit::Single(shortest)) => Ok((Some(shortest), None)),
        Some(Limit::Between(shortest, longest)) => Ok((shortest, longest)),
        Some(Limit::All) => {
            Err(Error::worded(|shell| format!("{} is no rest; try 2, 2h..6h or ..6", shell.setting("rest", "all"))))
        }
    }
}

pub(super) fn bounds(limit: Limit, table: &Table) -> Result<Bounds> {
    let steps = |span: Span| at_least_one(span.steps(&table.labels)?);
    let Some((least, most)) = ends(limit) else { return ordered(table.steps(), table.steps()) };
    ordered(least.map_or(Ok(0), steps)?, most.map_or(Ok(usize::MAX), steps)?)
}

/// Unlike other numbers of steps, a quota may be 0.
pub(super) fn quota_bounds(limit: Limit, table: &Table) -> Result<Bounds> {
    let is_zero = |span: Span| span.steps(&table.labels).map(|steps| steps == 0);
    match limit {
        Limit::Single(most) if is_zero(most)? => ordered(0, 0),
        Limit::Between(least, Some(most)) if is_zero(most)? && least.map_or(Ok(true), is_zero)? => ordered(0, 0),
        _ => bounds(limit, table),
    }
}

/// The steps that have gone by in a span. A duration is rounded down, but to no less than one step.
pub(super) fn elapsed(span: Span, table: &Table) -> Result<usize> {
    let steps = match (span, table.labels.as_times().and_then(Times::spacing)) {
        (Span::Time(time), Some(Spacing::Fixed(step))) => (time.as_micros() / step as u128).max(1),
        _ => span.steps(&table.labels)? as u128,
    };
    Ok(steps.min(LONGEST_SIDE as u128) as usize)
}

pub(super) fn window_bounds(limit: Limit) -> Result<Bounds> {
    let not_a_count = || Error::input(format!("\"{limit}\" is no number of windows; try 3, 2..5 or any"));
    let count = |span| if let Span::Steps(count) = span { Ok(count) } else { Err(not_a_count()) };
    let (least, most) = ends(limit).ok_or_else(not_a_count)?;
    let least = least.filter(|_| !matches!(limit, Limit::Single(_)));
    ordered(least.map_or(Ok(0), count)?, most.map_or(Ok(usize::MAX), count)?)
}

pub(super) fn ordered(least: usize, most: usize) -> Result<Bounds> {
    if least > most {
        return Err(Error::input(format!("the minimum, {least}, is above the maximum, {most}")));
    }
    Ok(Bounds { least, most })
}

pub(super) fn at_least_one(count: usize) -> Result<usize> {
    if count == 0 { Err(Error::input("it must be at least 1")) } else { Ok(count) }
}

pub(super) fn finite(number: Number) -> Result<Number> {
    if number.to_f64().is_finite() { Ok(number) } else { Err(Error::input(format!("{number} is not a finite number"))) }
}

pub(super) fn cost(number: Number) -> Result<Number> {
    if finite(number)? < Number::ZERO {
        return Err(Error::input(format!("the cost is {number}, but must be 0 or more")));
    }
    Ok(number)
}
