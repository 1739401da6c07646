//! How a problem's files were understood.

use std::io::Write;

use super::entries::report_progress;
use crate::message::{counted, printable};
use crate::names::{listing, quoted};
use crate::problem::{Links, Network, NetworkLink};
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
    let left_out = table.places.left_out().filter(|places| places.count() > 0);
    let left_out = left_out.map(|places| format!("{}: {}", places.count(), listing(places.names(), "and")));
    let is_listed = matches!(problem.network.links, Links::Listed(_));
    let pieces = if is_listed { pieces(&problem.network) } else { Vec::new() };
    let notes = table.notes().iter().chain(problem.notes()).map(|note| note.text(shell).to_owned());
    let sections: [(&str, Vec<String>); 10] = [
        ("form", table.form.to_vec()),
        ("places", [vec![table.places.count().to_string()], wrapped(table)].concat()),
        ("left out", Vec::from_iter(left_out)),
        ("steps", vec![steps(table)]),
        ("rewards", vec![survey.rewards(table, shell)]),
        ("closed", vec![survey.closed_cells(table)]),
        ("edges", vec![edges(&problem.network)]),
        ("pieces", Vec::from_iter(is_listed.then(|| largest_pieces(table, &pieces)))),
        ("no edge", Vec::from_iter(lone_places(table, &pieces))),
        ("notes", notes.collect()),
    ];
    for (heading, lines) in sections {
        for (index, line) in lines.iter().enumerate() {
            writeln!(out, "{:8} {}", if index == 0 { heading } else { "" }, printable(line))?;
        }
    }
    Ok(())
}

fn names(table: &Table, places: &[usize]) -> String {
    listing(places.iter().map(|&place| table.places.name(Place(place))), "and")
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
            report_progress(problem, "inspecting", step.0)?;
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

    fn closed_cells(&self, table: &Table) -> String {
        let closed: u64 = self.closed.iter().map(|&closed| closed as u64).sum();
        if closed == 0 {
            return "none".to_owned();
        }
        let cells = table.steps() as u64 * table.places.count() as u64;
        let never_open = Vec::from_iter((0..self.closed.len()).filter(|&place| self.closed[place] == table.steps()));
        if never_open.is_empty() {
            return format!("{closed} of {cells} cells");
        }
        format!("{closed} of {cells} cells, and every step of {}", names(table, &never_open))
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
        Links::Listed(ref links) => listed_edges(links, network.longest_duration()),
    }
}

fn listed_edges(links: &[NetworkLink], longest: usize) -> String {
    let mut pairs: Vec<_> = links.iter().map(|link| (link.source, link.target)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let one_way = pairs.iter().filter(|&&(source, target)| pairs.binary_search(&(target, source)).is_err()).count();
    let dearest = links.iter().filter_map(|link| link.cost).reduce(|a, b| if b > a { b } else { a });

    let mut parts = vec![format!("{} joined both ways", counted((pairs.len() - one_way) / 2, "pair"))];
    parts.extend((one_way > 0).then(|| format!("{one_way} one way")));
    parts.extend(dearest.map(|cost| format!("costing up to {cost}")));
    parts.extend((longest > 1).then(|| format!("taking up to {longest} steps")));
    parts.join(", ")
}

/// A connected component of the graph, whichever way its edges run.
struct Piece {
    first_place: usize,
    size: usize,
}

fn largest_pieces(table: &Table, pieces: &[Piece]) -> String {
    let describe = |piece: &Piece| format!("{} places with {}", piece.size, names(table, &[piece.first_place]));
    let largest = Vec::from_iter(pieces.iter().filter(|piece| piece.size > 1).take(5).map(describe));
    if pieces.len() == 1 || largest.is_empty() {
        return pieces.len().to_string();
    }
    format!("{}: {}", pieces.len(), largest.join("; "))
}

fn lone_places(table: &Table, pieces: &[Piece]) -> Option<String> {
    let places = Vec::from_iter(pieces.iter().filter(|piece| piece.size == 1).map(|piece| piece.first_place));
    (!places.is_empty()).then(|| format!("{}: {}", places.len(), names(table, &places)))
}

/// The graph's pieces, largest first, by union-find.
fn pieces(network: &Network) -> Vec<Piece> {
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
    let all = sizes.into_iter().enumerate().map(|(first_place, size)| Piece { first_place, size });
    let mut pieces = Vec::from_iter(all.filter(|piece| piece.size > 0));
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.size));
    pieces
}
