//! NumPy's `.npy` files, mapped and never copied whole.

mod header;

use std::fs::File;
use std::ops::Range;

use half::f16;
use memmap2::Mmap;

pub(super) use header::MAGIC;
use header::{Element, Header};

use crate::wording::*;
use gamblor_table::table::{CellType, Cells, Format, Source};
use gamblor_table::{Edges, Table};

/// An array of steps × places or steps × rows × columns; `transposed`, of places × steps. No cell is read.
pub(super) fn read(file: &File, transposed: bool) -> Result<Table> {
    // SAFETY: the map is only ever read, as plain numbers for which every bit pattern is valid. The docs ask that the
    // file is not changed while it is in use, as for any mapped file.
    #[allow(unsafe_code)]
    let map = unsafe { Mmap::map(file) }?;
    let header = Header::read(&map)?;
    let spelt = header.shape.iter().map(usize::to_string).collect::<Vec<_>>().join(" × ");
    check_size(&header, &spelt, map.len() - header.start)?;
    let (sides, strides) = sides_and_strides(&header, transposed)?;
    let form = vec![format!("a NumPy array of {spelt}, of type {}", header.type_name())];
    let implied_edges = (header.shape.len() == 3).then(|| Edges::grid(sides[1], sides[2]));
    let array = Mapped { file: file.try_clone()?, map, header, sides, strides };
    Ok(Table { form, implied_edges, ..Table::from_source(array, sides[0], sides[1] * sides[2])? })
}

/// Refuses an array that has no cells, or more than fit in the bytes that its file `holds`.
fn check_size(header: &Header, shape: &str, holds: usize) -> Result<()> {
    match header.shape.iter().try_fold(header.width, |bytes: usize, &side| bytes.checked_mul(side)) {
        Some(0) => Err(fault!("the array is empty: its shape is {shape}")),
        Some(claimed) if claimed <= holds => Ok(()),
        claimed => {
            let claimed = claimed.map_or("over 2⁶⁴".to_owned(), |bytes| bytes.to_string());
            let sizes = format!("its header claims {shape} cells, which take {claimed} bytes, but it holds {holds}");
            Err(fault!("the file is cut short: {sizes}"))
        }
    }
}

/// The fields of [`Mapped`] that have these names.
fn sides_and_strides(header: &Header, transposed: bool) -> Result<([usize; 3], [usize; 3])> {
    let fortran = header.fortran;
    Ok(match header.shape[..] {
        [steps] if !transposed => ([steps, 1, 1], [1, 1, 1]),
        [places] => ([1, 1, places], [places, places, 1]),
        [first, second] => {
            let steps = if transposed { second } else { first };
            let places = if transposed { first } else { second };
            ([steps, 1, places], if fortran == transposed { [places, places, 1] } else { [1, 0, steps] })
        }
        [steps, rows, columns] if !transposed => {
            ([steps, rows, columns], if fortran { [1, steps, steps * rows] } else { [rows * columns, columns, 1] })
        }
        _ => {
            let expected = if transposed { "places × steps" } else { "steps × places, or steps × rows × columns" };
            return Err(fault!("the array has {} axes, but rewards are {expected}", header.shape.len()));
        }
    })
}

struct Mapped {
    file: File,
    map: Mmap,
    header: Header,
    /// Steps, rows and columns.
    sides: [usize; 3],
    /// How many cells apart the steps, the rows and the columns are.
    strides: [usize; 3],
}

impl Mapped {
    /// The bytes of some steps, if each step's cells lie together and in order.
    fn run(&self, steps: &Range<usize>) -> Option<Range<usize>> {
        let [_, rows, columns] = self.sides;
        let at = |step: usize| self.header.start + step * rows * columns * self.header.width;
        (self.strides == [rows * columns, columns, 1]).then(|| at(steps.start)..at(steps.end))
    }

    /// The cells as the map holds them, if they are already what the planner wants.
    fn lend(&self, steps: &Range<usize>) -> Option<Cells<'_>> {
        let bytes = &self.map[self.run(steps).filter(|_| !self.header.swapped)?];
        match (self.header.element, self.header.width) {
            (Element::Signed, 4) => bytemuck::try_cast_slice(bytes).ok().map(|cells| Cells::I32(cells.into())),
            (Element::Signed, 8) => bytemuck::try_cast_slice(bytes).ok().map(|cells| Cells::I64(cells.into())),
            (Element::Float, 8) => bytemuck::try_cast_slice(bytes).ok().map(|cells| Cells::F64(cells.into())),
            _ => None,
        }
    }

    fn convert<const N: usize, T: Copy + Default>(&self, steps: Range<usize>, cell: impl Fn([u8; N]) -> T) -> Vec<T> {
        let cell = |mut bytes: [u8; N]| {
            if self.header.swapped {
                bytes.reverse();
            }
            cell(bytes)
        };
        if let Some(run) = self.run(&steps) {
            return self.map[run].as_chunks().0.iter().map(|&bytes| cell(bytes)).collect();
        }
        // Here the steps of one place lie together, so they are the inner loop.
        let [_, rows, columns] = self.sides;
        let stored = self.map[self.header.start..].as_chunks().0;
        let mut cells = vec![T::default(); steps.len() * rows * columns];
        for place in 0..rows * columns {
            let first = place / columns * self.strides[1] + place % columns * self.strides[2];
            for (index, step) in steps.clone().enumerate() {
                cells[index * rows * columns + place] = cell(stored[first + step * self.strides[0]]);
            }
        }
        cells
    }
}

impl Source for Mapped {
    fn format(&self) -> Format {
        Format::new(match (self.header.element, self.header.width) {
            (Element::Float, _) => CellType::F64,
            (Element::Unsigned, 8) => CellType::I128,
            (Element::Unsigned, 4) | (Element::Signed, 8) => CellType::I64,
            _ => CellType::I32,
        })
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        // Touching a page beyond the end of a file that has shrunk would kill the process.
        if self.file.metadata()?.len() != self.map.len() as u64 {
            return Err(fault!("the array's file has changed since it was opened; read it again"));
        }
        Ok(self.lend(&steps).unwrap_or_else(|| match (self.header.element, self.header.width) {
            (Element::Signed, 1) => self.convert(steps, |bytes| i32::from(i8::from_ne_bytes(bytes))).into(),
            (Element::Signed, 2) => self.convert(steps, |bytes| i32::from(i16::from_ne_bytes(bytes))).into(),
            (Element::Signed, 4) => self.convert(steps, i32::from_ne_bytes).into(),
            (Element::Signed, _) => self.convert(steps, i64::from_ne_bytes).into(),
            (Element::Unsigned, 1) => self.convert(steps, |bytes| i32::from(u8::from_ne_bytes(bytes))).into(),
            (Element::Unsigned, 2) => self.convert(steps, |bytes| i32::from(u16::from_ne_bytes(bytes))).into(),
            (Element::Unsigned, 4) => self.convert(steps, |bytes| i64::from(u32::from_ne_bytes(bytes))).into(),
            (Element::Unsigned, _) => self.convert(steps, |bytes| i128::from(u64::from_ne_bytes(bytes))).into(),
            (Element::Float, 2) => self.convert(steps, |bytes| f16::from_ne_bytes(bytes).to_f64()).into(),
            (Element::Float, 4) => self.convert(steps, |bytes| f64::from(f32::from_ne_bytes(bytes))).into(),
            (Element::Float, _) => self.convert(steps, f64::from_ne_bytes).into(),
        }))
    }

    #[cfg(unix)]
    fn release(&self, steps: Range<usize>) {
        // Where a step is spread over the whole file, its pages hold the next steps too, and are left to the system.
        if let Some(run) = self.run(&steps).filter(|run| !run.is_empty()) {
            // SAFETY: the map is a read-only view of a file, so a dropped page reads back as the same bytes, and
            // cells that are still lent do not change. It is only advice, so failure is harmless.
            #[allow(unsafe_code)]
            let _ =
                unsafe { self.map.unchecked_advise_range(memmap2::UncheckedAdvice::DontNeed, run.start, run.len()) };
        }
    }
}
