//! The cells of the latest steps.

use crate::simd::{Buffer, SharedCells, Value};
use crate::stop::Stop;

/// A ring of frames. A frame holds every state on one step, laid out as the [`Layout`](crate::layout::Layout) says.
pub(crate) struct Frames<T> {
    cells: Buffer<T>,
    len: usize,
    count: usize,
    settled: Option<Settled<T>>,
}

/// The idle states, which begin each frame, as they are from some step on. Frames no longer hold them after that.
struct Settled<T> {
    since: usize,
    cells: Buffer<T>,
    /// For each idle state, its total if that is the same at every place.
    uniform: Vec<Option<T>>,
}

impl<T: Value> Frames<T> {
    /// `count` frames of `len` cells, holding zeros.
    pub(crate) fn new(len: usize, count: usize) -> Result<Self, Stop> {
        Ok(Self { cells: Buffer::zeroed(len.saturating_mul(count))?, len, count, settled: None })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub(crate) fn slot(&self, step: usize) -> usize {
        // Division in 32 bits is the faster, and on a small model it is a good part of a step.
        (step as u32 % self.count as u32) as usize
    }

    #[inline]
    pub(crate) fn frame(&self, step: usize) -> &[T] {
        &self.cells[self.slot(step) * self.len..][..self.len]
    }

    #[inline]
    pub(crate) fn frame_mut(&mut self, step: usize) -> &mut [T] {
        let start = self.slot(step) * self.len;
        &mut self.cells[start..][..self.len]
    }

    /// How many cells at the head of this step's frame have settled.
    #[inline]
    pub(crate) fn settled_len(&self, step: usize) -> usize {
        self.settled.as_ref().filter(|settled| step >= settled.since).map_or(0, |settled| settled.cells.len())
    }

    /// A step's cells from `offset` to the end of their part of the frame, settled or not.
    #[inline]
    pub(crate) fn from(&self, step: usize, offset: usize) -> &[T] {
        match &self.settled {
            Some(settled) if offset < self.settled_len(step) => &settled.cells[offset..],
            _ => &self.frame(step)[offset..],
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.settled.is_some()
    }

    /// Whether the first `len` cells are the same on `step` and on the `depth` steps before it.
    pub(crate) fn is_steady(&self, step: usize, len: usize, depth: usize) -> bool {
        (1..=depth).all(|back| self.frame(step)[..len] == self.frame(step - back)[..len])
    }

    /// Declares that the first `len` cells stay as they are on `step`.
    pub(crate) fn settle(&mut self, step: usize, len: usize, uniform: Vec<Option<T>>) {
        self.settled = Some(Settled { since: step + 1, cells: Buffer::from_slice(&self.frame(step)[..len]), uniform });
    }

    /// The frames as the computation of `step` sees them.
    #[inline]
    pub(crate) fn view(&mut self, step: usize) -> View<'_, T> {
        let slot = self.slot(step);
        let (since, settled, uniform) = match &mut self.settled {
            Some(settled) => (settled.since, settled.cells.cells(), &settled.uniform[..]),
            None => (usize::MAX, &[][..], &[][..]),
        };
        View { cells: self.cells.cells(), settled, uniform, since, len: self.len, count: self.count, step, slot }
    }
}

/// The frame that is being computed, and those before it.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, T> {
    cells: &'a SharedCells<T>,
    settled: &'a SharedCells<T>,
    uniform: &'a [Option<T>],
    since: usize,
    len: usize,
    count: usize,
    pub(crate) step: usize,
    slot: usize,
}

impl<'a, T: Copy> View<'a, T> {
    /// Whether the idle states need no computing.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.step >= self.since
    }

    /// The total of a state that has settled to the same one at every place.
    #[inline]
    pub(crate) fn settled_total(&self, state: usize) -> Option<T> {
        self.uniform.get(state).copied().flatten().filter(|_| self.is_settled())
    }

    /// `len` cells from `offset` on, as they were `back` steps ago.
    #[inline(always)]
    pub(crate) fn cells(&self, back: usize, offset: usize, len: usize) -> &'a SharedCells<T> {
        if offset < self.settled.len() && self.step - back >= self.since {
            return &self.settled[offset..][..len];
        }
        let slot = if back <= self.slot { self.slot - back } else { self.slot + self.count - back };
        &self.cells[slot * self.len + offset..][..len]
    }
}
