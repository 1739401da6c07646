//! Parquet, a batch of rows at a time. Nested fields are joined by dots, and lists are passed over.

mod column;
mod fields;

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytesize::ByteSize;
use parquet::basic::Compression;
use parquet::errors::ParquetError;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::{FileReader, SerializedFileReader};

use column::ColumnCells;
use fields::Field;

use super::file::InputFile;
use super::{Container, RowVisitor, Wanted, need};
use crate::Options;
use crate::about::{About, RowKind};
use crate::cell::{Need, RowBuf};
use crate::limits::{self, CELLS, UNPACKED};
use gamblor_table::names::listing;
use gamblor_table::{Error, Result};

/// About this many cells are decoded at a time.
const BATCH_CELLS: usize = 1 << 16;

/// What a batch of cells takes, with the first rows that are kept beside it.
const BATCH_BYTES: u64 = 10 << 20;

/// The footer takes about this many times its size once it is parsed.
const FOOTER_GROWTH: u64 = 12;

pub(super) struct Parquet<'a> {
    input: &'a InputFile,
    options: &'a Options,
    about: About,
    reader: SerializedFileReader<File>,
    fields: Vec<Field>,
}

impl<'a> Parquet<'a> {
    pub(super) fn open(input: &'a InputFile, wanted: Wanted<'a>) -> Result<Self> {
        let (options, mut about) = (wanted.options, wanted.about(input, "Parquet", RowKind::Records)?);
        let afford = |bytes| limits::afford(&options.resources, bytes).map_err(|error| error.at(&input.name));
        let footer = input.bytes(input.size.saturating_sub(8), 4)?.try_into().map_or(0, u32::from_le_bytes);
        about.held = u64::from(footer).min(input.size) * FOOTER_GROWTH;
        afford(about.held)?;
        let file = input.rewound()?.try_clone().map_err(|cause| input.failed(cause))?;
        let reader = guarded(input, || SerializedFileReader::new(file))?;
        check_size(&reader, input.size).map_err(|error| error.at(&input.name))?;
        let groups = reader.metadata().row_groups().iter();
        about.held +=
            groups.map(|group| group.columns().iter().map(working_bytes).sum()).max().unwrap_or(0) + BATCH_BYTES;
        afford(about.held)?;
        let (fields, lists) = guarded(input, || Ok(fields::of(reader.metadata().file_metadata())))?;
        about.keys = (0..fields.len()).filter(|&at| fields[at].is_level || fields[at].is_duration).collect();
        about
            .notes
            .extend((!lists.is_empty()).then(|| format!("passed over the lists {}", listing(&lists, "and")).into()));
        Ok(Self { input, options, about, reader, fields })
    }
}

/// What the reader of one column holds: its dictionary, a page, and its codec's state. Writers keep the first two to
/// about a megabyte each.
fn working_bytes(chunk: &ColumnChunkMetaData) -> u64 {
    let state = if matches!(chunk.compression(), Compression::ZSTD(_)) { 100_000 } else { 0 };
    chunk.uncompressed_size().unsigned_abs().min(2 << 20) * 3 / 2 + state + 4000
}

fn check_size(reader: &impl FileReader, size: u64) -> Result<()> {
    let chunks = || reader.metadata().row_groups().iter().flat_map(|group| group.columns());
    let sum =
        |counts: &mut dyn Iterator<Item = i64>| counts.fold(0, |sum: u64, count| sum.saturating_add(count as u64));
    let bytes = sum(&mut chunks().map(|chunk| chunk.uncompressed_size().max(chunk.compressed_size())));
    let cells = sum(&mut chunks().map(|chunk| chunk.num_values()));
    let held = ByteSize(size);
    // The library asserts this, and its panic would be printed before it is caught.
    if chunks().any(|chunk| {
        chunk.data_page_offset().min(chunk.compressed_size()).min(chunk.dictionary_page_offset().unwrap_or(0)) < 0
    }) {
        return Err(Error::input("it is damaged: a column lies outside it"));
    }
    UNPACKED.allow(size, bytes, |limit| {
        format!("its {held} claim {}; the limit is {}", ByteSize(bytes), ByteSize(limit))
    })?;
    CELLS.allow(size, cells, |limit| format!("its {held} claim {cells} cells; the limit is {limit}"))
}

/// Runs a call into the Parquet library, which asserts some of what a damaged file may break.
fn guarded<T>(input: &InputFile, call: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(ParquetError::General("bad data".into())));
    result.map_err(|cause| input.refuse(format!("it is cut short or damaged: {cause}")))
}

impl Container for Parquet<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn all_rows(&self, needs: &[Need], visit: &mut RowVisitor<'_>) -> Result<()> {
        let mut row = RowBuf::default();
        self.fields.iter().for_each(|field| row.push(&field.name));
        if visit(row.row())?.is_break() || self.fields.is_empty() {
            return Ok(());
        }
        let metadata = self.reader.metadata().file_metadata();
        let (batch, mut line) = ((BATCH_CELLS / self.fields.len()).max(16), 0);
        for group in 0..self.reader.num_row_groups() {
            let mut columns = guarded(self.input, || {
                let group = self.reader.get_row_group(group)?;
                let column = |(at, field): (usize, &Field)| {
                    let description = metadata.schema_descr().column(field.index);
                    let (reader, is_local) = (group.get_column_reader(field.index)?, self.options.file_tz.is_some());
                    Ok(ColumnCells::new(reader, &description, field.zone.clone(), is_local, need(needs, at)))
                };
                self.fields.iter().enumerate().map(column).collect::<Result<Vec<_>, _>>()
            })?;
            loop {
                self.options.resources.report("reading", line, line.max(metadata.num_rows() as u64))?;
                guarded(self.input, || columns.iter_mut().try_for_each(|column| column.advance(batch)))?;
                let count = columns[0].cells().len();
                if columns.iter().any(|column| column.cells().len() != count) {
                    return Err(self.input.refuse("it is damaged: its columns differ in length"));
                }
                if count == 0 {
                    break;
                }
                for at in 0..count {
                    line += 1;
                    row.restart(line);
                    columns
                        .iter()
                        .map(ColumnCells::cells)
                        .for_each(|cells| row.push_raw(cells.raw(at), cells.typed(at)));
                    if visit(row.row())?.is_break() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
