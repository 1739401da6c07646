//! Rows seen as whole vectors, whose bounds are checked once.
//!
//! A sweep reads up to a dozen rows for each vector that it writes, and checking every one of those loads against its
//! own slice takes as long as the arithmetic. The views of a sweep all have the same count, so the compiler keeps one
//! comparison for them all.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::NonNull;

use fearless_simd::Simd;

use super::value::Value;
use super::vector::Vector;

/// A run of cells that one step may both read and write.
pub(crate) type SharedCells<T> = [Cell<T>];

/// `count` vectors that may be read. They need not be aligned.
#[derive(Clone, Copy)]
pub(crate) struct RowView<'a, T> {
    first: NonNull<T>,
    count: usize,
    borrow: PhantomData<&'a SharedCells<T>>,
}

impl<'a, T: Value> RowView<'a, T> {
    /// The vectors from `cells[offset]` on.
    #[inline(always)]
    pub(crate) fn new(cells: &'a SharedCells<T>, offset: usize, count: usize) -> Self {
        let cells = &cells[offset..];
        assert!(count <= cells.len() / T::LANES);
        Self { first: NonNull::from(cells).cast(), count, borrow: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn of_values(values: &'a [T], count: usize) -> Self {
        assert!(count <= values.len() / T::LANES);
        Self { first: NonNull::from(values).cast(), count, borrow: PhantomData }
    }

    /// Where a vector would lie, whether or not it is in the view.
    #[inline(always)]
    pub(crate) fn address(self, vector: usize) -> *const T {
        self.first.as_ptr().wrapping_add(vector * T::LANES)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn get<S: Simd>(self, simd: S, vector: usize) -> T::Vector<S> {
        assert!(vector < self.count);
        // SAFETY: both constructors check that `count` vectors lie within what they borrow. `Cell<T>` has the layout
        // of `T`, and nothing can set these cells before the slice is dropped, on the next line.
        let lanes = unsafe { std::slice::from_raw_parts(self.first.as_ptr().add(vector * T::LANES), T::LANES) };
        Vector::read(simd, lanes, 0)
    }
}

/// `count` vectors that may be written.
#[derive(Clone, Copy)]
pub(crate) struct RowViewMut<'a, T>(RowView<'a, T>);

impl<'a, T: Value> RowViewMut<'a, T> {
    #[inline(always)]
    pub(crate) fn new(cells: &'a SharedCells<T>, offset: usize, count: usize) -> Self {
        Self(RowView::new(cells, offset, count))
    }

    #[inline(always)]
    pub(crate) fn get<S: Simd>(self, simd: S, vector: usize) -> T::Vector<S> {
        self.0.get(simd, vector)
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn set<S: Simd>(self, vector: usize, totals: impl Vector<S, T>) {
        assert!(vector < self.0.count);
        // SAFETY: the vector is in bounds as for `get`; this view was made from cells, which may be written through a
        // shared reference; and `totals` is a local, so the two cannot overlap.
        unsafe {
            self.0.first.as_ptr().add(vector * T::LANES).copy_from_nonoverlapping(totals.lanes().as_ptr(), T::LANES)
        }
    }
}
