//! What the text and the report both say of a plan: its amounts, its periods, and how it stands to other plans.

use super::prose::{Clock, difference, figure};
use crate::answers::Comparisons;
use crate::message::{counted, printable};
use crate::{Number, Per, Plan, Result, Shell, Subtotal, Window};

/// The most windows of one period whose times are listed.
const MOST_WINDOWS: usize = 3;

/// A total with its unit, where that is known.
pub(super) fn amount(plan: &Plan, total: Number) -> String {
    plan.unit().map_or_else(|| figure(total), |unit| format!("{} {}", figure(total), printable(unit)))
}

/// `10 kWh at an average of 0.13 €/kWh`, if any energy is drawn.
pub(super) fn energy(plan: &Plan) -> Result<Option<String>> {
    let Some((energy, average)) = plan.energy()?.zip(plan.average()?) else { return Ok(None) };
    let average = format!("{:.3e}", average.to_f64()).parse().map_or(average, Number::float);
    let per = if plan.unit().is_some() { "/" } else { " per " };
    Ok(Some(format!("{} kWh at an average of {}{per}kWh", figure(energy), amount(plan, average))))
}

/// When a period plays. Within a day, the times need no dates.
pub(super) fn when_in(plan: &Plan, period: &Subtotal, clock: Clock) -> String {
    let later = &plan.windows()[plan.windows().partition_point(|window| window.last < period.first)..];
    let windows = &later[..later.partition_point(|window| window.first <= period.last)];
    let is_daily = matches!(plan.problem().rules.per, Some(Per::Day(_)));
    let brief = |&window: &Window| match clock.hours(window) {
        Some(hours) if is_daily => Some(hours),
        _ => (!clock.has_labels() && windows.len() > 1).then(|| clock.numbers(window)),
    };
    match windows.iter().take(MOST_WINDOWS).map(brief).collect::<Option<Vec<_>>>() {
        _ if !period.is_planned => "(passed over)".to_owned(),
        Some(times) if windows.len() > MOST_WINDOWS => {
            format!("{}, {} more", times.join(", "), windows.len() - times.len())
        }
        Some(times) if !times.is_empty() => times.join(", "),
        _ if windows.len() > 1 => {
            format!("{} from {}", counted(windows.len(), "window"), clock.start(windows[0].first))
        }
        _ => clock.windows(windows),
    }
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
    Ok(format!("{who} gives {}, {}.", amount(plan, total), difference(plan, total)?))
}

fn saving(plan: &Plan, at_once: Number) -> Result<String> {
    let terms = &plan.problem().terms;
    let who = if terms.meter.is_some() { "Running at once" } else { "Playing at once" };
    let (verb, gains) = if terms.minimize { ("costs", "saves") } else { ("gives", "gains") };
    let gain = Number::ZERO.minus(plan.lag(at_once)?)?;
    if gain <= Number::ZERO {
        let why = if gain < Number::ZERO { ", but breaks a rule" } else { "" };
        return Ok(format!("{who} {verb} {}, {}{why}.", amount(plan, at_once), difference(plan, at_once)?));
    }
    // A share of a total that is negative, or that changes sign, would only puzzle.
    let share = match 100.0 * gain.to_f64() / at_once.to_f64() {
        _ if at_once <= Number::ZERO || plan.total() < Number::ZERO => String::new(),
        ..1.0 => " (under 1%)".to_owned(),
        percent => format!(" ({}%)", figure(Number::float(percent.round()))),
    };
    Ok(format!("{who} {verb} {}, so this plan {gains} {}{share}.", amount(plan, at_once), amount(plan, gain)))
}
