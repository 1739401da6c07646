//! One column of a Parquet file, with each of its types as a cell.

use std::time::Duration;

use half::f16;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::Result;
use parquet::schema::types::ColumnDescriptor;

use super::fields::Field;
use super::period::Period;
use crate::cell::{Need, RowBuf, Typed};
use gamblor_table::labels::Zone;
use gamblor_table::labels::calendar::{civil, since_epoch};

/// What a column's integers or bytes stand for.
enum Meaning {
    Plain,
    Unsigned,
    /// With this many decimals.
    Decimal(i32),
    Half,
    Uuid,
    Date,
    TimeOfDay(Duration),
    /// An instant, shown in the zone, or else a time on the wall.
    Timestamp(Duration, Option<Zone>),
    Period(Period),
}

pub(super) struct ColumnCells {
    reader: ColumnReader,
    meaning: Meaning,
    /// The definition level of a value that is not null.
    defined: i16,
    /// The cells of the current batch.
    pub(super) cells: RowBuf,
}

impl ColumnCells {
    /// INT96 does not say whether it holds instants. They are taken to be, unless it `is_local` and has no zone.
    pub(super) fn new(reader: ColumnReader, description: &ColumnDescriptor, field: &Field, is_local: bool) -> Self {
        let length = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => Duration::from_millis(1),
            TimeUnit::MICROS => Duration::from_micros(1),
            TimeUnit::NANOS => Duration::from_nanos(1),
        };
        let is_local = is_local && field.zone.is_none();
        let zone = field.zone.clone().unwrap_or(Zone::Stated(vec![(0, 0)]));
        // Nanoseconds and times on the wall have only a logical type, and old files only a converted one.
        let meaning = match (description.logical_type_ref(), description.converted_type()) {
            (Some(LogicalType::Timestamp(time)), _) => {
                Meaning::Timestamp(length(&time.unit), time.is_adjusted_to_u_t_c.then_some(zone))
            }
            (Some(LogicalType::Time(time)), _) => Meaning::TimeOfDay(length(&time.unit)),
            (Some(LogicalType::Float16), _) => Meaning::Half,
            (Some(LogicalType::Uuid), _) => Meaning::Uuid,
            _ if description.physical_type() == Type::INT96 => {
                Meaning::Timestamp(length(&TimeUnit::MICROS), (!is_local).then_some(zone))
            }
            (_, ConvertedType::TIMESTAMP_MILLIS) => Meaning::Timestamp(length(&TimeUnit::MILLIS), Some(zone)),
            (_, ConvertedType::TIMESTAMP_MICROS) => Meaning::Timestamp(length(&TimeUnit::MICROS), Some(zone)),
            (_, ConvertedType::TIME_MILLIS) => Meaning::TimeOfDay(length(&TimeUnit::MILLIS)),
            (_, ConvertedType::TIME_MICROS) => Meaning::TimeOfDay(length(&TimeUnit::MICROS)),
            (_, ConvertedType::DATE) => Meaning::Date,
            (_, ConvertedType::DECIMAL) => Meaning::Decimal(description.type_scale()),
            (_, ConvertedType::UINT_32 | ConvertedType::UINT_64) => Meaning::Unsigned,
            _ => Meaning::Plain,
        };
        let meaning = field.period.map_or(meaning, Meaning::Period);
        Self { reader, meaning, defined: description.max_def_level(), cells: RowBuf::default() }
    }

    /// Goes on to the next batch, of up to `count` rows.
    pub(super) fn advance(&mut self, count: usize, need: Need) -> Result<()> {
        use ColumnReader::*;
        let meaning = &self.meaning;
        let batch = (&mut self.cells, count, self.defined);
        let widened = |value: i32| if let Meaning::Unsigned = meaning { (value as u32).into() } else { value.into() };
        match &mut self.reader {
            BoolColumnReader(from) => read(from, batch, |cells, value| cells.push(value)),
            FloatColumnReader(from) => read(from, batch, |cells, &value| cells.push_single(value, need)),
            DoubleColumnReader(from) => read(from, batch, |cells, &value| cells.push_double(value, need)),
            Int32ColumnReader(from) => read(from, batch, |cells, &value| meaning.integer(cells, widened(value), need)),
            Int64ColumnReader(from) => read(from, batch, |cells, &value| meaning.integer(cells, value, need)),
            Int96ColumnReader(from) => read(from, batch, |cells, time| meaning.integer(cells, time.to_micros(), need)),
            ByteArrayColumnReader(from) => read(from, batch, |cells, value| meaning.bytes(cells, value.data())),
            FixedLenByteArrayColumnReader(from) => read(from, batch, |cells, value| meaning.bytes(cells, value.data())),
        }
    }
}

fn read<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    (cells, count, defined): (&mut RowBuf, usize, i16),
    push: impl Fn(&mut RowBuf, &T::T),
) -> Result<()> {
    let mut levels = Vec::new();
    let mut values = Vec::new();
    let (rows, ..) = reader.read_records(count, Some(&mut levels), None, &mut values)?;
    let mut values = values.iter();
    cells.restart(0);
    for at in 0..rows {
        match levels.get(at).is_none_or(|&level| level == defined).then(|| values.next()).flatten() {
            Some(value) => push(cells, value),
            None => cells.push(""),
        }
    }
    Ok(())
}

impl Meaning {
    fn integer(&self, cells: &mut RowBuf, value: i64, need: Need) {
        let unit = match self {
            Meaning::Plain | Meaning::Half | Meaning::Uuid => return cells.push_value(Typed::Exact(value, 0), need),
            &Meaning::Decimal(scale @ 0..=9) => return cells.push_value(Typed::Exact(value, scale as u8), need),
            Meaning::Unsigned => return cells.push_spelt(value as u64, Typed::Spelt),
            Meaning::Decimal(scale) => return push_decimal(cells, value.into(), *scale),
            Meaning::Period(period) => {
                let start = period.start(value).unwrap_or(i64::MAX);
                return Meaning::Timestamp(Duration::from_micros(1), None).integer(cells, start, need);
            }
            Meaning::Date => Duration::from_secs(86_400),
            Meaning::TimeOfDay(unit) | Meaning::Timestamp(unit, _) => *unit,
        };
        match (since_epoch(value, unit), self) {
            (Err(_), _) => cells.push(format_args!("{value} (a time outside the years 1 to 9999)")),
            (Ok(tick), Meaning::Date) => cells.push(civil(tick).date()),
            (Ok(tick), Meaning::TimeOfDay(_)) => cells.push(civil(tick).time()),
            (Ok(tick), Meaning::Timestamp(_, Some(zone))) => cells.push_time(tick, Some(zone.offset(tick)), need),
            (Ok(tick), _) => cells.push_time(tick, None, need),
        }
    }

    fn bytes(&self, cells: &mut RowBuf, bytes: &[u8]) {
        match (self, bytes) {
            (Meaning::Half, &[low, high]) => cells.push_spelt(f16::from_le_bytes([low, high]).to_f64(), Typed::Spelt),
            (Meaning::Uuid, _) if bytes.len() == 16 => {
                let hex = |group: &[u8]| group.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
                cells.push([0..4, 4..6, 6..8, 8..10, 10..16].map(|group| hex(&bytes[group])).join("-"));
            }
            (Meaning::Decimal(scale), [first, rest @ ..]) => {
                // Two's complement, most significant byte first.
                let more = |units: i128, &byte: &u8| units.checked_mul(256)?.checked_add(byte.into());
                match rest.iter().try_fold(i128::from(*first as i8), more) {
                    Some(units) => push_decimal(cells, units, *scale),
                    None => cells.push("1 decimal of over 128 bits"),
                }
            }
            _ => cells.push(String::from_utf8_lossy(bytes)),
        }
    }
}

fn push_decimal(cells: &mut RowBuf, units: i128, scale: i32) {
    cells.push_spelt(format_args!("{units}e{}", -i64::from(scale)), Typed::Spelt);
}
