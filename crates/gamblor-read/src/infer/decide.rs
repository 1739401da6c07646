//! The steps from a file's first rows to its layout.

use super::file_layout::FileLayout;
use super::head::Head;
use super::roles::Form;
use super::table_start::TableStart;
use super::{form, header, labelling, place_choice, unit_fields, validate};
use crate::cell::RowBuf;
use crate::evidence::TypedRow;
use crate::file_info::FileInfo;
use crate::wording::*;
use crate::{Options, PlacesIn};

/// The layout of a file that begins with these rows. `is_one_place` says that it is one of several files, each of which
/// is a place.
pub(crate) fn layout<'a>(
    rows: &[RowBuf],
    info: &'a FileInfo,
    options: &'a Options,
    is_one_place: bool,
) -> Result<FileLayout<'a>> {
    let lines = rows.iter().map(|row| TypedRow::new(row.row(), options)).collect::<Result<Vec<_>>>()?;

    // Where is the table?
    let mut start = TableStart::find(&lines, info).at(&info.name)?;
    let mut notes = Vec::from_iter(header::take_numbered(&lines, &mut start));
    notes.extend(note_on_rows_above(&lines, start));
    let header = start.header.map(|header| rows[header].clone());
    let head = Head::new(&lines, start, info, options).at(&info.name)?;

    // What is each column for?
    let mut roles = form::roles(&head, is_one_place, &mut notes).at(&info.name)?;
    let unused = place_choice::drop_empty(&head, &mut roles);
    let places = place_choice::of_columns(&head, &mut roles, header.as_ref())?;
    let labelling = labelling::infer(&head, &roles, &mut notes);
    let under_header = &lines[start.header.map_or(start.body, |header| header + 1)..start.body];
    let units = unit_fields::find(&head, &roles, under_header);

    let is_guessed = |column: usize| options.place.is_none() && !options.selects() && head.is_constant(column);
    let is_named = |column: usize| head.meanings[column].place || head.meanings[column].code;
    let place_may_be_remark = roles.place.is_some_and(|column| is_guessed(column) && !is_named(column));

    let sample_size = if head.named_width > 10_000 { 1 } else { 20 };
    let mut layout = FileLayout {
        info,
        options,
        roles,
        labelling,
        places,
        units,
        names: Vec::new(),
        header,
        body: start.body,
        width: head.named_width.min(head.body_width),
        unused,
        sample: head.rows.iter().take(sample_size).map(|line| line.row.into()).collect(),
        place_may_be_remark,
        advice: None,
        notes,
    };

    // Does that explain the whole file?
    validate::check(&head, &mut layout, is_one_place).at(&info.name)?;
    if !head.has_header {
        layout.notes.push(note_on_no_header(layout.roles.form, options));
    }
    layout.names = head.names;
    Ok(layout)
}

/// The note on the titles above the header and the units below it.
fn note_on_rows_above(lines: &[TypedRow], start: TableStart) -> Option<Message> {
    let mut others = (0..start.body).filter(|&at| Some(at) != start.header && lines[at].filled() > 0);
    let first = quoted(&lines[others.next()?].row.excerpt());
    Some(match others.count() {
        0 => say!("passed over a row above the numbers: {first}"),
        more => say!("passed over {} rows above the numbers, from {first} on", more + 1),
    })
}

fn note_on_no_header(form: Form, options: &Options) -> Message {
    if form == Form::Wide && options.places_in.is_none() {
        say!("it has no header, so each column is a place; see {}", setting("places-in", PlacesIn::Rows))
    } else {
        say!("it has no header")
    }
}
