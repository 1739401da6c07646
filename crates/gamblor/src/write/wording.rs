//! What the text and the report both say of one plan: its amounts, what it lacks, and when its periods play.

use super::clock::Clock;
use super::money::{Money, figure, significant};
use super::stretch::Stretch;
use crate::message::counted;
use crate::{Number, Per, Plan, Problem, Result, Subtotal};

/// How a plan's totals are shown.
pub(super) fn money(plan: &Plan) -> Money<'_> {
    Money::of(plan.unit())
}

/// Whether the plan has a power. Its user then switches a load, which *runs* rather than *plays*.
pub(super) fn is_load(plan: &Plan) -> bool {
    plan.problem().resolved.meter.is_some()
}

/// ` with fees and tax`, or whichever of them the prices include.
pub(super) fn with_surcharges(problem: &Problem) -> &'static str {
    match (!problem.rules.fees.is_empty(), problem.rules.tax.is_some()) {
        (true, true) => " with fees and tax",
        (true, false) => " with fees",
        (false, true) => " with tax",
        (false, false) => "",
    }
}

/// `10 kWh at an average of 0.13 €/kWh`, if any energy is drawn.
pub(super) fn energy(plan: &Plan) -> Result<Option<String>> {
    let Some((energy, average)) = plan.energy()?.zip(plan.average()?) else { return Ok(None) };
    let average = average_price(plan, average);
    Ok(Some(format!("{} kWh at an average of {average}{}", figure(energy), with_surcharges(plan.problem()))))
}

/// `0.13 €/kWh`.
pub(super) fn average_price(plan: &Plan, average: Number) -> String {
    let amount = money(plan).with_unit(significant(average.to_f64(), 4).to_string());
    format!("{amount}{}kWh", if plan.unit().is_some() { "/" } else { " per " })
}

/// `1.5 kWh` or `2 steps`, unless nothing is lacking.
pub(super) fn amount_short(plan: &Plan, short: Option<Number>) -> Option<String> {
    let short = short.filter(|&short| short > Number::ZERO)?;
    let unit = match plan.problem().rules.energy {
        Some(_) => "kWh",
        None if short == Number::ONE => "step",
        None => "steps",
    };
    Some(format!("{} {unit}", significant(short.to_f64(), 6)))
}

/// A sentence each if the plan falls short of its amount, and if the table ends too soon.
pub(super) fn shortcomings(plan: &Plan) -> Result<Vec<String>> {
    let problem = plan.problem();
    let short = amount_short(plan, plan.short()?).map(|amount| format!("It is {amount} short of what was asked for."));
    let has_deadline = problem.table.horizon.deadline_beyond.is_some() || problem.rules.per.is_none();
    let end = if has_deadline { "the deadline" } else { "the last period does" };
    let incomplete =
        problem.is_incomplete().then(|| format!("The prices end before {end}, so plan again when there are more."));
    Ok(short.into_iter().chain(incomplete).collect())
}

/// When a period plays: the times of its windows, up to `most` of them.
pub(super) fn when_in(plan: &Plan, period: &Subtotal, clock: Clock, most: usize) -> String {
    if !period.is_planned {
        return "(passed over)".to_owned();
    }
    let first = plan.windows().partition_point(|window| window.last < period.first);
    let end = plan.windows().partition_point(|window| window.first <= period.last);
    if first == end {
        return clock.windows(plan, first..end);
    }
    let brief = |index: usize| {
        let window = Stretch::of_window(plan, index);
        let hours = match plan.problem().rules.per {
            Some(Per::Day(_)) => clock.hours(window),
            _ => clock.day_and_hours(window),
        };
        hours.unwrap_or_else(|| clock.span(window))
    };
    let mut times: Vec<String> = (first..end).take(most).map(brief).collect();
    if end - first > most {
        times.push(format!("and {}", counted(end - first - most, "more window")));
    }
    times.join(", ")
}
