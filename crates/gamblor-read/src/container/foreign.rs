//! Files that are no table, as a download that failed leaves them, or that hold one in a form which is not read.

use super::file::InputFile;
use crate::cell::Kind;
use crate::wording::*;

/// Whether text is a table and not the notes beside one: most of its lines are mostly numbers and times.
pub(super) fn has_rows_of_numbers(text: &str) -> bool {
    let is_row = |line: &&str| {
        let cells = line.split([',', ';', '|', '\t', ' ', '"']).filter(|cell| !cell.is_empty());
        cells.clone().filter(|cell| matches!(Kind::of(cell), Kind::Number | Kind::Time)).count() * 2 >= cells.count()
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.clone().filter(is_row).count() * 2 >= lines.count().max(3)
}

/// Refuses such a file as what it is. `text` is how it begins.
pub(super) fn refuse(input: &InputFile, text: &str) -> Result<()> {
    let start = text.trim_start().chars().take(4096).collect::<String>().to_lowercase();
    let holds = |marks: &[&str]| start.starts_with('<') && marks.iter().any(|mark| start.contains(mark));
    // A header may be `<DATE>,<OPEN>`, which closes no tag, or have a heading in bold.
    let is_rows = || !text.trim_end().ends_with('>') && has_rows_of_numbers(text);
    let is_markup = holds(&["<!", "<?xml", "<html"]) || (holds(&["</"]) && !is_rows());
    Err(input.refuse(match input.bytes(0, 8)?[..] {
        [b'P', b'K', 3, 4, ..] => "it is a zip or a workbook, which needs gamblor's cargo feature zip or xlsx",
        [b'P', b'A', b'R', b'1', ..] => "it is Parquet, which needs gamblor's cargo feature parquet",
        [0x1f, 0x8b, ..] if !cfg!(feature = "zip") => "it is gzip, which needs gamblor's cargo feature zip",
        [0x1f, 0x8b, ..] | [0xfd, b'7', b'z', ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'B', b'Z', b'h', _, b'1', ..] => {
            "it is packed in a way other than one gzip or zip; unpack it first"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "it is an old (.xls) or password-protected workbook; save it as xlsx or CSV",
        _ if input.bytes(257, 5)? == b"ustar" && text.contains('\0') => "it is a tar archive; unpack it first",
        _ if start.starts_with("version https://git-lfs") => {
            "it is a Git LFS pointer, not the file that it points to; fetch that with `git lfs pull`"
        }
        _ if is_markup && holds(&["<html", "<!doctype html", "<body", "<table", "<h1"]) => {
            "it is an HTML page, not a table; if it was downloaded, look in it for what went wrong"
        }
        _ if is_markup => "it is XML, not a table; export the data as CSV, xlsx or JSON",
        _ if input.bytes(input.size.saturating_sub(3), 3)? == [0; 3] => {
            "it ends in a run of zero bytes, as a file does that was cut short while it was written; fetch it again"
        }
        _ => return Ok(()),
    }))
}
