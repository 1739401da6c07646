//! Labels and names that a sheet gives once, in a merged cell, for all the rows beside it.

use crate::cell::Kind;
use crate::layout::words::{self, Total};

#[derive(Default)]
pub(super) struct Merged {
    above: Vec<String>,
    pub(super) was_used: bool,
}

impl Merged {
    /// Fills the empty `parts` of a row's label and name from the rows above. A total takes no part.
    pub(super) fn fill<'a>(&'a mut self, parts: &mut [&'a str]) {
        let is_total = |part: &&str| Kind::of(part) == Kind::Text && words::total(part) != Total::No;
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
