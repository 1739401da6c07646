//! CSV, TSV and their like, streamed.

use std::io::{BufRead, BufReader, Read, Seek};
use std::mem::take;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::file::InputFile;
use super::request::Request;
use super::rows::{Container, Visit};
use super::{separator, text};
use crate::Options;
use crate::cell::{EACH, Row, RowBuf};
use crate::file_info::{FileInfo, RowKind};
use crate::wording::*;

struct Delimited<'a> {
    input: &'a InputFile,
    options: &'a Options,
    separator: u8,
    /// Whether a run of separators is one.
    is_padded: bool,
    /// Whether the first line is Excel's `sep=;`.
    stated: bool,
    /// The byte by which lines are counted: a carriage return only in a file that has no line feeds.
    line_end: u8,
}

pub(super) fn open<'a>(input: &'a InputFile, request: Request<'a>, sample: &str) -> Result<Container<'a>> {
    let options = request.options;
    let stated = separator::stated(sample);
    let has_only_returns = !sample.contains("\r\n") && sample.matches('\r').count() > sample.matches('\n').count();
    let line_end = if has_only_returns { b'\r' } else { b'\n' };
    let numbered = || sample.split(char::from(line_end)).zip(1..);
    // If the table begins beyond the sample, the lines above it are taken to have its separator.
    let lines = options.lines()?.filter(|lines| numbered().any(|(_, number)| number > *lines.start()));
    let lines = lines.unwrap_or(1..=u64::MAX);
    let within = numbered().filter(|(_, number)| lines.contains(number)).map(|(line, _)| line);
    let separator = stated.map_or_else(|| separator::find(within.clone(), request), Ok).at(&input.name)?;
    let format = separator::name(separator).map_or("text".to_owned(), |name| format!("text separated by {name}"));
    let info = FileInfo { separator: Some(separator), ..request.info(input, format, RowKind::Lines)? };
    let is_padded = separator == b' ' || (separator == b'\t' && separator::is_padded(within));
    let text = Delimited { input, options, separator, is_padded, stated: stated.is_some(), line_end };
    Ok(Container::new(info, move |info, _, visit| text.walk(info, visit)))
}

/// The cells of a row so far. They are kept between calls of the CSV parser, which may be given only part of a row.
struct PartialRow {
    bytes: Vec<u8>,
    length: usize,
    ends: Vec<usize>,
    cells: usize,
}

impl Delimited<'_> {
    fn walk(&self, info: &FileInfo, visit: &mut Visit<'_>) -> Result<()> {
        let mut file = self.input.rewound()?;
        // The added line feed ends the last row, unless a quote is still open.
        let mut source = BufReader::with_capacity(1 << 16, text::decoded(self.input, self.options)?.chain(&b"\n"[..]));
        let mut parser = ReaderBuilder::new().delimiter(self.separator).build();
        let mut row = PartialRow { bytes: vec![0; 1024], length: 0, ends: vec![0; 64], cells: 0 };
        let mut lines = 0;
        let mut is_between_rows = true;
        loop {
            if source.buffer().is_empty() {
                self.options.resources.report("reading", self.input.tried(file.stream_position())?, self.input.size)?;
            }
            let input = self.input.tried(source.fill_buf())?;
            if let Some((line, taken)) = self.plain_line(input).filter(|_| is_between_rows) {
                lines += 1;
                let cells = part(line, self.separator, &mut row.ends);
                if !line.is_empty() && !self.show(line, &row.ends[..cells], 1, lines, info, visit)? {
                    return Ok(());
                }
                source.consume(taken);
                continue;
            }
            let is_at_end = input.is_empty();
            let (result, taken, written, ended) =
                parser.read_record(input, &mut row.bytes[row.length..], &mut row.ends[row.cells..]);
            lines += self.lines_in(&input[..taken]);
            let line_is_over = input[..taken].last() == Some(&self.line_end);
            source.consume(taken);
            row.length += written;
            row.cells += ended;
            is_between_rows = result == ReadRecordResult::Record;
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.grow(&mut row.bytes)?,
                ReadRecordResult::OutputEndsFull => self.grow(&mut row.ends)?,
                ReadRecordResult::End => return Ok(()),
                ReadRecordResult::Record => {
                    let bytes = &row.bytes[..take(&mut row.length)];
                    let first_line = lines + u64::from(!line_is_over) - self.lines_in(bytes);
                    if is_at_end {
                        return Err(fault!("a quote opens here and is never closed").at(info.at(first_line)));
                    }
                    if !self.show(bytes, &row.ends[..take(&mut row.cells)], 0, first_line, info, visit)? {
                        return Ok(());
                    }
                }
            }
        }
    }

    /// Shows `visit` a row, unless it is above the table. The cells have `gap` bytes between them.
    #[inline]
    fn show(
        &self,
        bytes: &[u8],
        ends: &[usize],
        gap: usize,
        line: u64,
        info: &FileInfo,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        if (self.stated && line == 1) || info.lines.as_ref().is_some_and(|lines| line < *lines.start()) {
            return Ok(true);
        }
        let row = Row { text: str::from_utf8(bytes).unwrap_or("\u{fffd}"), ends, gap, typed: &[], line };
        text::check(row.text, self.input, Some(self.options), line)?;
        if self.is_padded { visit(RowBuf::of(line, row.filled()).row()) } else { visit(row) }
    }

    fn lines_in(&self, bytes: &[u8]) -> u64 {
        memchr::memchr_iter(self.line_end, bytes).count() as u64
    }

    fn grow<T: Clone + Default>(&self, buffer: &mut Vec<T>) -> Result<()> {
        self.options.afford(4 * size_of_val(&buffer[..]) as u64).at(&self.input.name)?;
        buffer.resize(2 * buffer.len(), T::default());
        Ok(())
    }

    /// The fast path: if the input begins with a whole line that has no quotes, that line and the bytes that it takes.
    fn plain_line<'b>(&self, input: &'b [u8]) -> Option<(&'b [u8], usize)> {
        let end = memchr::memchr3(b'\n', b'\r', b'"', input).filter(|_| self.line_end == b'\n')?;
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| input[end..].starts_with(ending))?;
        Some((&input[..end], end + ending.len()))
    }
}

/// Notes where each cell of a plain line ends, and returns how many there are.
fn part(line: &[u8], separator: u8, ends: &mut Vec<usize>) -> usize {
    ends.resize(ends.len().max(line.len() + 1), 0);
    let (blocks, rest) = line.as_chunks::<64>();
    let mut cells = 0;
    for (block, start) in blocks.iter().zip((0..).step_by(64)) {
        let words = block.as_chunks().0.iter().rev().map(|&word| u64::from_le_bytes(word));
        let mut found = words.fold(0, |found, word| (found << 8) | bytes_equal(word, separator));
        while found != 0 {
            ends[cells] = start + found.trailing_zeros() as usize;
            cells += 1;
            found &= found - 1;
        }
    }
    // There is no branch here to mispredict.
    for (&byte, at) in rest.iter().zip(64 * blocks.len()..) {
        ends[cells] = at;
        cells += usize::from(byte == separator);
    }
    ends[cells] = line.len();
    cells + 1
}

/// A bit for each byte of a word, which is set where it is this one.
fn bytes_equal(word: u64, byte: u8) -> u64 {
    let differences = word ^ (EACH * u64::from(byte));
    let low_bits = EACH * 0x7f;
    let zeros = !(((differences & low_bits) + low_bits) | differences | low_bits);
    // The product gathers the top bit of each byte in the top byte.
    zeros.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    #[test]
    fn a_line_is_parted_at_each_separator() {
        let mut random = ChaCha8Rng::seed_from_u64(6);
        let mut ends = Vec::new();
        for _ in 0..2000 {
            let separator: u8 = random.random_range(0..128);
            let length: usize = random.random_range(0..200);
            let mut byte = || separator ^ [0, 0, 1, 0x80, random.random()][random.random_range(0..5)];
            let line: Vec<u8> = (0..length).map(|_| byte()).collect();
            let cells = super::part(&line, separator, &mut ends);
            assert_eq!(ends[..cells], Vec::from_iter(memchr::memchr_iter(separator, &line).chain([length])));
        }
    }
}
