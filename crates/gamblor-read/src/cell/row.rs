//! A row of cells.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::Kind;
use gamblor_table::Number;
use gamblor_table::labels::calendar::{MINUTE, civil};

/// What a container knows a cell to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Typed {
    Text,
    /// A number that is spelt as Rust spells them, whatever the text cells do.
    Spelt,
    /// Units of a tenth to this power.
    Exact(i64, u8),
    /// A double with too many decimals to be exact.
    Float(f64),
    /// A wall tick, and its offset from UTC in minutes.
    Time(i64, Option<i16>),
}

/// What the reader of a column wants. Anything else in it is spelt out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    Text,
    Numbers,
    Times,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<'a> {
    /// The cells, with `gap` bytes after each. A number or a time that is passed as a value stands here as `0`.
    pub(crate) text: &'a str,
    pub(crate) ends: &'a [usize],
    pub(crate) gap: usize,
    /// Empty if all are text.
    pub(crate) typed: &'a [Typed],
    /// The line, row or record, from 1.
    pub(crate) line: u64,
}

impl<'a> Row<'a> {
    pub(crate) fn len(self) -> usize {
        self.ends.len()
    }

    /// A cell as it stands. Beyond the row's end, cells are empty.
    #[inline]
    pub(crate) fn raw(self, column: usize) -> &'a str {
        &self.text[self.range(column)]
    }

    /// Where in the text a cell is.
    #[inline]
    pub(super) fn range(self, column: usize) -> Range<usize> {
        let Some(&end) = self.ends.get(column) else { return 0..0 };
        column.checked_sub(1).map_or(0, |before| self.ends[before] + self.gap)..end
    }

    /// A cell without the spaces and invisible marks around it, or the quotes that follow a space or an `=`.
    pub(crate) fn cell(self, column: usize) -> &'a str {
        let unseen = |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{1a}');
        let raw = self.raw(column);
        let cell = raw.trim_matches(unseen);
        let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"').filter(|_| raw.starts_with(' ')));
        quoted.and_then(|inside| inside.strip_suffix('"')).map_or(cell, str::trim)
    }

    #[inline]
    pub(crate) fn typed(self, column: usize) -> Typed {
        self.typed.get(column).copied().unwrap_or(Typed::Text)
    }

    pub(crate) fn kind(self, column: usize) -> Kind {
        Kind::of(self.cell(column))
    }

    /// The first cell that is not empty, if there is one.
    pub(crate) fn first(self) -> &'a str {
        self.filled().next().unwrap_or_default()
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = &'a str> {
        (0..self.len()).map(move |column| self.cell(column))
    }

    /// The cells that are not empty.
    pub(crate) fn filled(self) -> impl Iterator<Item = &'a str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// The first few cells that are not empty, for a message.
    pub(crate) fn excerpt(self) -> String {
        let mut spelt = RowBuf::default();
        for column in (0..self.len()).filter(|&column| !self.cell(column).is_empty()).take(4) {
            match self.typed(column) {
                Typed::Text | Typed::Spelt => spelt.push(self.cell(column)),
                value => spelt.push_value(value, Need::Text),
            }
        }
        spelt.row().cells().collect::<Vec<_>>().join(" ")
    }
}

/// A row that owns its cells.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowBuf {
    text: String,
    ends: Vec<usize>,
    gap: usize,
    typed: Vec<Typed>,
    line: u64,
}

impl RowBuf {
    /// A row of text.
    pub(crate) fn of(line: u64, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut row = Self { line, ..Self::default() };
        cells.into_iter().for_each(|cell| row.push_raw(cell.as_ref(), Typed::Text));
        row
    }

    pub(crate) fn restart(&mut self, line: u64) {
        self.text.clear();
        self.ends.clear();
        self.typed.clear();
        self.line = line;
        self.gap = 0;
    }

    pub(crate) fn push(&mut self, text: impl Display) {
        self.push_spelt(text, Typed::Text);
    }

    pub(crate) fn push_spelt(&mut self, text: impl Display, typed: Typed) {
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{text}");
        self.push_raw("", typed);
    }

    #[inline]
    pub(crate) fn push_raw(&mut self, text: &str, typed: Typed) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
        self.typed.push(typed);
    }

    /// Adds a number or a time, which is spelt only if that is needed.
    pub(crate) fn push_value(&mut self, value: Typed, need: Need) {
        match (value, need) {
            (_, Need::Nothing)
            | (Typed::Time(..), Need::Times)
            | (Typed::Exact(..) | Typed::Float(_), Need::Numbers) => self.push_raw("0", value),
            (Typed::Exact(units, decimals), _) => self.push_spelt(Number::exact(units.into(), decimals), Typed::Spelt),
            (Typed::Float(number), _) => self.push_spelt(number, Typed::Spelt),
            (Typed::Time(wall, Some(offset)), _) => {
                let sign = if offset < 0 { '-' } else { '+' };
                let minutes = offset.unsigned_abs();
                self.push(format_args!("{}{sign}{:02}:{:02}", civil(wall), minutes / 60, minutes % 60));
            }
            (Typed::Time(wall, None), _) => self.push(civil(wall)),
            (Typed::Text | Typed::Spelt, _) => self.push(""),
        }
    }

    /// Adds a time on the wall, or an instant as clocks show it that are `offset` ticks ahead of UTC.
    pub(crate) fn push_time(&mut self, tick: i64, offset: Option<i64>, need: Need) {
        let minutes = offset.map(|offset| offset / MINUTE);
        self.push_value(Typed::Time(tick + minutes.unwrap_or(0) * MINUTE, minutes.map(|all| all as i16)), need);
    }

    /// Adds a double as the number that its shortest spelling stands for.
    pub(crate) fn push_double(&mut self, number: f64, need: Need) {
        // Decimals of up to 15 digits are all different doubles, so one that gives the number back is its spelling.
        match decimal(number, 1e15, |near| near == number) {
            Some(exact) => self.push_value(exact, need),
            None if number.abs() < 1e6 => self.push_value(Typed::Float(number), need),
            None => self.push_spelt(number, Typed::Spelt),
        }
    }

    pub(crate) fn push_single(&mut self, number: f32, need: Need) {
        match decimal(number.into(), 1e6, |near| near as f32 == number) {
            Some(exact) => self.push_value(exact, need),
            None => self.push_spelt(number, Typed::Spelt),
        }
    }

    pub(crate) fn row(&self) -> Row<'_> {
        Row { text: &self.text, ends: &self.ends, gap: self.gap, typed: &self.typed, line: self.line }
    }
}

/// The shortest decimal of under `most` units and up to nine places that `is_same` as the number.
fn decimal(number: f64, most: f64, is_same: impl Fn(f64) -> bool) -> Option<Typed> {
    let scales = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9].into_iter().zip(0..);
    scales.take_while(|(scale, _)| (number * scale).abs() < most).find_map(|(scale, decimals)| {
        let units = (number * scale + 0.5f64.copysign(number)) as i64;
        is_same(units as f64 / scale).then_some(Typed::Exact(units, decimals))
    })
}

impl From<Row<'_>> for RowBuf {
    fn from(row: Row<'_>) -> Self {
        let Row { text, ends, gap, typed, line } = row;
        Self { text: text.to_owned(), ends: ends.to_vec(), gap, typed: typed.to_vec(), line }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn a_float_passed_as_a_value_is_the_number_that_it_spells() {
        let mut random = ChaCha8Rng::seed_from_u64(4);
        for _ in 0..20_000 {
            let units = random.random::<i64>() >> random.random_range(0..64);
            let number: f64 = format!("{units}e-{}", random.random_range(0..20)).parse().unwrap();
            let mut cells = RowBuf::default();
            cells.push_double(number, Need::Numbers);
            cells.push_single(number as f32, Need::Numbers);
            for (column, spelling) in [number.to_string(), (number as f32).to_string()].iter().enumerate() {
                let expected: Number = spelling.parse().unwrap();
                match cells.row().typed(column) {
                    Typed::Exact(units, decimals) => assert_eq!(Some((units.into(), decimals)), expected.as_exact()),
                    Typed::Float(float) => assert_eq!((None, float), (expected.as_exact(), expected.to_f64())),
                    _ => assert_eq!(cells.row().cell(column), spelling),
                }
            }
        }
    }
}
