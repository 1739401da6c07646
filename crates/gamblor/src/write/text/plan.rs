//! The parts of a plan's text, in order: the total, the windows, the route, the alternatives and the comparisons.

use std::io::Write;

use gamblor_table::labels::calendar::{DAY, HOUR, MINUTE, SECOND};

use super::{periods, route};
use crate::answers::Comparisons;
use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::comparison::{against_best, also_weighed, comparable, with_at_once, with_rivals};
use crate::write::stretch::Stretch;
use crate::write::style::{STRONG, Style};
use crate::write::synopsis::before_in_after;
use crate::write::wording::{energy, is_load, money, shortcomings};
use crate::{Plan, Result};

const MOST_WINDOWS: usize = 30;
/// Fewer windows are listed where the route needs room too.
const MOST_WINDOWS_BESIDE_ROUTE: usize = 7;
const MOST_ALTERNATIVES: usize = 10;

/// Writes the total, the windows or else a row a period, the stays with what each earned if there is more than one
/// place, and the alternatives. Long lists are cut, and say so.
///
/// It ends by comparing the plan with others: the best that never moves, and [playing at once](Plan::at_once) or the
/// best that begins at once. A plan that was checked is compared with the best. Each comparison may take most of the
/// time of [`Problem::plan`](crate::Problem::plan). The wording is for people, and may change.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn text(plan: &Plan, style: Style, mut out: impl Write) -> Result<()> {
    write(plan, style, &mut out)
}

fn write(plan: &Plan, style: Style, out: &mut dyn Write) -> Result<()> {
    let problem = plan.problem();
    let comparisons = Comparisons::of(plan)?;
    let clock = Clock::new(&problem.table.labels, style.shell);
    let at_once = comparisons.at_once.as_ref();
    total(plan, style, out)?;
    if plan.periods()?.len() > 1 {
        periods::write(plan, comparable(plan, at_once)?, clock, style, out)?;
    } else {
        windows(plan, clock, out)?;
    }
    if let Some([n, m, k]) = before_in_after(plan).filter(|_| problem.table.is_puzzle) {
        writeln!(out, "N = {n}, M = {m}, K = {k} (steps of waiting, of play, and left over)")?;
    }
    if problem.network.places > 1 {
        route::write(plan, clock, style, out)?;
    }
    if !plan.alternatives().is_empty() {
        writeln!(out)?;
        alternatives(plan, clock)?.write(style, out)?;
    }
    if plan.alternatives().len() > MOST_ALTERNATIVES {
        writeln!(out, "  … and {} more, which the JSON has", plan.alternatives().len() - MOST_ALTERNATIVES)?;
    }
    let sentences = [with_rivals(plan, &comparisons, style.shell)?, with_at_once(plan, at_once)?].concat();
    if !sentences.is_empty() {
        writeln!(out, "\n{}", sentences.join("\n"))?;
    }
    Ok(())
}

fn total(plan: &Plan, style: Style, out: &mut dyn Write) -> Result<()> {
    let title = if !plan.is_best {
        "The plan is legal. Total"
    } else if also_weighed(plan).is_some() {
        "Total of the best plan"
    } else if plan.problem().resolved.minimize {
        "Lowest total"
    } else {
        "Best total"
    };
    let total = style.paint(STRONG, &format!("{title}: {}", money(plan).amount(plan.total())));
    let energy = energy(plan)?.map(|energy| format!(", for {energy}")).unwrap_or_default();
    writeln!(out, "{total}{energy}")?;
    for sentence in shortcomings(plan)? {
        writeln!(out, "{sentence}")?;
    }
    Ok(())
}

fn windows(plan: &Plan, clock: Clock, out: &mut dyn Write) -> Result<()> {
    let problem = plan.problem();
    let windows = plan.windows();
    if windows.is_empty() {
        writeln!(out, "{}", if is_load(plan) { "It does not run." } else { "No window: nothing is played." })?;
    }
    let most = if problem.network.places > 1 { MOST_WINDOWS_BESIDE_ROUTE } else { MOST_WINDOWS };
    let shown = if windows.len() > most { most - 2 } else { windows.len() };
    for (index, &window) in windows[..shown].iter().enumerate() {
        let stretch = Stretch::of_window(plan, index);
        let span = clock.span(stretch);
        if let Some(times) = problem.table.labels.as_times().filter(|_| is_load(plan)) {
            let ticks = stretch.ticks(times);
            writeln!(out, "Runs {span} ({})", duration(ticks.end - ticks.start))?;
        } else {
            let number = if windows.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            writeln!(out, "Window{number}: {span} ({})", counted(window.length(), "step"))?;
        }
    }
    if shown < windows.len() {
        writeln!(out, "… and {}", clock.windows(plan, shown..windows.len()))?;
    }
    Ok(())
}

/// `1h 25m 43s`.
fn duration(ticks: i64) -> String {
    let parts =
        [(ticks / DAY, "d"), (ticks % DAY / HOUR, "h"), (ticks % HOUR / MINUTE, "m"), (ticks % MINUTE / SECOND, "s")];
    let parts =
        Vec::from_iter(parts.iter().filter(|(count, _)| *count > 0).map(|(count, unit)| format!("{count}{unit}")));
    if parts.is_empty() { "under 1s".to_owned() } else { parts.join(" ") }
}

fn alternatives(plan: &Plan, clock: Clock) -> Result<TextColumns> {
    let can_move = plan.problem().network.places > 1;
    let mut columns = TextColumns::new(&[
        ("alternative", Align::Right),
        ("total", Align::Decimal),
        ("", Align::Right),
        ("moves", Align::Right),
        ("when", Align::Left),
    ]);
    for (index, other) in plan.alternatives().iter().take(MOST_ALTERNATIVES).enumerate() {
        columns.row([
            (index + 1).to_string(),
            money(plan).figure(other.total()),
            against_best(other, plan)?,
            if can_move { (other.stays().len() - 1).to_string() } else { String::new() },
            clock.all_windows(other),
        ]);
    }
    Ok(columns)
}
