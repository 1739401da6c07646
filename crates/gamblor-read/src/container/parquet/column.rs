//! One column of a Parquet file, with each of its types spelt as text.

use std::time::Duration;

use half::f16;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescPtr;

use crate::container::{Row, RowBuf};
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{MINUTE, civil, since_epoch};

/// What a column's integers or bytes stand for.
enum Meaning {
    Plain,
    Unsigned,
    /// With this many decimals.
    Decimal(i32),
    Half,
    Date,
    TimeOfDay(Duration),
    /// An instant, shown in the zone, or else a time on the wall.
    Timestamp(Duration, Option<Zone>),
}

pub(super) struct Column {
    reader: ColumnReader,
    meaning: Meaning,
    /// The definition level of a value that is not null.
    defined: i16,
    cells: RowBuf,
}

impl Column {
    pub(super) fn new(reader: ColumnReader, description: ColumnDescPtr, zone: Option<Zone>) -> Self {
        let length = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => Duration::from_millis(1),
            TimeUnit::MICROS => Duration::from_micros(1),
            TimeUnit::NANOS => Duration::from_nanos(1),
        };
        let zone = zone.unwrap_or(Zone::Stated(vec![(0, 0)]));
        // Nanoseconds and times on the wall have only a logical type, and old files only a converted one.
        let meaning = match (description.logical_type_ref(), description.converted_type()) {
            (Some(LogicalType::Timestamp(time)), _) => {
                Meaning::Timestamp(length(&time.unit), time.is_adjusted_to_u_t_c.then_some(zone))
            }
            (Some(LogicalType::Time(time)), _) => Meaning::TimeOfDay(length(&time.unit)),
            (Some(LogicalType::Float16), _) => Meaning::Half,
            (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Timestamp(length(&TimeUnit::MILLIS), Some(zone)),
            (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Timestamp(length(&TimeUnit::MICROS), Some(zone)),
            (_, ConvertedType::TIME_MILLIS) => Meaning::TimeOfDay(length(&TimeUnit::MILLIS)),
            (_, ConvertedType::TIME_MICROS) => Meaning::TimeOfDay(length(&TimeUnit::MICROS)),
            (_, ConvertedType::DATE) => Meaning::Date,
            (_, ConvertedType::DECIMAL) => Meaning::Decimal(description.type_scale()),
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Meaning::Unsigned,
            _ => Meaning::Plain,
        };
        Self { reader, meaning, defined: description.max_def_level(), cells: RowBuf::default() }
    }

    /// The cells of the current batch.
    pub(super) fn cells(&self) -> Row<'_> {
        self.cells.row()
    }

    /// Goes on to the next batch, of up to `count` rows.
    pub(super) fn advance(&mut self, count: usize) -> Result<()> {
        let meaning = &self.meaning;
        let batch = Batch { cells: &mut self.cells, defined: self.defined, count };
        match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => batch.read(reader, |cells, value| cells.push(value)),
            ColumnReader::FloatColumnReader(reader) => batch.read(reader, |cells, value| cells.push_typed(value, true)),
            ColumnReader::DoubleColumnReader(reader) => {
                batch.read(reader, |cells, value| cells.push_typed(value, true))
            }
            ColumnReader::Int32ColumnReader(reader) => batch.read(reader, |cells, &value| {
                meaning
                    .integer(cells, if let Meaning::Unsigned = meaning { (value as u32).into() } else { value.into() });
            }),
            ColumnReader::Int64ColumnReader(reader) => {
                batch.read(reader, |cells, &value| meaning.integer(cells, value))
            }
            ColumnReader::Int96ColumnReader(reader) => batch.read(reader, |cells, value| {
                Meaning::Timestamp(Duration::from_micros(1), None).integer(cells, value.to_micros());
            }),
            ColumnReader::ByteArrayColumnReader(reader) => {
                batch.read(reader, |cells, value| meaning.bytes(cells, value.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                batch.read(reader, |cells, value| meaning.bytes(cells, value.data()))
            }
        }
    }
}

struct Batch<'a> {
    cells: &'a mut RowBuf,
    defined: i16,
    count: usize,
}

impl Batch<'_> {
    fn read<T: DataType>(self, reader: &mut ColumnReaderImpl<T>, push: impl Fn(&mut RowBuf, &T::T)) -> Result<()> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        let (rows, ..) = reader.read_records(self.count, Some(&mut levels), None, &mut values)?;
        let mut values = values.iter();
        self.cells.restart(0);
        for at in 0..rows {
            match levels.get(at).is_none_or(|&level| level == self.defined).then(|| values.next()).flatten() {
                Some(value) => push(self.cells, value),
                None => self.cells.push(""),
            }
        }
        Ok(())
    }
}

impl Meaning {
    fn integer(&self, cells: &mut RowBuf, value: i64) {
        let unit = match self {
            Meaning::Plain | Meaning::Half => return cells.push_typed(value, true),
            Meaning::Unsigned => return cells.push_typed(value as u64, true),
            Meaning::Decimal(scale) => return cells.push_typed(format_args!("{value}e{}", -i64::from(*scale)), true),
            Meaning::Date => Duration::from_secs(86_400),
            Meaning::TimeOfDay(unit) | Meaning::Timestamp(unit, _) => *unit,
        };
        match (since_epoch(value, unit), self) {
            (Err(_), _) => cells.push(format_args!("{value} (a time outside the years 1 to 9999)")),
            (Ok(tick), Meaning::Date) => cells.push(civil(tick).date()),
            (Ok(tick), Meaning::TimeOfDay(_)) => cells.push(civil(tick).time()),
            (Ok(tick), Meaning::Timestamp(_, Some(zone))) => {
                let minutes = zone.offset(tick) / MINUTE;
                let (wall, sign) = (civil(tick + minutes * MINUTE), if minutes < 0 { '-' } else { '+' });
                cells.push(format_args!("{wall}{sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60));
            }
            (Ok(tick), _) => cells.push(civil(tick)),
        }
    }

    fn bytes(&self, cells: &mut RowBuf, bytes: &[u8]) {
        match (self, bytes) {
            (Meaning::Half, &[low, high]) => cells.push_typed(f16::from_le_bytes([low, high]).to_f64(), true),
            (Meaning::Decimal(scale), [first, rest @ ..]) => {
                // Two's complement, most significant byte first.
                let more = |units: i128, &byte: &u8| units.checked_mul(256)?.checked_add(byte.into());
                match rest.iter().try_fold(i128::from(*first as i8), more) {
                    Some(units) => cells.push_typed(format_args!("{units}e{}", -i64::from(*scale)), true),
                    None => cells.push("1 decimal of over 128 bits"),
                }
            }
            _ => cells.push(String::from_utf8_lossy(bytes)),
        }
    }
}
