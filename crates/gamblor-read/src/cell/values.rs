//! The numbers of one file, which all have one decimal mark.

use super::amount::{self, Amount};
use super::plain::{fixed, plain};
use super::{Guess, Kind, Row, Typed};
use crate::file_info::FileInfo;
use crate::wording::*;
use crate::{Decimal, Options};
use gamblor_table::Number;
use gamblor_table::number::MOST_DECIMALS;
use gamblor_table::shown_unit::ShownUnit;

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
    /// The first cell such as `1.250`, whose point may mark decimals or thousands, and its line.
    doubtful_point: Option<(String, u64)>,
    /// The first currency or percent sign that a number has.
    unit: Option<String>,
}

/// What to say of a word that stands among numbers.
pub(crate) fn not_a_number(cell: &str) -> Message {
    match cell.len() {
        ..=40 => say!("\"{cell}\" is not a number; if it marks an empty cell, give {}", setting("na", cell)),
        _ => say!("{} is not a number", quoted(cell)),
    }
}

/// What a cell is that spells no number.
fn empty_or_refusal(cell: &str) -> Result<CellValue> {
    match Kind::of(cell) {
        Kind::Empty | Kind::Missing => Ok(CellValue::Empty),
        Kind::Time => Err(fault!("{} is a time, not a number", quoted(cell))),
        _ if cell.starts_with('=') => Err(fault!(
            "{} is a formula with no value, as it was never calculated; open the file in a spreadsheet and save it",
            quoted(cell)
        )),
        _ => Err(Error::input(not_a_number(cell))),
    }
}

impl<'a> Values<'a> {
    pub(crate) fn new(info: &FileInfo, options: &'a Options) -> Self {
        let decimal = Guess::new(options.decimal.map(|mark| mark as usize), info.likely_decimal() as usize);
        let number = |text: &String| Amount::of(text.trim())?.readings().ok()?.into_iter().flatten().next();
        Self {
            options,
            blanks: options.na.iter().filter_map(number).collect(),
            decimal,
            doubtful_point: None,
            unit: None,
        }
    }

    /// The units and decimals of a cell that is plainly a number, and can teach nothing about the decimal mark.
    #[inline]
    pub(crate) fn plain(&self, row: Row<'_>, column: usize) -> Option<(i64, u8)> {
        let (mark, is_certain) = match row.typed(column) {
            _ if !self.blanks.is_empty() => return None,
            Typed::Text => (b".,"[self.decimal.choice()], self.decimal.is_certain()),
            Typed::Spelt => (b'.', true),
            Typed::Exact(units, decimals) => return Some((units, decimals)),
            Typed::Float(_) | Typed::Time(..) => return None,
        };
        let (units, decimals) = plain(&row.text.as_bytes()[row.range(column)], mark)?;
        let doubtful = || decimals == 3 && (1000..1_000_000).contains(&units.abs()) && self.decimal.doubt().is_some();
        (decimals <= MOST_DECIMALS && (is_certain || decimals == 0 || doubtful())).then_some((units, decimals))
    }

    /// The fastest path: adds the units of some columns of text, for as long as they have just this many decimals.
    #[inline]
    pub(crate) fn extend(&self, row: Row<'_>, columns: &[usize], decimals: u8, cells: &mut Vec<i32>) {
        if row.typed.is_empty() && self.blanks.is_empty() && (decimals == 0 || self.decimal.is_certain()) {
            let mark = b".,"[self.decimal.choice()];
            for &column in columns {
                let Some(units) = fixed(row.text.as_bytes(), row.range(column), mark, decimals) else { return };
                cells.push(units as i32);
            }
        }
    }

    pub(crate) fn read(&mut self, row: Row<'_>, column: usize) -> Result<CellValue> {
        let value = match row.typed(column) {
            Typed::Exact(units, decimals) => CellValue::Number(Number::exact(units.into(), decimals)),
            Typed::Float(number) => CellValue::Number(Number::float(number)),
            _ if self.options.is_na(row.cell(column)) => CellValue::Empty,
            _ => self.parse(row, column)?,
        };
        let is_blank = matches!(value, CellValue::Number(number) if self.blanks.contains(&number));
        Ok(if is_blank { CellValue::Empty } else { value })
    }

    /// The slow path, for any way in which people write an amount.
    fn parse(&mut self, row: Row<'_>, column: usize) -> Result<CellValue> {
        let cell = row.cell(column);
        let has_point = self.decimal.is_certain() && self.decimal.choice() == 0;
        let rust_spelling = has_point || row.typed(column) == Typed::Spelt;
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
            return empty_or_refusal(cell);
        };
        self.take_unit(amount.unit, cell)?;
        if self.doubtful_point.is_none() && cell.contains('.') && readings[0] != readings[1] {
            self.doubtful_point = Some((cell.to_owned(), row.line));
        }
        let mark = self.mark();
        self.decimal.choose(readings, cell, row.line).map(CellValue::Number).map_err(|proof| match proof {
            Some(proof) => fault!("{} is not a number with a decimal {mark}, as {proof} above is", quoted(cell)),
            None => fault!("{} is not a number with {}", quoted(cell), setting("decimal", mark)),
        })
    }

    /// Dollars cannot be added to euros, so all numbers that are marked must be marked alike.
    fn take_unit(&mut self, unit: &str, cell: &str) -> Result<()> {
        match &self.unit {
            _ if unit.is_empty() => {}
            None => self.unit = Some(unit.to_owned()),
            Some(first) if first == unit || ShownUnit::are_same(first, unit) => {}
            Some(first) => return Err(fault!("{} cannot be compared with the numbers in {first}", quoted(cell))),
        }
        Ok(())
    }

    fn mark(&self) -> Decimal {
        [Decimal::Point, Decimal::Comma][self.decimal.choice()]
    }

    /// What was assumed, once the whole file has been read.
    ///
    /// # Errors
    /// If its numbers read either way.
    pub(crate) fn finish(&self, info: &FileInfo) -> Result<Vec<Message>> {
        let mut notes = Vec::new();
        if self.unit.as_deref() == Some("%") {
            notes.push(say!("numbers marked \"%\" are taken as they stand, so 12% is 12"));
        }
        let Some((cell, line)) = self.decimal.doubt() else { return Ok(notes) };
        let [point, comma] = [Decimal::Point, Decimal::Comma].map(|mark| setting("decimal", mark));
        let refusal = |mark: &str, cell: &str, line: u64| {
            let error = fault!("in \"{cell}\" the {mark} may mark decimals or thousands; give {} or {}", comma, point);
            Err(error.at(info.at(line)))
        };
        let note = |other: &Message| {
            say!("\"{cell}\" is read as in a file with a decimal {}; otherwise give {}", self.mark().to_string(), other)
        };
        match (info.separator, &self.doubtful_point) {
            (Some(b';'), Some((cell, line))) => return refusal("point", cell, *line),
            (Some(b';'), None) => notes.push(note(&point)),
            _ if !cell.contains(',') => {}
            (Some(b','), _) => notes.push(note(&comma)),
            _ => return refusal("comma", cell, *line),
        }
        Ok(notes)
    }
}
