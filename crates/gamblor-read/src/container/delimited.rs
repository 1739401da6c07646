//! CSV, TSV and their like, streamed.

use std::io::{BufRead, BufReader, Read, Seek};

use csv_core::{ReadRecordResult, ReaderBuilder};
use gamblor_table::{Error, Result};

use super::file::InputFile;
use super::{Container, RowVisitor, Wanted, separator, text};
use crate::about::{About, RowKind};
use crate::cell::{Need, Row, RowBuf};
use crate::{Options, limits};

pub(super) struct Delimited<'a> {
    input: &'a InputFile,
    options: &'a Options,
    about: About,
    separator: u8,
    /// Whether a run of separators is one.
    is_padded: bool,
    /// Whether the first line is Excel's `sep=;`.
    stated: bool,
    /// The byte by which lines are counted: a carriage return only in a file that has no line feeds.
    line_end: u8,
}

impl<'a> Delimited<'a> {
    pub(super) fn open(input: &'a InputFile, wanted: Wanted<'a>, sample: &str) -> Result<Self> {
        let (options, stated) = (wanted.options, separator::stated(sample));
        let by_returns = !sample.contains("\r\n") && sample.matches('\r').count() > sample.matches('\n').count();
        let line_end = if by_returns { b'\r' } else { b'\n' };
        let lines = options.lines()?;
        let numbered = || sample.split(char::from(line_end)).zip(1..);
        // If the table begins beyond the sample, the lines above it are taken to be parted likewise.
        let lines = lines.filter(|lines| numbered().any(|(_, number)| number > *lines.start()));
        let within = numbered()
            .filter(|(_, number)| lines.as_ref().is_none_or(|lines| lines.contains(number)))
            .map(|(line, _)| line);
        let found = stated.map_or_else(|| separator::find(within.clone(), wanted), Ok);
        let separator = found.map_err(|error| error.at(&input.name))?;
        let format = separator::name(separator).map_or("text".to_owned(), |name| format!("text separated by {name}"));
        let about = About { separator: Some(separator), ..wanted.about(input, format, RowKind::Lines)? };
        let is_padded = separator == b' ' || (separator == b'\t' && separator::is_padded(within));
        Ok(Self { input, options, about, separator, is_padded, stated: stated.is_some(), line_end })
    }

    fn lines_in(&self, bytes: &[u8]) -> u64 {
        memchr::memchr_iter(self.line_end, bytes).count() as u64
    }

    fn grow<T: Clone + Default>(&self, buffer: &mut Vec<T>) -> Result<()> {
        limits::afford(&self.options.resources, 4 * size_of_val(&buffer[..]) as u64)
            .map_err(|e| e.at(&self.about.name))?;
        buffer.resize(2 * buffer.len(), T::default());
        Ok(())
    }

    /// The fast path: if the input begins with a whole line that has no quotes, that line and the bytes that it takes.
    fn plain_line<'b>(&self, input: &'b [u8]) -> Option<(&'b [u8], usize)> {
        let end = memchr::memchr3(b'\n', b'\r', b'"', input).filter(|_| self.line_end == b'\n')?;
        let ending = [&b"\n"[..], b"\r\n"].into_iter().find(|ending| input[end..].starts_with(ending))?;
        Some((&input[..end], end + ending.len()))
    }

    /// Notes where each cell of a plain line ends, with no branch to mispredict, and returns how many there are.
    fn part(&self, line: &[u8], ends: &mut Vec<usize>) -> usize {
        ends.resize(ends.len().max(line.len() + 1), 0);
        let mut cells = 0;
        for (at, &byte) in line.iter().enumerate() {
            ends[cells] = at;
            cells += usize::from(byte == self.separator);
        }
        ends[cells] = line.len();
        cells + 1
    }
}

impl Container for Delimited<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn all_rows(&self, _: &[Need], visit: &mut RowVisitor<'_>) -> Result<()> {
        let mut file = self.input.rewound()?;
        // The added line feed ends the last row, unless a quote is still open.
        let mut source = BufReader::with_capacity(1 << 16, text::decoded(self.input, self.options)?.chain(&b"\n"[..]));
        let mut reader = ReaderBuilder::new().delimiter(self.separator).build();
        let (mut bytes, mut ends, mut squeezed) = (vec![0; 1024], vec![0; 64], RowBuf::default());
        let (mut length, mut cells, mut lines, mut skip, mut is_between_rows) = (0, 0, 0, self.stated, true);
        let mut show = |bytes: &[u8], ends: &[usize], gap, line| -> Result<bool> {
            if std::mem::take(&mut skip) || self.about.lines.as_ref().is_some_and(|lines| line < *lines.start()) {
                return Ok(false);
            }
            let text = str::from_utf8(bytes).unwrap_or("\0");
            text::check(text, self.input, self.options, line)?;
            let mut row = Row { text, ends, gap, typed: &[], line };
            if self.is_padded {
                squeezed.restart(line);
                row.filled().for_each(|cell| squeezed.push(cell));
                row = squeezed.row();
            }
            Ok(visit(row)?.is_break())
        };
        loop {
            if source.buffer().is_empty() {
                let done = file.stream_position().map_err(|cause| self.input.failed(cause))?;
                self.options.resources.report("reading", done, self.input.size)?;
            }
            let input = source.fill_buf().map_err(|cause| self.input.failed(cause))?;
            if let Some((line, taken)) = self.plain_line(input).filter(|_| is_between_rows) {
                lines += 1;
                let cells = self.part(line, &mut ends);
                if !line.is_empty() && show(line, &ends[..cells], 1, lines)? {
                    return Ok(());
                }
                source.consume(taken);
                continue;
            }
            let at_end = input.is_empty();
            let (result, taken, written, ended) = reader.read_record(input, &mut bytes[length..], &mut ends[cells..]);
            lines += self.lines_in(&input[..taken]);
            let line_is_over = input[..taken].last() == Some(&self.line_end);
            source.consume(taken);
            (length, cells, is_between_rows) = (length + written, cells + ended, result == ReadRecordResult::Record);
            match result {
                ReadRecordResult::InputEmpty => continue,
                ReadRecordResult::OutputFull => self.grow(&mut bytes)?,
                ReadRecordResult::OutputEndsFull => self.grow(&mut ends)?,
                ReadRecordResult::End => return Ok(()),
                ReadRecordResult::Record => {
                    let line = lines + u64::from(!line_is_over) - self.lines_in(&bytes[..length]);
                    if at_end {
                        return Err(Error::input("a quote opens here and is never closed").at(self.about.at(line)));
                    }
                    if show(&bytes[..length], &ends[..cells], 0, line)? {
                        return Ok(());
                    }
                    (length, cells) = (0, 0);
                }
            }
        }
    }
}
