//! The third stage: a table's body as typed numbers and times, in the order of the file.
//!
//! The decimal mark and the order of dates are guessed as the rows stream by. If a row overturns a guess on which
//! earlier ones were read, the file is read again, which can happen once for each.

mod body;
mod choice;
mod day_parts;
mod keys;
mod merged;
mod naming;
mod numbers;
mod several;
mod short_years;
mod sieve;
mod spelling;
mod sums;

use std::ops::ControlFlow;

use body::Body;
use indexmap::IndexSet;
pub(super) use keys::{Keys, Scale};
pub(super) use numbers::Numbers;

use super::container::{About, Container};
use super::layout::{self, Layout};
use super::{Options, limits, selection};
use gamblor_table::{Message, Result};

/// What a file holds. A *record* is one label with the values that it has: a row of a wide or a long table, or a
/// column of a table that has one row a place.
pub(super) struct Records {
    pub(super) keys: Keys,
    pub(super) shape: Shape,
    pub(super) values: Numbers,
    /// The values that are infinite, by index, and whether each is positive. They are closed in `values`.
    pub(super) infinite: Vec<(usize, bool)>,
    pub(super) places: Vec<String>,
    /// The places that are in the file and will not be in the table.
    pub(super) left_out: Vec<String>,
    /// Whether the places have been chosen, as those that head columns are before their values are read.
    pub(super) chosen: bool,
    /// Each record's line.
    pub(super) lines: Vec<u32>,
    /// Each file, and its first record.
    pub(super) files: Vec<(usize, About)>,
    /// How the file was understood, for `inspect`.
    pub(super) form: String,
    /// The headings of the columns of rewards, where each file has one.
    pub(super) headings: IndexSet<String>,
    /// What to do about records that share a cell, if a column tells them apart.
    pub(super) advice: Option<Message>,
    pub(super) notes: Vec<Message>,
}

/// Which values belong to a record.
pub(super) enum Shape {
    /// One for each place, record by record.
    Wide,
    /// One for each place, place by place. The places' rows are listed, as some are left out.
    ByPlace(Vec<usize>),
    /// One, at the place that is listed for it: [`NO_PLACE`] if that is left out.
    Long(Vec<u32>),
}

pub(super) const NO_PLACE: u32 = u32::MAX;

impl Records {
    pub(super) fn count(&self) -> usize {
        self.keys.keys.len()
    }

    /// A record's places, each with the index of its value.
    pub(super) fn cells(&self, record: usize) -> impl Iterator<Item = (usize, usize)> {
        let places = match &self.shape {
            Shape::Long(places) if places[record] == NO_PLACE => 0..0,
            Shape::Long(places) => places[record] as usize..places[record] as usize + 1,
            _ => 0..self.places.len(),
        };
        places.map(move |place| match &self.shape {
            Shape::Wide => (place, record * self.places.len() + place),
            Shape::ByPlace(rows) => (place, rows[place] * self.count() + record),
            Shape::Long(_) => (place, record),
        })
    }

    /// Where a record is, such as `prices.csv, line 7`.
    pub(super) fn at(&self, record: usize) -> String {
        let (_, about) = &self.files[self.files.partition_point(|&(first, _)| first <= record) - 1];
        about.at(self.lines[record].into())
    }
}

/// Reads one file. `place` is its name if it turns out to be one place, and `one_of_several` says that it must.
pub(super) fn file(container: &dyn Container, options: &Options, place: &str, one_of_several: bool) -> Result<Records> {
    let about = container.about();
    let layout = find_layout(container, options, one_of_several)?;
    let columns = naming::Columns::new(&layout, about, options)?;
    let mut known = None;
    loop {
        let mut body = Body::new(&layout, &columns.values, about, options, known)?;
        let mut above = layout.body;
        container.rows(&mut |row| {
            match above.checked_sub(1) {
                Some(fewer) => above = fewer,
                None => body.push(row)?,
            }
            Ok(if body.overturned().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        known = body.overturned();
        if known.is_none() {
            let records = naming::finish(body.finish()?, &layout, columns, place);
            if !one_of_several {
                check_keep(&records, &layout, options)?;
            }
            return Ok(records);
        }
    }
}

fn find_layout(container: &dyn Container, options: &Options, one_of_several: bool) -> Result<Layout> {
    let head = container.head()?;
    // A column's name is held several times over before it is a place's.
    let columns = head.iter().map(|row| row.row().len() as u64).max().unwrap_or(0);
    limits::afford(&options.resources, columns * 250)
        .and_then(|()| layout::find(&head, container.about(), options, one_of_several))
        .map_err(|error| error.at(&container.about().name))
}

/// Refuses a name in `keep` that no row or column has.
fn check_keep(records: &Records, layout: &Layout, options: &Options) -> Result<()> {
    let labels = if let Scale::Text(labels) = &records.keys.scale { Some(labels) } else { None };
    let names =
        || layout.names.iter().chain(&records.places).chain(&records.left_out).chain(labels.into_iter().flatten());
    options.keep.iter().try_for_each(|wanted| {
        selection::all("keep", "row or column", wanted, &names().map(String::as_str).collect::<Vec<_>>()).map(drop)
    })
}
