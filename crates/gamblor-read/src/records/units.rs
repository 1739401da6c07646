//! The units that a table's rows state. Each place must keep to one.

use std::collections::BTreeMap;

use gamblor_table::shown_unit::ShownUnit;

use crate::cell::Row;
use crate::infer::{FileLayout, Form, UnitField, unit_in_name, with_unit};
use crate::wording::*;

pub(super) struct RowUnits<'a> {
    layout: &'a FileLayout<'a>,
    columns: Vec<usize>,
    /// The first unit that each place has in each of those columns. A table with no column of places has place 0.
    stated: BTreeMap<(usize, usize), String>,
}

impl<'a> RowUnits<'a> {
    pub(super) fn new(layout: &'a FileLayout) -> Self {
        Self { layout, columns: layout.unit_columns(), stated: BTreeMap::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, row: Row<'_>, place: usize) -> Result<()> {
        for &column in &self.columns {
            let cell = row.cell(column);
            match self.stated.get(&(place, column)) {
                Some(first) if first == cell => {}
                _ if ShownUnit::of_cell(cell).is_none() => {}
                Some(first) if ShownUnit::are_same(first, cell) => {}
                Some(first) => {
                    let remedy = setting("place", self.layout.reference(column));
                    let error = fault!("it is in {cell}, but a row above is in {first}; to part them, give {}", remedy);
                    return Err(error.at(self.layout.info.at(row.line)));
                }
                None => drop(self.stated.insert((place, column), cell.to_owned())),
            }
        }
        Ok(())
    }

    /// The headings of the rewards with their units: one for all `places`, one for each, or none if their names say all.
    pub(super) fn headings(&self, places: &[String]) -> Vec<String> {
        let FileLayout { roles, names, units, .. } = self.layout;
        let heading = |(at, name): (usize, &String)| {
            let (value, place) = if roles.form == Form::Wide { (at, 0) } else { (0, at) };
            let text = |field| match field {
                &UnitField::Column(column) => self.stated.get(&(place, column)).map(String::as_str),
                UnitField::Fixed(text) => Some(text.as_str()),
            };
            let mut stated: Vec<&str> = units.get(value).into_iter().flatten().filter_map(text).collect();
            match roles.values.first().filter(|_| roles.form == Form::Long) {
                Some(&column) => {
                    stated.extend(roles.place.and_then(|_| unit_in_name(name)));
                    with_unit(&names[column], &stated)
                }
                None => with_unit(name, &stated),
            }
        };
        let has_one_column = roles.form == Form::Long && !roles.values.is_empty();
        if units.is_empty() && !has_one_column {
            return Vec::new();
        }
        let mut headings: Vec<String> = places.iter().enumerate().map(heading).collect();
        if headings == places && !has_one_column {
            headings.clear();
        } else if headings.iter().all(|heading| *heading == headings[0]) {
            headings.truncate(1);
        }
        headings
    }
}
