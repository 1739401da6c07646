//! Parquet, a batch of rows at a time. Nested fields are joined by dots, and lists are passed over.

mod column;
mod fields;
mod period;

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
use super::request::Request;
use super::rows::{Container, Visit, need};
use crate::Options;
use crate::cell::{Need, RowBuf};
use crate::file_info::RowKind;
use crate::limits::{CELLS, UNPACKED};
use crate::wording::*;

/// About this many cells are decoded at a time.
const BATCH_CELLS: usize = 1 << 16;

/// What a batch of cells takes, with the first rows that are kept beside it.
const BATCH_BYTES: u64 = 10 << 20;

/// The footer takes about this many times its size once it is parsed.
const FOOTER_GROWTH: u64 = 12;

struct Parquet<'a> {
    input: &'a InputFile,
    options: &'a Options,
    reader: SerializedFileReader<File>,
    fields: Vec<Field>,
}

pub(super) fn open<'a>(input: &'a InputFile, request: Request<'a>) -> Result<Container<'a>> {
    let options = request.options;
    let mut info = request.info(input, "Parquet", RowKind::Records)?;
    let footer = input.bytes(input.size.saturating_sub(8), 4)?.try_into().map_or(0, u32::from_le_bytes);
    info.held = u64::from(footer).min(input.size) * FOOTER_GROWTH;
    options.afford(info.held).at(&input.name)?;
    let file = input.tried(input.rewound()?.try_clone())?;
    let reader = guarded(input, || SerializedFileReader::new(file))?;
    check_size(&reader, input.size).at(&input.name)?;
    let groups = reader.metadata().row_groups().iter();
    info.held += groups.map(|group| group.columns().iter().map(working_bytes).sum()).max().unwrap_or(0) + BATCH_BYTES;
    options.afford(info.held).at(&input.name)?;
    let (fields, lists) = guarded(input, || Ok(fields::of(reader.metadata().file_metadata())))?;
    info.keys = (0..fields.len()).filter(|&at| fields[at].is_level || fields[at].is_duration).collect();
    info.notes.extend(all_of(&lists).map(|lists| say!("passed over the lists {lists}")));
    let parquet = Parquet { input, options, reader, fields };
    Ok(Container::new(info, move |_, needs, visit| parquet.walk(needs, visit)))
}

/// What the reader of one column holds: its dictionary, a page, and its codec's state. Writers keep the first two to
/// about a megabyte each.
fn working_bytes(chunk: &ColumnChunkMetaData) -> u64 {
    let state = if matches!(chunk.compression(), Compression::ZSTD(_)) { 100_000 } else { 0 };
    chunk.uncompressed_size().unsigned_abs().min(2 << 20) * 3 / 2 + state + 4000
}

fn check_size(reader: &impl FileReader, size: u64) -> Result<()> {
    let chunks = || reader.metadata().row_groups().iter().flat_map(|group| group.columns());
    let sum = |count: fn(&ColumnChunkMetaData) -> i64| chunks().map(|c| count(c) as u64).fold(0, u64::saturating_add);
    let bytes = sum(|c| c.uncompressed_size().max(c.compressed_size()));
    let cells = sum(|c| c.num_values());
    // The library asserts this, and its panic would be printed before it is caught.
    let starts = |c: &ColumnChunkMetaData| c.data_page_offset().min(c.dictionary_page_offset().unwrap_or(0));
    if chunks().any(|chunk| starts(chunk) < 0 || chunk.compressed_size() < 0) {
        return Err(fault!("it is damaged: a column lies outside it"));
    }
    let held = ByteSize(size);
    let claimed = ByteSize(bytes);
    UNPACKED.allow(size, bytes, |limit| say!("its {held} claim {claimed}; the limit is {}", ByteSize(limit)))?;
    CELLS.allow(size, cells, |limit| say!("its {held} claim {cells} cells; the limit is {limit}"))
}

/// Runs a call into the Parquet library, which asserts some of what a damaged file may break.
fn guarded<T>(input: &InputFile, call: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(ParquetError::General("bad data".into())));
    result.map_err(|cause| input.refuse(format!("it is cut short or damaged: {cause}")))
}

impl Parquet<'_> {
    fn walk(&self, needs: &[Need], visit: &mut Visit<'_>) -> Result<()> {
        let mut row = RowBuf::of(0, self.fields.iter().map(|field| &field.name));
        if !visit(row.row())? || self.fields.is_empty() {
            return Ok(());
        }
        let metadata = self.reader.metadata().file_metadata();
        let batch = (BATCH_CELLS / self.fields.len()).max(16);
        let mut line = 0;
        for group in 0..self.reader.num_row_groups() {
            let mut columns = guarded(self.input, || {
                let group = self.reader.get_row_group(group)?;
                let column = |field: &Field| {
                    let description = metadata.schema_descr().column(field.index);
                    let is_local = self.options.file_tz.is_some();
                    Ok(ColumnCells::new(group.get_column_reader(field.index)?, &description, field, is_local))
                };
                self.fields.iter().map(column).collect::<Result<Vec<_>, _>>()
            })?;
            loop {
                self.options.resources.report("reading", line, line.max(metadata.num_rows() as u64))?;
                let advance = |(at, column): (usize, &mut ColumnCells)| column.advance(batch, need(needs, at));
                guarded(self.input, || columns.iter_mut().enumerate().try_for_each(advance))?;
                let batch = || columns.iter().map(|column| column.cells.row());
                let count = columns[0].cells.row().len();
                if batch().any(|cells| cells.len() != count) {
                    return Err(self.input.refuse("it is damaged: its columns differ in length"));
                }
                if count == 0 {
                    break;
                }
                for at in 0..count {
                    line += 1;
                    row.restart(line);
                    batch().for_each(|cells| row.push_raw(cells.raw(at), cells.typed(at)));
                    if !visit(row.row())? {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
