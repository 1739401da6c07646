//! Questions about every path through a model, where the rest of the kernel wants only the best one.
//!
//! Floors, pruning, cones and merged edges all throw away paths that cannot win, so no sum may use them. Here the same
//! [`Model`](crate::Model) and [`Timetable`](crate::Timetable) run through one plain recurrence, which counts each path
//! once and is generic over a [`Semiring`](arithmetic::Semiring). It can also take each step's weights from a matrix of
//! that step's own, because laying a matrix out costs more than using it once.
//!
//! A place stands for a *hidden state* of the caller's. A plain *state* is one of the automaton's, as elsewhere.

mod answers;
mod arithmetic;
mod best_path;
mod block;
mod changing;
mod counts;
mod filter;
mod forward;
mod incoming;
mod n_best;
mod observed;
mod online;
mod posteriors;
mod reader;
mod sample;
mod stepper;
mod survivors;
mod tiny;
mod topology;
mod trellis;
mod weights;

pub use counts::Counts;
pub use n_best::Ranked;
pub use observed::Observed;
pub use online::OnlineViterbi;
pub use trellis::Trellis;
