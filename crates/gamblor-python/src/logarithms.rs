//! Probabilities as librosa holds them, to logarithms as a decoder reads them, in one pass over memory.

use gamblor_kernel::{Backend, take_logarithms};
use numpy::ndarray::ArrayView2;
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

/// This many states fill a cache line of the result.
const LINE: usize = 8;

/// This many values stay in the nearest cache from their check to their logarithms.
const RUN: usize = 1 << 10;

/// Whether [`log_by_step`] is the quicker on this processor, and this system's logarithm is known to be close enough for it.
#[pyfunction]
pub(crate) fn has_quick_logarithms() -> bool {
    cfg!(target_os = "linux") && Backend::chosen().fuses_products()
}

/// Writes `ln(source + tiny) − less` of states × steps as steps × states. Says whether all of `source` is from 0 to 1.
///
/// A `source` of one row, where `out` has two states, is the second of them, and the first is 1 less that.
#[pyfunction]
pub(crate) fn log_by_step(
    py: Python<'_>,
    source: PyReadonlyArray2<'_, f64>,
    tiny: f64,
    less: Option<Vec<f64>>,
    mut out: PyReadwriteArray2<'_, f64>,
) -> PyResult<bool> {
    let (states, backend) = (out.shape()[1], Backend::chosen());
    let (source, out, rows) = (source.as_array(), out.as_slice_mut()?, RUN.div_ceil(states));
    let less = less.unwrap_or_default().repeat(rows);
    Ok(py.detach(|| {
        if source.nrows() == states {
            transpose(source, out)
        } else {
            complete(source, out)
        }
        out.chunks_mut(rows * states).fold(true, |all, run| {
            let are_probabilities = backend.run(
                #[inline(always)]
                || {
                    run.iter_mut().fold(true, |all, value| {
                        let given = std::mem::replace(value, *value + tiny);
                        all & (0.0..=1.0).contains(&given)
                    })
                },
            );
            take_logarithms(backend, run);
            run.iter_mut().zip(&less).for_each(|(value, less)| *value -= less);
            all & are_probabilities
        })
    }))
}

fn complete(source: ArrayView2<f64>, out: &mut [f64]) {
    let (row, pairs) = (source.row(0), out.as_chunks_mut().0);
    (0..row.len()).zip(pairs).for_each(|(step, pair)| *pair = [1.0 - row[step], row[step]]);
}

fn transpose(source: ArrayView2<f64>, out: &mut [f64]) {
    let ((states, steps), mut done) = (source.dim(), 0);
    if let Some(cells) = source.t().as_slice() {
        return out.copy_from_slice(cells);
    }
    let rows: Vec<_> = source.outer_iter().map_while(|row| row.to_slice()).collect();
    for rows in rows.as_chunks::<LINE>().0 {
        let rows = rows.map(|row| &row[..steps]);
        for (step, out) in (0..steps).zip(out.chunks_exact_mut(states)) {
            out[done..done + LINE].iter_mut().zip(rows).for_each(|(out, row)| *out = row[step]);
        }
        done += LINE;
    }
    for (state, row) in source.outer_iter().enumerate().skip(done) {
        (0..steps).zip(out.chunks_exact_mut(states)).for_each(|(step, out)| out[state] = row[step]);
    }
}
