//! The entry points for best paths and best totals.

use std::ops::Range;

use super::batch::{self, BatchPaths};
use super::path::Path;
use super::search::Search;
use super::single;
use super::totals::{self, BackwardVisitor, Visitor};
use crate::meter::Meter;
use crate::simd::Value;
use crate::stop::Stop;

/// The kernel's entry points, for each type that it sums in.
///
/// They are methods rather than generic functions so that the vector code is compiled once, in this crate.
pub trait Kernel: Value {
    /// The best total, or `None` if no path is legal.
    fn best_total(search: Search<Self>) -> Result<Option<Self>, Stop>;

    /// The best path, or `None` if no path is legal.
    fn best_path(search: Search<Self>) -> Result<Option<Path<Self>>, Stop>;

    /// The best paths of one or more problems, whose steps follow one another in the source.
    fn best_paths(search: Search<Self>, problems: usize) -> Result<BatchPaths<Self>, Stop>;

    /// Visits each of `steps` with each place's best total so far among the states that earn.
    fn totals_forward(search: Search<Self>, steps: Range<usize>, visit: Visitor<Self>) -> Result<(), Stop>;

    /// Visits every step, first to last, with what can follow each cell. Only finishes on the last step count.
    fn totals_backward(search: Search<Self>, visit: BackwardVisitor<Self>) -> Result<(), Stop>;

    /// Visits every step with the best total among the whole paths through each place.
    fn totals_through(search: Search<Self>, visit: Visitor<Self>) -> Result<(), Stop>;
}

macro_rules! kernels {
    ($($value:ty),*) => {$(
        impl Kernel for $value {
            #[inline(never)]
            fn best_total(search: Search<Self>) -> Result<Option<Self>, Stop> {
                single::best_total(search.checked())
            }

            #[inline(never)]
            fn best_path(search: Search<Self>) -> Result<Option<Path<Self>>, Stop> {
                single::best_path(search.checked())
            }

            #[inline(never)]
            fn best_paths(search: Search<Self>, problems: usize) -> Result<BatchPaths<Self>, Stop> {
                batch::best_paths(search.checked(), problems)
            }

            #[inline(never)]
            fn totals_forward(search: Search<Self>, steps: Range<usize>, visit: Visitor<Self>) -> Result<(), Stop> {
                totals::forward(search.checked(), steps, visit)
            }

            #[inline(never)]
            fn totals_backward(search: Search<Self>, visit: BackwardVisitor<Self>) -> Result<(), Stop> {
                totals::backward(search.checked(), &Meter::new(2 * search.steps()), visit)
            }

            #[inline(never)]
            fn totals_through(search: Search<Self>, visit: Visitor<Self>) -> Result<(), Stop> {
                totals::through(search.checked(), visit)
            }
        }
    )*};
}
kernels!(i32, i64, i128, f64);
