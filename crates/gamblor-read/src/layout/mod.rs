//! The second stage: from a file's first rows, where its table is and what each column is for.

mod by_place;
mod columns;
mod doubts;
mod evidence;
mod extent;
mod form;
mod header;
mod label;
mod totals;
pub(super) mod words;

use std::collections::HashSet;

use columns::Columns;
use extent::{Extent, Line};
use form::Chooser;

use super::cell::Kind;
use super::container::{About, RowBuf, Rows};
use super::{Options, PlacesIn};
use gamblor_table::message::counted;
use gamblor_table::names::{listing, quoted};
use gamblor_table::{Error, Message, Result};

const SAMPLE_CELLS: usize = 1 << 16;

/// What the columns of a table are for. `label` is the columns that together label a step, if any do.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One row a step.
    Wide { label: Vec<usize>, places: Vec<usize> },
    /// One row a place.
    ByPlace { names: Option<usize>, steps: Vec<usize> },
    /// One row a cell. With no `place` the file is one place, and with no `value` its rows are counted.
    Long { label: Vec<usize>, place: Option<usize>, value: Option<usize> },
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) form: Form,
    /// Each column's name, which may be empty; with no header, its number.
    pub(super) names: Vec<String>,
    pub(super) header: Option<RowBuf>,
    /// How many of the container's rows come before the body.
    pub(super) body: usize,
    /// The columns that have neither a name nor, in the head, a value.
    pub(super) unused: Vec<usize>,
    /// The first labels' cells, for each column that has a part in them.
    pub(super) labels: Vec<Vec<String>>,
    /// The first rows of the body.
    pub(super) sample: Vec<RowBuf>,
    /// What to do about rows that share a label, if a column tells them apart.
    pub(super) advice: Option<Message>,
    pub(super) notes: Vec<Message>,
}

impl Layout {
    /// Whether the rows hold nothing but rewards.
    pub(super) fn is_unlabelled(&self) -> bool {
        self.labels.is_empty() && !matches!(self.form, Form::ByPlace { names: Some(_), .. })
    }
}

pub(super) fn find(head: &[RowBuf], about: &About, options: &Options, one_of_several: bool) -> Result<Layout> {
    let lines: Vec<Line> = head.iter().map(|row| Line::new(row.row())).collect();
    let extent = match about.rows {
        _ if lines.iter().all(|line| line.filled() == 0) => return Err(Error::input("the file is empty")),
        Rows::Records => Some(Extent { header: Some(0), body: 1 }).filter(|_| lines.len() > 1),
        _ => extent::find(&lines).or_else(|| all_missing(&lines)),
    };
    let mut extent = extent.ok_or_else(|| Error::input("it has no rows of numbers, so the table is empty"))?;
    let mut notes = Vec::from_iter(header::numbered(&lines, &mut extent));
    let Extent { header, body } = extent;
    let mut names = header::names(header.map(|header| &lines[header]), &lines[body..], about);
    if let Some(header) = header {
        header::mark_total(&mut names, &lines[..body], header);
    }
    let columns = Columns::new(names.iter().map(String::as_str).collect(), header.is_some(), &lines[body..], options);
    notes.extend(passed_over(&lines[..body], header));
    let form = Chooser { columns: &columns, options, one_of_several, notes: &mut notes }.form()?;
    notes.extend(left_out(&form, &columns, options));
    if header.is_none() {
        notes.push(Message::new(|shell| match form {
            Form::Wide { .. } if options.places_in.is_none() => {
                format!(
                    "it has no header, so each column is a place; see {}",
                    shell.setting("places-in", PlacesIn::Rows)
                )
            }
            _ => "it has no header".to_owned(),
        }));
    }
    let labels = match &form {
        Form::Wide { label, .. } | Form::Long { label, .. } => {
            label.iter().map(|&column| columns.cells(column).map(str::to_owned).collect()).collect()
        }
        Form::ByPlace { .. } => Vec::new(),
    };
    let unused =
        (0..names.len()).filter(|&column| columns.kinds[column] == Kind::Empty && names[column].is_empty()).collect();
    let advice = doubts::distinguishing(&columns, &form);
    // Combining is what was asked for, unless that column is combined too, or is the places of several files.
    let is_suspect = matches!(form, Form::Wide { .. }) || (one_of_several && options.place.is_none());
    notes.extend(advice.clone().filter(|_| options.repeats.is_some() && is_suspect));
    let data = lines[body..].iter().filter(|line| line.is_data());
    let sample = data.take(SAMPLE_CELLS / names.len().max(1) + 1).map(|line| line.row.into()).collect();
    let header = header.map(|header| head[header].clone());
    Ok(Layout { form, header, body, unused, labels, sample, advice, notes, names })
}

/// The extent of a table that has a header and labels, and no value at all.
fn all_missing(lines: &[Line]) -> Option<Extent> {
    let header = lines.iter().position(|line| line.filled() > 1)?;
    lines[header + 1..]
        .iter()
        .any(|line| line.filled() > 0)
        .then_some(Extent { header: Some(header), body: header + 1 })
}

/// The note on the titles above the header and the units below it.
fn passed_over(above: &[Line], header: Option<usize>) -> Option<Message> {
    let mut others = above.iter().enumerate().filter(|&(at, line)| Some(at) != header && line.filled() > 0);
    let first = quoted(&others.next()?.1.row.filled().take(4).collect::<Vec<_>>().join(" "));
    Some(match others.count() {
        0 => format!("passed over a row above the numbers: {first}").into(),
        more => format!("passed over {} rows above the numbers, from {first} on", more + 1).into(),
    })
}

/// The note on the columns that play no part.
fn left_out(form: &Form, columns: &Columns, options: &Options) -> Option<Message> {
    let used: HashSet<usize> = match form {
        // Whoever names the column of rewards knows that the rest are not.
        Form::Long { place, .. }
            if options.value.is_some() && (place.is_some() || !columns.kinds.contains(&Kind::Text)) =>
        {
            return None;
        }
        Form::Long { label, place, value } => label.iter().chain(place).chain(value).copied().collect(),
        Form::Wide { label, places } => label.iter().chain(places).copied().collect(),
        Form::ByPlace { names, steps } => names.iter().chain(steps).copied().collect(),
    };
    let others: Vec<usize> = columns.used().filter(|column| !used.contains(column)).collect();
    let (unnamed, named): (Vec<usize>, Vec<usize>) =
        others.iter().partition(|&&column| columns.names[column].is_empty());
    let names = listing(named.iter().map(|&column| columns.names[column]), "and");
    let mut parts = Vec::from_iter(
        (!named.is_empty()).then(|| format!("the column{} {names}", if named.len() > 1 { "s" } else { "" })),
    );
    parts.extend((!unnamed.is_empty()).then(|| format!("{} with no name", counted(unnamed.len(), "column"))));
    let holds = |kind| named.iter().any(|&column| columns.kinds[column] == kind);
    (!others.is_empty()).then(|| {
        Message::new(|shell| {
            let hint = match form {
                Form::Long { place: None, .. } if holds(Kind::Text) => format!("; see {}", shell.option("place")),
                Form::Wide { places, .. } if places.len() == 1 && holds(Kind::Text) => {
                    format!("; see {}", shell.option("place"))
                }
                Form::Wide { .. } | Form::ByPlace { .. } if holds(Kind::Number) => {
                    format!("; see {}", shell.option("keep"))
                }
                _ => String::new(),
            };
            format!("passed over {}{hint}", parts.join(", and "))
        })
    })
}
