//! What the text and the report both say of a plan: its amounts, its periods, and how it compares with other plans.

use super::clock::Clock;
use super::money::{Money, figure, significant};
use crate::answers::Comparisons;
use crate::message::counted;
use crate::{Number, Per, Plan, Result, Shell, Subtotal, Window};

/// How a plan's totals are shown.
pub(super) fn money(plan: &Plan) -> Money<'_> {
    Money::of(plan.unit())
}

/// `10 kWh at an average of 0.13 €/kWh`, if any energy is drawn.
pub(super) fn energy(plan: &Plan) -> Result<Option<String>> {
    let Some((energy, average)) = plan.energy()?.zip(plan.average()?) else { return Ok(None) };
    let average = money(plan).with_unit(significant(average.to_f64(), 4).to_string());
    let per = if plan.unit().is_some() { "/" } else { " per " };
    Ok(Some(format!("{} kWh at an average of {average}{per}kWh", figure(energy))))
}

/// When a period plays: the times of its windows, up to `most` of them.
pub(super) fn when_in(plan: &Plan, period: &Subtotal, clock: Clock, most: usize) -> String {
    if !period.is_planned {
        return "(passed over)".to_owned();
    }
    let later = &plan.windows()[plan.windows().partition_point(|window| window.last < period.first)..];
    let windows = &later[..later.partition_point(|window| window.first <= period.last)];
    if windows.is_empty() {
        return clock.windows(windows);
    }
    let brief = |&window: &Window| {
        let hours = match plan.problem().rules.per {
            Some(Per::Day(_)) => clock.hours(window),
            _ => clock.day_and_hours(window),
        };
        hours.unwrap_or_else(|| clock.span(window))
    };
    let mut times: Vec<String> = windows.iter().take(most).map(brief).collect();
    if windows.len() > most {
        times.push(format!("and {}", counted(windows.len() - most, "more window")));
    }
    times.join(", ")
}

/// How another total compares with the plan's: `12 less`, `3 more` or `the same`.
pub(super) fn difference(plan: &Plan, other: Number) -> Result<String> {
    let lag = plan.lag(other)?;
    if lag == Number::ZERO {
        return Ok("the same".to_owned());
    }
    let size = if lag < Number::ZERO { Number::ZERO.minus(lag)? } else { lag };
    let direction = if other < plan.total() { "less" } else { "more" };
    Ok(format!("{} {direction}", money(plan).difference(size)))
}

/// A sentence for each comparison, with the saving against playing at once last.
pub(super) fn compared(plan: &Plan, comparisons: &Comparisons, shell: Shell) -> Result<Vec<String>> {
    let lines = [
        comparisons.best.as_ref().map(|best| match best {
            Ok(total) => gives(plan, "The best plan", *total),
            Err(why) => Ok(format!("The best plan is out of reach: {}.", why.text(shell))),
        }),
        comparisons.without_moving.map(|total| gives(plan, "The best plan that never moves", total)),
        comparisons.beginning_at_once.map(|total| gives(plan, "The best plan that begins at once", total)),
        comparisons.at_once.as_ref().map(|at_once| saving(plan, at_once.total())),
    ];
    lines.into_iter().flatten().collect()
}

pub(super) fn gives(plan: &Plan, who: &str, total: Number) -> Result<String> {
    Ok(format!("{who} gives {}, {}.", money(plan).amount(total), difference(plan, total)?))
}

fn saving(plan: &Plan, at_once: Number) -> Result<String> {
    let money = money(plan);
    let minimize = plan.problem().resolved.minimize;
    let who = if is_load(plan) { "Running at once" } else { "Playing at once" };
    let rival = format!("{who} {} {}", if minimize { "costs" } else { "gives" }, money.amount(at_once));
    let gain = Number::ZERO.minus(plan.lag(at_once)?)?;
    if gain <= Number::ZERO {
        let why = if gain < Number::ZERO { ", but breaks a rule" } else { "" };
        return Ok(format!("{rival}, {}{why}.", difference(plan, at_once)?));
    }
    let verb = if minimize { "saves" } else { "gains" };
    let share = share_of(at_once.to_f64(), plan.total().to_f64());
    Ok(format!("{rival}, so this plan {verb} {}{share}.", money.with_unit(money.difference(gain))))
}

/// ` (44%)`: how far a total is from its baseline. It is empty if either is negative, as a share would then mislead.
pub(super) fn share_of(baseline: f64, total: f64) -> String {
    if baseline <= 0.0 || total < 0.0 {
        return String::new();
    }
    match 100.0 * (total - baseline).abs() / baseline {
        ..1.0 => " (under 1%)".to_owned(),
        percent => format!(" ({}%)", figure(Number::float(percent.round()))),
    }
}

/// Whether the plan has a power. Its user then switches a load, which *runs* rather than *plays*.
pub(super) fn is_load(plan: &Plan) -> bool {
    plan.problem().resolved.meter.is_some()
}
