//! The regret of every cell, steps × places.

use std::io::Write;

use super::csv::Sheet;
use crate::{Number, Place, Problem, Result, Step};

/// Writes each cell's [regret](Problem::regret) as CSV: a header of places, and a row for each step, which begins with
/// its label or its number from 1. A cell is empty where no legal route passes. It streams.
///
/// # Errors
/// Those of [`Problem::regret`] and of `out`.
pub fn regret_csv(problem: &Problem, out: impl Write) -> Result<()> {
    let table = &problem.table;
    let mut sheet = Sheet::new(out);
    sheet.text(if table.labels.until(Step(0)).is_some() { "time" } else { "step" })?;
    (0..table.places.count()).try_for_each(|place| sheet.text(&table.places.name(Place(place))))?;
    sheet.end_row()?;
    problem.regret(|step, regrets| {
        sheet.text(&table.labels.label(step).unwrap_or_else(|| (step.0 + 1).to_string()))?;
        regrets.iter().try_for_each(|regret| sheet.value(*regret))?;
        sheet.end_row()
    })?;
    sheet.finish()
}

/// Writes each cell's [regret](Problem::regret) as a NumPy array of doubles, steps × places, with NaN where no legal
/// route passes. It streams.
///
/// # Errors
/// Those of [`Problem::regret`] and of `out`.
pub fn regret_npy(problem: &Problem, mut out: impl Write) -> Result<()> {
    // Version 1.0 with a header of 118 bytes, which holds any shape and puts the data on a multiple of 64.
    out.write_all(b"\x93NUMPY\x01\x00\x76\x00")?;
    let shape = (problem.table.steps(), problem.table.places.count());
    writeln!(out, "{:117}", format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape:?}, }}"))?;
    let mut bytes = Vec::new();
    problem.regret(|_, regrets| {
        bytes.clear();
        bytes.extend(regrets.iter().flat_map(|regret| regret.map_or(f64::NAN, Number::to_f64).to_le_bytes()));
        Ok(out.write_all(&bytes)?)
    })
}
