//! Numbers, vectors of them, the memory that holds them, and the choice of an instruction set.

mod backend;
mod buffer;
mod gather;
mod prefetch;
mod row_view;
mod scalar_lanes;
mod value;
mod vector;

pub use backend::Backend;
pub(crate) use backend::{is_fallback, with_vectors};
pub(crate) use buffer::Buffer;
pub(crate) use gather::Gathers;
pub(crate) use prefetch::prefetch;
pub(crate) use row_view::{RowView, RowViewMut, SharedCells};
pub use value::{Value, max, min};
pub(crate) use vector::{MOST_LANES, Vector};
