//! The cells of the latest steps.

use crate::simd::{Buffer, SharedCells, Value};
use crate::stop::Stop;

/// A ring buffer of frames. A frame holds every cell of one step, in the order of the model's layout.
pub(crate) struct Frames<T> {
    cells: Buffer<T>,
    frame_len: usize,
    count: usize,
    settled: Option<Settled<T>>,
}

/// The idle states' cells once they have stopped changing. From step `since` on, they are kept here and in no frame.
struct Settled<T> {
    since: usize,
    cells: Buffer<T>,
    /// As in [`KnownIdle`].
    uniform: Vec<Option<T>>,
}

/// Says that the idle states need no computing, as their totals are known and in place. For each of them it has the
/// total, if that is the same at every place. The state's row then need not be read.
pub(crate) type KnownIdle<'a, T> = &'a [Option<T>];

impl<T: Value> Frames<T> {
    /// `count` frames of zeros.
    pub(crate) fn new(frame_len: usize, count: usize) -> Result<Self, Stop> {
        Ok(Self { cells: Buffer::zeroed(frame_len.saturating_mul(count))?, frame_len, count, settled: None })
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline]
    fn slot(&self, step: usize) -> usize {
        // Division is faster in 32 bits, and on a small model it is a large part of a step.
        (step as u32 % self.count as u32) as usize
    }

    #[inline]
    pub(crate) fn frame(&self, step: usize) -> &[T] {
        &self.cells[self.slot(step) * self.frame_len..][..self.frame_len]
    }

    #[inline]
    pub(crate) fn frame_mut(&mut self, step: usize) -> &mut [T] {
        let start = self.slot(step) * self.frame_len;
        &mut self.cells[start..][..self.frame_len]
    }

    /// How many cells at the head of this step's frame have settled.
    #[inline]
    pub(crate) fn settled_len(&self, step: usize) -> usize {
        match &self.settled {
            Some(settled) if step >= settled.since => settled.cells.len(),
            _ => 0,
        }
    }

    /// A step's cells from `offset` on. If that cell has settled, they end with the settled cells.
    #[inline]
    pub(crate) fn cells_from(&self, step: usize, offset: usize) -> &[T] {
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
        (step - depth..step).all(|earlier| self.frame(earlier)[..len] == self.frame(step)[..len])
    }

    /// Declares that the first `len` cells stay as they are on `step`.
    pub(crate) fn settle(&mut self, step: usize, len: usize, uniform: Vec<Option<T>>) {
        let cells = Buffer::from_slice(&self.frame(step)[..len]);
        self.settled = Some(Settled { since: step + 1, cells, uniform });
    }

    /// The frames as the computation of `step` sees them, and whether the idle states have settled by then.
    #[inline]
    pub(crate) fn view(&mut self, step: usize) -> (FrameView<'_, T>, Option<KnownIdle<'_, T>>) {
        let slot = self.slot(step);
        let view = FrameView {
            cells: self.cells.cells(),
            settled: &[],
            settled_since: usize::MAX,
            frame_len: self.frame_len,
            count: self.count,
            step,
            slot,
        };
        let Some(Settled { since, cells, uniform }) = &mut self.settled else { return (view, None) };
        let known_idle = (step >= *since).then_some(&uniform[..]);
        (FrameView { settled: cells.cells(), settled_since: *since, ..view }, known_idle)
    }
}

/// The frame that is being computed, and those before it.
#[derive(Clone, Copy)]
pub(crate) struct FrameView<'a, T> {
    cells: &'a SharedCells<T>,
    settled: &'a SharedCells<T>,
    settled_since: usize,
    frame_len: usize,
    count: usize,
    pub(crate) step: usize,
    slot: usize,
}

impl<'a, T: Copy> FrameView<'a, T> {
    /// `len` cells from `offset` on, as they were `back` steps ago.
    #[inline(always)]
    pub(crate) fn cells(&self, back: usize, offset: usize, len: usize) -> &'a SharedCells<T> {
        if offset < self.settled.len() && self.step - back >= self.settled_since {
            return &self.settled[offset..][..len];
        }
        let slot = if back <= self.slot { self.slot - back } else { self.slot + self.count - back };
        &self.cells[slot * self.frame_len + offset..][..len]
    }
}
