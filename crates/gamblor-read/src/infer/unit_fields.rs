//! Units that a file states apart from its headings: in a column such as `unit`, in a row under the header, or in a
//! field beside a JSON list. Each becomes a part of the heading of the rewards that it is about.

use gamblor_table::shown_unit::ShownUnit;
use gamblor_table::units::{Currency, Rate, Unit};

use super::head::Head;
use super::roles::Roles;
use super::value_columns::holds_rewards;
use super::words::{is_listed, pieces};
use crate::evidence::TypedRow;

const UNIT_WORDS: &str = "unit units uom currency einheit währung";
/// In `unit_of_measurement` the other words say nothing more. In `price_unit` they say whose unit it is.
const FILLERS: &str = "of measure measurement code name value reading native";

/// Where a unit is stated.
#[derive(Clone, PartialEq)]
pub(crate) enum UnitField {
    Column(usize),
    Fixed(String),
}

/// For each column of rewards, the fields that state its unit. Empty if there are none at all.
pub(super) fn find(head: &Head, roles: &Roles, under_header: &[TypedRow]) -> Vec<Vec<UnitField>> {
    let columns = head.used().filter(|&column| Some(column) != roles.place).filter_map(|at| Field::of_column(head, at));
    let beside = head.info.beside.iter().filter(|(key, text)| names_a_unit(key) && ShownUnit::of_cell(text).is_some());
    let beside = beside.map(|(key, text)| Field { name: key, example: text, source: UnitField::Fixed(text.clone()) });
    let fields: Vec<Field> = columns.take(64).chain(beside).collect();
    if fields.is_empty() && under_header.is_empty() {
        return Vec::new();
    }
    let varies = |&column: &usize| holds_rewards(head, column, &roles.label) && !head.is_constant(column);
    let varying: Vec<usize> = head.used().filter(|&column| head.is_number(column)).filter(varies).take(2).collect();
    let of_column = |&column: &usize| {
        let mut below = under_header.iter().map(|line| line.row.cell(column));
        match below.find(|cell| ShownUnit::of_cell(cell).is_some()) {
            Some(cell) => vec![UnitField::Fixed(cell.trim_matches(['[', '(', ')', ']']).to_owned())],
            None => fields_about(column, &fields, head, varying.iter().all(|&other| other == column)),
        }
    };
    roles.values.iter().map(of_column).collect()
}

struct Field<'a> {
    name: &'a str,
    example: &'a str,
    source: UnitField,
}

impl<'a> Field<'a> {
    /// A column of units. `W` or `EUR` may be other things, so those need a heading that says what they are.
    fn of_column(head: &'a Head, column: usize) -> Option<Self> {
        let is_unit = |cell: &str| ShownUnit::of_cell(cell).is_some();
        let example = head.is_text(column).then(|| head.cells(column).take(50).find(|cell| is_unit(cell)))??;
        let name = head.name(column);
        let is_plain = names_a_unit(name) || is_electrical(example) || Rate::of_heading(example).is_some();
        is_plain.then_some(Self { name, example, source: UnitField::Column(column) })
    }

    /// Whether its name leaves it open that it is about the column with this heading.
    fn may_be_about(&self, heading: &str) -> bool {
        let words = pieces(last_key(self.name));
        let mut subjects = words.iter().filter(|word| !is_listed(UNIT_WORDS, word) && !is_listed(FILLERS, word));
        !names_a_unit(self.name) || subjects.all(|subject| heading.to_lowercase().contains(subject))
    }
}

/// The fields that directly follow a column. If none does, any that holds money; but a power or an energy only if the
/// column `is_alone`, as a file may well have both.
fn fields_about(column: usize, fields: &[Field], head: &Head, is_alone: bool) -> Vec<UnitField> {
    let name = head.name(column);
    let fields: Vec<&Field> = fields.iter().filter(|field| field.may_be_about(name)).collect();
    let is_field = |source: &UnitField| fields.iter().any(|field| field.source == *source);
    let following: Vec<UnitField> = (column + 1..).map(UnitField::Column).take_while(is_field).collect();
    if !following.is_empty() {
        return following;
    }
    // A sensor's unit is that of its state, and not that of a forecast which it carries.
    let mut keys = head.names.iter().chain(head.info.beside.iter().map(|(key, _)| key));
    let is_about_state = name != "state" && keys.any(|key| key == "state");
    let is_money = |text: &str| Rate::of_heading(text).is_some() || Currency::named(text).is_some();
    let about = fields.iter().filter(|field| is_money(field.example) || (is_alone && !is_about_state));
    about.map(|field| field.source.clone()).collect()
}

fn last_key(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn names_a_unit(name: &str) -> bool {
    pieces(last_key(name)).iter().any(|word| is_listed(UNIT_WORDS, word))
}

fn is_electrical(text: &str) -> bool {
    text.len() > 1 && Unit::of_power_or_energy(text).is_some()
}

/// The unit that names a place, or ends its name in brackets, as in `Import (kWh)`.
pub(crate) fn unit_in_name(place: &str) -> Option<&str> {
    let unit = place.strip_suffix([')', ']']).and_then(|open| open.rsplit(['(', '[']).next()).unwrap_or(place);
    (is_electrical(unit) || ShownUnit::of_cell(unit).and(Rate::of_heading(unit)).is_some()).then_some(unit)
}

/// A heading with the unit that some fields state, unless it shows one itself or they disagree.
pub(crate) fn with_unit(heading: &str, units: &[&str]) -> String {
    if units.is_empty() {
        return heading.to_owned();
    }
    let agreed = |is_of_kind: &dyn Fn(&str) -> bool| {
        let mut of_kind = units.iter().copied().filter(|unit| is_of_kind(unit));
        let first = of_kind.next()?;
        of_kind.all(|other| ShownUnit::are_same(first, other)).then_some(first)
    };
    let rate = agreed(&|unit| Rate::of_heading(unit).is_some());
    let currency = agreed(&|unit| Currency::named(unit).is_some());
    let energy = agreed(&|unit| Unit::of_energy(unit).is_some());
    let unit = match (Rate::of_heading(heading), rate, currency.zip(energy)) {
        (Some(Rate { what: None, per }), None, _) => currency.map(|currency| format!("{currency}/{per}")),
        (Some(Rate { what: None, per }), Some(rate), _)
            if Rate::of_heading(rate).is_some_and(|rate| rate.per == per) =>
        {
            Some(rate.to_owned())
        }
        _ if ShownUnit::of(heading).is_some() => None,
        (_, Some(rate), _) => Some(rate.to_owned()),
        (_, _, Some((currency, energy))) => Some(format!("{currency}/{energy}")),
        _ => agreed(&|_| true).map(str::to_owned),
    };
    unit.map_or(heading.to_owned(), |unit| format!("{heading} [{unit}]"))
}
