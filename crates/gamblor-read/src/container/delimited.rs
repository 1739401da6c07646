//! CSV, TSV and their like, streamed.

use std::io::{BufRead, BufReader, Read, Seek};

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{About, Container, Row, RowBuf, Rows, Visitor, separator};
use crate::file::Input;
use crate::{Decimal, Options, limits, text};
use gamblor_table::{Error, Result};

pub(super) struct Delimited<'a> {
    input: &'a Input,
    options: &'a Options,
    about: About,
    separator: u8,
    /// Whether the first line is Excel's `sep=;`.
    stated: bool,
    /// The byte by which lines are counted: a carriage return only in a file that has no line feeds.
    line_end: u8,
}

impl<'a> Delimited<'a> {
    pub(super) fn open(input: &'a Input, options: &'a Options, sample: &str) -> Result<Self> {
        let stated = separator::stated(sample);
        let found = stated.map_or_else(|| separator::find(sample, options), Ok);
        let separator = found.map_err(|error| error.at(&input.name))?;
        let format = separator::name(separator).map_or("text".to_owned(), |name| format!("text separated by {name}"));
        let decimal = match separator {
            b';' => (Decimal::Comma, true),
            _ => (Decimal::Point, separator == b','),
        };
        let about = About { decimal, ..About::new(input, format, Rows::Lines) };
        let line_end = if sample.contains('\r')
            && !sample.contains("\r\n")
            && sample.matches('\r').count() > sample.matches('\n').count()
        {
            b'\r'
        } else {
            b'\n'
        };
        Ok(Self { input, options, about, separator, stated: stated.is_some(), line_end })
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
}

impl Container for Delimited<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn rows(&self, visit: &mut Visitor<'_>) -> Result<()> {
        let mut file = self.input.rewound()?;
        // The added line feed ends the last row, unless a quote is still open.
        let mut source = BufReader::with_capacity(1 << 16, text::decoded(self.input, self.options)?.chain(&b"\n"[..]));
        let mut reader = ReaderBuilder::new().delimiter(self.separator).build();
        let (mut bytes, mut ends, mut squeezed) = (vec![0; 1024], vec![0; 64], RowBuf::default());
        let (mut length, mut cells, mut lines, mut skip) = (0, 0, 0, self.stated);
        loop {
            if source.buffer().is_empty() {
                let done = file.stream_position().map_err(|cause| self.input.failed(cause))?;
                self.options.resources.report("reading", done, self.input.size)?;
            }
            let input = source.fill_buf().map_err(|cause| self.input.failed(cause))?;
            let at_end = input.is_empty();
            let (result, taken, written, ended) = reader.read_record(input, &mut bytes[length..], &mut ends[cells..]);
            lines += self.lines_in(&input[..taken]);
            let line_is_over = input[..taken].last() == Some(&self.line_end);
            source.consume(taken);
            (length, cells) = (length + written, cells + ended);
            match result {
                ReadRecordResult::InputEmpty => continue,
                ReadRecordResult::OutputFull => self.grow(&mut bytes)?,
                ReadRecordResult::OutputEndsFull => self.grow(&mut ends)?,
                ReadRecordResult::End => return Ok(()),
                ReadRecordResult::Record => {
                    let line = lines + u64::from(!line_is_over) - self.lines_in(&bytes[..length]);
                    let text = str::from_utf8(&bytes[..length]).unwrap_or("\0");
                    text::check(text, self.input, self.options, line)?;
                    if at_end {
                        return Err(Error::input("a quote opens here and is never closed").at(self.about.at(line)));
                    }
                    let mut row = Row { text, ends: &ends[..cells], typed: &[], line };
                    if self.separator == b' ' {
                        squeezed.restart(line);
                        row.filled().for_each(|cell| squeezed.push(cell));
                        row = squeezed.row();
                    }
                    if !std::mem::take(&mut skip) && visit(row)?.is_break() {
                        return Ok(());
                    }
                    (length, cells) = (0, 0);
                }
            }
        }
    }
}
