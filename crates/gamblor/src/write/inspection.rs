//! How a problem's files were understood.

use std::io::Write;

use crate::message::{counted, printable};
use crate::names::{listing, quoted};
use crate::problem::{Links, Network};
use crate::table::{CellType, Cursor};
use crate::{Number, Place, Problem, Result, Shell, Step, Table};

/// Writes what a problem's table and edges hold, without planning: the form of the files, the places, the steps and
/// their spacing, the range of the rewards, the closed cells, the graph's pieces, and every note on what was guessed
/// or left out, worded for `shell`.
///
/// It reads each cell once.
///
/// # Errors
/// If `out`, the table's source or the watcher fails.
pub fn inspection(problem: &Problem, shell: Shell, mut out: impl Write) -> Result<()> {
    let table = &problem.table;
    let survey = Survey::of(problem)?;
    let names =
        |places: &mut dyn Iterator<Item = usize>| listing(places.map(|place| table.places.name(Place(place))), "and");
    let mut line = |heading: &str, text: String| writeln!(out, "{heading:8} {}", printable(&text));
    for (at, part) in table.form.iter().enumerate() {
        line(if at == 0 { "form" } else { "" }, part.to_owned())?;
    }
    let count = table.places.count();
    line("places", count.to_string())?;
    for names in wrapped(table) {
        line("", names)?;
    }
    if let Some(left_out) = table.places.left_out().filter(|places| places.count() > 0) {
        line("left out", format!("{}: {}", left_out.count(), listing(left_out.names(), "and")))?;
    }
    line("steps", steps(table))?;
    line("rewards", survey.rewards(table, shell))?;
    let closed: u64 = survey.closed.iter().map(|&closed| closed as u64).sum();
    let mut shut = (0..count).filter(|&place| survey.closed[place] == table.steps()).peekable();
    let shut = if shut.peek().is_some() { format!(", and every step of {}", names(&mut shut)) } else { String::new() };
    let cells = table.steps() as u64 * count as u64;
    line("closed", if closed == 0 { "none".to_owned() } else { format!("{closed} of {cells} cells{shut}") })?;
    line("edges", edges(&problem.network))?;
    if let Links::Listed(_) = problem.network.links {
        let pieces = pieces(&problem.network);
        let (alone, joined): (Vec<_>, Vec<_>) = pieces.iter().partition(|&&(_, size)| size == 1);
        let piece = |&&(first, size): &&(usize, usize)| format!("{size} places with {}", names(&mut (first..=first)));
        let largest = joined.iter().take(5).map(piece).collect::<Vec<_>>().join("; ");
        line(
            "pieces",
            if pieces.len() == 1 || joined.is_empty() {
                pieces.len().to_string()
            } else {
                format!("{}: {largest}", pieces.len())
            },
        )?;
        if !alone.is_empty() {
            line("no edge", format!("{}: {}", alone.len(), names(&mut alone.iter().map(|&&(place, _)| place))))?;
        }
    }
    for (at, note) in table.notes().iter().chain(problem.notes()).enumerate() {
        line(if at == 0 { "notes" } else { "" }, note.text(shell).to_owned())?;
    }
    Ok(())
}

/// The names of the places, in as many lines as fill half a screen.
fn wrapped(table: &Table) -> Vec<String> {
    let mut lines = vec![String::new()];
    for (at, name) in table.places.names().enumerate() {
        let last = lines.len() - 1;
        let name = quoted(&name);
        if lines[last].is_empty() || lines[last].chars().count() + name.chars().count() < 100 {
            let comma = if lines[last].is_empty() { "" } else { ", " };
            lines[last].extend([comma, &name]);
        } else if lines.len() < 20 && table.places.is_named() {
            lines.push(name);
        } else {
            lines.push(format!("and {} more", table.places.count() - at));
            break;
        }
    }
    lines
}

fn steps(table: &Table) -> String {
    let labels = &table.labels;
    let count = table.steps();
    let spacing = labels.as_times().map_or(String::new(), |times| match times.spacing() {
        Some(spacing) => format!(" of {spacing}"),
        None if count > 1 => ", unevenly spaced".to_owned(),
        None => String::new(),
    });
    match labels.label(Step(0)).zip(labels.label(Step(count - 1))) {
        Some((first, last)) => format!("{count}{spacing}: {first} to {last}"),
        None => format!("{count}, with no labels"),
    }
}

struct Survey {
    /// The least reward and the greatest, each with its first cell.
    ends: Option<[(Number, Step, Place); 2]>,
    /// How many steps each place is closed on.
    closed: Vec<usize>,
}

impl Survey {
    fn of(problem: &Problem) -> Result<Self> {
        let table = &problem.table;
        let mut cursor = Cursor::new(table, &problem.resources);
        let mut survey = Self { ends: None, closed: vec![0; table.places.count()] };
        for step in (0..table.steps()).map(Step) {
            problem.resources.report("inspecting", step.0 as u64, table.steps() as u64)?;
            for place in (0..table.places.count()).map(Place) {
                let Some(reward) = cursor.reward(step, place)? else {
                    survey.closed[place.0] += 1;
                    continue;
                };
                let [least, most] = survey.ends.get_or_insert([(reward, step, place); 2]);
                if reward < least.0 {
                    *least = (reward, step, place);
                } else if reward > most.0 {
                    *most = (reward, step, place);
                }
            }
        }
        Ok(survey)
    }

    fn rewards(&self, table: &Table, shell: Shell) -> String {
        let Some(ends) = self.ends else { return "none".to_owned() };
        let [least, most] = ends.map(|(reward, step, place)| {
            let label = table.labels.label(step).filter(|_| table.labels.as_times().is_some());
            format!(
                "{reward} ({}, {})",
                table.places.name(place),
                label.unwrap_or(format!("step {}", shell.step(step)))
            )
        });
        format!(
            "{least} to {most}, {}",
            if table.format.cell_type == CellType::F64 { "summed in f64" } else { "summed exactly" }
        )
    }
}

fn edges(network: &Network) -> String {
    match network.links {
        Links::Complete => "every place to every other".to_owned(),
        Links::Grid { rows: 1, .. } => "a line, in table order".to_owned(),
        Links::Grid { rows, columns, diagonals } => {
            format!("a grid of {rows} × {columns}{}", if diagonals { ", with diagonals" } else { "" })
        }
        Links::Listed(ref links) => {
            let mut pairs: Vec<_> = links.iter().map(|link| (link.source, link.target)).collect();
            pairs.sort_unstable();
            pairs.dedup();
            let one_way =
                pairs.iter().filter(|&&(source, target)| pairs.binary_search(&(target, source)).is_err()).count();
            let mut parts = vec![format!("{} joined both ways", counted((pairs.len() - one_way) / 2, "pair"))];
            parts.extend((one_way > 0).then(|| format!("{one_way} one way")));
            let dearest = links.iter().filter_map(|link| link.cost).reduce(|a, b| if b > a { b } else { a });
            parts.extend(dearest.map(|cost| format!("costing up to {cost}")));
            let longest = network.longest_duration();
            parts.extend((longest > 1).then(|| format!("taking up to {longest} steps")));
            parts.join(", ")
        }
    }
}

/// The first place and the size of each piece of the graph, largest first, whichever way its edges run.
fn pieces(network: &Network) -> Vec<(usize, usize)> {
    fn root(parents: &mut [usize], mut place: usize) -> usize {
        while parents[place] != place {
            parents[place] = parents[parents[place]];
            place = parents[place];
        }
        place
    }
    let mut parents: Vec<usize> = (0..network.places).collect();
    for link in (0..network.places).flat_map(|place| network.links_from(Place(place))) {
        let [a, b] = [link.source, link.target].map(|end| root(&mut parents, end.0));
        parents[a.max(b)] = a.min(b);
    }
    let mut sizes = vec![0; network.places];
    (0..network.places).for_each(|place| sizes[root(&mut parents, place)] += 1);
    let mut pieces: Vec<_> = sizes.into_iter().enumerate().filter(|&(_, size)| size > 0).collect();
    pieces.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    pieces
}
