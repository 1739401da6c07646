//! Observations and matrices as the kernel reads them: checked, and with the sequences of one length side by side.

use std::borrow::Cow;
use std::ops::Range;

use gamblor_kernel::{Backend, RewardRows, Stop, Value};

use super::Sequences;
use super::columns::PlaceColumns;
use super::decoder::LARGEST;
use crate::stop::stop;
use crate::table::{Cells, Reader};
use crate::{Error, ErrorKind, Message, Place, Resources, Shell};

/// Rows that are put together are asked for about this many cells at a time, which keeps them in the nearest caches.
const BLOCK_CELLS: usize = 1 << 11;

/// Sequences of one length.
#[derive(Clone, Copy)]
pub(super) struct Alike<'a> {
    pub(super) sequences: &'a Sequences<'a>,
    pub(super) steps: usize,
    /// The table's row for step 0 of each.
    pub(super) first_rows: &'a [usize],
}

impl Alike<'_> {
    /// The runs of the table's rows that hold some of the kernel's steps.
    fn runs(&self, mut steps: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        let (mut sequence, mut step) = (steps.start / self.steps, steps.start % self.steps);
        std::iter::from_fn(move || {
            let (len, first) = (steps.len().min(self.steps - step), self.first_rows.get(sequence)? + step);
            (steps.start, sequence, step) = (steps.start + len, sequence + 1, 0);
            (len > 0).then_some(first..first + len)
        })
    }
}

/// Reads some runs of rows, one after another, as logarithms. `refuse` is given the row and column of one that is none.
fn read<'a>(
    reader: &Reader<'a>,
    runs: impl Iterator<Item = Range<usize>> + Clone,
    rows: usize,
    refuse: impl Fn(usize, usize, f64) -> Error,
) -> Result<Cow<'a, [f64]>, Stop> {
    let (mut rest, mut cells, columns) = (runs.clone().peekable(), Cow::default(), reader.table.places.count());
    while let Some(mut run) = rest.next() {
        while let Some(next) = rest.next_if(|next| next.start == run.end) {
            run.end = next.end;
        }
        let part = doubles(reader, run.clone()).map_err(stop)?;
        if run.len() == rows {
            cells = part;
        } else {
            let all: &mut Vec<f64> = cells.to_mut();
            all.reserve_exact(rows * columns - all.len());
            all.extend_from_slice(&part);
        }
    }
    let is_plain = |cell: f64| (cell.abs() <= LARGEST) | (cell == f64::NONE);
    let are_plain = Backend::chosen().run(
        #[inline(always)]
        || cells.iter().fold(true, |all, &cell| all & is_plain(cell)),
    );
    if !are_plain {
        if let Some(at) = cells.iter().position(|&cell| cell.is_nan() || cell > LARGEST) {
            return Err(stop(refuse(runs.flatten().nth(at / columns).unwrap_or(0), at % columns, cells[at])));
        }
        // Sums of these could overflow. They stand for −∞, as after NumPy's `nan_to_num`.
        cells.to_mut().iter_mut().filter(|cell| **cell < -LARGEST).for_each(|cell| *cell = f64::NONE);
    }
    Ok(cells)
}

/// Some rows as doubles, with −∞ where an exact table is closed.
pub(super) fn doubles<'a>(reader: &Reader<'a>, rows: Range<usize>) -> crate::Result<Cow<'a, [f64]>> {
    Ok(match reader.read(rows)? {
        Cells::F64(cells) => cells,
        cells => {
            let double = |cell| cells.reward(cell, reader.table.format).map_or(f64::NONE, |number| number.to_f64());
            (0..cells.len()).map(double).collect()
        }
    })
}

/// The error for a number that is no logarithm, with its position as Python and as Rust would give it.
fn no_logarithm(value: f64, in_python: String, in_rust: String) -> Error {
    let kind = if value.is_finite() { ErrorKind::TooLarge } else { ErrorKind::Input };
    let wording = |shell| match shell {
        _ if value.is_finite() => {
            let at = if shell == Shell::Python { &in_python } else { &in_rust };
            format!("{at}: {value:e} is too large: a sum of such values might not fit in 64 bits")
        }
        Shell::Python => format!("{in_python} is {value}, but must be a logarithm: finite, or -inf for impossible"),
        _ => format!("{in_rust}: {value} is no logarithm of a probability"),
    };
    Error::new(kind, Message::new(wording))
}

/// What each place scores on each step.
pub(super) struct Scores<'a> {
    pub(super) alike: Alike<'a>,
    pub(super) reader: &'a Reader<'a>,
    pub(super) columns: Option<&'a PlaceColumns>,
    pub(super) resources: &'a Resources,
}

impl Scores<'_> {
    /// The table's own columns.
    fn observed(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        read(self.reader, self.alike.runs(steps.clone()), steps.len(), |row, column, value| {
            let place = self.reader.table.places.name(Place(column));
            let in_python = format!("`log_prob[{}, {column}]`", self.alike.sequences.position(row));
            no_logarithm(value, in_python, format!("step {row}, place {place}"))
        })
    }
}

impl RewardRows<f64> for Scores<'_> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        let rows = self.observed(steps.clone())?;
        let Some(columns) = self.columns else { return Ok(rows) };
        let (mut scores, mut pairs) = (vec![0.0; (steps.len() - 1) * columns.places + columns.width()], Vec::new());
        for (step, row) in rows.chunks_exact(self.reader.table.places.count()).enumerate() {
            columns.spread(row, None, &mut pairs, &mut scores[step * columns.places..]);
        }
        scores.truncate(steps.len() * columns.places);
        Ok(scores.into())
    }

    fn write_row(&self, step: usize, vectors: Option<&[u32]>, row: &mut Vec<f64>) -> Result<bool, Stop> {
        let Some(columns) = self.columns.filter(|columns| columns.places >= BLOCK_CELLS / 2) else { return Ok(false) };
        let observed = self.observed(step..step + 1)?;
        row.resize(columns.width(), 0.0);
        Backend::chosen().run(
            #[inline(always)]
            || columns.spread(&observed, vectors, &mut Vec::new(), row),
        );
        Ok(true)
    }

    fn block_steps(&self) -> usize {
        let block = self.reader.table.block_steps();
        self.columns.map_or(block, |columns| block.min(BLOCK_CELLS.div_ceil(columns.places)))
    }

    fn poll(&self, done: u64, total: u64) -> Result<(), Stop> {
        self.resources.report("planning", done, total).map_err(stop)
    }
}

/// The matrix that leads out of each step.
pub(super) struct MatrixStack<'a> {
    pub(super) alike: Alike<'a>,
    pub(super) reader: &'a Reader<'a>,
}

impl RewardRows<f64> for MatrixStack<'_> {
    fn rows(&self, steps: Range<usize>) -> Result<Cow<'_, [f64]>, Stop> {
        let (sequences, matrices, states) =
            (self.alike.sequences, self.reader.table.steps(), self.reader.table.places.count().isqrt());
        let at_once = if sequences.has_matrices_in_order() { steps.len() } else { 1 };
        let runs = self.alike.runs(steps.clone()).flat_map(|rows| {
            rows.clone().step_by(at_once).map(move |row| {
                let first = sequences.matrix(row, matrices);
                first..first + at_once.min(rows.end - row)
            })
        });
        read(self.reader, runs, steps.len(), |matrix, entry, value| {
            let (from, to) = (entry / states, entry % states);
            let in_rust = format!("matrix {matrix}, the transition from {from} to {to}");
            no_logarithm(value, format!("`log_transition[{matrix}, {from}, {to}]`"), in_rust)
        })
    }

    fn block_steps(&self) -> usize {
        (BLOCK_CELLS / 2).div_ceil(self.reader.table.places.count())
    }
}
