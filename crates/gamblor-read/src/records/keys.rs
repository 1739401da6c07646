//! The labels of a file's rows, each as one integer.

use indexmap::IndexSet;

use super::data::{KeyKind, Records};
use super::time_reader::TimeReader;
use crate::cell::{Guess, Row, integer};
use crate::infer::{FileLayout, Labelling};
use crate::wording::*;

pub(super) struct Keys<'a> {
    layout: &'a FileLayout<'a>,
    keys: Vec<i64>,
    /// The labels, if they are text.
    labels: IndexSet<String>,
    times: TimeReader<'a>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(layout: &'a FileLayout, date_order: Guess) -> Result<Self> {
        Ok(Self { layout, keys: Vec::new(), labels: IndexSet::new(), times: TimeReader::new(layout, date_order)? })
    }

    pub(super) fn date_order(&self) -> &Guess {
        &self.times.date_order
    }

    /// What is wrong with a label that was not taken.
    pub(super) fn fault(&self, parts: &[&str]) -> Message {
        let expected =
            if let Labelling::Times(_) = self.layout.labelling { "a date or a time" } else { "a whole number" };
        say!("{} is not {expected}", quoted(&parts.join(" ")))
    }

    /// Adds the key of a row's label, given in its parts. Returns false if it is no label of the right kind.
    pub(super) fn push(&mut self, parts: &[&str], row: Row<'_>) -> Result<bool> {
        let record = self.keys.len();
        let key = match &self.layout.labelling {
            Labelling::Rows => Some(record as i64 + 1),
            Labelling::Counts { .. } => integer(parts[0]),
            Labelling::Text => Some(self.labels.insert_full(parts.join(" ")).0 as i64),
            Labelling::Times(timing) => {
                self.times.read(record, timing, parts, row).at(self.layout.info.at(row.line))?
            }
        };
        self.keys.extend(key);
        Ok(key.is_some())
    }

    /// The same for a label that is sure to be meant as one.
    pub(super) fn push_or_fail(&mut self, parts: &[&str], row: Row<'_>) -> Result<()> {
        if self.push(parts, row)? {
            Ok(())
        } else {
            Err(Error::input(self.fault(parts)).at(self.layout.info.at(row.line)))
        }
    }

    /// Gives the records their keys, once the whole file has been read.
    pub(super) fn finish(self, records: &mut Records) -> Result<()> {
        records.keys = self.keys;
        records.key_kind = match &self.layout.labelling {
            Labelling::Rows => KeyKind::Rows,
            &Labelling::Counts { cyclic } => KeyKind::Counts { cyclic },
            Labelling::Text => KeyKind::Text(self.labels),
            Labelling::Times(timing) => self.times.finish(records, timing)?,
        };
        Ok(())
    }
}
