//! Which character parts the cells of a text file.
//!
//! Counting marks is not enough: a file of decimal commas has more commas than semicolons, and notes above a table
//! have more of anything. The right separator is the one that leaves numbers and times, in rows of one width.

use std::collections::HashMap;

use super::Wanted;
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

pub(super) fn find<'a>(lines: impl Iterator<Item = &'a str>, wanted: Wanted<'_>) -> Result<u8> {
    let lines = lines.flat_map(|line| line.split(['\n', '\r'])).filter(|line| !line.trim().is_empty());
    let lines: Vec<&str> = lines.take(200).collect();
    let scores = SEPARATORS.iter().rev().map(|&(separator, _)| (score(&lines, separator), separator));
    let (score, best) = scores.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, NONE));
    if score == 0.0 || (b", ".contains(&best) && is_one_column(&lines, best, wanted.options)?) {
        // An edge has two ends, so if nothing else parts them, spaces do.
        return Ok(if wanted.edges { b' ' } else { NONE });
    }
    Ok(best)
}

/// Whether tabs only pad the cells to line them up: a header has as many as the spaced rows under it, in other columns.
pub(super) fn is_padded<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let filled =
        |line: &str| line.split('\t').zip(0..).filter(|(cell, _)| !cell.trim().is_empty()).map(|cell| cell.1).collect();
    let lines: Vec<Vec<usize>> = lines.take(50).map(filled).collect();
    lines.windows(3).any(|three| {
        let (header, row) = (&three[0], &three[1]);
        let is_spaced = row.len() > 2 && row.is_sorted_by(|a, b| a + 1 < *b);
        header.len() == row.len() && header != row && *row == three[2] && is_spaced
    })
}

/// How well the lines of the best single width are parted.
fn score(lines: &[&str], separator: u8) -> f64 {
    let mut by_width = HashMap::<usize, f64>::new();
    for line in lines {
        let mut quoted = false;
        let parts = line.split(|c| {
            quoted ^= c == '"';
            c == char::from(separator) && !quoted
        });
        let cells: Vec<&str> = parts.filter(|cell| separator != b' ' || !cell.is_empty()).collect();
        let is_typed = |cell: &&&str| matches!(Kind::of(cell.trim().trim_matches('"')), Kind::Number | Kind::Time);
        let tried = &cells[..cells.len().min(50)];
        let typed: Vec<&&str> = tried.iter().filter(is_typed).collect();
        // By bytes, since a wrong separator also cuts a few digits off a long cell.
        let share = typed.iter().map(|cell| cell.len()).sum::<usize>() as f64 / tried.concat().len().max(1) as f64;
        // Every sentence has spaces, so they count only between numbers.
        let is_prose = || {
            line.contains(['\t', ';', ',', '|']) || typed.len() * 2 < tried.len() || Kind::of(line.trim()) == Kind::Time
        };
        *by_width.entry(cells.len()).or_default() += match separator {
            _ if cells.len() < 2 => 0.0,
            b' ' if is_prose() => 0.0,
            b' ' => share * share * share,
            _ => share + 0.1 * (cells.len() - 1).min(3) as f64 * if separator == b',' { 0.5 } else { 1.0 },
        };
    }
    by_width.into_values().fold(0.0, f64::max)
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
