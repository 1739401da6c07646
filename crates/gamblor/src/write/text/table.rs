//! The planner's own table as text.

use std::io::Write;

use crate::write::clock::Clock;
use crate::write::columns::{Align, TextColumns, even_decimals};
use crate::write::excerpt::{Excerpt, ShownCell};
use crate::write::names::short_name;
use crate::write::style::{STRONG, Style};
use crate::{Plan, Result, Step, Table};

const MOST_STEPS: usize = 40;
/// The puzzle's nine places fit a wide terminal. Of more than that, fewer are shown, to leave room for their names.
const MOST_PLACES: usize = 9;
const SOME_PLACES: usize = 6;

/// Writes the planner's own table: for each step and place, the reward and the best total so far among plans that are
/// playing there, with the route marked. Of more than 40 steps or 9 places it shows the part around the route, from
/// just before the first window, and says so.
///
/// It plans again as far as the last step shown.
///
/// # Errors
/// Those of [`Problem::plan`](crate::Problem::plan) and of `out`.
pub fn table(plan: &Plan, style: Style, mut out: impl Write) -> Result<()> {
    let table = &plan.problem().table;
    let clock = Clock::new(&table.labels, style.shell);
    let most_places = if table.places.count() > MOST_PLACES { SOME_PLACES } else { MOST_PLACES };
    let excerpt = Excerpt::new(plan, MOST_STEPS, most_places)?;

    explain(&excerpt, table, clock, &mut out)?;
    let lines = columns(&excerpt, table, clock).lines();
    writeln!(out, "\n{}", style.paint(STRONG, &lines[0]))?;
    for line in &lines[1..] {
        writeln!(out, "{}", with_played_cell_in_bold(line, style))?;
    }
    Ok(())
}

fn explain(excerpt: &Excerpt, table: &Table, clock: Clock, out: &mut impl Write) -> Result<()> {
    writeln!(
        out,
        "Each cell: its reward, then the best total so far among plans that are playing there (- for none)."
    )?;
    writeln!(out, "The route is marked [so] where it plays, and (so) where it does not.")?;
    if !excerpt.is_all_of(table) {
        writeln!(
            out,
            "This is the part around the route: {} of {}, at {} of {} places.",
            clock.numbers(Step(excerpt.steps.start), Step(excerpt.steps.end - 1)),
            table.steps(),
            excerpt.places.len(),
            table.places.count(),
        )?;
    }
    Ok(())
}

fn columns(excerpt: &Excerpt, table: &Table, clock: Clock) -> TextColumns {
    let names: Vec<String> = excerpt.places.iter().map(|&place| short_name(table, place) + " ").collect();
    let headers = ["step"].into_iter().chain(names.iter().map(String::as_str));
    let mut columns = TextColumns::new(&Vec::from_iter(headers.map(|header| (header, Align::Right))));
    let cells: Vec<_> =
        (0..excerpt.places.len()).map(|index| column(excerpt.rows.iter().map(|row| &row[index]))).collect();
    for (index, step) in excerpt.steps.clone().enumerate() {
        columns.row([clock.start(Step(step))].into_iter().chain(cells.iter().map(|column| column[index].clone())));
    }
    columns
}

fn with_played_cell_in_bold(line: &str, style: Style) -> String {
    match line.rfind('[').zip(line.rfind(']')) {
        Some((open, close)) if open < close => {
            format!("{}{}{}", &line[..open], style.paint(STRONG, &line[open..=close]), &line[close + 1..])
        }
        _ => line.to_owned(),
    }
}

/// One place's cells, all of one width.
fn column<'a>(cells: impl Iterator<Item = &'a ShownCell> + Clone) -> Vec<String> {
    let aligned = |figure: fn(&ShownCell) -> Option<&str>| {
        let mut figures: Vec<_> = cells.clone().map(|cell| figure(cell).unwrap_or("-").to_owned()).collect();
        even_decimals(figures.iter_mut().collect());
        let width = figures.iter().map(String::len).max().unwrap_or(0);
        figures.into_iter().map(move |figure| format!("{figure:>width$}"))
    };
    let figures = aligned(|cell| cell.reward.as_deref()).zip(aligned(|cell| cell.total.as_deref()));
    let marked = |(cell, (reward, total)): (&ShownCell, _)| match cell {
        ShownCell { played: true, .. } => format!("[{reward} {total}]"),
        ShownCell { on_route: true, .. } => format!("({reward} {total})"),
        _ => format!(" {reward} {total} "),
    };
    cells.clone().zip(figures).map(marked).collect()
}
