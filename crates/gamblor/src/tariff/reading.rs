//! Reading the file of a series, with the options that are meant for it.

use std::path::Path;

use super::loaded::{Loaded, Values, for_this_file, reworded};
use super::unit::finite;
use crate::read::Options;
use crate::rules::SeriesValues;
use crate::{Error, Message, Result, Series, Table};

impl Series {
    /// Its values as a table, or `None` for a constant. A file is read with these options.
    pub(crate) fn table(&self, options: &Options) -> Result<Option<Table>> {
        match &self.values {
            SeriesValues::Constant(_) => Ok(None),
            SeriesValues::Table(table, _) => Ok(Some(Table::clone(table))),
            SeriesValues::File(file) => {
                let neither = || Error::input("it is neither a file nor an amount with its unit, such as 0.17/kWh");
                let (path, column) = self.file_and_column().ok_or_else(neither)?;
                let options =
                    file.options.iter().try_fold(options.clone(), |all, (name, value)| all.set(name, value))?;
                read_column(&path, column, &options).map(Some)
            }
        }
    }

    /// Reads it to go with a table. If its file is refused, the table's options on spelling may settle the doubt.
    pub(crate) fn load_beside(&self, option: &str, table: &Table) -> Result<Loaded> {
        let (on_timing, on_spelling): (Vec<_>, Vec<_>) =
            table.shared_options.iter().partition(|(name, _)| matches!(*name, "file-tz" | "labels"));
        let mut options = table.horizon.tz.iter().fold(Options::new(), Options::tz);
        let mut loaded = self.load_with(option, &options);
        if loaded.is_err() && !on_spelling.is_empty() {
            options = on_spelling.iter().try_fold(options, |options, (name, value)| options.set(name, value))?;
            loaded = self.load_with(option, &options);
        }
        let loaded = loaded?;
        for (name, stated) in on_timing {
            let default = if *name == "labels" { Some("start") } else { table.horizon.tz.as_deref() };
            if let Some(default) = default {
                loaded.named(self.refuse_two_timings(&options, name, stated, default))?;
            }
        }
        Ok(loaded)
    }

    /// Refuses a file whose times rest on an option's default, where another value was stated for the table.
    fn refuse_two_timings(&self, options: &Options, name: &str, stated: &str, default: &str) -> Result<()> {
        let extent = |options: &Options| Some(self.table(options).ok()??.labels.as_times()?.extent());
        let extent_with = |value| extent(&options.clone().set(name, value).ok()?);
        let as_read = extent(options);
        let would_move = extent_with(stated).is_some_and(|moved| Some(moved) != as_read);
        if !would_move || extent_with(default) != as_read {
            return Ok(());
        }
        Err(Error::worded(|shell| {
            let setting = shell.setting(name, stated);
            format!(
                "{setting} may be meant for this file too; put [{name}={stated}] or [{name}={default}] after its name"
            )
        }))
    }

    fn load_with(&self, option: &str, options: &Options) -> Result<Loaded> {
        let name = Message::new(|shell| shell.setting(option, self));
        let named = |error: Error| error.within(|shell| name.text(shell).to_owned());
        let table = self.table(options).map_err(reworded).map_err(named)?;
        let of_note =
            |note: &Message| Message::new(|shell| format!("{}: {}", name.text(shell), for_this_file(note).text(shell)));
        let notes = table.iter().flat_map(|table| &table.notes).map(of_note).collect();
        let values = match (table, &self.values) {
            (_, &SeriesValues::Constant(amount)) => Values::Constant(finite(amount).map_err(named)?),
            (table, _) => Values::Timed(Box::new(table.expect("only a constant has no table"))),
        };
        Ok(Loaded { name, values, unit: self.unit.clone(), notes })
    }
}

/// A column's name is a heading, or else a place in a long table.
fn read_column(path: &Path, column: Option<&str>, options: &Options) -> Result<Table> {
    let Some(column) = column else { return options.table(path) };
    let by_heading = options.clone().value(column).table(path);
    by_heading.or_else(|refusal| options.clone().only(column).table(path).map_err(|_| refusal))
}
