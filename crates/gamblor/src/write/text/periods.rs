//! A row for each period.

use std::io::Write;
use std::ops::Range;

use crate::message::counted;
use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns};
use crate::write::style::Style;
use crate::write::wording::{amount_short, is_load, money, when_in};
use crate::{Plan, Result, Shell, Subtotal};

/// A row lists as many of its windows as fit in this many letters.
const WIDEST_TIMES: usize = 72;
const MOST_WINDOWS: usize = 5;

pub(super) fn write(
    plan: &Plan,
    at_once: Option<&Plan>,
    clock: Clock,
    style: Style,
    out: &mut dyn Write,
) -> Result<()> {
    let periods = plan.periods()?;
    let passed_over = match periods.iter().filter(|period| !period.is_planned).count() {
        0 => String::new(),
        count => format!(" ({count} passed over)"),
    };
    let windows = counted(plan.windows().len(), "window");
    writeln!(out, "\n{}{passed_over}, with {windows}", counted(periods.len(), "period"))?;
    columns(plan, at_once, clock)?.write(style, out)
}

/// The middle of a long list. A month of days is shown whole, unless the route needs room too.
fn left_out(periods: usize, has_route: bool) -> Range<usize> {
    let most_rows = if has_route { 12 } else { 31 };
    let rows_at_each_end = if has_route { 4 } else { 7 };
    if periods > most_rows { rows_at_each_end..periods - rows_at_each_end } else { 0..0 }
}

fn columns(plan: &Plan, at_once: Option<&Plan>, clock: Clock) -> Result<TextColumns> {
    let money = money(plan);
    let periods = plan.periods()?;
    let baselines = at_once.map(Plan::periods).transpose()?.unwrap_or_default();
    let mut columns = TextColumns::new(&[
        ("from", if clock.has_labels() { Align::Left } else { Align::Right }),
        (if is_load(plan) { "runs" } else { "plays" }, Align::Left),
        (&money.heading("total"), Align::Decimal),
        (&money.heading("at once"), Align::Decimal),
        ("short", Align::Right),
    ]);
    let left_out = left_out(periods.len(), plan.problem().network.places > 1);
    for index in (0..left_out.start).chain(left_out.end..periods.len()) {
        if index == left_out.end && !left_out.is_empty() {
            let hint = if clock.shell == Shell::CommandLine { "; --format summary has them all" } else { "" };
            columns.leave_out(left_out.len(), hint);
        }
        let period = &periods[index];
        let baseline = baselines.get(index).map(|baseline| money.figure(baseline.total)).unwrap_or_default();
        let short = amount_short(plan, period.short).unwrap_or_default();
        columns.row([
            clock.start(period.first),
            times(plan, period, clock),
            money.figure(period.total),
            baseline,
            short,
        ]);
        if !period.is_planned {
            columns.fade_last_row();
        }
    }
    Ok(columns)
}

fn times(plan: &Plan, period: &Subtotal, clock: Clock) -> String {
    let mut longest_first = (2..=MOST_WINDOWS).rev().map(|most| when_in(plan, period, clock, most));
    let fitting = longest_first.find(|times| times.chars().count() + 2 <= WIDEST_TIMES);
    fitting.unwrap_or_else(|| when_in(plan, period, clock, 1))
}
