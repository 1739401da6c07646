//! A plan as text for people, about a screen long however large it is.

mod columns;
mod periods;
mod route;
mod table;

use std::io::Write;
use std::time::Duration;

pub use table::table;

use super::Style;
use super::prose::{Clock, difference, figure};
use super::synopsis::before_in_after;
use super::wording::{amount, compared, energy};
use crate::answers::Comparisons;
use crate::message::{counted, printable};
use crate::{Plan, Result, Span, Window};
use columns::{Align, TextColumns};

const STRONG: anstyle::Style = anstyle::Style::new().bold();
const FAINT: anstyle::Style = anstyle::Style::new().dimmed();

/// With one place no route follows, which leaves room for more.
const MOST_WINDOWS: [usize; 2] = [30, 7];
const MOST_ALTERNATIVES: usize = 10;

/// Writes the total, the windows or else a row a period, the stays with what each earned if there is more than one
/// place, and the alternatives. Long lists are cut, and say so.
///
/// It ends with what the best plan that never moves would give, and [playing at once](Plan::at_once) or, where no minimum
/// is stated, the best plan that begins at once; or, for a plan that is not known to be the best, with how far it is
/// from that. Each of these may take most of the time of [`Problem::plan`](crate::Problem::plan). The wording is for
/// people, and may change.
///
/// # Errors
/// Those of `out`, the table's source and the watcher.
pub fn text(plan: &Plan, style: Style, mut out: impl Write) -> Result<()> {
    write(plan, &Comparisons::of(plan)?, style, &mut out)
}

fn write(plan: &Plan, comparisons: &Comparisons, style: Style, out: &mut impl Write) -> Result<()> {
    let problem = plan.problem();
    let clock = Clock::new(&problem.table, style.shell);
    let title = match (plan.is_best, problem.terms.minimize) {
        (true, true) => "Lowest total",
        (true, false) => "Best total",
        (false, _) => "The plan is legal. Total",
    };
    let energy = energy(plan)?.map(|energy| format!(", for {energy}")).unwrap_or_default();
    writeln!(out, "{}{energy}", style.paint(STRONG, &format!("{title}: {}", amount(plan, plan.total()))))?;
    if problem.terms.periods.len() > 1 {
        periods::write(plan, comparisons.at_once.as_ref(), clock, style, out)?;
    } else {
        windows(plan, clock, out)?;
    }
    if let Some([n, m, k]) = before_in_after(plan).filter(|_| problem.table.is_puzzle) {
        writeln!(out, "N = {n}, M = {m}, K = {k} (steps of waiting, of play, and left over)")?;
    }
    if problem.network.places > 1 {
        route::write(plan, clock, style, out)?;
    }
    alternatives(plan, clock, style, out)?;
    let rivals = compared(plan, comparisons, style.shell)?;
    if !rivals.is_empty() {
        writeln!(out, "\n{}", rivals.join("\n"))?;
    }
    Ok(())
}

fn amount_header(plan: &Plan, header: &str) -> String {
    plan.unit().map_or_else(|| header.to_owned(), |unit| format!("{header} ({})", printable(unit)))
}

fn windows(plan: &Plan, clock: Clock, out: &mut impl Write) -> Result<()> {
    let (problem, windows) = (plan.problem(), plan.windows());
    // Whoever gives a power is switching a load, and thinks in hours.
    let load = problem.table.labels.as_times().filter(|_| problem.terms.meter.is_some());
    if windows.is_empty() {
        writeln!(out, "{}", if load.is_some() { "It does not run." } else { "No window: nothing is played." })?;
    }
    let most = MOST_WINDOWS[usize::from(problem.network.places > 1)];
    let shown = if windows.len() > most { most - 2 } else { windows.len() };
    for (index, &window @ Window { first, last }) in windows[..shown].iter().enumerate() {
        let span = clock.span(window);
        if let Some(times) = load {
            let length = Span::Time(Duration::from_micros(times.end(last.0).abs_diff(times.begin(first.0))));
            writeln!(out, "Runs {span} ({length})")?;
        } else {
            let number = if windows.len() > 1 { format!(" {}", index + 1) } else { String::new() };
            writeln!(out, "Window{number}: {span} ({})", counted(window.length(), "step"))?;
        }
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
    let mut columns = TextColumns::new(headers.into_iter().chain([("when", Align::Left)]));
    for (index, other) in found.iter().take(MOST_ALTERNATIVES).enumerate() {
        let total = figure(other.total());
        let moves =
            if plan.problem().network.places > 1 { (other.stays().len() - 1).to_string() } else { String::new() };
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
