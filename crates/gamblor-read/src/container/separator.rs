//! Which character parts the cells of a text file.
//!
//! Counting marks is not enough: a file of decimal commas has more commas than semicolons, and notes above a table
//! have more of anything. The right separator is the one that leaves numbers and times, in rows of one width.

use std::collections::HashMap;

use super::Request;
use crate::cell::Kind;
use crate::wording::*;
use crate::{Decimal, Options};

/// In the order in which they win a tie.
const SEPARATORS: [(u8, &str); 5] =
    [(b'\t', "tabs"), (b';', "semicolons"), (b',', "commas"), (b'|', "bars"), (b' ', "spaces")];

/// Stands for the separator of a file with one column.
const NONE: u8 = 0x1f;

pub(super) fn name(separator: u8) -> Option<&'static str> {
    SEPARATORS.iter().find(|(mark, _)| *mark == separator).map(|(_, name)| *name)
}

/// The separator that Excel's `sep=;` line states.
pub(super) fn stated(sample: &str) -> Option<u8> {
    match sample.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', mark, ..] if mark.is_ascii() && !b"\r\n".contains(mark) => {
            Some(*mark)
        }
        _ => None,
    }
}

pub(super) fn find<'a>(lines: impl Iterator<Item = &'a str>, request: Request<'_>) -> Result<u8> {
    let lines = lines.flat_map(|line| line.split(['\n', '\r'])).filter(|line| !line.trim().is_empty());
    let lines: Vec<&str> = lines.take(200).collect();
    let scores = SEPARATORS.iter().rev().map(|&(separator, _)| (score(&lines, separator), separator));
    let (score, best) = scores.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, NONE));
    if score == 0.0 || (b", ".contains(&best) && is_one_column(&lines, best, request.options)?) {
        // An edge has two ends, so if nothing else parts them, spaces do.
        return Ok(if request.edges { b' ' } else { NONE });
    }
    Ok(best)
}

/// Whether runs of tabs only line the cells up. A header then has as many cells as the rows under it, but after other
/// numbers of tabs.
pub(super) fn is_padded<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let filled =
        |line: &str| line.split('\t').zip(0..).filter(|(cell, _)| !cell.trim().is_empty()).map(|cell| cell.1).collect();
    let lines: Vec<Vec<usize>> = lines.take(50).map(filled).collect();
    lines.windows(3).any(|three| {
        let header = &three[0];
        let row = &three[1];
        let is_spaced = row.len() > 2 && row.is_sorted_by(|a, b| a + 1 < *b);
        header.len() == row.len() && header != row && *row == three[2] && is_spaced
    })
}

/// How well a separator parts the lines, counting only those of the best single width.
fn score(lines: &[&str], separator: u8) -> f64 {
    let mut by_width = HashMap::<usize, f64>::new();
    for line in lines {
        let mut in_quotes = false;
        let parts = line.split(|c| {
            in_quotes ^= c == '"';
            c == char::from(separator) && !in_quotes
        });
        let cells: Vec<&str> = parts.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
        if cells.len() > 1 {
            *by_width.entry(cells.len()).or_default() += score_line(line, &cells[..cells.len().min(50)], separator);
        }
    }
    by_width.into_values().fold(0.0, f64::max)
}

/// Mostly the share of a line that is in numbers and times, once it is parted into these cells.
fn score_line(line: &str, cells: &[&str], separator: u8) -> f64 {
    let is_figure = |cell: &&str| matches!(Kind::of(cell.trim().trim_matches('"')), Kind::Number | Kind::Time);
    let figures: Vec<&str> = cells.iter().copied().filter(is_figure).collect();
    // The share is of bytes and not of cells, since a wrong separator also cuts a few digits off a long cell.
    let share = figures.concat().len() as f64 / cells.concat().len().max(1) as f64;
    if separator != b' ' {
        // Text that is parted at all earns a little. Commas earn less, as they also occur in sentences and numbers.
        let for_each_separator = if separator == b',' { 0.05 } else { 0.1 };
        return share + for_each_separator * (cells.len() - 1).min(3) as f64;
    }
    // Every sentence has spaces, so they count only between numbers.
    let is_prose = line.contains(['\t', ';', ',', '|']) || figures.len() * 2 < cells.len();
    if is_prose || Kind::of(line.trim()) == Kind::Time { 0.0 } else { share * share * share }
}

/// Whether lines such as `1,5` or `1 250` are one number each.
fn is_one_column(lines: &[&str], separator: u8, options: &Options) -> Result<bool> {
    let parted = |line: &&str| line.trim().contains(char::from(separator));
    let is_value = |line: &&str| matches!(Kind::of(line.trim()), Kind::Number | Kind::Missing);
    let (above, values) = lines.split_at(lines.iter().position(is_value).unwrap_or(lines.len()));
    if values.is_empty() || !values.iter().all(is_value) || above.last().is_some_and(parted) {
        return Ok(!lines.iter().skip(1).any(parted) && separator == b' ' && lines.len() > 1);
    }
    match options.decimal {
        _ if !values.iter().any(parted) => Ok(true),
        _ if above.is_empty() => Ok(options.decimal == Some(Decimal::Comma) && separator == b','),
        _ if separator == b' ' || !values.iter().all(parted) => Ok(true),
        Some(decimal) => Ok(decimal == Decimal::Comma),
        None => {
            let [one, two] = [Decimal::Comma, Decimal::Point].map(|decimal| setting("decimal", decimal));
            let value = values[0].trim();
            Err(fault!("under a single heading, \"{value}\" may be one number or two; give {} or {}", one, two))
        }
    }
}
