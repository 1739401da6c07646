//! NumPy arrays as sources of rewards: lent whole, or asked of Python a block at a time.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use gamblor::table::{CellType, Cells, Format, Source};
use gamblor::{Error, ErrorKind, Result};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::carry;

/// Blocks are kept up to this many cells in all, as the planner reads a segment again and threads read side by side.
const KEPT_CELLS: usize = 1 << 21;

/// A type that both NumPy and the planner have.
pub(crate) trait Storable: Element + Copy + 'static {
    const TYPE: CellType;

    fn cells(cells: Cow<'_, [Self]>) -> Cells<'_>;
}

macro_rules! cell_types {
    ($($variant:ident($cell:ty)),*) => {$(
        impl Storable for $cell {
            const TYPE: CellType = CellType::$variant;

            fn cells(cells: Cow<'_, [Self]>) -> Cells<'_> {
                Cells::$variant(cells)
            }
        }
    )*};
}
cell_types!(I32(i32), I64(i64), F64(f64));

/// A C-ordered array of steps × places, read in place and without the interpreter lock.
pub(crate) struct Lent<T: Storable> {
    /// Valid for as long as `_owner` lives, so never handed out for longer than `self`.
    cells: &'static [T],
    _owner: Py<PyArray2<T>>,
    places: usize,
    format: Format,
}

impl<T: Storable> Lent<T> {
    #[expect(unsafe_code, reason = "no safe borrow of an array outlives the interpreter lock")]
    pub(crate) fn new(array: &Bound<'_, PyArray2<T>>, format: Format) -> Result<Self> {
        if !array.is_c_contiguous() || !array.data().is_aligned() || array.is_empty() {
            return Err(Error::new(ErrorKind::Input, "the cells are not a C-ordered, aligned array"));
        }
        // SAFETY: the array has `len` aligned cells in a row, and NumPy neither frees nor moves them while `_owner`
        // refers to it. Not writing to an array that a call is reading is the caller's duty, as with NumPy's own
        // functions, which also release the lock.
        let cells = unsafe { std::slice::from_raw_parts(array.data(), array.len()) };
        Ok(Self { cells, _owner: array.clone().unbind(), places: array.shape()[1], format })
    }

    fn rows(&self, steps: Range<usize>) -> Result<&[T]> {
        let rows = self.cells.get(steps.start * self.places..steps.end * self.places);
        rows.ok_or_else(|| Error::new(ErrorKind::Input, "the rewards have fewer steps than their shape says"))
    }
}

impl<T: Storable> Source for Lent<T> {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        Ok(T::cells(self.rows(steps)?.into()))
    }
}

/// Rewards that a Python function gives, when called with the number of a block of `block_steps` steps.
pub(crate) struct Blocks<T: Storable> {
    fetch: Py<PyAny>,
    block_steps: usize,
    format: Format,
    /// The newest first. The mutex is never held while waiting for the interpreter lock, which would deadlock.
    kept: Mutex<VecDeque<(usize, Arc<Lent<T>>)>>,
}

impl<T: Storable> Blocks<T> {
    pub(crate) fn new(fetch: Py<PyAny>, block_steps: usize, format: Format) -> Self {
        Self { fetch, block_steps, format, kept: Mutex::default() }
    }

    fn block(&self, number: usize) -> Result<Arc<Lent<T>>> {
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, block)) = kept().iter().find(|(kept, _)| *kept == number) {
            return Ok(block.clone());
        }
        Python::attach(|py| {
            let array = self.fetch.bind(py).call1((number,)).and_then(|array| Ok(array.cast_into()?));
            let block = Arc::new(Lent::new(&array.map_err(carry)?, self.format)?);
            let mut kept = kept();
            kept.push_front((number, block.clone()));
            let full = kept.len() > 2.max(KEPT_CELLS / (self.block_steps * block.places));
            // Freeing an array can run Python code, so it waits until the mutex is free.
            let _oldest = full.then(|| kept.pop_back());
            drop(kept);
            Ok(block)
        })
    }
}

impl<T: Storable> Source for Blocks<T> {
    fn format(&self) -> Format {
        self.format
    }

    fn read(&self, steps: Range<usize>) -> Result<Cells<'_>> {
        let mut cells = Vec::new();
        for number in steps.start / self.block_steps..steps.end.div_ceil(self.block_steps) {
            let first = number * self.block_steps;
            let within = steps.start.saturating_sub(first)..self.block_steps.min(steps.end - first);
            cells.extend_from_slice(self.block(number)?.rows(within)?);
        }
        Ok(T::cells(cells.into()))
    }
}
