//! How far a small file may make itself large, and how much memory reading may take.

use bytesize::ByteSize;

use gamblor_table::{Error, ErrorKind, Resources, Result};

/// How much a file may stand for: `free` units whatever its size, and beyond that `factor` for each unit that it holds.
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
    pub(super) fn allow<M: Into<gamblor_table::Message>>(
        &self,
        held: u64,
        claimed: u64,
        refusal: impl FnOnce(u64) -> M,
    ) -> Result<()> {
        let limit = self.free.max(held.saturating_mul(self.factor));
        if claimed <= limit { Ok(()) } else { Err(Error::new(ErrorKind::TooLarge, refusal(limit))) }
    }
}

/// What the program's own code and buffers take.
const OWN_BYTES: u64 = 12 << 20;

/// Refuses to take more memory than there is. About as much as the program takes anyway is never refused.
pub(super) fn afford(resources: &Resources, bytes: u64) -> Result<()> {
    if bytes <= 16 << 20 {
        return Ok(());
    }
    let bytes = bytes.saturating_add(OWN_BYTES);
    resources.afford(bytes).map_err(|budget| {
        let (bytes, budget) = (ByteSize(bytes), ByteSize(budget));
        let wording = |shell: gamblor_table::Shell| {
            let option = shell.option("memory");
            format!("reading it takes at least {bytes} of memory; the limit is {budget} (see {option})")
        };
        Error::new(ErrorKind::TooLarge, gamblor_table::Message::new(wording))
    })
}
