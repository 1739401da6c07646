//! A table in memory whose rows have times, arranged as a file's would be.

use std::time::Duration;

use super::arrange::{self, Timeline};
use super::container::{About, Rows};
use super::gather::{Keys, Numbers, Records, Scale, Shape};
use super::{Decimal, Missing, Options};
use gamblor_table::labels::{Extent, calendar};
use gamblor_table::table::Cells;
use gamblor_table::{Error, Result, Table};

impl Options {
    /// Gives each step of a table a time, and then treats it as a file with those labels: its steps are sorted, their
    /// gaps are closed, repeats are refused or combined, and the options that choose steps and places are applied.
    ///
    /// `counts`, `unit` and `zone` are those of [`Labels::times`](gamblor_table::Labels::times), but the times may come in any
    /// order. The cells are copied only if they have to be rearranged.
    ///
    /// # Errors
    /// If there is not one time for each step, and those of [`table`](Self::table) that concern times.
    pub fn timed(&self, table: &Table, counts: &[i64], unit: Duration, zone: Option<&str>) -> Result<Table> {
        if counts.len() != table.steps() {
            return Err(Error::input(format!("{} times were given for {} steps", counts.len(), table.steps())));
        }
        let options = Self { tz: self.tz.clone().or(zone.map(str::to_owned)), ..self.clone() };
        let keys = counts.iter().map(|&count| calendar::since_epoch(count, unit)).collect::<Result<Vec<_>>>()?;
        let is_dates = zone.is_none() && keys.iter().all(|tick| tick % calendar::DAY == 0);
        let offsets = vec![0; if zone.is_some() { keys.len() } else { 0 }];
        let scale =
            Scale::Times { offsets, extent: if is_dates { Extent::Days(1) } else { Extent::Moment }, order: None };
        let about = About {
            name: "the table".into(),
            format: "in memory".into(),
            rows: Rows::Sheet,
            decimal: (Decimal::Point, false),
            notes: vec![],
        };
        let table = &super::view::apply(
            table.clone(),
            &Self { only: self.only.clone(), exclude: self.exclude.clone(), ..Self::new() },
        )?;
        let mut records = Records {
            keys: Keys { keys, scale },
            shape: Shape::Wide,
            values: Numbers::default(),
            infinite: Vec::new(),
            places: table.places.names().map(String::from).collect(),
            left_out: Vec::new(),
            chosen: true,
            lines: (0..counts.len() as u32).collect(),
            files: vec![(0, about)],
            form: "one row a step".into(),
            headings: table.headings.iter().cloned().collect(),
            advice: None,
            notes: table.notes.clone(),
        };
        // Whether a time that clocks skipped is a fault depends on the values, so with a zone they are needed first.
        let needs_values = self.tz.is_some() && zone.is_none();
        if needs_values {
            copy(table, &mut records)?;
        }
        let timeline = Timeline::of(&mut records, &options)?;
        if timeline.is_plain() && self.repeats.is_none() && self.missing != Some(Missing::Zero) {
            return Ok(Table {
                labels: timeline.labels,
                hours: arrange::hours(self),
                notes: [records.notes, timeline.notes].concat(),
                ..table.clone()
            });
        }
        if !needs_values {
            copy(table, &mut records)?;
        }
        let arranged = arrange::table(records, timeline, &options)?;
        Ok(Table { places: table.places.clone(), implied_edges: table.implied_edges.clone(), ..arranged })
    }
}

fn copy(table: &Table, records: &mut Records) -> Result<()> {
    for first in (0..table.steps()).step_by(table.block_steps()) {
        let cells = table.read(first..table.steps().min(first + table.block_steps()))?;
        for at in 0..cells.len() {
            if let Cells::F64(cells) = &cells
                && cells[at].is_infinite()
            {
                records.infinite.push((records.values.len(), cells[at] > 0.0));
            }
            records.values.push(cells.reward(at, table.format))?;
        }
    }
    Ok(())
}
