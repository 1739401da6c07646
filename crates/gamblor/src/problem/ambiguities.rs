//! Requests that can be read in two ways, and so are refused until an option settles them.

use gamblor_table::shown_unit::ShownUnit;

use crate::edges::Pattern;
use crate::names::{listing, quoted};
use crate::{Edges, Message, Rules, Table};

/// The refusal of named columns, if nothing in the request shows that they are places.
///
/// `price, solar` looks just like `North, South`, and a route between the first two means nothing.
pub(super) fn unconfirmed_places(table: &Table, edges: &Edges, rules: &Rules) -> Option<Message> {
    let has_edges = !matches!(edges.pattern, Pattern::Implied) || table.implied_edges.is_some();
    if !table.may_be_quantities || table.places.count() == 1 || has_edges || is_about_moving(rules) {
        return None;
    }
    // pandas heads columns that have no names 0, 1, 2.
    if table.places.names().enumerate().all(|(position, name)| name == position.to_string()) {
        return None;
    }
    if table.only_open_place().is_some() {
        return None;
    }
    let names = listing(table.places.names(), "and");
    Some(Message::new(|shell| {
        let [value, only] = ["value", "only"].map(|option| shell.setting(option, "NAME"));
        let complete = shell.option("complete");
        format!(
            "{names} may be different quantities, and not places; choose one with {value} \
             ({only} if it is not a column), or give {complete} to move between them"
        )
    }))
}

fn is_about_moving(rules: &Rules) -> bool {
    let names_a_place = !rules.start.is_empty() || !rules.end.is_empty() || !rules.pins.is_empty();
    let limits_moves = rules.hops.is_some() || rules.min_stay.is_some() || rules.max_moves.is_some();
    let charges_moves = rules.move_cost.is_some() || rules.edge_cost.is_some();
    names_a_place || limits_moves || charges_moves
}

/// Converts all places to the first unit that a heading shows, with a note. Returns the refusal of a place whose unit
/// cannot be converted, if there is one.
pub(super) fn unify_units(table: &mut Table, notes: &mut Vec<Message>) -> Option<Message> {
    let headings = table.headings();
    let units: Vec<Option<ShownUnit>> = headings.iter().map(|heading| ShownUnit::of(heading)).collect();
    // Among hundreds of names, a few look like units by chance, as the airport in `Kos (KGS)` does.
    if units.iter().flatten().count() * 10 < units.len() {
        return None;
    }
    let (first, common) = headings.iter().zip(&units).find_map(|(heading, unit)| Some((heading, unit.as_ref()?)))?;
    let mut exponents = Vec::with_capacity(units.len());
    for (heading, unit) in headings.iter().zip(&units) {
        match unit.as_ref().map_or(Some(0), |unit| unit.exponent_to(common)) {
            Some(exponent) => exponents.push(exponent),
            None => return Some(different_units(first, heading)),
        }
    }
    let converted = &headings[exponents.iter().position(|&exponent| exponent != 0)?];
    // A place that shows no unit could be in either of the two.
    if let Some(unknown) = units.iter().position(Option::is_none) {
        return Some(different_units(first, &headings[unknown]));
    }
    notes.push(
        format!("all places are converted to the unit of {}, from {} on", quoted(first), quoted(converted)).into(),
    );
    *table = Table { headings: vec![first.clone()], ..table.scaled(&exponents) };
    None
}

fn different_units(one: &str, other: &str) -> Message {
    Message::new(|shell| {
        let [only, exclude] = ["only", "exclude"].map(|option| shell.option(option));
        let headings = listing([one, other], "and");
        format!("{headings} are in different units, so they cannot be compared; choose with {only} or {exclude}")
    })
}
