//! The mean of a block of cells, which the page draws as one.

use crate::Number;
use crate::write::money::{figure, significant};

/// The mean of the open cells of a block.
#[derive(Clone, Default)]
pub(super) struct Mean {
    sum: f64,
    count: u64,
    last: Option<Number>,
}

impl Mean {
    /// Adds a cell, which is `None` if it is closed.
    pub(super) fn add(&mut self, cell: Option<Number>) {
        if let Some(number) = cell {
            self.sum += number.to_f64();
            self.count += 1;
            self.last = cell;
        }
    }

    /// The figure of a block of one cell, in full.
    pub(super) fn only(&self) -> String {
        self.last.map(figure).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(super) fn rounded(&self) -> String {
        if self.is_empty() { String::new() } else { rounded(self.sum / self.count as f64) }
    }
}

/// To five digits, in at most a dozen letters.
pub(super) fn rounded(value: f64) -> String {
    let plain = significant(value, 5).to_string();
    if plain.len() <= 10 { plain } else { format!("{value:.4e}") }
}
