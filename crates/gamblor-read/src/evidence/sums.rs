//! Which places hold the sum of the others, going by some of the steps.
//!
//! Values alone never make a total. They confirm a name that hints at one. Under any other name they get a note.

use super::typed_row::TypedRow;
use crate::Options;
use crate::cell::{CellValue, Values};
use crate::file_info::FileInfo;

/// How far a sum may be off, as a share of its terms, since they were rounded one by one.
const SLACK: f64 = 0.002;

/// Some steps, each with a value or none for every place.
pub(crate) struct Sample(pub(crate) Vec<Vec<Option<f64>>>);

impl Sample {
    /// About this many cells are looked at.
    pub(crate) const CELLS: usize = 1 << 16;

    pub(crate) fn of_rows(rows: &[&TypedRow], columns: &[usize], info: &FileInfo, options: &Options) -> Self {
        let mut values = Values::new(info, options);
        let mut number = |line: &TypedRow, column| match values.read(line.row, column) {
            Ok(CellValue::Number(number)) => Some(number.to_f64()),
            _ => None,
        };
        let rows = rows.iter().take(Self::CELLS / columns.len().max(1));
        Self(rows.map(|row| columns.iter().map(|&column| number(row, column)).collect()).collect())
    }

    /// For each place, on how many steps it is the sum of two or more other `terms`; 0 if on any step it is not.
    pub(crate) fn sums(&self, terms: &[bool]) -> Vec<usize> {
        let mut agreements = vec![Some(0); terms.len()];
        for step in &self.0 {
            let addends = || step.iter().zip(terms).filter_map(|(value, &is_term)| value.filter(|_| is_term));
            let sum = addends().sum::<f64>();
            let size = addends().map(f64::abs).sum::<f64>();
            let count = addends().filter(|&value| value != 0.0).count();
            for ((value, &is_term), agreed) in step.iter().zip(terms).zip(&mut agreements) {
                let Some(value) = *value else { continue };
                let own = if is_term { value } else { 0.0 };
                let agrees = (sum - own - value).abs() <= size * SLACK;
                let other_terms = count - usize::from(own != 0.0);
                *agreed = agreed.filter(|_| agrees).map(|steps| steps + usize::from(other_terms > 1));
            }
        }
        agreements.into_iter().map(|steps| steps.unwrap_or(0)).collect()
    }
}
