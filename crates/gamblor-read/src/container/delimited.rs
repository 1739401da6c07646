//! CSV, TSV and their like, streamed.

use std::io::{BufRead, BufReader, Read, Seek};

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::file::InputFile;
use super::{Container, Visit, Wanted, separator, text};
use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{EACH, Row, RowBuf};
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

pub(super) fn open<'a>(input: &'a InputFile, wanted: Wanted<'a>, sample: &str) -> Result<Container<'a>> {
    let (options, stated) = (wanted.options, separator::stated(sample));
    let by_returns = !sample.contains("\r\n") && sample.matches('\r').count() > sample.matches('\n').count();
    let line_end = if by_returns { b'\r' } else { b'\n' };
    let numbered = || sample.split(char::from(line_end)).zip(1..);
    // If the table begins beyond the sample, the lines above it are taken to be parted likewise.
    let lines = options.lines()?.filter(|lines| numbered().any(|(_, number)| number > *lines.start()));
    let lines = lines.unwrap_or(1..=u64::MAX);
    let within = numbered().filter(|(_, number)| lines.contains(number)).map(|(line, _)| line);
    let separator = stated.map_or_else(|| separator::find(within.clone(), wanted), Ok).at(&input.name)?;
    let format = separator::name(separator).map_or("text".to_owned(), |name| format!("text separated by {name}"));
    let about = About { separator: Some(separator), ..wanted.about(input, format, RowKind::Lines)? };
    let is_padded = separator == b' ' || (separator == b'\t' && separator::is_padded(within));
    let text = Delimited { input, options, separator, is_padded, stated: stated.is_some(), line_end };
    Ok(Container::new(about, move |about, _, visit| text.walk(about, visit)))
}

impl Delimited<'_> {
    fn walk(&self, about: &About, visit: &mut Visit<'_>) -> Result<()> {
        let mut file = self.input.rewound()?;
        // The added line feed ends the last row, unless a quote is still open.
        let mut source = BufReader::with_capacity(1 << 16, text::decoded(self.input, self.options)?.chain(&b"\n"[..]));
        let mut reader = ReaderBuilder::new().delimiter(self.separator).build();
        let (mut bytes, mut ends) = (vec![0; 1024], vec![0; 64]);
        let (mut length, mut cells, mut lines, mut skip, mut is_between_rows) = (0, 0, 0, self.stated, true);
        let mut show = |bytes: &[u8], ends: &[usize], gap, line| -> Result<bool> {
            if std::mem::take(&mut skip) || about.lines.as_ref().is_some_and(|lines| line < *lines.start()) {
                return Ok(true);
            }
            let row = Row { text: str::from_utf8(bytes).unwrap_or("\u{fffd}"), ends, gap, typed: &[], line };
            text::check(row.text, self.input, Some(self.options), line)?;
            if self.is_padded { visit(RowBuf::of(line, row.filled()).row()) } else { visit(row) }
        };
        let lines_in = |bytes: &[u8]| memchr::memchr_iter(self.line_end, bytes).count() as u64;
        loop {
            if source.buffer().is_empty() {
                self.options.resources.report("reading", self.input.tried(file.stream_position())?, self.input.size)?;
            }
            let input = self.input.tried(source.fill_buf())?;
            if let Some((line, taken)) = self.plain_line(input).filter(|_| is_between_rows) {
                lines += 1;
                let cells = part(line, self.separator, &mut ends);
                if !line.is_empty() && !show(line, &ends[..cells], 1, lines)? {
                    return Ok(());
                }
                source.consume(taken);
                continue;
            }
            let at_end = input.is_empty();
            let (result, taken, written, ended) = reader.read_record(input, &mut bytes[length..], &mut ends[cells..]);
            lines += lines_in(&input[..taken]);
            let line_is_over = input[..taken].last() == Some(&self.line_end);
            source.consume(taken);
            (length, cells, is_between_rows) = (length + written, cells + ended, result == ReadRecordResult::Record);
            match result {
                ReadRecordResult::InputEmpty => continue,
                ReadRecordResult::OutputFull => self.grow(&mut bytes)?,
                ReadRecordResult::OutputEndsFull => self.grow(&mut ends)?,
                ReadRecordResult::End => return Ok(()),
                ReadRecordResult::Record => {
                    let line = lines + u64::from(!line_is_over) - lines_in(&bytes[..length]);
                    if at_end {
                        return Err(fault!("a quote opens here and is never closed").at(about.at(line)));
                    }
                    if !show(&bytes[..length], &ends[..cells], 0, line)? {
                        return Ok(());
                    }
                    (length, cells) = (0, 0);
                }
            }
        }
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
    let ((blocks, rest), mut cells) = (line.as_chunks::<64>(), 0);
    for (block, start) in blocks.iter().zip((0..).step_by(64)) {
        let words = block.as_chunks().0.iter().rev().map(|&word| u64::from_le_bytes(word));
        let mut found = words.fold(0, |found, word| (found << 8) | bytes_equal(word, separator));
        while found != 0 {
            ends[cells] = start + found.trailing_zeros() as usize;
            (cells, found) = (cells + 1, found & (found - 1));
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
    let (differences, low_bits) = (word ^ (EACH * u64::from(byte)), EACH * 0x7f);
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
        let (mut random, mut ends) = (ChaCha8Rng::seed_from_u64(6), Vec::new());
        for _ in 0..2000 {
            let (separator, length): (u8, usize) = (random.random_range(0..128), random.random_range(0..200));
            let mut byte = || separator ^ [0, 0, 1, 0x80, random.random()][random.random_range(0..5)];
            let line: Vec<u8> = (0..length).map(|_| byte()).collect();
            let cells = super::part(&line, separator, &mut ends);
            assert_eq!(ends[..cells], Vec::from_iter(memchr::memchr_iter(separator, &line).chain([length])));
        }
    }
}
