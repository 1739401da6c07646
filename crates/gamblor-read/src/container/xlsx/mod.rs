//! Excel workbooks. Cells are streamed, so the range that a sheet claims is never allocated.

mod marks;

use std::fs::File;
use std::io::BufReader;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::file::InputFile;
use super::request::Request;
use super::rows::{Container, Visit, need};
use crate::cell::{Kind, Need, RowBuf, Typed};
use crate::file_info::{FileInfo, RowKind};
use crate::limits::CELLS;
use crate::selection;
use crate::wording::*;
use gamblor_table::labels::calendar::{self, DAY};

struct Worksheet<'a> {
    input: &'a InputFile,
    request: Request<'a>,
    name: String,
    is_uncalculated: bool,
}

pub(super) fn open<'a>(input: &'a InputFile, request: Request<'a>) -> Result<Container<'a>> {
    let sheets = book(input)?.sheets_metadata().to_vec();
    let is_uncalculated = marks::is_uncalculated(input.rewound()?);
    let open_sheet = |name: &str| -> Result<Container<'a>> {
        let mut info = request.info(input, format!("xlsx, sheet \"{name}\""), RowKind::Sheet)?;
        info.hidden = marks::hidden_columns(input.rewound()?, name).unwrap_or_default();
        info.name.extend((sheets.len() > 1).then(|| format!(" ({name})")));
        let sheet = Worksheet { input, request, name: name.to_owned(), is_uncalculated };
        Ok(Container::new(info, move |info, needs, visit| sheet.walk(info, needs, visit)))
    };
    if let Some(wanted) = request.sheet {
        let names: Vec<&str> = sheets.iter().map(|sheet| &*sheet.name).collect();
        let by_number = wanted.parse::<usize>().ok().and_then(|number| names.get(number.checked_sub(1)?));
        let by_name = selection::one("sheet", "sheet", wanted, &names).map(|index| names[index]);
        return by_name.or_else(|error| by_number.copied().ok_or(error.at(&input.name))).and_then(open_sheet);
    }
    let mut rated = Vec::new();
    for sheet in
        sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet)
    {
        rated.push((&*sheet.name, suitability(&open_sheet(&sheet.name)?.head()?, request)));
    }
    let (name, note) = best_sheet(&rated, request).at(&input.name)?;
    let mut sheet = open_sheet(name)?;
    sheet.info.notes.extend(note);
    Ok(sheet)
}

/// The one most suitable sheet, and the note on any others that are not empty.
fn best_sheet<'a>(rated: &[(&'a str, Suitability)], request: Request<'_>) -> Result<(&'a str, Option<Message>)> {
    let best = rated.iter().map(|(_, rating)| *rating).max().ok_or_else(|| fault!("it has no sheets"))?;
    let those = |test: &dyn Fn(Suitability) -> bool| -> Vec<&'a str> {
        rated.iter().filter(|(_, rating)| test(*rating)).map(|(name, _)| *name).collect()
    };
    let chosen = those(&|rating| rating == best);
    let names = listing(&chosen, "and");
    if chosen.len() > 1 && best > Suitability::Empty {
        return Err(match request.edges {
            false => fault!("it has tables on {names}; choose one with {}", option("sheet")),
            true => fault!("the edges may be on {names}; head their columns source and target"),
        });
    }
    let others = all_of(&those(&|rating| Suitability::Empty < rating && rating < best)).filter(|_| !request.edges);
    Ok((chosen[0], others.map(|others| say!("read the sheet {names} and not {others}; see {}", option("sheet")))))
}

/// How much a sheet looks like what is requested.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Suitability {
    Empty,
    Other,
    FewNumbers,
    Table,
}

fn suitability(head: &[RowBuf], request: Request<'_>) -> Suitability {
    let has_edges = head.iter().any(|row| (request.is_header_of_edges)(row.row()));
    let with_numbers = head.iter().filter(|row| row.row().cells().any(|cell| Kind::of(cell) == Kind::Number)).count();
    match request.edges {
        _ if head.is_empty() => Suitability::Empty,
        true if has_edges => Suitability::Table,
        true => Suitability::Other,
        false if has_edges || with_numbers == 0 => Suitability::Other,
        false if with_numbers * 2 >= head.len() || with_numbers > 3 => Suitability::Table,
        false => Suitability::FewNumbers,
    }
}

fn book(input: &InputFile) -> Result<Xlsx<BufReader<&File>>> {
    Xlsx::new(BufReader::new(input.rewound()?)).map_err(|cause| broken(input, cause))
}

fn broken(input: &InputFile, cause: XlsxError) -> Error {
    input.refuse(format!("the workbook is damaged or is not xlsx: {cause}"))
}

impl Worksheet<'_> {
    fn walk(&self, info: &FileInfo, needs: &[Need], visit: &mut Visit<'_>) -> Result<()> {
        let mut book = book(self.input)?;
        let from_1904 = book.has_1904_epoch();
        let mut cells = book.worksheet_cells_reader(&self.name).map_err(|cause| broken(self.input, cause))?;
        let claimed = u64::from(cells.dimensions().end.0) + 1;
        let mut row = RowBuf::default();
        let mut held = 0;
        let mut spanned = 0;
        let mut finish = |row: &RowBuf| {
            self.request.options.resources.report("reading", row.row().line, claimed.max(row.row().line))?;
            if row.row().len() == 0 { Ok(true) } else { visit(row.row()) }
        };
        while let Some(cell) = cells.next_cell_with_formula().map_err(|cause| broken(self.input, cause))? {
            let line = u64::from(cell.pos.0) + 1;
            let column = cell.pos.1 as usize;
            if cell.value == DataRef::Empty && cell.formula.is_none() {
                continue;
            }
            if line != row.row().line {
                if !finish(&row)? {
                    return Ok(());
                }
                row.restart(line);
            }
            let disorder = || fault!("the workbook is damaged: its cells are out of order").at(info.at(line));
            let blanks = column.checked_sub(row.row().len()).ok_or_else(disorder)?;
            held += 1;
            spanned += blanks as u64 + 1;
            let refusal = |limit| say!("its first {held} values are spread over {spanned} cells; the limit is {limit}");
            CELLS.allow(held, spanned, refusal).at(&info.name)?;
            (0..blanks).for_each(|_| row.push(""));
            // A program that writes a formula need not work it out, and then there is no value to take.
            match if self.is_uncalculated && cell.formula.is_some() { DataRef::Empty } else { cell.value } {
                DataRef::Int(number) => row.push_value(Typed::Exact(number, 0), need(needs, column)),
                DataRef::Float(number) => row.push_double(number, need(needs, column)),
                DataRef::SharedString(text) => row.push(text),
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => row.push(text),
                DataRef::Bool(truth) => row.push(if truth { "TRUE" } else { "FALSE" }),
                DataRef::Error(error) => row.push(error),
                DataRef::DateTime(time) => row.push(spell(time.as_f64(), time.is_duration(), from_1904)),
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
        let milliseconds = (days * 86_400_000.0).round() as i64;
        let seconds = milliseconds / 1000;
        let fraction = milliseconds % 1000;
        let seconds = if is_duration || seconds == 86_400 { seconds } else { seconds % 86_400 };
        let fraction = if fraction == 0 { String::new() } else { format!(".{fraction:03}") };
        return format!("{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60);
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
        let dates = [59.0, 61.0, 45_365.0, 45_365.208_333_333].map(|days| spell(days, false, false));
        assert_eq!(dates, ["1900-02-28", "1900-03-01", "2024-03-14", "2024-03-14T05:00:00"]);
        assert_eq!(spell(43_903.0, false, true), "2024-03-14");
        assert_eq!([0.5, 1.0, 1.25].map(|days| spell(days, false, false)), ["12:00:00", "24:00:00", "06:00:00"]);
        assert_eq!(spell(0.25 / 86_400.0, false, false), "00:00:00.250");
        assert_eq!(spell(1.25, true, false), "30:00:00");
    }
}
