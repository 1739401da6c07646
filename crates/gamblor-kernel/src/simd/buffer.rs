//! Memory that starts on a cache line.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::row_view::SharedCells;
use crate::stop::Stop;

const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// A run of values aligned for vectors. A large one asks for huge pages, and costs nothing until it is touched:
/// faulting small pages in would take longer than the work done in them.
pub(crate) struct Buffer<T> {
    storage: Storage<T>,
    len: usize,
}

enum Storage<T> {
    Heap { values: Vec<T>, skip: usize },
    Mapped(MmapMut),
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeroed(len: usize) -> Result<Self, Stop> {
        let bytes = len.saturating_mul(size_of::<T>());
        if bytes < HUGE_PAGE / 2 {
            return Ok(Self::filled(len, T::zeroed()));
        }
        let map = bytes.checked_next_multiple_of(HUGE_PAGE).and_then(|bytes| MmapMut::map_anon(bytes).ok());
        let map = map.ok_or(Stop::Memory(bytes as u64))?;
        // Only a hint: without huge pages the buffer works as well, if slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { storage: Storage::Mapped(map), len })
    }

    #[inline(never)]
    pub(crate) fn filled(len: usize, value: T) -> Self {
        let values = vec![value; len + CACHE_LINE / size_of::<T>()];
        let skip = values.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE / size_of::<T>());
        Self { storage: Storage::Heap { values, skip }, len }
    }

    pub(crate) fn from_slice(values: &[T]) -> Self {
        let mut buffer = Self::filled(values.len(), T::zeroed());
        buffer.copy_from_slice(values);
        buffer
    }

    #[inline]
    pub(crate) fn cells(&mut self) -> &SharedCells<T> {
        Cell::from_mut(&mut **self).as_slice_of_cells()
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match &self.storage {
            Storage::Heap { values, skip } => &values[*skip..][..self.len],
            Storage::Mapped(map) => &bytemuck::cast_slice(map)[..self.len],
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match &mut self.storage {
            Storage::Heap { values, skip } => &mut values[*skip..][..self.len],
            Storage::Mapped(map) => &mut bytemuck::cast_slice_mut(map)[..self.len],
        }
    }
}
