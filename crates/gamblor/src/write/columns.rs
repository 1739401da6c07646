//! Text in aligned columns.

use std::io::Write;

use comfy_table::{CellAlignment, ColumnConstraint, Row, Table, Width, presets};

use super::style::{STRONG, Style};
use crate::Result;

/// A longer cell is cut, so that one long name cannot push the figures off the screen.
const WIDEST: u16 = 72;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Align {
    Left,
    Right,
    /// Numbers, given as many decimals as the longest has.
    Decimal,
}

pub(super) struct TextColumns {
    aligns: Vec<Align>,
    /// The header, and then the rest.
    rows: Vec<Vec<String>>,
}

impl TextColumns {
    pub(super) fn new(headers: impl IntoIterator<Item = (impl Into<String>, Align)>) -> Self {
        let (headers, aligns) = headers.into_iter().map(|(header, align)| (header.into(), align)).unzip();
        Self { aligns, rows: vec![headers] }
    }

    /// Adds a cell to each column.
    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// Writes the header in bold, and then the rows.
    pub(super) fn write(self, style: Style, out: &mut impl Write) -> Result<()> {
        let lines = self.lines();
        writeln!(out, "{}", style.paint(STRONG, &lines[0]))?;
        for line in &lines[1..] {
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    /// The header, and a line for each row. A column with nothing in it is left out.
    pub(super) fn lines(mut self) -> Vec<String> {
        for (index, _) in self.aligns.iter().enumerate().filter(|(_, align)| **align == Align::Decimal) {
            even_decimals(self.rows[1..].iter_mut().map(|row| &mut row[index]).collect());
        }
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_truncation_indicator("…");
        for cells in &self.rows {
            let mut row = Row::from(cells);
            row.max_height(1);
            table.add_row(row);
        }
        for (index, column) in table.column_iter_mut().enumerate() {
            let is_empty = self.rows[1..].iter().all(|row| row[index].is_empty());
            let widest = ColumnConstraint::UpperBoundary(Width::Fixed(WIDEST));
            let is_left = self.aligns[index] == Align::Left;
            column.set_padding((2, 0));
            column.set_constraint(if is_empty { ColumnConstraint::Hidden } else { widest });
            column.set_cell_alignment(if is_left { CellAlignment::Left } else { CellAlignment::Right });
        }
        table.lines().map(|line| line.trim_end().to_owned()).collect()
    }
}

/// Pads plain numbers with zeros until their points line up.
pub(super) fn even_decimals(mut cells: Vec<&mut String>) {
    cells.retain(|cell| cell.ends_with(|c: char| c.is_ascii_digit()) && !cell.contains('e'));
    let decimals = |cell: &str| cell.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let most = cells.iter().map(|cell| decimals(cell)).max().unwrap_or(0);
    for cell in cells {
        let own = decimals(cell);
        cell.extend((own == 0 && most > 0).then_some('.'));
        cell.push_str(&"0".repeat(most - own));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_letters_and_decimal_points_line_up() {
        let mut columns =
            TextColumns::new([("place", Align::Left), ("unused", Align::Right), ("earned", Align::Decimal)]);
        columns.row(["東京都", "", "5"].map(String::from));
        columns.row(["Köln", "", "-12.25"].map(String::from));
        assert_eq!(columns.lines(), ["  place   earned", "  東京都    5.00", "  Köln    -12.25"]);
    }
}
