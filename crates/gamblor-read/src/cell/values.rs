//! The numbers of one file, which all have one decimal mark.

use std::collections::BTreeSet;

use super::amount::{self, Amount};
use super::{Guess, Kind, Row, Typed};
use crate::about::About;
use crate::{Decimal, Options};
use gamblor_table::names::{listing, quoted};
use gamblor_table::number::MOST_DECIMALS;
use gamblor_table::{Error, Message, Number, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) enum CellValue {
    Empty,
    Number(Number),
    Infinite { positive: bool },
}

pub(crate) struct Values<'a> {
    options: &'a Options,
    /// The numbers that stand for no value.
    blanks: Vec<Number>,
    pub(crate) decimal: Guess,
    units: BTreeSet<String>,
}

/// What to say of a word that stands among numbers.
pub(crate) fn not_a_number(cell: &str) -> Message {
    Message::new(|shell| match cell.len() {
        ..=40 => format!("\"{cell}\" is not a number; if it marks an empty cell, give {}", shell.setting("na", cell)),
        _ => format!("{} is not a number; see {}", quoted(cell), shell.option("na")),
    })
}

impl<'a> Values<'a> {
    pub(crate) fn new(about: &About, options: &'a Options) -> Self {
        let decimal = Guess::new(options.decimal.map(|mark| mark as usize), about.decimal().0 as usize);
        let number = |text: &String| Amount::of(text.trim())?.readings().ok()?.into_iter().flatten().next();
        Self { options, blanks: options.na.iter().filter_map(number).collect(), decimal, units: BTreeSet::new() }
    }

    /// The units and decimals of a cell that is plainly a number, and can teach nothing about the decimal mark.
    #[inline]
    pub(crate) fn plain(&self, row: Row<'_>, column: usize) -> Option<(i64, u8)> {
        let typed = match row.typed(column) {
            _ if !self.blanks.is_empty() => return None,
            Typed::Exact(units, decimals) => return Some((units, decimals)),
            Typed::Float(_) | Typed::Time(..) => return None,
            typed => typed == Typed::Spelt,
        };
        let cell = row.bytes(column);
        let (units, decimals) = amount::plain(cell, if typed { b'.' } else { b".,"[self.decimal.choice()] })?;
        let doubtful = || decimals == 3 && (1000..1_000_000).contains(&units.abs()) && self.decimal.doubt().is_some();
        let known = decimals == 0 || self.decimal.is_certain() || typed || doubtful();
        (known && decimals <= MOST_DECIMALS).then_some((units, decimals))
    }

    pub(crate) fn read(&mut self, row: Row<'_>, column: usize) -> Result<CellValue> {
        let value = match row.typed(column) {
            Typed::Exact(units, decimals) => CellValue::Number(Number::exact(units.into(), decimals)),
            Typed::Float(number) => CellValue::Number(Number::float(number)),
            _ if self.options.is_na(row.cell(column)) => CellValue::Empty,
            _ => self.spelt(row, column)?,
        };
        Ok(if matches!(value, CellValue::Number(number) if self.blanks.contains(&number)) {
            CellValue::Empty
        } else {
            value
        })
    }

    fn spelt(&mut self, row: Row<'_>, column: usize) -> Result<CellValue> {
        let cell = row.cell(column);
        let rust_spelling =
            row.typed(column) == Typed::Spelt || (self.decimal.is_certain() && self.decimal.choice() == 0);
        if let Some(value) = cell.parse::<f64>().ok().filter(|value| rust_spelling && value.is_finite()) {
            // A long fraction is a double already, and is spared the search for an exact reading.
            let fraction = cell.split_once('.').map_or("", |(_, fraction)| fraction.trim_end_matches('0'));
            let is_long = fraction.len() > MOST_DECIMALS.into() && !fraction.contains(['e', 'E']);
            return Ok(CellValue::Number(if is_long { Number::float(value) } else { cell.parse()? }));
        }
        if let Some(positive) = amount::infinity(cell) {
            return Ok(CellValue::Infinite { positive });
        }
        let amount = Amount::of(cell);
        let readings = amount.as_ref().map_or(Ok([None; 2]), Amount::readings)?;
        let Some(amount) = amount.filter(|_| readings != [None; 2]) else {
            return match Kind::of(cell) {
                Kind::Empty | Kind::Missing => Ok(CellValue::Empty),
                Kind::Time => Err(Error::input(format!("{} is a time, not a number", quoted(cell)))),
                _ if cell.starts_with('=') => Err(Error::input(format!(
                    "{} is a formula with no value, as it was never calculated; open the file in a spreadsheet and save it",
                    quoted(cell)
                ))),
                _ => Err(Error::input(not_a_number(cell))),
            };
        };
        if !amount.unit.is_empty() && !self.units.contains(amount.unit) {
            self.units.insert(amount.unit.to_owned());
        }
        self.decimal.choose(readings, cell, row.line).map(CellValue::Number).map_err(|proof| {
            let mark = self.mark();
            Error::worded(|shell| match &proof {
                Some(proof) => format!("{} is not a number with a decimal {mark}, as {proof} above is", quoted(cell)),
                None => format!("{} is not a number with {}", quoted(cell), shell.setting("decimal", mark)),
            })
        })
    }

    fn mark(&self) -> Decimal {
        [Decimal::Point, Decimal::Comma][self.decimal.choice()]
    }

    /// What was assumed, once the whole file has been read.
    ///
    /// # Errors
    /// If its numbers read either way.
    pub(crate) fn finish(&self, about: &About) -> Result<Vec<Message>> {
        let mut notes = Vec::new();
        if self.units.len() > 1 || self.units.contains("%") {
            notes.push(format!("numbers marked {} are taken as they stand", listing(&self.units, "and")).into());
        }
        let Some((cell, line)) = self.decimal.doubt() else { return Ok(notes) };
        let (mark, other) = (self.mark(), [Decimal::Comma, Decimal::Point][self.decimal.choice()]);
        if about.decimal().1 && (mark == Decimal::Comma || cell.contains(',')) {
            notes.push(Message::new(|shell| {
                let setting = shell.setting("decimal", other);
                format!("\"{cell}\" is read as in a file with a decimal {mark}; otherwise give {setting}")
            }));
        } else if cell.contains(',') {
            let error = Error::worded(|shell| {
                let [comma, point] = [Decimal::Comma, Decimal::Point].map(|mark| shell.setting("decimal", mark));
                format!("in \"{cell}\" the comma may mark decimals or thousands; give {comma} or {point}")
            });
            return Err(error.at(about.at(*line)));
        }
        Ok(notes)
    }
}
