//! How the numbers and times of a dispatch are spelt.

use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, civil};

use crate::Number;
use crate::site::Dispatch;
use crate::write::clock::time_of_day;
use crate::write::money::Money;

/// A value for JSON or CSV, to ten decimals.
/// That hides the solver's rounding, so that 0.3 is not written as 0.30000000000000004.
pub(super) fn tidy(value: f64) -> f64 {
    const SCALE: f64 = 1e10;
    // A double this large has no more decimals than that.
    const LARGE: f64 = 1e5;
    // Adding 0 turns −0 into 0.
    if value.abs() < LARGE { (value * SCALE).round() / SCALE + 0.0 } else { value }
}

/// A value with so many decimals. One that rounds to zero has no sign.
pub(super) fn decimals(value: f64, decimals: usize) -> String {
    let figure = format!("{value:.decimals$}");
    match figure.strip_prefix('-') {
        Some(size) if size.trim_matches(['0', '.']).is_empty() => size.to_owned(),
        _ => figure,
    }
}

/// A sum of the dispatch's money, without its currency.
pub(super) fn money_figure(dispatch: &Dispatch, sum: f64) -> String {
    Money::of_prices(dispatch.unit()).figure(Number::float(sum))
}

/// A sum of the dispatch's money, with its currency.
pub(in crate::write) fn amount(dispatch: &Dispatch, sum: f64) -> String {
    Money::of_prices(dispatch.unit()).amount(Number::float(sum))
}

/// `Fri 24 Oct 22:00–02:30`. The end has its day too if it is a day or more later.
pub(in crate::write) fn interval(dispatch: &Dispatch, ticks: Range<i64>) -> String {
    let times = dispatch.times();
    let spell = |tick: i64, has_day: bool| {
        let day = if has_day && !times.is_dateless() { "%a %d %b " } else { "" };
        format!("{}{}", civil(times.wall(tick)).strftime(day), time_of_day(times, tick))
    };
    let is_long = times.wall(ticks.end) - times.wall(ticks.start) >= DAY;
    format!("{}–{}", spell(ticks.start, true), spell(ticks.end, is_long))
}
