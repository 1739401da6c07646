//! A dispatch for people: the bill and what it is compared with, the loads, and what the battery does when.

use std::io::Write;
use std::ops::Range;

use gamblor_table::labels::calendar::{DAY, civil, tick};

use super::figure::{decimals, interval, money_figure};
use super::remarks::remarks;
use crate::dispatch::Mode;
use crate::message::{counted, printable};
use crate::site::{Dispatch, PlannedLoad};
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::money::Money;
use crate::write::style::{STRONG, Style};
use crate::{Result, Step};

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
    let text = Text { dispatch, style, money: Money::of(dispatch.unit()) };
    writeln!(out, "{}", style.paint(STRONG, &text.headline()))?;
    for line in remarks(dispatch, &dispatch.baselines()?, style.shell) {
        writeln!(out, "{line}")?;
    }
    if !dispatch.loads().is_empty() {
        writeln!(out)?;
        text.loads().write(style, &mut out)?;
    }
    let runs = dispatch.mode_runs();
    let months = text.months();
    if dispatch.question.model.battery.is_some() && runs.len() <= MOST_RUNS {
        writeln!(out)?;
        text.by_run(runs).write(style, &mut out)?;
    } else if dispatch.question.model.battery.is_some() || months.len() > 1 {
        writeln!(out)?;
        text.by_month(months).write(style, &mut out)?;
    }
    Ok(())
}

struct Text<'a> {
    dispatch: &'a Dispatch,
    style: Style,
    money: Money<'a>,
}

impl Text<'_> {
    fn all_steps(&self) -> Range<usize> {
        0..self.dispatch.flows().len()
    }

    fn headline(&self) -> String {
        let horizon = &self.dispatch.question.horizon;
        let start = horizon.times.spell(horizon.start).replacen('T', " ", 1);
        let clock = Clock::new(&horizon.labels, self.style.shell);
        let end = clock.end(Step(self.all_steps().end - 1));
        let bill = self.dispatch.bill();
        let income = if bill < 0.0 { ", an income," } else { "" };
        format!(
            "The bill is {}{income} from {start} {} {end}.",
            self.money.with_unit(money_figure(self.money, bill)),
            clock.to()
        )
    }

    fn loads(&self) -> TextColumns {
        let mut table = TextColumns::new([
            ("load", Align::Left),
            ("kWh", Align::Right),
            ("short", Align::Right),
            ("runs", Align::Left),
        ]);
        for load in self.dispatch.loads() {
            let energy = decimals(load.energy, 1);
            let short = load.shortfall().unwrap_or_default();
            let mut times = self.run_times(load).into_iter();
            table.row([printable(&load.name), energy, short, times.next().unwrap_or_else(|| "never".to_owned())]);
            for time in times {
                table.row([String::new(), String::new(), String::new(), time]);
            }
        }
        table
    }

    /// When a load is on, a line for each of its first windows.
    fn run_times(&self, load: &PlannedLoad) -> Vec<String> {
        let mut times: Vec<_> =
            load.runs.iter().take(MOST_WINDOWS).map(|run| interval(self.dispatch, run.clone())).collect();
        let others = load.runs.len() - times.len();
        if others > 0 {
            times.push(format!("and {}", counted(others, "more window")));
        }
        times
    }

    fn by_run(&self, runs: Vec<(Range<usize>, Mode)>) -> TextColumns {
        let headings = ["battery (kWh)", "level (kWh)", "bought (kWh)", "sold (kWh)"].map(str::to_owned);
        let figures = headings.into_iter().chain([self.money.heading("bill")]).map(|heading| (heading, Align::Right));
        let words = ["time", "mode"].map(|heading| (heading.to_owned(), Align::Left));
        let mut table = TextColumns::new(words.into_iter().chain(figures));
        let horizon = &self.dispatch.question.horizon;
        for (steps, mode) in runs {
            let last = steps.end - 1;
            let time = interval(self.dispatch, horizon.ticks(steps.start).start..horizon.ticks(last).end);
            let sums = self.dispatch.sums(steps);
            let energies = [sums.charged - sums.discharged, self.dispatch.flows()[last].level, sums.bought, sums.sold];
            let figures =
                energies.map(|energy| decimals(energy, 1)).into_iter().chain([money_figure(self.money, sums.bill)]);
            table.row([time, mode.name().to_owned()].into_iter().chain(figures));
        }
        table
    }

    /// The steps that begin in each month.
    fn months(&self) -> Vec<Range<usize>> {
        let times = &self.dispatch.question.horizon.times;
        let next_month = |wall: i64| {
            let last_day = civil(wall).date().last_of_month();
            tick(last_day.into()) + DAY
        };
        let firsts = times.crossings(next_month);
        let ends = firsts.iter().skip(1).copied().chain([times.count()]);
        firsts.iter().zip(ends).map(|(&first, end)| first..end).collect()
    }

    fn by_month(&self, months: Vec<Range<usize>>) -> TextColumns {
        let headings = ["bought (kWh)", "sold (kWh)", "curtailed (kWh)", "cycles"].map(str::to_owned);
        let figures = headings.into_iter().chain([self.money.heading("bill")]).map(|heading| (heading, Align::Right));
        let mut table = TextColumns::new([("month".to_owned(), Align::Left)].into_iter().chain(figures));
        let times = &self.dispatch.question.horizon.times;
        // A column of empty cells is left out.
        let shown = |value: f64, is_shown: bool| if is_shown { decimals(value, 1) } else { String::new() };
        let curtails = self.dispatch.flows().iter().any(|flows| flows.curtailed > 0.0);
        for steps in months {
            let month = civil(times.wall(times.begin(steps.start))).strftime("%Y-%m").to_string();
            let sums = self.dispatch.sums(steps);
            table.row([
                month,
                decimals(sums.bought, 1),
                decimals(sums.sold, 1),
                shown(sums.curtailed, curtails),
                shown(sums.cycles, self.dispatch.question.model.battery.is_some()),
                money_figure(self.money, sums.bill),
            ]);
        }
        table
    }
}
