//! Infers a file's layout from its first rows and the options.
//!
//! Only this folder knows what words mean. [`layout`] lists the steps in order.

mod by_place;
mod crossed;
mod decide;
pub(crate) mod edges;
mod file_layout;
mod form;
mod head;
mod header;
mod label_columns;
mod labelling;
mod merged;
mod place_choice;
mod roles;
mod row_filter;
mod table_start;
mod time_column;
mod time_spelling;
mod totals;
mod unit_fields;
mod validate;
mod value_columns;
mod words;

pub(crate) use decide::layout;
pub(crate) use file_layout::FileLayout;
pub(crate) use labelling::{End, Labelling, Timing};
pub(crate) use merged::Merged;
pub(crate) use place_choice::PlaceChoice;
pub(crate) use roles::{Form, Roles};
pub(crate) use row_filter::RowFilter;
pub(crate) use unit_fields::{UnitField, unit_in_name, with_unit};
pub(crate) use words::numbered_step;
