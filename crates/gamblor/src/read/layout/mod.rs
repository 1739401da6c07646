//! The second stage: from a file's first rows, where its table is and what each column is for.

mod by_place;
mod columns;
mod extent;
mod form;
mod label;
pub(super) mod words;

use std::collections::HashSet;

use columns::Columns;
use extent::{Extent, Line};
use form::Chooser;

use super::cell::Kind;
use super::container::{About, RowBuf, Rows};
use super::{Options, PlacesIn};
use crate::message::counted;
use crate::names::{listing, quoted};
use crate::{Error, Message, Result};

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
    let Extent { header, body } =
        extent.ok_or_else(|| Error::input("it has no rows of numbers, so the table is empty"))?;
    let names = names(header.map(|header| &lines[header]), &lines[body..], about);
    let columns = Columns::new(names.iter().map(String::as_str).collect(), header.is_some(), &lines[body..], options);
    let mut notes = Vec::from_iter(passed_over(&lines[..body], header));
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
    Ok(Layout { form, header: header.map(|header| head[header].clone()), body, unused, labels, notes, names })
}

/// The extent of a table that has a header and labels, and no value at all.
fn all_missing(lines: &[Line]) -> Option<Extent> {
    let header = lines.iter().position(|line| line.filled() > 1)?;
    lines[header + 1..]
        .iter()
        .any(|line| line.filled() > 0)
        .then_some(Extent { header: Some(header), body: header + 1 })
}

fn names(header: Option<&Line>, body: &[Line], about: &About) -> Vec<String> {
    let reach =
        |line: &Line| (0..line.row.len()).rfind(|&column| line.kind(column) != Kind::Empty).map_or(0, |last| last + 1);
    let mut data = body.iter().filter(|line| line.is_data());
    let Some(header) = header else {
        // In text the first row sets the width, so that a longer one is reported.
        let widest = data.clone().map(reach).max().unwrap_or(1);
        let width = data
            .clone()
            .next()
            .filter(|_| about.rows == Rows::Lines)
            .map_or(widest, |first| first.row.len().min(widest));
        let is_blank = |column: usize| data.clone().all(|line| line.kind(column) == Kind::Empty);
        let margin = (0..width).take_while(|&column| is_blank(column)).count();
        return (0..width)
            .map(|column| if column < margin { String::new() } else { (column - margin + 1).to_string() })
            .collect();
    };
    let mut names: Vec<String> = header.row.cells().map(str::to_owned).collect();
    // NumPy comments its header out.
    if let Some(first) = names.first_mut().filter(|first| first.starts_with('#') && first.len() > 1) {
        *first = first[1..].trim().to_owned();
    } else if names.first().is_some_and(|first| first == "#")
        && data.clone().all(|line| line.row.len() + 1 == names.len())
    {
        names.remove(0);
    }
    // R writes no name over its row names.
    let heads_labels = |name: &String| words::is_step(name) || words::is_place(name);
    let columns = Columns::new(vec![""; names.len() + 1], false, body, &Options::new());
    let row_names = match columns.kinds[0] {
        Kind::Number => {
            columns.is_index(0)
                && columns.row_count() > 1
                && (!heads_labels(&names[0]) || columns.kinds[1] != Kind::Number)
        }
        _ => !heads_labels(&names[0]),
    };
    if about.rows == Rows::Lines
        && row_names
        && data.clone().next().is_some()
        && data.all(|line| reach(line) == names.len() + 1)
    {
        names.insert(0, String::new());
    }
    names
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
