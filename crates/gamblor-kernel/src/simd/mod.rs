//! Numbers, vectors of them, the memory that holds them, and the choice of an instruction set.

mod backend;
mod buffer;
mod gather;
mod row_view;
mod value;
mod vector;

pub use backend::Backend;
pub(crate) use backend::with_vectors;
pub(crate) use buffer::Buffer;
pub(crate) use gather::Gathers;
pub(crate) use row_view::{Output, Strip};
pub use value::{Value, max, min};
pub(crate) use vector::{SharedCells, Vector, pick, prefetch};
