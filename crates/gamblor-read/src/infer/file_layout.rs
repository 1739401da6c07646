//! Everything that is decided about a file before its body is read.

use std::collections::BTreeSet;

use gamblor_table::labels::calendar::HOUR;

use super::labelling::Labelling;
use super::place_choice::ColumnPlaces;
use super::roles::{Form, Roles};
use super::unit_fields::UnitField;
use crate::cell::{Need, RowBuf};
use crate::file_info::{FileInfo, RowKind};
use crate::wording::*;
use crate::{Options, selection};

pub(crate) struct FileLayout<'a> {
    pub(crate) info: &'a FileInfo,
    pub(crate) options: &'a Options,
    pub(crate) roles: Roles,
    pub(crate) labelling: Labelling,
    pub(crate) places: ColumnPlaces,
    /// For each column of rewards, where its unit is stated apart from its heading. Empty if that is nowhere.
    pub(crate) units: Vec<Vec<UnitField>>,
    /// Each column's name, which may be empty; with no header, its number.
    pub(crate) names: Vec<String>,
    pub(crate) header: Option<RowBuf>,
    /// How many of the container's rows come before the body.
    pub(crate) body: usize,
    /// How many cells a line needs.
    pub(super) width: usize,
    /// The columns that were passed over for being empty, and so must stay empty.
    pub(super) unused: Vec<usize>,
    /// The first rows of the body.
    pub(super) sample: Vec<RowBuf>,
    /// Whether the column of places has only one name in the first rows, and no heading that says what it is.
    pub(crate) place_may_be_remark: bool,
    /// What to do about rows that share a label, if a column tells them apart.
    pub(crate) advice: Option<Message>,
    pub(crate) notes: Vec<Message>,
}

impl FileLayout<'_> {
    /// What is needed of each column, so that a container does not turn its numbers and times into text for nothing.
    pub(crate) fn needs(&self) -> Vec<Need> {
        let Roles { form, label, place, values } = &self.roles;
        // In a sheet, any cell may say that its row is a total.
        let unused = if self.info.rows == RowKind::Sheet { Need::Text } else { Need::Nothing };
        let mut needs = vec![unused; self.names.len()];
        for &column in values {
            needs[column] = Need::Numbers;
        }
        for &column in label.iter().chain(place).chain(&self.labelling.end_column()).chain(&self.unit_columns()) {
            needs[column] = Need::Text;
        }
        if let (Labelling::Times(_), &[only], Form::Wide | Form::Long) = (&self.labelling, &label[..], form) {
            needs[only] = Need::Times;
        }
        needs
    }

    /// The columns that state the units of rewards.
    pub(crate) fn unit_columns(&self) -> Vec<usize> {
        let column = |field: &UnitField| if let UnitField::Column(column) = field { Some(*column) } else { None };
        Vec::from_iter(self.units.iter().flatten().filter_map(column).collect::<BTreeSet<_>>())
    }

    /// What an option is to call a column.
    pub(crate) fn reference(&self, column: usize) -> String {
        selection::reference(column, &self.names)
    }

    /// The layout in words, a line for each part of it.
    pub(crate) fn description(&self) -> Vec<String> {
        let Roles { form, label, place, values } = &self.roles;
        let headings = |columns: &[usize]| listing(columns.iter().map(|&column| &self.names[column]), "and");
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
            _ => Some(format!("steps from {}", headings(label))),
        });
        if let Labelling::Times(timing) = &self.labelling {
            lines.extend(timing.zone.map(|offset| match offset {
                0 => "written in UTC".to_owned(),
                _ => format!("written in UTC{:+}", offset as f64 / HOUR as f64),
            }));
            lines.extend((timing.are_ends == Some(true)).then(|| "each labelled by its end".to_owned()));
        }
        lines.extend(self.labelling.end_column().map(|column| format!("lasting until {}", headings(&[column]))));
        let place = place.filter(|_| *form != Form::ByPlace);
        lines.extend(place.map(|place| format!("places from {}", headings(&[place]))));
        lines.extend(values.is_empty().then(|| "its rows are counted".to_owned()));
        lines
    }
}
