//! Parquet, a batch of rows at a time. Nested fields are joined by dots, and lists are passed over.

mod column;

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytesize::ByteSize;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::Value;

use column::Column;

use super::{About, Container, RowBuf, Rows, Visitor};
use crate::Options;
use crate::file::Input;
use crate::limits::{CELLS, UNPACKED};
use gamblor_table::Result;
use gamblor_table::labels::Zone;
use gamblor_table::names::listing;

/// About this many cells are decoded at a time.
const BATCH_CELLS: usize = 1 << 16;

pub(super) struct Parquet<'a> {
    input: &'a Input,
    options: &'a Options,
    about: About,
    reader: SerializedFileReader<File>,
    fields: Vec<Field>,
}

struct Field {
    index: usize,
    name: String,
    /// The zone that pandas showed its instants in.
    zone: Option<Zone>,
}

impl<'a> Parquet<'a> {
    pub(super) fn open(input: &'a Input, options: &'a Options) -> Result<Self> {
        let file = input.rewound()?.try_clone().map_err(|cause| input.failed(cause))?;
        let reader = guarded(input, || SerializedFileReader::new(file))?;
        check_size(&reader, input.size).map_err(|error| error.at(&input.name))?;
        let metadata = reader.metadata().file_metadata();
        let pandas = metadata.key_value_metadata().into_iter().flatten().find(|pair| pair.key == "pandas");
        let pandas: Value = pandas.and_then(|pair| serde_json::from_str(pair.value.as_ref()?).ok()).unwrap_or_default();
        let listed = |key: &str| pandas[key].as_array().into_iter().flatten();
        let (mut fields, mut lists) = (Vec::new(), Vec::new());
        for (index, column) in metadata.schema_descr().columns().iter().enumerate() {
            let name = column.path().string();
            let described = listed("columns").find(|column| column["field_name"] == name);
            let zone = described.and_then(|column| Zone::named(column["metadata"]["timezone"].as_str()?).ok());
            if column.max_rep_level() > 0 { lists.push(name) } else { fields.push(Field { index, name, zone }) }
        }
        // pandas writes a frame's index last, and names it even if it had no name.
        fields.sort_by_key(|field| !listed("index_columns").any(|name| *name == field.name));
        fields.iter_mut().filter(|field| field.name.starts_with("__index_level_")).for_each(|field| field.name.clear());
        let mut about = About::new(input, "Parquet", Rows::Records);
        about
            .notes
            .extend((!lists.is_empty()).then(|| format!("passed over the lists {}", listing(&lists, "and")).into()));
        Ok(Self { input, options, about, reader, fields })
    }
}

fn check_size(reader: &impl FileReader, size: u64) -> Result<()> {
    let chunks = || reader.metadata().row_groups().iter().flat_map(|group| group.columns());
    let sum =
        |counts: &mut dyn Iterator<Item = i64>| counts.fold(0, |sum: u64, count| sum.saturating_add(count as u64));
    let bytes = sum(&mut chunks().map(|chunk| chunk.uncompressed_size().max(chunk.compressed_size())));
    let cells = sum(&mut chunks().map(|chunk| chunk.num_values()));
    let held = ByteSize(size);
    UNPACKED.allow(size, bytes, |limit| {
        format!("its {held} claim {}; the limit is {}", ByteSize(bytes), ByteSize(limit))
    })?;
    CELLS.allow(size, cells, |limit| format!("its {held} claim {cells} cells; the limit is {limit}"))
}

/// Runs a call into the Parquet library, which asserts some of what a damaged file may break.
fn guarded<T>(input: &Input, call: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| Err(ParquetError::General("bad data".into())));
    result.map_err(|cause| input.refuse(format!("it is cut short or damaged: {cause}")))
}

impl Container for Parquet<'_> {
    fn about(&self) -> &About {
        &self.about
    }

    fn rows(&self, visit: &mut Visitor<'_>) -> Result<()> {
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
                let column = |field: &Field| {
                    let description = metadata.schema_descr().column(field.index);
                    Ok(Column::new(group.get_column_reader(field.index)?, description, field.zone.clone()))
                };
                self.fields.iter().map(column).collect::<Result<Vec<_>, _>>()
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
                        .map(Column::cells)
                        .for_each(|cells| row.push_typed(cells.raw(at), cells.is_typed(at)));
                    if visit(row.row())?.is_break() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }
}
