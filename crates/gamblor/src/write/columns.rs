//! Text in aligned columns.

use std::io::Write;

use comfy_table::{CellAlignment, ColumnConstraint, Row, Table, Width, presets};

use super::style::{FAINT, STRONG, Style};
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
    /// The rows that are shown faintly, by their indices.
    faint_rows: Vec<usize>,
    /// A line that stands for rows that are left out, and the index of the row that follows it.
    gap: Option<(usize, String)>,
}

impl TextColumns {
    pub(super) fn new(headers: &[(&str, Align)]) -> Self {
        let (headers, aligns) = headers.iter().map(|&(header, align)| (header.to_owned(), align)).unzip();
        Self { aligns, rows: vec![headers], faint_rows: Vec::new(), gap: None }
    }

    /// Adds a cell to each column.
    pub(super) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }

    pub(super) fn fade_last_row(&mut self) {
        self.faint_rows.push(self.rows.len() - 1);
    }

    /// Says before the next row how many are left out, and then the `hint`.
    pub(super) fn leave_out(&mut self, count: usize, hint: &str) {
        self.gap = Some((self.rows.len(), format!("  … {count} more{hint}")));
    }

    /// Writes the header in bold, and then the rows.
    pub(super) fn write(mut self, style: Style, out: &mut dyn Write) -> Result<()> {
        for (index, line) in self.lines().into_iter().enumerate() {
            if let Some((_, gap)) = self.gap.take_if(|(next_row, _)| *next_row == index) {
                writeln!(out, "{gap}")?;
            }
            match index {
                0 => writeln!(out, "{}", style.paint(STRONG, &line))?,
                _ if self.faint_rows.contains(&index) => writeln!(out, "{}", style.paint(FAINT, &line))?,
                _ => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    }

    /// The header, and a line for each row. A column with nothing in it is left out.
    pub(super) fn lines(&mut self) -> Vec<String> {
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
            TextColumns::new(&[("place", Align::Left), ("unused", Align::Right), ("earned", Align::Decimal)]);
        columns.row(["東京都", "", "5"].map(String::from));
        columns.row(["Köln", "", "-12.25"].map(String::from));
        assert_eq!(columns.lines(), ["  place   earned", "  東京都    5.00", "  Köln    -12.25"]);
    }
}
