//! What the labels are, and for times: how they are spelt, in which zone, and which end of a step they stand for.

use gamblor_table::labels::Spelt;

use super::head::Head;
use super::roles::{Form, Roles};
use super::time_column::{TimeColumn, is_day};
use super::time_spelling::{self, LabelPart};
use super::words::{self, HeadingMeaning, TimePart};
use crate::LabelsAt;
use crate::cell::{Spelling, hour_number, integer, is_text};
use crate::file_info::RowKind;
use crate::wording::*;

pub(crate) enum Labelling {
    /// There are no labels.
    Rows,
    /// Whole numbers. `cyclic` ones may start again, as hours do.
    Counts {
        cyclic: bool,
    },
    Text,
    Times(Timing),
}

pub(crate) struct Timing {
    pub(crate) spelling: Spelling,
    /// The offset from UTC, in ticks, of the times that state none.
    pub(crate) zone: Option<i64>,
    /// Whether the labels are when their steps end, if that is known. Hours that are ends are numbered from 1.
    pub(crate) are_ends: Option<bool>,
    /// Whether nothing but the times themselves can show which end of their steps they are.
    pub(crate) is_unstated: bool,
    /// The heading of a meter's register, if each reward is what that has gained by the time on its row.
    pub(crate) register: Option<String>,
    pub(crate) end: Option<End>,
    /// Present if the time of day stands apart from the date.
    pub(crate) time_of_day: Option<TimeOfDay>,
    /// Whether a number after the hour counts its equal parts, and not its minutes.
    pub(crate) has_parts: bool,
}

pub(crate) struct TimeOfDay {
    pub(crate) heading: String,
    /// Whether the heading leaves no doubt that its numbers are hours.
    pub(crate) is_named_hours: bool,
}

/// Where a row says when its step ends.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Column(usize, Spelling),
    /// In the last part of its label, as in `17:00 - 18:00`.
    InLabel,
}

impl Labelling {
    pub(super) fn end_column(&self) -> Option<usize> {
        if let Self::Times(Timing { end: Some(End::Column(column, _)), .. }) = self { Some(*column) } else { None }
    }
}

pub(super) fn infer(head: &Head, roles: &Roles, notes: &mut Vec<Message>) -> Labelling {
    let parts = label_parts(head, roles);
    let Some(first) = parts.first() else { return Labelling::Rows };
    if must_be_text(head, roles, first) {
        return Labelling::Text;
    }
    match time_spelling::infer(&parts) {
        Some(spelling) if has_two_times_of_day(roles, &parts, spelling) => Labelling::Text,
        Some(spelling) => Labelling::Times(timing(head, roles, &parts, spelling, notes)),
        None if parts.len() == 1 && holds_integers(first) => {
            let cyclic = HeadingMeaning::of(first.heading).step && !first.heading.to_lowercase().contains("step");
            Labelling::Counts { cyclic }
        }
        None => Labelling::Text,
    }
}

/// The columns of labels, and the header too where it labels steps. There are none if the steps have no labels.
fn label_parts<'a>(head: &'a Head, roles: &Roles) -> Vec<LabelPart<'a>> {
    let mut parts: Vec<LabelPart> = roles.label.iter().map(|&column| LabelPart::of_column(head, column)).collect();
    let header = || LabelPart { heading: "", cells: roles.values.iter().map(|&column| &*head.names[column]).collect() };
    match roles.form {
        Form::ByPlace | Form::Crossed { heading_first: false } if head.has_header => parts.push(header()),
        Form::Crossed { heading_first: true } => parts.insert(0, header()),
        Form::Crossed { .. } => parts.clear(),
        _ => {}
    }
    parts
}

fn must_be_text(head: &Head, roles: &Roles, first: &LabelPart) -> bool {
    // A heading is sure to be a step, and so is a total that is kept. If one of those is text, all labels are.
    let is_sure_step = |cell: &str| roles.form == Form::ByPlace || head.options.keeps(cell);
    let has_text = first.cells.iter().any(|cell| is_text(cell) && is_sure_step(cell));
    // A frame's index of numbers keeps its order, so it is not read as counts.
    let is_index = head.info.rows == RowKind::Frame && head.info.keys.first() == roles.label.first();
    has_text || (is_index && roles.label.first().is_some_and(|&column| head.is_number(column)))
}

fn holds_integers(part: &LabelPart) -> bool {
    part.numbers().is_some_and(|numbers| numbers.iter().all(|cell| integer(cell).is_some()))
}

/// Whether a crossed table would add a time of day to labels that are not days, and so are no dates to add it to.
fn has_two_times_of_day(roles: &Roles, parts: &[LabelPart], spelling: Spelling) -> bool {
    let are_days = || match spelling {
        Spelling::Parts(count) => count == 3,
        _ => parts[0].cells.iter().filter_map(|cell| spelling.time(cell)).all(|time| is_day(&time)),
    };
    matches!(roles.form, Form::Crossed { .. }) && parts.len() > spelling.width() && !are_days()
}

fn timing(head: &Head, roles: &Roles, parts: &[LabelPart], spelling: Spelling, notes: &mut Vec<Message>) -> Timing {
    let hours = parts.get(spelling.width());
    let after_hours = parts.get(spelling.width() + 1);
    let end = find_end(head, roles, parts);
    let end_heading = heading_that_says_end(parts).filter(|_| end.is_none());
    if let (Some(heading), None) = (end_heading, head.options.labels) {
        let remedy = setting("labels", LabelsAt::Start);
        notes.push(say!("\"{heading}\" is taken for when each step ends; if it begins then, give {}", remedy));
    }
    notes.extend(note_on_spelling(spelling));
    let stated_ends = head.options.labels.map(|labels| labels == LabelsAt::End && end.is_none());
    let seem_ends = end_heading.is_some() || hours.is_some_and(|hours| are_named_from_1(hours, roles.form));
    let says_start = parts.iter().any(|part| words::bound(part.heading) == Some(LabelsAt::Start));
    Timing {
        spelling,
        zone: parts.iter().find_map(|part| words::offset(part.heading)).or(spelling.zone()),
        are_ends: stated_ends.or(seem_ends.then_some(true)),
        is_unstated: stated_ends.is_none() && !seem_ends && end.is_none() && !says_start,
        register: register(head, roles).map(|column| head.names[column].clone()),
        end,
        time_of_day: hours.map(|LabelPart { heading, .. }| {
            let meaning = HeadingMeaning::of(heading);
            TimeOfDay {
                heading: (*heading).to_owned(),
                is_named_hours: heading.is_empty() || meaning.hour || meaning.date,
            }
        }),
        has_parts: after_hours.is_some_and(|part| !holds_minutes(part)),
    }
}

/// A running total is no register: it begins at the first reward, whichever end of their steps the times are.
fn register(head: &Head, roles: &Roles) -> Option<usize> {
    let &[value] = &roles.values[..] else { return None };
    let first = head.rows.first()?.row;
    let is_running_total = |column: usize| first.cell(column) == first.cell(value) && first.cell(value) != "0";
    let mut others = head.used().filter(|&column| column != value && head.is_number(column)).take(64);
    others.find(|&column| !is_running_total(column) && head.holds_gains_of(value, column))
}

/// The first heading that says `end`, unless another says `start`.
fn heading_that_says_end<'a>(parts: &[LabelPart<'a>]) -> Option<&'a str> {
    let saying = |bound| parts.iter().map(|part| part.heading).find(|heading| words::bound(heading) == Some(bound));
    saying(LabelsAt::End).filter(|_| saying(LabelsAt::Start).is_none())
}

/// Whether hours are headings or names such as `Hour01`, and the least is 1.
fn are_named_from_1(hours: &LabelPart, form: Form) -> bool {
    let are_names = matches!(form, Form::Crossed { .. }) || hours.cells.iter().any(|hour| integer(hour).is_none());
    let numbers = hours.cells.iter().filter(|hour| Spelt::parse(hour).is_none()).filter_map(|hour| hour_number(hour));
    are_names && numbers.min() == Some(1)
}

fn holds_minutes(part: &LabelPart) -> bool {
    let is_round = |cell: &&str| integer(cell).is_none_or(|number| number % 5 == 0);
    HeadingMeaning::of(part.heading).part == Some(TimePart::Minute)
        || part.cells.contains(&"0")
        || part.cells.iter().all(is_round)
}

fn note_on_spelling(spelling: Spelling) -> Option<Message> {
    match spelling {
        Spelling::Epoch(unit) => {
            Some(say!("the labels are taken as times in UTC, counted in units of {unit:?} since 1970"))
        }
        Spelling::Serial => Some("the labels are taken as a spreadsheet's dates, counted in days since 1900".into()),
        _ => None,
    }
}

fn find_end(head: &Head, roles: &Roles, parts: &[LabelPart]) -> Option<End> {
    let last = parts.last().filter(|_| matches!(roles.form, Form::Wide | Form::Long))?;
    if last.cells.first().is_some_and(|cell| Spelt::range(cell).is_some()) {
        return Some(End::InLabel);
    }
    let start = TimeColumn::of(head, *roles.label.last()?)?;
    let others = head.used().filter(|&column| !roles.is_value(column) && !roles.label.contains(&column));
    let others = others.filter(|&column| !head.is_of_other_table(column, start.column));
    let mut candidates = others.take(64).filter_map(|column| TimeColumn::of(head, column));
    let end = candidates.find(|end| start.is_ended_by(end, head) && start.has_zone == end.has_zone)?;
    Some(End::Column(end.column, end.spelling))
}
