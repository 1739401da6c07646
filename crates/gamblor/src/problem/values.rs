//! Checking one rule's value against a table.

use gamblor_table::Located;

use super::bounds::Bounds;
use crate::{Error, Limit, Number, Place, PlaceName, Result, Rules, Span, Step, StepName, Table};

/// An option's value after `check`, or its default if it was not stated.
pub(super) fn checked<V, T>(option: &str, value: Option<V>, default: T, check: impl Fn(V) -> Result<T>) -> Result<T> {
    value.map_or(Ok(default), check).in_option(option)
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

/// Sorted, or `None` if one of the names means any place.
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

pub(super) fn pins(rules: &Rules, table: &Table) -> Result<Vec<(Step, Place)>> {
    let pins = rules.pins.iter().map(|(when, at)| Ok((step(when, table)?, place(at, table)?)));
    pins.collect::<Result<_>>().map(sorted)
}

fn step(name: &StepName, table: &Table) -> Result<Step> {
    match *name {
        StepName::Label(ref label) => table.labels.find(label),
        StepName::Index(step) if step.0 < table.steps() => Ok(step),
        StepName::Index(step) => Err(Error::worded(|shell| {
            let first = shell.step(Step(0));
            let last = shell.step(Step(table.steps() - 1));
            format!("there is no step {}: they run from {first} to {last}", shell.step(step))
        })),
    }
}

/// The bounds of a limit, with each end that it states counted by `steps`.
fn bounds(limit: Limit, table: &Table, steps: impl Fn(Span) -> Result<usize>) -> Result<Bounds> {
    match limit {
        Limit::Single(span) => steps(span).map(Bounds::exactly),
        Limit::Between(least, most) => ordered(least.map_or(Ok(0), &steps)?, most.map_or(Ok(usize::MAX), &steps)?),
        Limit::All => Ok(Bounds::exactly(table.steps())),
    }
}

pub(super) fn length_bounds(limit: Limit, table: &Table) -> Result<Bounds> {
    bounds(limit, table, |span| at_least_one(span.steps(&table.labels)?))
}

/// Unlike a length, a quota may be 0.
pub(super) fn quota_bounds(limit: Option<Limit>, table: &Table) -> Result<Bounds> {
    limit.map_or(Ok(Bounds::ANY), |limit| bounds(limit, table, |span| span.steps(&table.labels)))
}

/// A single number is the most windows.
pub(super) fn window_bounds(limit: Limit) -> Result<Bounds> {
    let not_a_count = || Error::input(format!("\"{limit}\" is no number of windows; try 3, 2..5 or any"));
    let count = |span| if let Span::Steps(count) = span { Ok(count) } else { Err(not_a_count()) };
    match limit {
        Limit::Single(most) => ordered(0, count(most)?),
        Limit::Between(least, most) => ordered(least.map_or(Ok(0), count)?, most.map_or(Ok(usize::MAX), count)?),
        Limit::All => Err(not_a_count()),
    }
}

/// The shortest rest if it is stated, and the longest or `usize::MAX`. A single number is the shortest.
pub(super) fn rests(limit: Option<Limit>, table: &Table) -> Result<(Option<usize>, usize)> {
    let (shortest, longest) = match limit {
        None => return Ok((None, usize::MAX)),
        Some(Limit::Single(shortest)) => (Some(shortest), None),
        Some(Limit::Between(shortest, longest)) => (shortest, longest),
        Some(Limit::All) => {
            return Err(Error::worded(|shell| {
                format!("{} is no rest; try 2, 2h..6h or ..6", shell.setting("rest", "all"))
            }));
        }
    };
    let bounds =
        bounds(Limit::Between(shortest, longest), table, |span| span.steps(&table.labels)).in_option("rest")?;
    Ok((shortest.map(|_| bounds.least), bounds.most))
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

pub(super) fn finite(number: Number) -> Result<Number> {
    if number.to_f64().is_finite() { Ok(number) } else { Err(Error::input(format!("{number} is not a finite number"))) }
}

pub(super) fn cost(number: Number) -> Result<Number> {
    if finite(number)? < Number::ZERO {
        return Err(Error::input(format!("the cost is {number}, but must be 0 or more")));
    }
    Ok(number)
}
