//! Labels and names that a sheet gives once, in a merged cell, for all the rows beside it.

use super::is_text;
use super::totals::{Total, total};

#[derive(Default)]
pub(crate) struct Merged {
    above: Vec<String>,
    pub(crate) was_used: bool,
}

impl Merged {
    /// Fills the empty `parts` of a row's label and name from the rows above. A total takes no part.
    pub(crate) fn fill<'a>(&'a mut self, parts: &mut [&'a str]) {
        let is_total = |part: &&str| is_text(part) && total(part) != Total::No;
        if parts.iter().all(|part| part.is_empty()) || parts.iter().any(is_total) {
            return;
        }
        self.above.resize(parts.len(), String::new());
        for (above, part) in self.above.iter_mut().zip(parts) {
            if part.is_empty() {
                (*part, self.was_used) = (above, true);
            } else {
                (*part).clone_into(above);
            }
        }
    }
}
