//! How large a table a small file may turn into, and how much memory reading may take.

use bytesize::ByteSize;

use crate::Options;
use crate::wording::*;
use gamblor_table::ErrorKind;

/// A limit on growth: `free` units whatever the file's size, or `factor` for each unit that it holds if that is more.
pub(super) struct Growth {
    free: u64,
    factor: u64,
}

/// Bytes that are unpacked, for bytes that are packed. Tables pack about tenfold, and deflate at most 1,032-fold.
pub(super) const UNPACKED: Growth = Growth { free: 64 << 20, factor: 300 };

/// Steps once the gaps are closed, for times that are given.
pub(super) const STEPS: Growth = Growth { free: 200_000, factor: 100 };

/// Cells of the table, for values that are given.
pub(super) const CELLS: Growth = Growth { free: 20_000_000, factor: 1000 };

impl Growth {
    /// Refuses to let `held` become `claimed`, in words that `refusal` makes from the limit.
    pub(super) fn allow(&self, held: u64, claimed: u64, refusal: impl FnOnce(u64) -> Message) -> Result<()> {
        let limit = self.free.max(held.saturating_mul(self.factor));
        if claimed <= limit { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, refusal(limit))) }
    }
}

/// What the program's own code and buffers take.
const OWN_BYTES: u64 = 12 << 20;

impl Options {
    /// Refuses to take more memory than there is. About as much as the program takes anyway is never refused.
    pub(super) fn afford(&self, bytes: u64) -> Result<()> {
        let all = ByteSize(bytes.saturating_add(OWN_BYTES));
        let Some(budget) = (bytes > 16 << 20).then(|| self.resources.afford(all.0).err()).flatten() else {
            return Ok(());
        };
        let budget = ByteSize(budget);
        let memory = option("memory");
        let refusal = say!("reading it takes at least {all} of memory; the limit is {budget} (see {})", memory);
        Err(Error::new(ErrorKind::TooLarge, refusal))
    }
}
