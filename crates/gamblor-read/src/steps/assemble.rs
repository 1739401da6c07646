//! From records to a timeline, and from the two to a table.

use gamblor_table::{Places, Table};
use indexmap::IndexSet;

use super::timeline::Timeline;
use super::{cells, sequence, series};
use crate::records::{Borrowed, KeyKind, Records};
use crate::wording::*;
use crate::{Missing, Options};

pub(crate) fn timeline(records: &mut Records, options: &Options) -> Result<Timeline> {
    match records.key_kind {
        KeyKind::Times { .. } => series::timeline(records, options),
        _ => sequence::timeline(records, options),
    }
}

pub(crate) fn table(mut records: Records, mut timeline: Timeline, options: &Options) -> Result<Table> {
    let mut table = rewards(&mut records, &mut timeline, options)?;
    table.form = description(&records);
    let left_out: IndexSet<String> = records.left_out.into_iter().collect();
    table.places = Places::named(records.places)?.leaving_out(Places::named(left_out)?);
    table.may_be_quantities = records.are_named && options.place.is_none();
    table.long_intervals = records.long_intervals;
    table.missing_is_zero = options.missing == Some(Missing::Zero);
    table.has_ends = records.has_ends;
    table.may_have_ends = records.may_have_ends;
    table.are_places_chosen = !options.only.is_empty();
    table.doubt = records.doubt;
    table.headings = records.headings;
    table.labels = timeline.labels;
    table.horizon = timeline.horizon;
    table.shared_options = options.shared();
    table.notes = [records.notes, timeline.notes].concat();
    Ok(if timeline.has_partial_steps { table.cut_to_horizon() } else { table })
}

/// A table with no names or labels yet. A frame's own numbers are used as they are, if nothing in them changes.
fn rewards(records: &mut Records, timeline: &mut Timeline, options: &Options) -> Result<Table> {
    let is_in_order = timeline.is_plain() && records.copies.is_empty() && options.repeats.is_none();
    let is_unchanged = |Borrowed { table, rows }: &mut Borrowed| {
        is_in_order && table.steps() == rows.len() && options.missing != Some(Missing::Zero)
    };
    if let Some(borrowed) = records.borrowed.take_if(is_unchanged) {
        return Ok(borrowed.table);
    }
    records.copy_borrowed()?;
    cells::fill(records, timeline, is_in_order, options)
}

/// What kind of files they were, and what was taken for what.
fn description(records: &Records) -> Vec<String> {
    let formats: IndexSet<&str> = records.files.iter().map(|(_, info)| &*info.format).collect();
    let headings: IndexSet<&String> = records.headings.iter().collect();
    let mut lines = vec![Vec::from_iter(formats).join(" and ")];
    lines.extend(records.form.iter().cloned());
    lines.extend((!headings.is_empty()).then(|| format!("rewards from {}", listing(headings, "and"))));
    lines
}
