//! How a plan stands to the others that it is measured against.

use std::io::Write;

use super::amount;
use crate::plan::Comparisons;
use crate::write::prose::{difference, figure};
use crate::{Number, Plan, Result, Shell};

pub(super) fn write(plan: &Plan, comparisons: &Comparisons, shell: Shell, out: &mut impl Write) -> Result<()> {
    let gives = |who: &str, total: Number| -> Result<String> {
        Ok(format!("{who} gives {}, {}.", amount(plan, total), difference(plan, total)?))
    };
    let lines = [
        comparisons.best.as_ref().map(|best| match best {
            Ok(total) => gives("The best plan", *total),
            Err(why) => Ok(format!("The best plan is out of reach: {}.", why.text(shell))),
        }),
        comparisons.without_moving.map(|total| gives("The best plan that never moves", total)),
        comparisons.beginning_at_once.map(|total| gives("The best plan that begins at once", total)),
        comparisons.at_once.as_ref().map(|at_once| saving(plan, at_once.total())),
    ];
    let lines = lines.into_iter().flatten().collect::<Result<Vec<_>>>()?;
    if !lines.is_empty() {
        writeln!(out, "\n{}", lines.join("\n"))?;
    }
    Ok(())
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
