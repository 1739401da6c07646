//! What the labels are, and for times: how they are spelt, in which zone, and which end of a step they stand for.

use std::ops::Range;
use std::time::Duration;

use gamblor_table::labels::{Spelt, is_calendar_word};

use super::moments::{Moment, is_day};
use super::words::{self, HeadingSense};
use super::{Form, Head, Roles, is_text};
use crate::LabelsAt;
use crate::about::RowKind;
use crate::cell::{Kind, Spelling, hour_number, whole};
use crate::evidence::holds;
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
    /// Whether the labels are when their steps end, if that is known. Hours that do are numbered from 1.
    pub(crate) are_ends: Option<bool>,
    pub(crate) end: Option<End>,
    /// The heading over a time of day that stands apart from its date, and whether it is a word for hours.
    pub(crate) time_of_day: Option<(String, bool)>,
    /// Whether a number after the hour counts its equal parts, and not its minutes.
    pub(crate) has_parts: bool,
}

/// Where a row says when its step ends.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Column(usize, Spelling),
    /// After its beginning, in the last part of its label.
    InLabel,
}

impl Labelling {
    pub(super) fn end_column(&self) -> Option<usize> {
        if let Self::Times(Timing { end: Some(End::Column(column, _)), .. }) = self { Some(*column) } else { None }
    }
}

pub(super) fn of(head: &Head, roles: &Roles, notes: &mut Vec<Message>) -> Labelling {
    let options = head.options;
    let mut parts: Vec<(&str, Vec<&str>)> =
        roles.label.iter().map(|&column| (head.name(column), head.cells(column).collect())).collect();
    let headings = || ("", roles.values.iter().map(|&column| &*head.names[column]).collect());
    match roles.form {
        Form::ByPlace | Form::Crossed { heading_first: false } if head.is_headed => parts.push(headings()),
        Form::Crossed { heading_first: true } => parts.insert(0, headings()),
        Form::Crossed { .. } => return Labelling::Rows,
        _ => {}
    }
    let (names, cells): (Vec<&str>, Vec<Vec<&str>>) = parts.into_iter().unzip();
    let Some(first) = cells.first() else { return Labelling::Rows };
    // Every heading is a step, and so is a total that is kept, so if one of those is plain text, all labels are.
    let has_text = first.iter().any(|cell| is_text(cell) && (roles.form == Form::ByPlace || options.keeps(cell)));
    let is_index = head.about.rows == RowKind::Frame && head.about.keys.first() == roles.label.first();
    if has_text || (is_index && roles.label.first().is_some_and(|&column| head.is_number(column))) {
        return Labelling::Text;
    }
    let Some(spelling) = spelling(&cells, &names) else {
        let counts = cells.len() == 1 && numbers(first).is_some_and(|all| all.iter().all(|cell| whole(cell).is_some()));
        let cyclic = HeadingSense::of(names[0]).step && !names[0].to_lowercase().contains("step");
        return if counts { Labelling::Counts { cyclic } } else { Labelling::Text };
    };
    let (width, is_crossed) = (spelling.width(), matches!(roles.form, Form::Crossed { .. }));
    let is_daily = || first.iter().filter_map(|cell| spelling.time(cell)).all(|time| is_day(&time));
    if is_crossed && names.len() > width && width != 3 && (width == 2 || !is_daily()) {
        return Labelling::Text;
    }
    let said: Vec<bool> = names.iter().filter_map(|name| words::says_end(name)).collect();
    let hours = cells.get(width).into_iter().flatten();
    let is_named_from_1 = (is_crossed || hours.clone().any(|hour| whole(hour).is_none()))
        && hours.filter(|hour| Spelt::parse(hour).is_none()).filter_map(|hour| hour_number(hour)).min() == Some(1);
    let end = end(head, roles, &cells);
    let says_end = said.contains(&true) && !said.contains(&false) && end.is_none();
    if let Some(name) = names.iter().find(|name| words::says_end(name) == Some(true))
        && says_end
        && options.labels.is_none()
    {
        let cure = setting("labels", LabelsAt::Start);
        notes.push(say!("\"{name}\" is taken for when each step ends; if it begins then, give {}", cure));
    }
    notes.extend(match spelling {
        Spelling::Epoch(unit) => {
            Some(say!("the labels are taken as times in UTC, counted in units of {unit:?} since 1970"))
        }
        Spelling::Serial => Some("the labels are taken as a spreadsheet's dates, counted in days since 1900".into()),
        _ => None,
    });
    let is_minute = |cell: &&str| whole(cell).is_none_or(|number| number % 5 == 0);
    let has_minutes = |cells: &Vec<&str>| {
        HeadingSense::of(names[width + 1]).part == Some(4) || cells.contains(&"0") || cells.iter().all(is_minute)
    };
    let stated = options.labels.map(|labels| labels == LabelsAt::End && end.is_none());
    let is_hours = |name: &str| name.is_empty() || HeadingSense::of(name).hour || HeadingSense::of(name).date;
    Labelling::Times(Timing {
        spelling,
        zone: names.iter().find_map(|name| words::offset(name)).or(spelling.zone()),
        are_ends: stated.or((says_end || is_named_from_1).then_some(true)),
        end,
        time_of_day: names.get(width).map(|&name| (name.to_owned(), is_hours(name))),
        has_parts: cells.get(width + 1).is_some_and(|cells| !has_minutes(cells)),
    })
}

fn end(head: &Head, roles: &Roles, cells: &[Vec<&str>]) -> Option<End> {
    let last = cells.last().filter(|_| matches!(roles.form, Form::Wide | Form::Long))?;
    if last.first().is_some_and(|cell| Spelt::range(cell).is_some()) {
        return Some(End::InLabel);
    }
    let start = Moment::of(head, *roles.label.last()?)?;
    let others =
        head.used().filter(|column| roles.values.binary_search(column).is_err() && !roles.label.contains(column));
    let mut ends = others.take(64).filter_map(|column| Moment::of(head, column));
    let end = ends.find(|end| start.is_ended_by(end, head) && start.is_zoned == end.is_zoned)?;
    Some(End::Column(end.column, end.spelling))
}

/// The cells that are numbers, if most are.
fn numbers<'a>(cells: &[&'a str]) -> Option<Vec<&'a str>> {
    let numbers: Vec<&str> = cells.iter().copied().filter(|cell| Kind::of(cell) == Kind::Number).collect();
    let others = cells.iter().filter(|cell| matches!(Kind::of(cell), Kind::Text | Kind::Garbled)).count();
    (numbers.len() * 2 > others).then_some(numbers)
}

/// How labels spell times, if they do, from some cells of each column that has a part in them.
pub(super) fn spelling(cells: &[Vec<&str>], names: &[&str]) -> Option<Spelling> {
    let is_timed = holds(cells[0].iter().map(|cell| Kind::of(cell))) == Kind::Time;
    if is_timed || cells[0].first().is_some_and(|cell| has_iso_shape(cell)) {
        return Some(Spelling::Words);
    }
    let (numbers, name, says) = (numbers(&cells[0])?, names[0], HeadingSense::of(names[0]));
    let within =
        |range: Range<f64>| numbers.iter().all(|cell| cell.replace(',', ".").parse().is_ok_and(|n| range.contains(&n)));
    let is_month = |cell: &&str| whole(cell).map_or(is_calendar_word(cell), |month| (1..=12).contains(&month));
    // The first weeks or days of a year look like months.
    let may_be_months = |says: HeadingSense| !says.step || says.part == Some(1);
    let has_months =
        cells.get(1).is_some_and(|cells| cells.iter().all(is_month) && may_be_months(HeadingSense::of(names[1])));
    if says.part == Some(0) && within(1000.0..3000.0) && has_months {
        return Some(Spelling::Parts(cells.len().min(3)));
    }
    if says.part.is_none() && says.step && !says.date {
        return None;
    }
    let are_whole = numbers.iter().all(|cell| whole(cell).is_some());
    // Seconds under `time` may be as many as a spreadsheet's days, but seldom have a fraction.
    let may_be_days =
        name.is_empty() || name.to_lowercase().starts_with("da") || ((says.date || says.mentions_time) && !are_whole);
    let per_second = [1e0, 1e3, 1e6, 1e9].into_iter().find(|per_second| within(1e8 * per_second..1e10 * per_second));
    if numbers.iter().all(|cell| Spelling::Digits.time(cell).is_some()) {
        Some(Spelling::Digits)
    } else if may_be_days && within(25_569.0..60_000.0) {
        Some(Spelling::Serial)
    } else {
        per_second.filter(|_| are_whole).map(|count| Spelling::Epoch(Duration::from_nanos((1e9 / count) as u64)))
    }
}

/// Whether a label is meant for a date such as `2024-03-11`, though it may be none, or be beyond the calendar.
fn has_iso_shape(cell: &str) -> bool {
    let parts = cell.trim_start_matches(['+', '-']).split(['-', ' ', 'T']).take(3);
    let lengths: Vec<usize> =
        parts.filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).map(str::len).collect();
    matches!(lengths[..], [year, 2, 2] if year >= 4)
}
