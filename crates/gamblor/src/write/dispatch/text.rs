//! A dispatch for people: the bill and what it is compared with, the loads, and what the battery does when.

use std::io::Write;
use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, civil, tick};

use super::figure::{decimals, interval, money_figure};
use super::remarks::{bill_from, remarks};
use super::runs::{Run, runs};
use crate::message::{counted, printable};
use crate::site::Dispatch;
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::money::Money;
use crate::write::style::{STRONG, Style};
use crate::{Result, Shell, Step};

/// With more runs of one mode than this, the table has a row for each month instead.
const MOST_RUNS: usize = 100;

/// The most windows of one load whose times are listed.
const MOST_WINDOWS: usize = 4;

/// Writes the bill beside those with no battery and with one that only follows the house, the energies, the loads,
/// and a row for each run of one mode; or, for a long dispatch, for each month.
///
/// It calls [`Dispatch::baselines`].
///
/// # Errors
/// Those of `out` and the watcher.
pub fn dispatch_text(dispatch: &Dispatch, style: Style, mut out: impl Write) -> Result<()> {
    writeln!(out, "{}", style.paint(STRONG, &headline(dispatch, style.shell)))?;
    for line in remarks(dispatch, &dispatch.baselines()?, style.shell) {
        writeln!(out, "{line}")?;
    }
    if !dispatch.loads().is_empty() {
        writeln!(out)?;
        loads(dispatch).write(style, &mut out)?;
    }
    let runs = runs(dispatch, MOST_RUNS);
    let months = dispatch.periods(|wall| tick(civil(wall).date().last_of_month().into()) + DAY);
    if !runs.is_empty() {
        writeln!(out)?;
        by_run(dispatch, runs).write(style, &mut out)?;
    } else if dispatch.battery().is_some() || months.len() > 1 {
        writeln!(out)?;
        by_month(dispatch, months).write(style, &mut out)?;
    }
    Ok(())
}

fn headline(dispatch: &Dispatch, shell: Shell) -> String {
    let start = dispatch.times().spell(dispatch.time(Step(0)).start).replacen('T', " ", 1);
    let clock = Clock::new(dispatch.labels(), shell);
    let end = clock.end(Step(dispatch.flows().len() - 1));
    bill_from(dispatch, &format!("{start} {} {end}", clock.to()))
}

/// A row for each load, and a further one for each of its later windows.
fn loads(dispatch: &Dispatch) -> TextColumns {
    let mut table = TextColumns::new(&[
        ("load", Align::Left),
        ("kWh", Align::Right),
        ("short", Align::Right),
        ("runs", Align::Left),
    ]);
    for load in dispatch.loads() {
        let mut times = load.runs.iter().take(MOST_WINDOWS).map(|run| interval(dispatch, run.clone()));
        let first_time = times.next().unwrap_or_else(|| "never".to_owned());
        table.row([printable(&load.name), decimals(load.energy, 1), load.shortfall().unwrap_or_default(), first_time]);
        let left_out = load.runs.len().saturating_sub(MOST_WINDOWS);
        for time in times.chain((left_out > 0).then(|| format!("and {}", counted(left_out, "more window")))) {
            table.row([String::new(), String::new(), String::new(), time]);
        }
    }
    table
}

fn by_run(dispatch: &Dispatch, runs: Vec<Run>) -> TextColumns {
    let mut table = TextColumns::new(&[
        ("time", Align::Left),
        ("mode", Align::Left),
        ("battery (kWh)", Align::Right),
        ("level (kWh)", Align::Right),
        ("bought (kWh)", Align::Right),
        ("sold (kWh)", Align::Right),
        (&Money::of(dispatch.unit()).heading("bill"), Align::Right),
    ]);
    for run in runs {
        table.row([
            run.when,
            run.mode.to_owned(),
            decimals(run.charged - run.discharged, 1),
            decimals(run.level, 1),
            decimals(run.bought, 1),
            decimals(run.sold, 1),
            money_figure(dispatch, run.bill),
        ]);
    }
    table
}

fn by_month(dispatch: &Dispatch, months: Vec<Range<usize>>) -> TextColumns {
    let mut table = TextColumns::new(&[
        ("month", Align::Left),
        ("bought (kWh)", Align::Right),
        ("sold (kWh)", Align::Right),
        ("curtailed (kWh)", Align::Right),
        ("cycles", Align::Right),
        (&Money::of(dispatch.unit()).heading("bill"), Align::Right),
    ]);
    let times = dispatch.times();
    // A column of empty cells is left out.
    let shown = |value: f64, is_shown: bool| if is_shown { decimals(value, 1) } else { String::new() };
    let curtails = dispatch.flows().iter().any(|flows| flows.curtailed > 0.0);
    for steps in months {
        let month = civil(times.wall(times.begin(steps.start))).strftime("%Y-%m").to_string();
        let sums = dispatch.sums(steps);
        table.row([
            month,
            decimals(sums.bought, 1),
            decimals(sums.sold, 1),
            shown(sums.curtailed, curtails),
            shown(sums.cycles, dispatch.battery().is_some()),
            money_figure(dispatch, sums.bill),
        ]);
    }
    table
}
