//! A plan as text for people, about a screen long however large it is.

mod columns;
mod route;
mod table;

use std::io::Write;

pub use table::table;

use super::Style;
use super::prose::{Clock, affordable, difference, figure, total_beginning_at_once, total_without_moving};
use super::synopsis::before_in_after;
use crate::message::counted;
use crate::{Number, Plan, Result};
use columns::{Align, Columns};

const STRONG: anstyle::Style = anstyle::Style::new().bold();
const FAINT: anstyle::Style = anstyle::Style::new().dimmed();

const MOST_WINDOWS: usize = 7;
const MOST_ALTERNATIVES: usize = 10;

/// Writes the total, the windows, the stays with what each earned, and the alternatives. Long lists are cut, and say so.
///
/// It ends with what the best plan that never moves and the best that begins at once would give, and, for a plan that
/// is not known to be the best, with how far it is from that. Each of these may take most of the time of
/// [`Problem::plan`](crate::Problem::plan). The wording is for people, and may change.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn text(plan: &Plan, style: Style, mut out: impl Write) -> Result<()> {
    let clock = Clock::new(&plan.problem().table, style.shell);
    let title = match (plan.is_best, plan.problem().terms.minimize) {
        (true, true) => "Lowest total",
        (true, false) => "Best total",
        (false, _) => "The plan is legal. Total",
    };
    writeln!(out, "{}", style.paint(STRONG, &format!("{title}: {}", figure(plan.total()))))?;
    windows(plan, clock, &mut out)?;
    if let Some([n, m, k]) = before_in_after(plan).filter(|_| plan.problem().table.is_puzzle) {
        writeln!(out, "N = {n}, M = {m}, K = {k} (steps of waiting, of play, and left over)")?;
    }
    route::write(plan, clock, style, &mut out)?;
    alternatives(plan, clock, style, &mut out)?;
    // The answer can be read while its rivals are sought.
    out.flush()?;
    rivals(plan, &mut out)
}

fn windows(plan: &Plan, clock: Clock, out: &mut impl Write) -> Result<()> {
    let windows = plan.windows();
    if windows.is_empty() {
        writeln!(out, "No window: nothing is played.")?;
    }
    let shown = if windows.len() > MOST_WINDOWS { MOST_WINDOWS - 2 } else { windows.len() };
    for (index, &window) in windows[..shown].iter().enumerate() {
        let number = if windows.len() > 1 { format!(" {}", index + 1) } else { String::new() };
        let (span, length) = (clock.span(window), counted(window.length(), "step"));
        writeln!(out, "Window{number}: {span} ({length})")?;
    }
    if shown < windows.len() {
        writeln!(out, "… and {}", clock.windows(&windows[shown..]))?;
    }
    Ok(())
}

fn alternatives(plan: &Plan, clock: Clock, style: Style, out: &mut impl Write) -> Result<()> {
    let found = plan.alternatives();
    if found.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let headers =
        [("alternative", Align::Right), ("total", Align::Decimal), ("", Align::Right), ("moves", Align::Right)];
    let mut columns = Columns::new(headers.into_iter().chain([("when", Align::Left)]));
    for (index, other) in found.iter().take(MOST_ALTERNATIVES).enumerate() {
        let (total, moves) = (figure(other.total()), (other.stays().len() - 1).to_string());
        columns.row([
            (index + 1).to_string(),
            total,
            difference(plan, other.total())?,
            moves,
            clock.windows(other.windows()),
        ]);
    }
    for (index, line) in columns.lines().iter().enumerate() {
        writeln!(out, "{}", if index == 0 { style.paint(STRONG, line) } else { line.clone() })?;
    }
    if found.len() > MOST_ALTERNATIVES {
        writeln!(out, "  … and {} more, which the JSON has", found.len() - MOST_ALTERNATIVES)?;
    }
    Ok(())
}

fn rivals(plan: &Plan, out: &mut impl Write) -> Result<()> {
    let problem = plan.problem();
    let rivals = match plan.is_best {
        true => vec![
            ("The best plan that never moves", total_without_moving(plan)?.filter(|_| problem.network.places > 1)),
            ("The best plan that begins at once", total_beginning_at_once(plan)?),
        ],
        false => vec![("The best plan", affordable(problem.best_total())?)],
    };
    let legal: Vec<(&str, Number)> = rivals.into_iter().filter_map(|(who, total)| Some((who, total?))).collect();
    if !legal.is_empty() {
        writeln!(out)?;
    }
    for (who, total) in legal {
        writeln!(out, "{who} gives {}, {}.", figure(total), difference(plan, total)?)?;
    }
    Ok(())
}
