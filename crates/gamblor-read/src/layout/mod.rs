//! The second step: from the evidence and the options, the one layout by which a file is read.
//!
//! Only this folder knows what words mean. It finds the table among the rows (`extent`, `header`), gives each column
//! its part (`form`, `label`), settles how the labels are spelt (`labelling`) and which places stay (`choice`), and
//! last makes sure that this explains the whole file (`leftover`).

mod by_place;
mod choice;
mod crossed;
pub(crate) mod edges;
mod extent;
mod form;
mod head;
mod header;
mod label;
mod labelling;
mod leftover;
mod merged;
mod moments;
mod sieve;
mod totals;
mod words;

pub(crate) use choice::{Chosen, PlaceChoice};
pub(crate) use form::{Form, Roles};
use head::Head;
pub(crate) use labelling::{End, Labelling, Timing};
pub(crate) use merged::Merged;
pub(crate) use sieve::RowSieve;
pub(crate) use words::numbered_step;

use crate::about::{About, RowKind};
use crate::cell::{Kind, Need, RowBuf};
use crate::evidence::TypedRow;
use crate::wording::*;
use crate::{Options, PlacesIn};

pub(crate) struct FileLayout<'a> {
    pub(crate) about: &'a About,
    pub(crate) options: &'a Options,
    pub(crate) roles: Roles,
    pub(crate) labelling: Labelling,
    /// The places that head columns.
    pub(crate) places: Chosen,
    /// Each column's name, which may be empty; with no header, its number.
    pub(crate) names: Vec<String>,
    pub(crate) header: Option<RowBuf>,
    /// How many of the container's rows come before the body.
    pub(crate) body: usize,
    /// How many cells a line needs.
    width: usize,
    /// The columns that were passed over for being empty, and so must stay empty.
    unused: Vec<usize>,
    /// The first rows of the body.
    sample: Vec<RowBuf>,
    /// What to do about rows that share a label, if a column tells them apart.
    pub(crate) advice: Option<Message>,
    pub(crate) notes: Vec<Message>,
}

/// `is_one_place` says that the file is one of several, each of which is a place.
pub(crate) fn decide<'a>(
    rows: &[RowBuf],
    about: &'a About,
    options: &'a Options,
    is_one_place: bool,
) -> Result<FileLayout<'a>> {
    let lines = rows.iter().map(|row| TypedRow::new(row.row(), options)).collect::<Result<Vec<_>>>()?;
    let mut start = extent::of(&lines, about).at(&about.name)?;
    let mut notes = Vec::from_iter(header::numbered(&lines, &mut start));
    notes.extend(passed_over(&lines[..start.body], start.header));
    let head = Head::new(&lines, start, about, options).at(&about.name)?;
    let mut roles = form::roles(&head, is_one_place, &mut notes).at(&about.name)?;
    let header = start.header.map(|header| rows[header].clone());
    let unused = choice::drop_empty(&head, &mut roles);
    let places = choice::of_columns(&head, &mut roles, header.as_ref())?;
    let labelling = labelling::of(&head, &roles, &mut notes);
    let sample = head.rows.iter().take(if head.named > 10_000 { 1 } else { 20 }).map(|line| line.row.into()).collect();
    let (names, body, width, advice) = (Vec::new(), start.body, head.named.min(head.reach), None);
    let mut layout = FileLayout {
        about,
        options,
        roles,
        labelling,
        places,
        names,
        header,
        body,
        width,
        unused,
        sample,
        advice,
        notes,
    };
    leftover::check(&head, &mut layout, is_one_place).at(&about.name)?;
    layout.notes.extend((!head.is_headed).then(|| match (layout.roles.form, options.places_in) {
        (Form::Wide, None) => {
            say!("it has no header, so each column is a place; see {}", setting("places-in", PlacesIn::Rows))
        }
        _ => say!("it has no header"),
    }));
    Ok(FileLayout { names: head.names, ..layout })
}

/// The note on the titles above the header and the units below it.
fn passed_over(above: &[TypedRow], header: Option<usize>) -> Option<Message> {
    let mut others = above.iter().enumerate().filter(|&(at, line)| Some(at) != header && line.filled() > 0);
    let first = quoted(&others.next()?.1.row.excerpt());
    Some(match others.count() {
        0 => say!("passed over a row above the numbers: {first}"),
        more => say!("passed over {} rows above the numbers, from {first} on", more + 1),
    })
}

impl FileLayout<'_> {
    /// Whether the rows hold nothing but rewards.
    fn is_unlabelled(&self) -> bool {
        self.roles.label.is_empty() && self.roles.place.is_none()
    }

    /// What is wanted of each column, so that a container need not spell out its numbers and times.
    pub(crate) fn needs(&self) -> Vec<Need> {
        // In a sheet, any cell may say that its row is a total.
        let unused = if self.about.rows == RowKind::Sheet { Need::Text } else { Need::Nothing };
        let mut needs = vec![unused; self.names.len()];
        self.roles.values.iter().for_each(|&column| needs[column] = Need::Numbers);
        let Roles { label, place, form, .. } = &self.roles;
        label.iter().chain(place).chain(&self.labelling.end_column()).for_each(|&column| needs[column] = Need::Text);
        if let (Labelling::Times(_), &[only], Form::Wide | Form::Long) = (&self.labelling, &label[..], form) {
            needs[only] = Need::Times;
        }
        needs
    }

    /// The layout in words, a line for each part of it.
    pub(crate) fn description(&self) -> Vec<String> {
        let Roles { form, label, place, values } = &self.roles;
        let heading = |columns: &[usize]| listing(columns.iter().map(|&column| &self.names[column]), "and");
        let shape = if self.header.is_some() { "wide" } else { "a bare matrix" };
        let mut lines = vec![match form {
            Form::Wide => format!("{shape}, one row a step"),
            Form::ByPlace => format!("{shape}, one row a place"),
            Form::Long if place.is_some() => "long, one row a cell".to_owned(),
            Form::Long => "one file a place".to_owned(),
            Form::Crossed { .. } => "steps that run through both rows and columns".to_owned(),
        }];
        lines.extend(match label[..] {
            [] => None,
            [only] if self.names[only].is_empty() => Some("steps from its first column".to_owned()),
            _ => Some(format!("steps from {}", heading(label))),
        });
        if let Labelling::Times(timing) = &self.labelling {
            lines.extend(timing.zone.map(|offset| match offset {
                0 => "written in UTC".to_owned(),
                _ => format!("written in UTC{:+}", offset as f64 / gamblor_table::labels::calendar::HOUR as f64),
            }));
            lines.extend((timing.are_ends == Some(true)).then(|| "each labelled by its end".to_owned()));
        }
        lines.extend(self.labelling.end_column().map(|column| format!("lasting until {}", heading(&[column]))));
        let place = place.filter(|_| *form != Form::ByPlace);
        lines.extend(place.map(|place| format!("places from {}", heading(&[place]))));
        lines.extend(values.is_empty().then(|| "its rows are counted".to_owned()));
        lines
    }
}

/// Whether a cell is a word, as a name or a remark is.
fn is_text(cell: &str) -> bool {
    Kind::of(cell) == Kind::Text
}
