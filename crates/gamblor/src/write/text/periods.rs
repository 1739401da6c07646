//! A row for each period.

use std::io::Write;

use super::columns::{Align, TextColumns};
use super::{FAINT, STRONG, amount_header};
use crate::message::counted;
use crate::write::Style;
use crate::write::prose::{Clock, figure};
use crate::write::wording::when_in;
use crate::{Plan, Result, Shell};

/// A month of days is shown whole, unless a route follows.
const MOST_ROWS: [usize; 2] = [31, 12];
/// Of a longer list, this many rows are shown from each end.
const END_ROWS: [usize; 2] = [7, 4];

pub(super) fn write(
    plan: &Plan,
    at_once: Option<&Plan>,
    clock: Clock,
    style: Style,
    out: &mut impl Write,
) -> Result<()> {
    let (periods, rivals) = (plan.periods()?, at_once.map(Plan::periods).transpose()?.unwrap_or_default());
    let has_route = usize::from(plan.problem().network.places > 1);
    let ends = END_ROWS[has_route];
    let left_out = if periods.len() > MOST_ROWS[has_route] { ends..periods.len() - ends } else { 0..0 };
    let shown = Vec::from_iter((0..left_out.start).chain(left_out.end..periods.len()));

    let mut columns = TextColumns::new([
        ("from".to_owned(), if clock.has_labels() { Align::Left } else { Align::Right }),
        (if plan.problem().terms.meter.is_some() { "runs" } else { "plays" }.to_owned(), Align::Left),
        (amount_header(plan, "total"), Align::Decimal),
        (amount_header(plan, "at once"), Align::Decimal),
    ]);
    for &index in &shown {
        let period = &periods[index];
        let rival = rivals.get(index).map(|rival| figure(rival.total)).unwrap_or_default();
        columns.row([clock.start(period.first), when_in(plan, period, clock), figure(period.total), rival]);
    }
    let passed_over = match periods.iter().filter(|period| !period.is_planned).count() {
        0 => String::new(),
        count => format!(" ({count} passed over)"),
    };
    let (all, windows) = (counted(periods.len(), "period"), counted(plan.windows().len(), "window"));
    let lines = columns.lines();
    writeln!(out, "\n{all}{passed_over}, with {windows}\n{}", style.paint(STRONG, &lines[0]))?;
    for (line, &index) in lines[1..].iter().zip(&shown) {
        if index == left_out.end && !left_out.is_empty() {
            let all = if style.shell == Shell::CommandLine { "; --format summary has them all" } else { "" };
            writeln!(out, "  … {} more{all}", left_out.len())?;
        }
        writeln!(out, "{}", if periods[index].is_planned { line.clone() } else { style.paint(FAINT, line) })?;
    }
    Ok(())
}
