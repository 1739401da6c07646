//! Excel workbooks. Cells are streamed, so the range that a sheet claims is never allocated.

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::{About, Container, Purpose, RowBuf, Rows, Visitor};
use crate::cell::Kind;
use crate::file::Input;
use crate::limits::CELLS;
use crate::{Options, edges, selection};
use gamblor_table::labels::calendar::{self, DAY};
use gamblor_table::names::listing;
use gamblor_table::{Error, Message, Result};

pub(super) struct Workbook<'a> {
    input: &'a Input,
    options: &'a Options,
    about: About,
    sheet: String,
}

impl<'a> Workbook<'a> {
    pub(super) fn open(input: &'a Input, options: &'a Options, purpose: Purpose) -> Result<Self> {
        let sheets = book(input)?.sheets_metadata().to_vec();
        let at = |sheet: &str| {
            let about = About::new(input, format!("xlsx, sheet \"{sheet}\""), Rows::Sheet);
            let name = if sheets.len() > 1 { format!("{} ({sheet})", input.name) } else { input.name.clone() };
            Self { input, options, about: About { name, ..about }, sheet: sheet.to_owned() }
        };
        if let Some(wanted) = &options.sheet {
            let names: Vec<&str> = sheets.iter().map(|sheet| &*sheet.name).collect();
            let by_number = wanted.parse::<usize>().ok().and_then(|number| names.get(number.checked_sub(1)?));
            let by_name = selection::one("sheet", "sheet", wanted, &names).map(|index| names[index]);
            return by_name.or_else(|error| by_number.copied().ok_or(error.at(&input.name))).map(at);
        }
        let shown =
            sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
        let mut scored =
            shown.map(|sheet| Ok((at(&sheet.name).aptness(purpose)?, &sheet.name))).collect::<Result<Vec<_>>>()?;
        let best = scored.iter().map(|(aptness, _)| *aptness).max().ok_or_else(|| input.refuse("it has no sheets"))?;
        let others: Vec<_> =
            scored.extract_if(.., |(aptness, _)| *aptness < best).filter(|other| other.0 > 0).collect();
        let names = |sheets: &[(u8, &String)]| listing(sheets.iter().map(|(_, name)| name), "and");
        if scored.len() > 1 && best > 0 {
            let error = Error::worded(|shell| match purpose {
                Purpose::Rewards => {
                    format!("it has tables on {}; choose one with {}", names(&scored), shell.option("sheet"))
                }
                Purpose::Edges => {
                    format!("the edges may be on {}; head their columns source and target", names(&scored))
                }
            });
            return Err(error.at(&input.name));
        }
        let mut workbook = at(scored[0].1);
        workbook.about.notes.extend((!others.is_empty() && purpose == Purpose::Rewards).then(|| {
            Message::new(|s| {
                format!("read the sheet {} and not {}; see {}", names(&scored), names(&others), s.option("sheet"))
            })
        }));
        Ok(workbook)
    }

    /// 0 for an empty sheet, 1 for one with something else on it, and more for one that looks like what is wanted.
    fn aptness(&self, purpose: Purpose) -> Result<u8> {
        let head = self.head()?;
        let has_edges = head.iter().any(|row| edges::is_header(row.row()));
        let with_numbers =
            head.iter().filter(|row| row.row().cells().any(|cell| Kind::of(cell) == Kind::Number)).count();
        Ok(match purpose {
            _ if head.is_empty() => 0,
            Purpose::Edges => 1 + u8::from(has_edges),
            Purpose::Rewards if has_edges || with_numbers == 0 => 1,
            Purpose::Rewards => 2 + u8::from(with_numbers * 2 >= head.len() || with_numbers > 3),
        })
    }
}

fn book(input: &Input) -> Result<Xlsx<BufReader<&File>>> {
    Xlsx::new(BufReader::new(input.rewound()?)).map_err(|cause| broken(input, cause))
}

fn broken(input: &Input, cause: XlsxError) -> Error {
    input.refuse(format!("the workbook is damaged or is not xlsx: {cause}"))
}

impl Container for Workbook<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn rows(&self, visit: &mut Visitor<'_>) -> Result<()> {
        let mut book = book(self.input)?;
        let from_1904 = book.has_1904_epoch();
        let mut cells = book.worksheet_cells_reader(&self.sheet).map_err(|cause| broken(self.input, cause))?;
        let claimed = u64::from(cells.dimensions().end.0) + 1;
        let (mut row, mut held, mut spanned) = (RowBuf::default(), 0, 0);
        let mut finish = |row: &RowBuf| {
            self.options.resources.report("reading", row.row().line, claimed.max(row.row().line))?;
            if row.row().len() == 0 { Ok(ControlFlow::Continue(())) } else { visit(row.row()) }
        };
        while let Some(cell) = cells.next_cell_with_formula().map_err(|cause| broken(self.input, cause))? {
            let (line, column) = (u64::from(cell.pos.0) + 1, cell.pos.1 as usize);
            if cell.value == DataRef::Empty && cell.formula.is_none() {
                continue;
            }
            if line != row.row().line {
                if finish(&row)?.is_break() {
                    return Ok(());
                }
                row.restart(line);
            }
            let disorder =
                || Error::input("the workbook is damaged: its cells are out of order").at(self.about.at(line));
            let blanks = column.checked_sub(row.row().len()).ok_or_else(disorder)?;
            (held, spanned) = (held + 1, spanned + blanks as u64 + 1);
            let refusal =
                |limit| format!("its first {held} values are spread over {spanned} cells; the limit is {limit}");
            CELLS.allow(held, spanned, refusal).map_err(|error| error.at(&self.about.name))?;
            (0..blanks).for_each(|_| row.push(""));
            match cell.value {
                DataRef::Int(number) => row.push_typed(number, true),
                DataRef::Float(number) => row.push_typed(number, true),
                DataRef::SharedString(text) => row.push(text),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => row.push(text),
                DataRef::Bool(truth) => row.push(if truth { "TRUE" } else { "FALSE" }),
                DataRef::Error(error) => row.push(error),
                DataRef::DateTime(time) => row.push(spell(time.as_f64(), time.is_duration(), from_1904)),
                // A program that writes a formula need not work it out, and then there is no value to take.
                DataRef::Empty => row.push(format!("={}", cell.formula.unwrap_or_default())),
            }
        }
        finish(&row).map(drop)
    }
}

/// A date, a time of day or a duration, all of which a workbook holds as a number of days.
fn spell(days: f64, is_duration: bool, from_1904: bool) -> String {
    // Times of day that are filled down past midnight run into January 1900, which no table means.
    if is_duration || (0.0..32.0).contains(&days) {
        let seconds = (days * 86_400.0).round() as i64;
        let seconds = if is_duration || seconds == 86_400 { seconds } else { seconds % 86_400 };
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match calendar::of_serial(days + if from_1904 { 1462.0 } else { 0.0 }) {
        Some(tick) if tick % DAY == 0 => calendar::civil(tick).date().to_string(),
        Some(tick) => calendar::civil(tick).to_string(),
        None => format!("day {days}"),
    }
}

#[cfg(test)]
mod tests {
    use super::spell;

    #[test]
    fn days_are_dates_in_either_system_or_times_of_day() {
        let dates = [59.0, 61.0, 45_365.0, 45_365.208_333_3].map(|days| spell(days, false, false));
        assert_eq!(dates, ["1900-02-28", "1900-03-01", "2024-03-14", "2024-03-14T05:00:00"]);
        assert_eq!(spell(43_903.0, false, true), "2024-03-14");
        assert_eq!([0.5, 1.0, 1.25].map(|days| spell(days, false, false)), ["12:00:00", "24:00:00", "06:00:00"]);
        assert_eq!(spell(1.25, true, false), "30:00:00");
    }
}
