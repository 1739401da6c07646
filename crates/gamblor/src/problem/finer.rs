//! How fine the steps must be for a load's durations, deadline and spans to be whole numbers of them.

use std::time::Duration;

use gamblor_table::labels::Spacing;
use gamblor_table::labels::calendar::MINUTE;
use num_integer::gcd;

use crate::edges::Pattern;
use crate::{Edges, Error, Limit, Per, Profile, Result, Rules, Span, Table};

/// What a problem may do with its table's steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stepping {
    /// Make them finer where the rules or a series need that.
    Finest,
    /// Keep them as they are.
    Fixed,
    /// Count time as the plans that were saved without shares did. Step 0 is whole, a step that is cut short counts
    /// toward a least length, and a day that the table cuts short is planned.
    BeforeShares,
}

/// The spacing in ticks at which the table is to be planned, or `None` if nothing asks for one. `series` is the spacing
/// that a tariff's series need.
pub(crate) fn needed_spacing(rules: &Rules, edges: &Edges, table: &Table, series: Option<i64>) -> Result<Option<i64>> {
    let has_power = rules.power.is_some() || matches!(rules.profile, Some(Profile::Timed(_)));
    if let Some(option) = rules.bare_steps().or(has_bare_durations(edges).then_some("edges")) {
        refuse_finer_series(option, table, series)?;
        return Ok(series);
    }
    if !has_power {
        return Ok(series);
    }
    let Some(of_horizon) = table.whole_spacing() else { return Ok(series) };
    let on_ticks = rules.on_ticks(table)?.into_iter().flat_map(|run| [run.start, run.end]);
    let of_on = table.spacing_at(on_ticks);
    // A duration that is no whole number of minutes is left to be refused.
    let ticks = durations(rules).filter_map(|duration| i64::try_from(duration.as_micros()).ok());
    let of_durations = ticks.filter(|ticks| ticks % MINUTE == 0);
    let own = of_durations.chain(of_on).fold(of_horizon, gcd);
    let own = if own % MINUTE == 0 { own } else { of_horizon };
    Ok(Some(series.map_or(own, |series| gcd(series, own))))
}

/// An option that counts bare steps could mean those of the table, or those of a finer series.
fn refuse_finer_series(option: &str, table: &Table, series: Option<i64>) -> Result<()> {
    let Some((own, finer)) = table.spacing_at([]).zip(series).filter(|(own, series)| series < own) else {
        return Ok(());
    };
    let [own, finer] = [own, finer].map(Spacing::Fixed);
    Err(Error::worded(|shell| {
        let option = shell.option(option);
        let every = shell.setting("every", finer);
        format!(
            "{option} counts steps, but the table has steps of {own}, and a fee or the carbon needs steps of {finer}; \
             give {every} to count those, or state times in place of steps"
        )
    }))
}

/// Whether an edge states its duration in steps, which would then mean another time.
fn has_bare_durations(edges: &Edges) -> bool {
    let Pattern::Listed(listed) = &edges.pattern else { return false };
    listed.iter().any(|edge| matches!(edge.duration, Span::Steps(2..)))
}

/// Each duration that the rules must turn into a whole number of steps.
fn durations(rules: &Rules) -> impl Iterator<Item = Duration> {
    let ends = |limit: Limit| match limit {
        Limit::Single(span) => [Some(span), None],
        Limit::Between(least, most) => [least, most],
        Limit::All => [None; 2],
    };
    let limits = [rules.length, rules.quota, rules.rest].into_iter().flatten().flat_map(ends);
    let period = if let Some(Per::Every(span)) = rules.per { Some(span) } else { None };
    let spans = limits.chain([rules.min_stay, period]).flatten();
    let phases = if let Some(Profile::Timed(phases)) = &rules.profile { &phases[..] } else { &[] };
    let of_spans = spans.filter_map(|span| if let Span::Time(duration) = span { Some(duration) } else { None });
    of_spans.chain(phases.iter().map(|&(_, duration)| duration))
}
