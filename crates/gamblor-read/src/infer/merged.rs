//! Labels and names that a sheet gives once, in a merged cell, for all the rows beside it.

use super::totals::is_total;
use crate::cell::is_text;

#[derive(Default)]
pub(crate) struct Merged {
    above: Vec<String>,
    pub(crate) was_used: bool,
}

impl Merged {
    /// Fills the empty `parts` of a row's label and name from the rows above. A total takes no part.
    pub(crate) fn fill<'a>(&'a mut self, parts: &mut [&'a str]) {
        if parts.iter().all(|part| part.is_empty()) || parts.iter().any(|part| is_text(part) && is_total(part)) {
            return;
        }
        self.above.resize(parts.len(), String::new());
        for (above, part) in self.above.iter_mut().zip(parts) {
            if part.is_empty() {
                *part = above;
                self.was_used = true;
            } else {
                (*part).clone_into(above);
            }
        }
    }
}
