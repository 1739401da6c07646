//! Following a path back from its finish.

mod best_source;
pub(super) mod path;
